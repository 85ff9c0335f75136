"""Movement that starts and stops gently. Progress runs from 0 to 1."""

from exabot.geometry import Point


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def partway(start: Point, goal: Point, progress: float) -> Point:
    share = eased(progress)
    return Point(start.x + (goal.x - start.x) * share, start.y + (goal.y - start.y) * share)
