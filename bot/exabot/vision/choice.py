"""Which board is meant, when a picture shows several."""

from collections.abc import Sequence
from typing import Any, TypeVar

from exabot.errors import UnreadableError
from exabot.geometry import Box
from exabot.vision.observation import Observation
from exabot_solver.board import Board

Shown = TypeVar("Shown", bound=Board[Any])

_THUMBNAIL = 0.5
"""A board with less than this share of the largest one's area is a preview or an icon."""


def choose_board(observations: Sequence[Observation[Shown]]) -> Observation[Shown]:
    """The largest; of several as large, the one still to be solved: the rest show its goal."""
    by_size = sorted(observations, key=lambda observation: -observation.area.area)
    large = [each for each in by_size if each.area.area >= _THUMBNAIL * by_size[0].area.area]
    meant, *others = [observation for observation in large if not observation.board.won] or large
    for other in others:
        if other.board != meant.board:
            raise UnreadableError(
                f"there are different boards {around(meant.area)} and {around(other.area)}; "
                "crop the picture to one",
                other.area,
            )
    return meant


def around(area: Box) -> str:
    """A place, in words for a message."""
    return f"around ({area.centre.x:.0f}, {area.centre.y:.0f})"
