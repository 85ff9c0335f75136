"""Which rows of numbers make a sliding board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from exabot_solver.errors import InputError

BLANK = 0
SIDES = range(2, 21)

Tile = TypeVar("Tile")
Rows = tuple[tuple[int, ...], ...]

_NOT_ROWS = "a sliding board is rows of whole numbers, such as [[1, 2], [3, 0]]"


def checked_rows(rows: Iterable[Iterable[int]]) -> Rows:
    """The rows as plain integers, or an `InputError` that says why they are no board."""
    try:
        given = tuple(map(tuple, rows))
        grid = tuple(tuple(map(int, row)) for row in given)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(_NOT_ROWS) from error
    if grid != given:
        raise InputError(_NOT_ROWS)
    _check_shape(grid)
    _check_tiles(flatten(grid))
    return grid


def flatten(rows: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(tile for row in rows for tile in row)


def in_rows(tiles: Sequence[Tile], width: int) -> tuple[tuple[Tile, ...], ...]:
    return tuple(tuple(tiles[start : start + width]) for start in range(0, len(tiles), width))


def _check_shape(grid: Rows) -> None:
    width = len(grid[0]) if grid else 0
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            raise InputError(
                f"the rows are ragged: row 1 has {width} tiles, row {number} {len(row)}"
            )
    if width not in SIDES or len(grid) not in SIDES:
        raise InputError(
            f"a sliding board has {SIDES[0]} to {SIDES[-1]} rows and columns, "
            f"not {len(grid)} rows of {width}"
        )


def _check_tiles(tiles: Sequence[int]) -> None:
    seen = Counter(tiles)
    first = 2 if len(tiles) in seen and 1 not in seen else 1
    wanted = Counter([BLANK, *range(first, first + len(tiles) - 1)])
    wrong = {
        "missing": wanted - seen,
        "repeated": [tile for tile in seen - wanted if tile in wanted],
        "out of range": [tile for tile in seen if tile not in wanted],
    }
    faults = [
        f"{words}: {', '.join(str(tile or 'the blank') for tile in sorted(which))}"
        for words, which in wrong.items()
        if which
    ]
    if faults:
        raise InputError(f"the tiles do not add up ({'; '.join(faults)})")
