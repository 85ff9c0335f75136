"""The sliding rules as a beam needs them: quick to update, with a guess that finds short plans."""

from collections.abc import Sequence

import numpy as np

from exabot_solver.search.space import Children, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Grid

# These were chosen by trial. A tile far from home counts for more than its distance, since the
# last strays are the costliest to fetch.
COST_OF_A_STEP = 8
COST_EXPONENT = 1.4
COST_OF_A_CONFLICT = 22
START_COST = 2**24
"""Cost is only ever compared, so it is counted from here, well clear of zero."""


class GuidedSpace(Space):
    """Guesses by cost: how far tiles are from home, and which are in each other's way.

    A state is a record that moves keep up to date. Its key is a hash, so it is unfit for proofs.
    """

    def __init__(self, grid: Grid) -> None:
        shape = grid.shape
        self._cells = shape.cells
        self._neighbours = shape.neighbours()
        self._blank = grid.blank
        self._lines = [_Lines(cells, grid.blank) for cells in (shape.numbers(), shape.numbers().T)]
        # Each of these three is by tile and by cell.
        self._distances = shape.distances()
        costs = COST_OF_A_STEP * np.hypot(*shape.offsets()) ** COST_EXPONENT
        self._costs = costs.round().astype(np.int32)
        self._hashes = np.random.PCG64(0).random_raw(shape.cells**2)
        self.start = self._state(grid.tiles)

    def _state(self, tiles: Sequence[int]) -> States:
        blank = tiles.index(self._blank)
        distance = (
            self._distances[tiles, range(self._cells)].sum() - self._distances[self._blank, blank]
        )
        fields = [
            ("hash", np.uint64),
            ("cost", np.int32),
            ("depth", np.int32),
            ("distance", np.int16),
            ("blank", np.int16),
            ("came_from", np.int16),
            ("tiles", np.min_scalar_type(self._cells), self._cells),
        ]
        record = (0, START_COST, 0, distance, blank, NO_CELL, tiles)
        return np.array([record], np.dtype(fields, align=True))

    def expand(self, states: States, limit: int) -> Children:
        around = self._neighbours.take(states["blank"], axis=0)
        ways = np.flatnonzero((around != NO_CELL) & (around != states["came_from"][:, None]))
        parents, sources = ways // around.shape[1], around.take(ways)
        children, each = states.take(parents), np.arange(len(parents))
        tiles, targets = children["tiles"], children["blank"].astype(np.intp)
        moved = tiles[each, sources].astype(np.intp)
        tiles[each, targets], tiles[each, sources] = moved, self._blank

        before, after = moved * self._cells + sources, moved * self._cells + targets
        cost = self._costs.take(after) - self._costs.take(before)
        for lines in self._lines:
            which, conflicts = lines.new_conflicts(tiles, before, after)
            cost[which] += COST_OF_A_CONFLICT * conflicts
        children["cost"] += cost
        children["distance"] += self._distances.take(after) - self._distances.take(before)
        children["hash"] ^= self._hashes.take(after) ^ self._hashes.take(before)
        children["depth"] += 1
        children["blank"], children["came_from"] = sources, targets
        return Children(children, parents, sources.astype(np.int16))

    def bound(self, states: States) -> Integers:
        return states["distance"]

    def guess(self, states: States) -> Integers:
        return np.where(states["distance"], states["cost"], 0)

    def key(self, states: States) -> Integers:
        return states["hash"]


class _Lines:
    """The rows or the columns. Two tiles conflict if they are in their home line but reversed."""

    def __init__(self, cells: Integers, blank: int) -> None:
        self._cells = np.ascontiguousarray(cells)
        self._line_of, self._place_of = np.divmod(cells.argsort(axis=None), cells.shape[1])
        self._shared = (self._line_of[:, None] == self._line_of).astype(np.int8)
        # By two tiles: 1 or -1 if the second belongs after or before the first, in the same line.
        self._order = self._shared * np.sign(
            self._place_of - self._place_of[:, None], dtype=np.int8
        )
        self._order[:, blank] = 0

    def new_conflicts(
        self, tiles: States, before: Integers, after: Integers
    ) -> tuple[Integers, Integers]:
        """Which moves take a tile into or out of its home line, and the conflicts that they add."""
        entered = self._shared.take(after) - self._shared.take(before)
        which = np.flatnonzero(entered)
        moved, target = np.divmod(after.take(which), len(self._order))
        place = self._place_of.take(target)
        cells = self._cells.take(self._line_of.take(moved), axis=0).T
        order = self._order.take(moved * len(self._order) + tiles[which, cells])
        sides = np.sign(np.arange(len(cells))[:, None] - place)
        return which, entered.take(which) * (order * sides < 0).sum(axis=0)
