"""Where the tiles belong: the goals that have a name, and a board of the user's own."""

from collections.abc import Callable, Container, Iterable
from contextlib import suppress

from exabot_solver.errors import InputError, quoted
from exabot_solver.sliding.layouts import LAYOUTS, Size, read_tiles, tile_rows
from exabot_solver.sliding.tiles import Rows, checked_rows, flatten, in_rows
from exabot_solver.text.lines import split_lines, split_rows
from exabot_solver.text.readings import Text, attempts, one_board

Goal = str | Rows


def _blank_last(height: int, width: int) -> list[int]:
    return list(range(height * width))


def _blank_first(height: int, width: int) -> list[int]:
    return [*range(1, height * width), 0]


def _snail(height: int, width: int) -> list[int]:
    """Clockwise from the top left: take the top row, turn the rest to the left, and repeat."""
    rest, cells = in_rows(range(height * width), width), list[int]()
    while rest:
        cells += rest[0]
        rest = tuple(zip(*rest[1:], strict=True))[::-1]
    return cells


NAMED_GOALS: dict[str, Callable[[int, int], list[int]]] = {
    "blank-last": _blank_last,
    "blank-first": _blank_first,
    "snail": _snail,
}
"""By name: the cell of each tile, in ascending order, and then the cell of the blank."""


def default_goal(tiles: Container[int]) -> str:
    """The blank belongs where a tile was taken out: last, or first if there is no 1."""
    return "blank-last" if 1 in tiles else "blank-first"


def read_goal(goal: str | Iterable[Iterable[int]], size: Size | None = None) -> Goal:
    """A goal's name, or its rows. Text may be in any form; a single line takes the given size."""
    name = "-".join(goal.lower().replace("_", " ").split()) if isinstance(goal, str) else ""
    if name in NAMED_GOALS:
        return name
    if isinstance(goal, str) and not any(map(str.isdecimal, goal)):
        raise InputError(f"the goal is {', '.join(NAMED_GOALS)} or a board, not {quoted(goal)}")
    try:
        return _read_rows(goal, size) if isinstance(goal, str) else checked_rows(goal)
    except InputError as error:
        raise InputError(f"the goal is no board: {error}") from error


def _read_rows(goal: str, size: Size | None) -> Rows:
    lines = split_lines(goal)
    if not (rows := split_rows(lines)):
        raise InputError("it is empty")
    if size and len(rows) == 1:
        # The board's own size says where the rows of a single line end.
        with suppress(InputError):
            return read_tiles(tile_rows(rows), size)
    board: Rows = one_board(attempts("", LAYOUTS, Text(lines, rows, is_meant=True)))
    return board


def goal_tiles(goal: str | Iterable[Iterable[int]], board: Rows) -> tuple[int, ...]:
    """The board's tiles as the goal wants them, row by row."""
    height, width = len(board), len(board[0])
    rows = read_goal(goal, (height, width))
    if isinstance(rows, str):
        blank, *numbers = sorted(flatten(board))
        placed = zip(NAMED_GOALS[rows](height, width), [*numbers, blank], strict=True)
        return tuple(tile for _, tile in sorted(placed))

    if (len(rows), len(rows[0])) != (height, width):
        raise InputError(f"the board is {height}x{width}, but its goal {len(rows)}x{len(rows[0])}")
    if set(flatten(rows)) != set(flatten(board)):
        raise InputError("the board and its goal do not count their tiles from the same number")
    return flatten(rows)


def name_or_rows(tiles: tuple[int, ...], board: Rows) -> Goal:
    """One spelling for each goal, so that boards with the same goal are equal."""
    names = (name for name in NAMED_GOALS if goal_tiles(name, board) == tiles)
    return next(names, in_rows(tiles, len(board[0])))
