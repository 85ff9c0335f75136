"""Pattern tables: for a few tiles, the moves they need among themselves from every placing.

Only the pattern's own tiles' moves count, so the tables of patterns that share no tile add up to
a lower bound.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from exabot_solver.search import Budget
from exabot_solver.search.space import Integers
from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.packed import MOST_CELLS, Packed
from exabot_solver.sliding.placings import orders, placing_index, placings
from exabot_solver.sliding.table_building import Pattern, build_tables
from exabot_solver.sliding.table_cache import Table, cache_folder, cached_table, saved_table

TINY, SMALL, LARGE = 5, 7, 8
"""The most tiles in a pattern: for a light solve, a first hard board, and one that needs more."""
FIFTEEN_PUZZLE = Shape(4, 4)
FIFTEEN_PUZZLE_REGIONS: dict[int, Sequence[Sequence[int]]] = {
    TINY: [(0, 1, 4, 5, 8, 12), (2, 3, 6, 7, 11), (9, 10, 13, 14, 15)],
    SMALL: [(0, 1, 4, 5, 8, 9, 12, 13), (2, 3, 6, 7, 10, 11, 15), (14,)],
    LARGE: [(0, 1, 4, 5, 8, 9, 12, 13), (2, 3, 6, 7, 10, 11, 14, 15)],
}
"""The blank always belongs in the first region."""
MOST_TILES_WITH_GAPS = 5
"""A table this small can afford gaps, so that the packed placing itself is the index."""
ANNOUNCED_BYTES = 10_000_000


class PatternTable(NamedTuple):
    pattern: Pattern
    moves: Table


def patterns_for(grid: Grid, size: int) -> list[Pattern]:
    """Share out the tiles in compact groups of at most this size."""
    if grid.shape == FIFTEEN_PUZZLE:
        return [tuple(sorted({*region} - {grid.blank})) for region in FIFTEEN_PUZZLE_REGIONS[size]]
    tiles = [tile for tile in range(grid.shape.cells) if tile != grid.blank]
    return [tuple(tiles[max(0, end - size) : end]) for end in range(len(tiles), 0, -size)][::-1]


def tables_are_saved(grid: Grid, size: int, budget: Budget) -> bool:
    names = (_name(grid, pattern) for pattern in patterns_for(grid, size))
    return all(saved_table(name, budget) is not None for name in names)


def pattern_tables(grid: Grid, size: int, budget: Budget) -> list[PatternTable] | None:
    """A table for each of the grid's patterns, or `None` if the budget ends while building."""
    patterns, tables = patterns_for(grid, size), []
    missing = [pattern for pattern in patterns if saved_table(_name(grid, pattern), budget) is None]

    def build(pattern: Pattern) -> Table | None:
        kind = "large pattern table" if size == LARGE else "pattern table"
        number = patterns.index(pattern) + 1
        activity = f"building {kind} {number} of {len(patterns)} (first use only)"
        to_write = sum(math.perm(grid.shape.cells, len(pattern)) for pattern in missing)
        if to_write >= ANNOUNCED_BYTES and pattern == missing[0]:
            # Python from the Microsoft Store keeps its files elsewhere than it is told.
            place = f"{to_write / 1e6:.0f} MB of pattern tables in {cache_folder().resolve()}"
            budget.announce(activity, f"The proof needs {place}. They are safe to delete.")
        return _build(grid, pattern, budget, activity)

    for pattern in patterns:
        table = cached_table(_name(grid, pattern), partial(build, pattern), budget)
        if table is None:
            return None
        tables.append(PatternTable(pattern, table))
    return tables


def table_index(shape: Shape, tiles: int) -> Callable[[Packed], Integers]:
    """From packed placings of so many tiles to their places in a pattern's table."""
    return placing_index(shape, tiles) if tiles > MOST_TILES_WITH_GAPS else lambda packed: packed


def _name(grid: Grid, pattern: Pattern) -> str:
    tiles = "".join(f"{tile:x}" for tile in pattern)
    return f"sliding-{grid.shape.height}x{grid.shape.width}-{grid.blank:x}-{tiles}"


def _build(grid: Grid, pattern: Pattern, budget: Budget, activity: str) -> Table | None:
    table = build_tables(grid.shape, grid.blank, [pattern], budget, activity)
    if table is None:
        return None
    if len(pattern) > MOST_TILES_WITH_GAPS:
        return table.ravel()
    spread = np.zeros(MOST_CELLS ** len(pattern), np.uint8)
    spread[placings(grid.shape, orders(len(pattern)))] = table[:, 0]
    return spread
