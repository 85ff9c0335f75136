"""The sliding rules on grids of up to 16 cells, with the pattern tables as their bound."""

from functools import cache, reduce
from itertools import chain

import numpy as np

from exabot_solver.search.space import Children, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Grid, Shape
from exabot_solver.sliding.packed import CELL_BITS, CELL_MASK, Packed, pack, place_of
from exabot_solver.sliding.patterns import FIFTEEN_PUZZLE, patterns_for
from exabot_solver.sliding.rules import BLANK
from exabot_solver.sliding.table_cache import Table

CHUNK = np.dtype("<u2")
CELLS_IN_CHUNK = 8 * CHUNK.itemsize // CELL_BITS


class TableSpace(Space):
    """A state packs the cell of each tile: the blank's first, then one pattern after another."""

    def __init__(self, grid: Grid, tables: list[Table]) -> None:
        patterns = patterns_for(grid.shape)
        order = (BLANK, *chain.from_iterable(patterns))
        self.start = np.array([pack(grid.tiles.index(tile) for tile in order)])
        self._ones = pack([1] * len(order))
        self._neighbours = grid.shape.neighbours()
        self._tables = tables
        self._shifts = [CELL_BITS * order.index(pattern[0]) for pattern in patterns]
        self._mirror = _mirror(grid.shape, order) if grid.shape == FIFTEEN_PUZZLE else None

    def expand(self, states: States, limit: int) -> Children:
        around = self._neighbours.take(states & CELL_MASK, axis=0)
        ways = np.flatnonzero(around != NO_CELL)
        parents, cells = ways // around.shape[1], around.take(ways)
        children = states.take(parents)
        children ^= (place_of(cells, children, self._ones) | 1) * (children & CELL_MASK ^ cells)
        near = np.flatnonzero(self._look_up(children) <= limit)
        return Children(children, parents, cells).take(near)

    def bound(self, states: States) -> Integers:
        """A 4x4 board's reflection in its diagonal is as far from won, and may score higher."""
        if self._mirror is None:
            return self._look_up(states)
        chunks = states.view(CHUNK).reshape(-1, len(self._mirror)).T
        reflected = reduce(np.bitwise_or, map(np.take, self._mirror, chunks))
        return np.maximum(self._look_up(states), self._look_up(reflected))

    def _look_up(self, states: Packed) -> Table:
        total = np.zeros(len(states), np.uint8)
        for table, shift in zip(self._tables, self._shifts, strict=True):
            total += table.take(states >> shift & len(table) - 1)
        return total


@cache
def _mirror(shape: Shape, order: tuple[int, ...]) -> Packed:
    """For each chunk of a state and each value it can have: its part of the reflected state."""
    opposite = np.arange(shape.cells).reshape(shape.height, shape.width).T.ravel()
    values = np.arange(np.iinfo(CHUNK).max + 1)
    parts = np.zeros((len(order) // CELLS_IN_CHUNK, len(values)), np.int64)
    for place, tile in enumerate(order):
        chunk, within = divmod(place, CELLS_IN_CHUNK)
        cells = values >> CELL_BITS * within & CELL_MASK
        parts[chunk] |= opposite[cells] << CELL_BITS * order.index(opposite[tile])
    return parts
