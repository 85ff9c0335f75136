"""Sharper guesses for a beam: one for boards like the 24-puzzle, and one for stirred boards."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search import Budget
from exabot_solver.search.space import Children, Integers, States
from exabot_solver.sliding.grid import NO_CELL, Grid
from exabot_solver.sliding.optimal.building import Table, build_tables
from exabot_solver.sliding.optimal.placings import orders, placings
from exabot_solver.sliding.optimal.tables import cached_table
from exabot_solver.sliding.space import BeamSpace, flat_field

TILES = 4
NEXT_MOVE_SHARE = 0.6
ACTIVITY = "building pattern tables (first use only)"

BitRows = NDArray[np.uint32]
"""By row and by state: some cells of the row, as bits."""

PIECE_COST = 10
GAP_COST = 20
WIDEST_GAP = 4


class SquaresSpace(BeamSpace):
    """Has a pattern table for each 2x2 square of the goal.

    The squares overlap, so their sum is no bound. But it sees tangles that distance alone misses.
    A record also holds each square's placing, as its place in the one table for them all.
    """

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


class TrailSpace(BeamSpace):
    """Follows the blank's trail back: the cells that it has yet to visit, its own and its home too.

    Where the trail crosses itself, distance alone would take the short cut, and leave a loop of
    misplaced tiles behind that costs many moves to come back for.
    """

    STEP_COST, CONFLICT_COST = 10, 20

    def _distance_costs(self) -> NDArray[Any]:
        return self.STEP_COST * self._distances

    def _fields(self, tiles: Sequence[int]) -> dict[str, NDArray[Any]]:
        cells = self._shape.numbers()
        on_trail = (np.take(tiles, cells) != cells) | (cells == self._blank)
        trail = on_trail @ (1 << np.arange(self._shape.width))
        return super()._fields(tiles) | {"trail": trail.astype(np.uint32)}

    def expand(self, states: States, limit: int) -> Children:
        children = super().expand(states, limit)
        trail, firsts = flat_field(children.states, "trail")
        rows, bits = self._rows_and_bits(children.states["blank"])
        trail[firsts + rows] |= bits
        left = children.states["came_from"]
        rows, bits = self._rows_and_bits(left)
        trail[firsts + rows] ^= bits * (
            children.states["tiles"][np.arange(len(left)), left] == left
        )
        return children

    def guess(self, states: States) -> Integers:
        trail = np.ascontiguousarray(states["trail"].T)
        blank = np.zeros_like(trail)
        rows, bits = self._rows_and_bits(states["blank"])
        blank[rows, np.arange(len(states))] = bits
        tangles = PIECE_COST * _pieces(trail) + GAP_COST * _gaps(trail, blank)
        guesses: Integers = states["cost"] + tangles
        return guesses

    def _rows_and_bits(self, cells: Integers) -> tuple[Integers, BitRows]:
        rows, columns = np.divmod(cells, self._shape.width)
        return rows, np.uint32(1) << columns.astype(np.uint32)


def _pieces(trail: BitRows) -> Integers:
    """The trail's pieces less its holes, by Euler's formula: cells - joins + full 2x2 squares."""
    across = trail & trail >> 1
    cells, sideways, upright, squares = (
        np.bitwise_count(rows).sum(axis=0, dtype=np.int32)
        for rows in (trail, across, trail[1:] & trail[:-1], across[1:] & across[:-1])
    )
    pieces: Integers = cells - sideways - upright + squares
    return pieces


def _gaps(trail: BitRows, reached: BitRows) -> Integers:
    """How many finished cells the blank must cross to get to the most cut-off part of the trail."""
    gaps, which = np.zeros(trail.shape[1], np.int32), np.arange(trail.shape[1])
    for _ in range(WIDEST_GAP):
        while ((grown := reached | _widened(reached) & trail) != reached).any():
            reached = grown
        cut_off = np.flatnonzero((trail & ~reached).any(axis=0))
        which, trail = which.take(cut_off), trail.take(cut_off, axis=1)
        gaps[which] += 1
        reached = _widened(reached.take(cut_off, axis=1))
    return gaps


def _widened(cells: BitRows) -> BitRows:
    wider: BitRows = cells | cells << np.uint32(1) | cells >> np.uint32(1)
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    return wider
