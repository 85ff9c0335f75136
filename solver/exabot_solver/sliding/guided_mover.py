"""Carrying tiles on large boards by routes that bring the other tiles nearer home on the way."""

from collections.abc import Sequence

import numpy as np

from exabot_solver.search import Budget, beam
from exabot_solver.search.space import Integers, States
from exabot_solver.sliding.grid import NO_CELL, Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.mover import Spot, TileMover
from exabot_solver.sliding.rules import BLANK

BEAM_WIDTH = 48
LONGEST_CARRY = 400
MOVES_FOR_A_STEP = 5
"""What it takes to pull a tile one step along a straight line."""
BLOCKED = 10_000
PULL = 2
"""The cost of each move that the carried tile still needs."""


class GuidedMover(TileMover):
    """A mover that asks a beam for each route, for as long as the budget lasts."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        super().__init__(grid)
        self._space = _CarrySpace(grid)
        self._budget = budget

    def carry(self, tile: int, target: Spot, *, blank_to: Spot | None = None) -> None:
        if self._budget.seconds_left:
            tiles = [self.tile_at[spot] for spot in self.homes]
            free = [spot in self.free for spot in self.homes]
            self._space.aim(tiles, free, tile, self.cell_at[target])
            route = beam(self._space, self._budget, width=BEAM_WIDTH, below=LONGEST_CARRY).moves
            self.follow(route or [])
        super().carry(tile, target, blank_to=blank_to)


class _CarrySpace(GuidedSpace):
    """Won when one tile is on its target."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._lines = []  # Conflicts say little about tiles that will be pushed about again.
        # By the tile's cell, one of its sides and the blank's cell: the blank's way to that side.
        direct = self._distances[self._neighbours]
        in_line = np.minimum(*grid.shape.offsets())[self._neighbours] == 0
        self._approaches = direct + np.int16(2) * (in_line & (direct > self._distances[:, None]))

    def aim(self, tiles: Sequence[int], free: list[bool], tile: int, target: int) -> None:
        """Start again from these tiles. A cell that is not free stays closed for good."""
        self.start = self._state(tiles)
        self._tile, self._target = tile, target
        self._neighbours[~np.take(free, self._neighbours)] = NO_CELL
        onwards = MOVES_FOR_A_STEP * self._distances[target][self._neighbours]
        onwards[self._neighbours == NO_CELL] = BLOCKED
        self._moves_to_go = (self._approaches + onwards[:, :, None]).min(axis=1)
        self._direct = self._moves_to_go[tiles.index(tile), tiles.index(BLANK)]

    def bound(self, states: States) -> Integers:
        return self._distances.take(self._target, axis=0).take(self._carried(states))

    def guess(self, states: States) -> Integers:
        """Delay costs more and more, or else the blank would help the other tiles for ever."""
        carried = self._carried(states)
        to_go = self._moves_to_go[carried, states["blank"]]
        delay = np.maximum(0, states["depth"] + to_go - self._direct)
        guesses: Integers = states["cost"] + PULL * to_go + delay**2
        return guesses

    def _carried(self, states: States) -> Integers:
        cells: Integers = (states["tiles"] == self._tile).argmax(axis=1)
        return cells
