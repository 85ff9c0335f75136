"""The default method: a plan at once, then shorter ones, and a proof where one is within reach.

Without a timeout, effort is counted in positions rather than seconds, so that results repeat.
"""

import time

from exabot_solver.search import Budget, astar, beam
from exabot_solver.search.budget import Best
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.line_by_line import line_by_line_plan
from exabot_solver.sliding.packed import MOST_CELLS
from exabot_solver.sliding.proving import prove
from exabot_solver.sliding.shortening import near_proof, shorten
from exabot_solver.sliding.space import SlidingSpace

CELLS_WITHOUT_TABLES = 9
EASY_DISTANCE = 24
"""A board within this Manhattan distance of won is tried without tables first."""
NARROW_BEAM_DISTANCE = 150
"""The same for a board of over 16 cells."""
NARROW_BEAM = 128
NARROW_BEAM_EFFORT = 50_000
EASY_PROOF_EFFORT = 10_000


def best_plan(grid: Grid, best: Best, budget: Budget) -> None:
    started = time.monotonic()
    best.offer(line_by_line_plan(grid))
    seconds_by_lines = time.monotonic() - started
    if not budget.seconds_left:
        return

    fits_tables = grid.shape.cells <= MOST_CELLS
    if grid.shape.cells <= CELLS_WITHOUT_TABLES:
        best.improve(astar, SlidingSpace(grid), budget)
    elif best.lower_bound <= (EASY_DISTANCE if fits_tables else NARROW_BEAM_DISTANCE):
        best.improve(beam, GuidedSpace(grid), budget.part(NARROW_BEAM_EFFORT), width=NARROW_BEAM)
        if near_proof(best):
            best.improve(astar, SlidingSpace(grid), budget.part(EASY_PROOF_EFFORT))

    if best.proved:
        return
    if fits_tables:
        prove(grid, best, budget)
    else:
        shorten(grid, best, budget, seconds_by_lines)
