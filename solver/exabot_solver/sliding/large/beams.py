"""Short plans for grids of over 16 cells, by beams that grow wider while there is time."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from exabot_solver.search.budget import Best, Budget
from exabot_solver.search.space import Integers, Space, States
from exabot_solver.search.tree_search import beam, ida_star, widest_beam
from exabot_solver.sliding.constructions import Carrier, Spot, finish_lines, line_by_line_plan
from exabot_solver.sliding.grid import NO_CELL, Grid, Shape
from exabot_solver.sliding.large.guesses import TrailSpace, squares_space
from exabot_solver.sliding.optimal.proving import FIRST_BEAM, STRIDE
from exabot_solver.sliding.rules import BLANK
from exabot_solver.sliding.space import BeamSpace, ConflictSpace, SlidingSpace

# An effort is a multiple of a beam's usual width.
TRIAL_EFFORT, MOST_EFFORT = 1 / 16, 32
GROWTH = 16
SAFE_SHARE = 0.8
"""Of the time left, for the last round: a wider beam is a little slower for each position."""

SQUARES_SHAPES = {Shape(5, 4), Shape(6, 4), Shape(5, 5)}
WHOLE_SIDE = 7
"""Up to here, one beam finds its way across the whole board."""
WHOLE_WIDTH = 16_000

STIRRED_DISTANCE = 400
STIRRED_SHARE = 0.5
"""Of the Manhattan distance of a shuffled board."""
TRAIL_WIDTH = 2048
TRAIL_LENGTH = 3
"""Times the Manhattan distance. A beam that goes on for longer has lost the trail."""

ENDING_POSITIONS = 8_000_000
"""The width of the beam that ends a plan, times the length of the plan line by line."""
WIDEST_ENDING = 30_000
ENDING_LINES = (16, 13, 10)
"""The most rows and columns, counted together, left to that beam. If it is lost, it gets fewer."""

PROOF_GAP = 14
"""A plan this close to the Manhattan distance may yet be proved."""
SHORT_PLAN_MOVES = 52
SHORT_PROOF_TILES = 100_000_000
"""The effort for plans up to that length: positions, times the cells of each."""
STRETCHES = (40, 150, 70)
SHORTCUT_WIDTHS = [2**power for power in range(6, 18)]

CARRY_WIDTH = 48
LONGEST_CARRY = 400
MOVES_FOR_A_STEP = 5
"""What it takes to pull a tile one step along a straight line."""
BLOCKED = 10_000
PULL = 2
"""The cost of each move that the carried tile still needs."""


def shorten(grid: Grid, best: Best, budget: Budget, seconds_by_lines: float) -> None:
    """Beat the plan that was made line by line, in so many seconds."""
    if grid.shape.height <= WHOLE_SIDE:
        _try_short_lengths(grid, best, budget)
    if best.proved:
        return
    if grid.shape in SQUARES_SHAPES:
        # Building the tables may take all the time there is.
        best.improve(beam, BeamSpace(grid), budget, width=FIRST_BEAM)
        _search_whole(squares_space(grid, budget) or BeamSpace(grid), WHOLE_WIDTH, best, budget)
    elif grid.shape.height <= WHOLE_SIDE:
        _search_whole(BeamSpace(grid), WHOLE_WIDTH, best, budget)
    elif not _follow_trail(grid, best, budget):
        # When the time ends, the rest is done line by line, so that much is kept back.
        _lines_then_beam(grid, best, budget.part(seconds=budget.seconds_left - seconds_by_lines))
    if budget.has_deadline:
        _use_time_left(grid, best, budget)


def _try_short_lengths(grid: Grid, best: Best, budget: Budget) -> None:
    """Prove a lightly shuffled board. A well shuffled one has a bound above all these lengths."""
    below = min(best.to_beat, SHORT_PLAN_MOVES + best.lower_bound % STRIDE)
    if best.lower_bound < below:
        effort, seconds = SHORT_PROOF_TILES / grid.shape.cells, SAFE_SHARE * budget.seconds_left
        share = budget.part(effort, seconds=seconds)
        space = ConflictSpace(grid)
        outcome = ida_star(space, share, below=below, at_least=best.lower_bound, stride=STRIDE)
        best.offer(outcome.moves)
        best.raise_bound(outcome.lower_bound)


def _search_whole(space: Space, usual_width: int, best: Best, budget: Budget) -> None:
    for width in _widths(space, usual_width, best, budget):
        best.improve(beam, space, budget, width=width)


def _follow_trail(grid: Grid, best: Best, budget: Budget) -> bool:
    """If the board looks only stirred, try to undo that. Says whether the plan is short now."""
    distance = SlidingSpace(grid).least_moves
    shuffled = grid.shape.cells * grid.shape.distances().mean()
    if distance > min(STIRRED_DISTANCE, STIRRED_SHARE * shuffled):
        return False
    part, cells = grid.unsolved_part()
    space, too_long = TrailSpace(part), TRAIL_LENGTH * distance
    # Time is kept back for the other ways, in case the trail is lost.
    share = budget.part(seconds=budget.seconds_left * SAFE_SHARE)
    for width in _widths(space, TRAIL_WIDTH, best, share):
        if plan := beam(space, share, width=width, below=min(best.to_beat, too_long)).moves:
            best.offer([cells[cell] for cell in plan])
    if best.to_beat < too_long and not best.proved:
        take_shortcuts(grid, best, budget, stretch=STRETCHES[-1], width=TRAIL_WIDTH)
    return best.to_beat < too_long


def _lines_then_beam(grid: Grid, best: Best, budget: Budget) -> None:
    """Finish the far lines one tile at a time, and leave the rest to a beam."""
    if not budget.seconds_left:
        return
    width = min(WIDEST_ENDING, ENDING_POSITIONS // best.to_beat)
    cornered, way_home = grid.cornered()
    carrier = BeamCarrier(cornered, budget)
    for lines in ENDING_LINES:
        finish_lines(carrier, leaving=lines)
        rest, cells = carrier.remainder()
        plain_plan, space = line_by_line_plan(rest), BeamSpace(rest)
        ending = Best(plain_plan, space.least_moves)
        for effort in (TRIAL_EFFORT, 1):
            ending.improve(beam, space, budget, width=math.ceil(effort * width))
            best.offer([*carrier.plan, *(cells[cell] for cell in ending.moves or []), *way_home])
        if ending.proved or ending.moves != plain_plan or not budget.seconds_left:
            break
        width //= 2


def _use_time_left(grid: Grid, best: Best, budget: Budget) -> None:
    """Look for shortcuts with ever wider beams, and for a proof once there is hope of one."""
    for width, stretch in zip(SHORTCUT_WIDTHS, cycle(STRETCHES)):
        if not near_proof(best):
            take_shortcuts(grid, best, budget, stretch=stretch, width=width)
    best.improve(ida_star, SlidingSpace(grid), budget, at_least=best.lower_bound, stride=STRIDE)


def near_proof(best: Best) -> bool:
    return best.to_beat - best.lower_bound <= PROOF_GAP


def _widths(space: Space, usual: int, best: Best, budget: Budget) -> Iterator[int]:
    """A trial and the usual width. With a deadline, each is sized by how long the last one took."""
    effort = TRIAL_EFFORT
    while budget.seconds_left and not best.proved:
        started = time.perf_counter()
        yield math.ceil(effort * usual)
        most = min(MOST_EFFORT, widest_beam(space, budget, best.to_beat) / usual)
        if effort >= most or (effort >= 1 and (near_proof(best) or not budget.has_deadline)):
            return
        room = SAFE_SHARE * budget.seconds_left / (time.perf_counter() - started)
        if room < 1:
            return
        effort = min(most, effort * min(room, GROWTH))


def take_shortcuts(grid: Grid, best: Best, budget: Budget, *, stretch: int, width: int) -> None:
    """Go once along the best plan: each stretch of so many moves is a small puzzle of its own."""
    plan, first = list(best.moves or []), 0
    while first < len(plan) and budget.seconds_left:
        moves = plan[first : first + stretch]
        part, cells = _towards(grid, grid.after(moves)).unsolved_part()
        shortcut = beam(BeamSpace(part), budget, width=width, below=len(moves)).moves
        if shortcut is not None:
            plan[first : first + stretch] = [cells[cell] for cell in shortcut]
            best.offer(tuple(plan))
        grid = grid.after(plan[first : first + stretch // 2])
        first += stretch // 2


def _towards(start: Grid, end: Grid) -> Grid:
    """The start, with the end for its goal."""
    homes = {tile: cell for cell, tile in enumerate(end.tiles)}
    return Grid(start.shape, tuple(homes[tile] for tile in start.tiles), homes[start.blank])


class BeamCarrier(Carrier):
    """While the budget lasts, a beam finds routes that bring other tiles nearer home on the way."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        super().__init__(grid)
        self._space = _CarrySpace(grid)
        self._budget = budget

    def carry(self, tile: int, target: Spot, *, blank_to: Spot | None = None) -> None:
        if self._budget.seconds_left:
            tiles = [self.tile_at[spot] for spot in self.homes]
            free = [spot in self.free for spot in self.homes]
            self._space.aim(tiles, free, tile, self.cell_at[target])
            route = beam(self._space, self._budget, width=CARRY_WIDTH, below=LONGEST_CARRY).moves
            self.follow(route or [])
        super().carry(tile, target, blank_to=blank_to)


class _CarrySpace(BeamSpace):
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
