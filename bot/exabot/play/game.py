"""What the playing loop needs to know about one puzzle on screen."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from exabot.play.watcher import Sight
from exabot.shapes import Point
from exabot_solver.board import Board, replay

GameSight = TypeVar("GameSight", bound=Sight, contravariant=True)


class Step(NamedTuple):
    before: Board[Any]
    move: Any
    after: Board[Any]


class Game(Protocol[GameSight]):
    def plan(self, sight: GameSight) -> list[Step] | None:
        """The steps to a win, or None if it is proved that there are none."""

    def allows(self, step: Step) -> bool:
        """False once the game has turned out to refuse such a step."""

    def grip(self, sight: GameSight, step: Step) -> Point:
        """Where on the desktop the step begins."""

    def perform(self, sight: GameSight, step: Step) -> None:
        """Make the step with the mouse, which is at its grip. Whether it took is seen later."""

    def new_game_button(self, sight: GameSight) -> Point:
        """Raises `GameOverError` if the game has none."""


def steps_of(board: Board[Any], moves: Iterable[Any]) -> list[Step]:
    moves = list(moves)
    boards = [board, *replay(board, moves)]
    return list(map(Step, boards, moves, boards[1:]))
