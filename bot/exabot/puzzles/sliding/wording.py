"""A sliding board in words and on a terminal."""

from collections.abc import Iterator, Sequence

from exabot.printing import HOME, NOTHING, marked
from exabot_solver import Sliding
from exabot_solver.board import replay
from exabot_solver.sliding.rules import BLANK


def describe_move(board: Sliding, move: int) -> str:
    return f"slide {move} {_direction(board, move)}"


def directions(board: Sliding, moves: Sequence[int]) -> str:
    """U, D, L or R for the way each tile slides."""
    before = [board, *replay(board, moves)]
    return "".join(way[0].upper() for way in map(_direction, before, moves))


def styles(board: Sliding, move: int | None) -> Iterator[str]:
    for tile, wanted in zip(board.tiles, board.goal_tiles, strict=True):
        colour = NOTHING if tile == BLANK else HOME if tile == wanted else ""
        yield marked(colour, tile == move)


def _direction(board: Sliding, move: int) -> str:
    step = board.tiles.index(BLANK) - board.tiles.index(move)
    return {1: "right", -1: "left", board.width: "down", -board.width: "up"}[step]
