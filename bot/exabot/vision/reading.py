"""What a reader gives back."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from exabot.shapes import Box
from exabot_solver.board import Board

BoardRead = TypeVar("BoardRead", bound=Board[Any] | None, covariant=True)


class Label(NamedTuple):
    """One card, tile or pancake, and where the picture shows it."""

    text: str
    box: Box


@dataclass(frozen=True)
class Reading(Generic[BoardRead]):
    """A board and its place in the picture. The board is None under the solitaire's win banner."""

    board: BoardRead
    area: Box
    labels: tuple[Label, ...] = ()
