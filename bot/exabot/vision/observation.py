"""What a reader gives back, what it may be given to go by, and which of several it means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from exabot.errors import UnreadableError
from exabot.geometry import Box, Image
from exabot_solver.board import AnyBoard

Shown = TypeVar("Shown", covariant=True)


@dataclass(frozen=True)
class WinBanner:
    """Stands in for the board where a game has covered it with the news of a win."""

    puzzle: str
    won = True

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "won": True}

    def __str__(self) -> str:
        return "# The game is won: its banner covers the table."


class Label(NamedTuple):
    """One piece of a puzzle, and where the picture shows it."""

    text: str
    box: Box


@dataclass(frozen=True)
class Observation(Generic[Shown]):
    """A board or a `WinBanner`, and its place in the picture."""

    board: Shown
    area: Box
    labels: tuple[Label, ...] = ()
    details: Mapping[str, object] = field(default_factory=dict)
    """What else the picture shows, as fields for JSON, such as `win_count`."""
    numbered: bool = True
    """False for tiles cut from a picture, whose numbers the player cannot see."""
    note: str = ""
    """What the user should know about the reading."""


Seen = tuple[Image, Observation[Any]]
"""A picture, and the board in it."""


@dataclass(frozen=True, eq=False)
class GoalPicture:
    """The whole picture that a board's tiles are cut from."""

    name: str
    image: Image

    def __str__(self) -> str:
        return self.name


Goal = str | GoalPicture | None
"""Text is a goal's name, or a board."""


_THUMBNAIL = 0.5
"""A board with less than this share of the largest one's area is a preview or an icon."""


def choose_board(observations: Sequence[Observation[AnyBoard]]) -> Observation[AnyBoard]:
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
