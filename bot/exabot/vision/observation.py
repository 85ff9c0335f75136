"""What a reader gives back, and what it may be given to go by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from exabot.geometry import Box, Image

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


@dataclass(frozen=True, eq=False)
class GoalPicture:
    """The whole picture that a board's tiles are cut from."""

    name: str
    image: Image

    def __str__(self) -> str:
        return self.name


Goal = str | GoalPicture | None
"""Text is a goal's name, or a board."""
