"""A sharper guess for boards like the 24-puzzle: a pattern table for each 2x2 square of the goal.

The squares overlap, so their sum is no bound. But it sees tangles that distance alone misses.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search import Budget
from exabot_solver.search.space import Integers, States
from exabot_solver.sliding.grid import NO_CELL, Grid
from exabot_solver.sliding.guided import GuidedSpace, flat_field
from exabot_solver.sliding.placings import orders, placings
from exabot_solver.sliding.table_building import build_tables
from exabot_solver.sliding.table_cache import Table, cached_table

TILES = 4
NEXT_MOVE_SHARE = 0.6
ACTIVITY = "building pattern tables (first use only)"


class SquaresSpace(GuidedSpace):
    """A record also holds each square's placing, as its place in the one table for them all."""

    STEP_COST, EXPONENT, CONFLICT_COST = 7, 1.6, 12

    def __init__(self, grid: Grid, detours: Table) -> None:
        self._detours = detours.view(np.int8)
        self._squares = _squares(grid)
        self._digits = grid.shape.cells ** np.arange(TILES)
        # By tile and square: the worth of the tile's digit. Then only the squares it is in.
        worths = np.zeros((grid.shape.cells, len(self._squares)), np.int32)
        worths[self._squares.T, range(len(self._squares))] = self._digits[:, None]
        own = np.argsort(worths == 0, kind="stable")[:, : np.count_nonzero(worths, axis=1).max()]
        self._own_squares = own.T.copy()
        self._worths = np.take_along_axis(worths, own, axis=1).T.copy()
        super().__init__(grid)
        # By side and the blank's cell: the cell there, and by tile, the credit for sliding it in.
        cells = np.arange(grid.shape.cells)
        self._sides = np.where(self._neighbours.T == NO_CELL, cells, self._neighbours.T)
        self._gains = (NEXT_MOVE_SHARE * (self._costs[self._sides] - self._costs)).astype(np.int32)

    def guess(self, states: States) -> Integers:
        """A state also gets some credit for what its best next move would gain."""
        tiles, firsts = flat_field(states, "tiles")
        blanks, came_from = states["blank"].astype(np.intp), states["came_from"].copy()
        gain = np.zeros(len(states), np.int32)
        for side, gains in zip(self._sides, self._gains, strict=True):
            cells = side.take(blanks)
            gained = gains.take(blanks * self._shape.cells + tiles.take(firsts + cells))
            np.maximum(gain, gained * (cells != came_from), out=gain)
        guesses: Integers = states["cost"] - gain
        return guesses

    def _fields(self, tiles: Sequence[int]) -> dict[str, NDArray[Any]]:
        firsts = np.arange(len(self._squares)) * len(tiles) ** TILES
        places = firsts + np.argsort(tiles)[self._squares] @ self._digits
        return super()._fields(tiles) | {"places": places.astype(np.int32)}

    def _added_conflicts(self, children: States, before: Integers, after: Integers) -> Integers:
        moved, step = after // self._shape.cells, (after - before).astype(np.int32)
        places, firsts = flat_field(children, "places")
        added = np.zeros(len(children), np.int8)
        for squares, worths in zip(self._own_squares, self._worths, strict=True):
            fields = firsts + squares.take(moved)
            old = places.take(fields)
            places[fields] = new = old + step * worths.take(moved)
            added += self._detours.take(new) - self._detours.take(old)
        return self.CONFLICT_COST * added.astype(np.int32)


def squares_space(grid: Grid, budget: Budget) -> SquaresSpace | None:
    """`None` if the budget ends while the tables are built."""
    name = f"squares-{grid.shape.height}x{grid.shape.width}-{grid.blank}"
    detours = cached_table(name, partial(_build_detours, grid, budget), budget)
    return None if detours is None else SquaresSpace(grid, detours)


def _squares(grid: Grid) -> Integers:
    """The four tiles nearest to each crossing of the grid's lines. The blank is no tile."""
    rows, columns = np.divmod(np.arange(grid.shape.cells), grid.shape.width)
    corners = grid.shape.numbers()[1:, 1:].reshape(-1, 1)
    apart = np.hypot(rows - rows[corners] + 0.5, columns - columns[corners] + 0.5)
    apart[:, grid.blank] = np.inf
    return np.sort(apart.round(3).argsort(kind="stable")[:, :TILES])


def _build_detours(grid: Grid, budget: Budget) -> Table | None:
    """By square and placing: how often one of its tiles must step away from home, and back."""
    shape, squares = grid.shape, _squares(grid)
    moves = build_tables(shape, grid.blank, list(map(tuple, squares.tolist())), budget, ACTIVITY)
    if moves is None:
        return None
    places = placings(shape, orders(TILES), base=shape.cells)
    cells = np.unravel_index(places, (shape.cells,) * TILES, order="F")
    detours = np.zeros((len(squares), shape.cells**TILES), np.uint8)
    for number, square in enumerate(squares):
        direct = sum(map(np.take, shape.distances()[square], cells))
        detours[number, places] = (moves[:, number] - direct) // 2
    return detours.ravel()
