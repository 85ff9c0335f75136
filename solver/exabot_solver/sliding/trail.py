"""A guess for a large board that was only stirred: follow the blank's trail back.

Where the trail crosses itself, distance alone would take the short cut, and leave a loop of
misplaced tiles behind that costs many moves to come back for.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Children, Integers, States
from exabot_solver.sliding.guided import GuidedSpace, flat_field

Rows = NDArray[np.uint32]
"""By row and by state: some cells of the row, as bits."""

PIECE_COST = 10
GAP_COST = 20
WIDEST_GAP = 4


class TrailSpace(GuidedSpace):
    """The trail is the cells that the blank has yet to visit: its own, its home, and wrong ones."""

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
        guesses: Integers = (
            states["cost"] + PIECE_COST * _pieces(trail) + GAP_COST * _gaps(trail, blank)
        )
        return guesses

    def _rows_and_bits(self, cells: Integers) -> tuple[Integers, Rows]:
        rows, columns = np.divmod(cells, self._shape.width)
        return rows, np.uint32(1) << columns.astype(np.uint32)


def _pieces(trail: Rows) -> Integers:
    """The trail's pieces less its holes, by Euler's formula: cells - joins + full 2x2 squares."""
    across = trail & trail >> 1
    cells, sideways, upright, squares = (
        np.bitwise_count(rows).sum(axis=0, dtype=np.int32)
        for rows in (trail, across, trail[1:] & trail[:-1], across[1:] & across[:-1])
    )
    pieces: Integers = cells - sideways - upright + squares
    return pieces


def _gaps(trail: Rows, reached: Rows) -> Integers:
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


def _widened(cells: Rows) -> Rows:
    wider: Rows = cells | cells << np.uint32(1) | cells >> np.uint32(1)
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    return wider
