"""Why rows of tiles are no board, and what to write instead."""

from collections.abc import Sequence

from exabot_solver.errors import InputError
from exabot_solver.sliding.text.signs import (
    Grid,
    holds_whole_board,
)
from exabot_solver.sliding.tiles import flatten
from exabot_solver.text.advice import AS_BATCH, NO_GRID
from exabot_solver.text.lines import Line, quoted
from exabot_solver.text.numbers import is_permutation


def check_layout(grid: Grid, rows: Sequence[Line]) -> None:
    """Name the likely cause, where the rows are not those of one board."""
    half = len(grid) // 2
    if max(map(len, grid)) == 1:
        raise InputError(NO_GRID)
    are_boards = all(holds_whole_board(row) or is_permutation(row.tokens) for row in rows[1:])
    if are_boards and len(grid[-1]) > 2 and len(set(rows)) > 2:
        raise InputError(f"each line looks like a board of its own; {AS_BATCH}")
    if len(tiles := sorted(flatten(grid[:half]))) > 3 and tiles == sorted(flatten(grid[half:])):
        raise rows[half].fault(
            f"a second board starts here; if it is the goal, put 'goal:' above; {AS_BATCH}"
        )
    if len(grid[0]) <= 2 and len(grid[0]) < len(grid[-1]) - 1:
        raise rows[0].fault(
            f"{quoted(rows[0].text.strip())} is not the size or the count of what follows; "
            "correct it, or leave it out"
        )
    for row, tiles in zip(rows, grid, strict=True):
        if len(tiles) != len(grid[0]):
            raise row.fault(
                f"the rows are ragged: the first has {len(grid[0])} tiles, "
                f"but {quoted(row.text.strip())} has {len(tiles)}; write 0 for the blank"
            )


def surplus_place(grid: Grid, rows: Sequence[Line]) -> str:
    """Where the first tile that is repeated or out of range stands, to add to a message."""
    seen, most = set(), sum(map(len, grid))
    for row, tiles in zip(rows, grid, strict=True):
        for tile in tiles:
            if tile in seen or not 0 <= tile <= most:
                return f"; see {tile} on line {row.number}"
            seen.add(tile)
    return ""
