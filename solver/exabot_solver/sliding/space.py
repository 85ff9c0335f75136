"""The sliding rules on arrays of grids of any size."""

import numpy as np

from exabot_solver.search.space import Children, Flags, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Grid


class SlidingSpace(Space):
    """A state is a row of tiles, and the bound is their Manhattan distance from home."""

    def __init__(self, grid: Grid) -> None:
        self.start = np.array([grid.tiles], np.min_scalar_type(grid.shape.cells))
        self._neighbours = grid.shape.neighbours()
        self._distances = grid.shape.distances()
        self._blank = grid.blank
        self._distances[:, grid.blank] = 0
        self._row_starts = np.arange(grid.shape.cells) * grid.shape.cells

    def expand(self, states: States, limit: int) -> Children:
        blanks = (states == self._blank).argmax(axis=1)
        parents, sides = np.nonzero(self._neighbours[blanks] != NO_CELL)
        cells = self._neighbours[blanks[parents], sides]
        children, each = states.take(parents, axis=0), np.arange(len(parents))
        children[each, blanks[parents]] = children[each, cells]
        children[each, cells] = self._blank
        return Children(children, parents, cells.astype(np.int16))

    def won(self, states: States) -> Flags:
        return np.equal(self.bound(states), 0)

    def bound(self, states: States) -> Integers:
        total: Integers = self._distances.take(states + self._row_starts).sum(axis=1)
        return total
