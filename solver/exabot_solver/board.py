"""What the plain rules of every puzzle offer."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Protocol, Self, TypeVar

Move = TypeVar("Move")
Json = dict[str, Any]


class Board(Protocol[Move]):
    """One position. Boards are immutable, and `str` gives the text that `parse_board` reads."""

    puzzle: ClassVar[str]

    @property
    def won(self) -> bool: ...

    def legal_moves(self) -> list[Move]: ...

    def apply(self, move: Move) -> Self:
        """The board after the move. Raises `InputError` if the rules forbid it."""

    def to_json(self) -> Json: ...


AnyBoard = TypeVar("AnyBoard", bound=Board[Any])


def replay(board: AnyBoard, moves: Iterable[Any]) -> Iterator[AnyBoard]:
    """Yield the board after each move."""
    for move in moves:
        board = board.apply(move)
        yield board


def one_line(board: Board[Any]) -> str:
    """A board's text as one line of a batch."""
    return " / ".join(" ".join(line.split()) for line in str(board).splitlines())
