"""The ways to carry cards, as events: a drag, a long drag, a drag with a tug, or two clicks."""

from typing import NamedTuple

from exabot.geometry import Point
from exabot.puzzles.solitaire.live.possibilities import Event

TUG = Point(-12, -21)
"""This step stays clear of the next column. A late press up there finds a card that cannot lift."""


class Gesture(NamedTuple):
    """One way to carry the cards that are under the pointer at `start` to `end`."""

    start: Point
    end: Point
    clicks: bool = False
    """Click to pick up and click to put down, instead of holding the button."""
    hold_seconds: float = 0
    """The game would take a shorter drag for a click."""
    tugs: bool = False
    """The game takes hold only once the pointer has moved, so the drag begins with a short step."""
    pauses: bool = False
    """The pointer rests at the end before the second click."""

    @property
    def hover(self) -> list[Event]:
        return [Event(self.start, is_down=False)]

    @property
    def pick_up(self) -> list[Event]:
        press = [Event(self.start, is_down=True)]
        return press + self.hover if self.clicks else press

    @property
    def tug(self) -> list[Event]:
        return self.carry_to(Point(self.start.x + TUG.x, self.start.y + TUG.y)) if self.tugs else []

    def carry_to(self, point: Point) -> list[Event]:
        return [Event(point, is_down=not self.clicks)]

    @property
    def put_down(self) -> list[Event]:
        """A second click is sent together with its jump, unless the game needs a pause there."""
        down, up = (Event(self.end, is_down) for is_down in (True, False))
        return [up, down, up] if self.clicks and self.pauses else [down, up]

    @property
    def events(self) -> list[Event]:
        return self.pick_up + self.tug + self.put_down
