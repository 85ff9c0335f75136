"""The sliding rules on arrays of grids of any size: exactly for proofs, and quickly for beams."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Children, Flags, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Grid

START_COST = 2**24
"""Cost is only ever compared, so it is counted from here, well clear of zero."""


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


class ConflictSpace(SlidingSpace):
    """Adds the linear conflicts to the bound, by a table for all lines. For sides of up to 7.

    A line is coded with a digit for each cell: where in the line its tile belongs, or 0 if nowhere.
    """

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._lines = []
        for lines in (grid.shape.numbers(), grid.shape.numbers().T):
            length = lines.shape[1]
            line_of, place_of = np.divmod(lines.argsort(axis=None), length)
            # By cell and by tile.
            digits = (line_of[:, None] == line_of) * (place_of + 1)
            digits[:, grid.blank] = 0
            codes = (digits * (length + 1) ** place_of[:, None]).astype(np.int32)
            self._lines.append((lines.T, codes, _detours(length)))

    def bound(self, states: States) -> Integers:
        places = np.ascontiguousarray(states.T) + self._row_starts[:, None]
        total: Integers = self._distances.take(places).sum(axis=0, dtype=np.int16)
        for cells, codes, detours in self._lines:
            total += detours.take(codes.take(places)[cells].sum(axis=0)).sum(axis=0, dtype=np.int16)
        return total


def must_leave(homes: Sequence[int]) -> int:
    """Of tiles in their home line, those that must step out so that the rest are in order."""
    lowest_ends: list[int] = []  # Of the ascending sequences, by their length.
    for home in homes:
        length = bisect(lowest_ends, home)
        lowest_ends[length : length + 1] = [home]
    return len(homes) - len(lowest_ends)


@cache
def _detours(length: int) -> Integers:
    """By the code of a line: two moves for each tile that must leave it."""
    table = np.zeros((length + 1) ** length, np.int8)
    for count in range(2, length + 1):
        orders = list(permutations(range(1, length + 1), count))
        weights = (length + 1) ** np.array(list(combinations(range(length), count)))
        table[weights @ np.array(orders).T] = [2 * must_leave(order) for order in orders]
    return table


class BeamSpace(Space):
    """Guesses by a cost: how far tiles are from home, and which are in each other's way.

    A state is a record that moves keep up to date. Its key is a hash, so it is unfit for proofs.
    """

    # The weights here and in the subclasses were chosen by trial. A tile far from home counts for
    # more than its distance, since the last strays take the most moves to fetch.
    STEP_COST, EXPONENT, CONFLICT_COST = 8, 1.4, 22

    def __init__(self, grid: Grid) -> None:
        shape = self._shape = grid.shape
        self._blank = grid.blank
        self._neighbours = shape.neighbours()
        self._lines = [_Lines(cells, grid.blank) for cells in (shape.numbers(), shape.numbers().T)]
        # Each of these three is by tile and by cell.
        self._distances = shape.distances()
        self._costs = self._distance_costs().round().astype(np.int32)
        self._hashes = np.random.PCG64(0).random_raw(shape.cells**2)
        self.start = self._state(grid.tiles)

    def _distance_costs(self) -> NDArray[Any]:
        costs: NDArray[Any] = self.STEP_COST * np.hypot(*self._shape.offsets()) ** self.EXPONENT
        return costs

    def _fields(self, tiles: Sequence[int]) -> dict[str, NDArray[Any]]:
        """The record of a start with these tiles."""
        blank = tiles.index(self._blank)
        distances = self._distances[tiles, range(len(tiles))]
        return {
            "hash": np.array(0, np.uint64),
            "cost": np.array(START_COST, np.int32),
            "depth": np.array(0, np.int16),
            "distance": np.array(distances.sum() - distances[blank], np.int16),
            "blank": np.array(blank, np.int16),
            "came_from": np.array(NO_CELL, np.int16),
            "tiles": np.array(tiles, np.min_scalar_type(len(tiles))),
        }

    def _state(self, tiles: Sequence[int]) -> States:
        fields = self._fields(tiles)
        layout = [(name, value.dtype, value.shape) for name, value in fields.items()]
        return np.array([tuple(fields.values())], np.dtype(layout, align=True))

    def expand(self, states: States, limit: int) -> Children:
        around = self._neighbours.take(states["blank"], axis=0)
        ways = np.flatnonzero((around != NO_CELL) & (around != states["came_from"][:, None]))
        parents, sources = ways // around.shape[1], around.take(ways)
        children = states.take(parents)
        targets = children["blank"].astype(np.intp)
        tiles, firsts = flat_field(children, "tiles")
        moved = tiles.take(firsts + sources).astype(np.intp)
        tiles[firsts + targets], tiles[firsts + sources] = moved, self._blank

        before, after = moved * self._shape.cells + sources, moved * self._shape.cells + targets
        cost = self._costs.take(after) - self._costs.take(before)
        children["cost"] += cost + self._added_conflicts(children, before, after)
        children["distance"] += self._distances.take(after) - self._distances.take(before)
        children["hash"] ^= self._hashes.take(after) ^ self._hashes.take(before)
        children["depth"] += 1
        children["blank"], children["came_from"] = sources, targets
        return Children(children, parents, sources.astype(np.int16))

    def _added_conflicts(self, children: States, before: Integers, after: Integers) -> Integers:
        """Their cost, for each move of a tile. `before` and `after` number a tile and its cell."""
        cost = np.zeros(len(children), np.int32)
        for lines in self._lines:
            which, conflicts = lines.new_conflicts(children["tiles"], before, after)
            cost[which] += self.CONFLICT_COST * conflicts
        return cost

    def won(self, states: States) -> Flags:
        return np.equal(self.bound(states), 0)

    def bound(self, states: States) -> Integers:
        return states["distance"]

    def guess(self, states: States) -> Integers:
        return states["cost"]

    def key(self, states: States) -> Integers:
        return states["hash"]


def flat_field(states: States, name: str) -> tuple[States, Integers]:
    """The records as one flat array of a field's type, and where the field starts in each.

    One index into that is much quicker than a row and a column.
    """
    flat = states.view(states[name].dtype)
    fields: Any = states.dtype.fields
    offset = fields[name][1]
    return flat, np.arange(offset // flat.itemsize, len(flat), states.itemsize // flat.itemsize)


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
