"""A pancake stack in words and on a terminal."""

from collections.abc import Iterator

from exabot.terminal.boards import HOME, marked
from exabot_solver import Pancakes


def describe_move(board: Pancakes, move: int) -> str:
    return f"flip the top {move}"


def styles(board: Pancakes, move: int | None) -> Iterator[str]:
    for place, (size, wanted) in enumerate(zip(board.stack, sorted(board.stack), strict=True)):
        yield marked(HOME if size == wanted else "", place < (move or 0))
