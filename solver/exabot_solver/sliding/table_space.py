"""The sliding rules on grids of up to 16 cells, with the pattern tables as their bound."""

from functools import cache
from itertools import chain

import numpy as np

from exabot_solver.search.space import Children, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Grid, Shape
from exabot_solver.sliding.packed import CELL_BITS, CELL_MASK, MOST_CELLS, Packed, pack, place_of
from exabot_solver.sliding.patterns import FIFTEEN_PUZZLE, PatternTable
from exabot_solver.sliding.table_cache import Table

SIDES = 4
CELLS, REFLECTED, STEP, BOUND = COLUMNS = range(4)
"""A state's columns.

`CELLS` packs the cell of each tile: the blank's first, then one pattern after another. `REFLECTED`
is the same for the board's reflection in its diagonal. `STEP` packs the blank's cell with the one
that it came from, so that it never goes straight back.
"""


class TableSpace(Space):
    """If the goal is its own reflection, a board and its reflection are equally far from won."""

    def __init__(self, grid: Grid, tables: list[PatternTable]) -> None:
        order = (grid.blank, *chain.from_iterable(table.pattern for table in tables))
        self._ones = pack([1] * len(order))
        self._next_steps = _next_steps(grid.shape)
        self._fields = [
            (look_up, CELL_BITS * order.index(pattern[0]), MOST_CELLS ** len(pattern) - 1)
            for pattern, look_up in tables
        ]
        opposite = grid.shape.numbers().T.ravel()
        self._symmetric = grid.shape == FIFTEEN_PUZZLE and opposite[grid.blank] == grid.blank
        self._opposite = opposite if self._symmetric else np.arange(grid.shape.cells)

        cell_of = np.argsort(grid.tiles)
        views = (cell_of, self._opposite[cell_of[self._opposite]])
        packed = np.array([pack(view.take(order).tolist()) for view in views])
        self.start = np.array([[*packed, pack([grid.blank_cell] * 2), self._look_up(packed).max()]])

    def expand(self, states: States, limit: int) -> Children:
        around = self._next_steps.take(states[:, STEP], axis=0).ravel()
        ways = (around != 0).nonzero()[0]
        parents, steps = ways // SIDES, around.take(ways).astype(np.int64)
        cells = self._slide(states[:, CELLS].take(parents), steps & CELL_MASK)
        bounds = self._look_up(cells)

        near = (bounds <= limit).nonzero()[0]
        parents, steps, bounds = parents.take(near), steps.take(near), bounds.take(near)
        moves = steps & CELL_MASK
        children = np.empty((len(near), len(COLUMNS)), np.int64)
        if self._symmetric:
            reflected = self._slide(states[:, REFLECTED].take(parents), self._opposite.take(moves))
            children[:, REFLECTED] = reflected
            bounds = np.maximum(bounds, self._look_up(reflected))
        children[:, CELLS], children[:, STEP], children[:, BOUND] = cells.take(near), steps, bounds
        return Children(children, parents, moves)

    def bound(self, states: States) -> Integers:
        return states[:, BOUND].astype(np.uint8)

    def key(self, states: States) -> Integers:
        return states[:, CELLS]

    def _slide(self, cells: Packed, targets: Packed) -> Packed:
        """Swap the blank with the tile on each target."""
        slid: Packed = cells ^ (place_of(targets, cells, self._ones) | 1) * (
            cells & CELL_MASK ^ targets
        )
        return slid

    def _look_up(self, cells: Packed) -> Table:
        first, *others = [look_up(cells >> shift & mask) for look_up, shift, mask in self._fields]
        return sum(others, first)


@cache
def _next_steps(shape: Shape) -> Table:
    """By step and by side: the step that follows, or 0 if there is none."""
    neighbours = shape.neighbours()
    steps = np.zeros((MOST_CELLS, MOST_CELLS, SIDES), np.uint8)
    for came_from, cell in np.ndindex(shape.cells, shape.cells):
        onward = (neighbours[cell] != NO_CELL) & (neighbours[cell] != came_from)
        steps[came_from, cell] = onward * (cell << CELL_BITS | neighbours[cell])
    return steps.reshape(MOST_CELLS**2, -1)
