"""The default method: a plan at once, then shorter ones, and a proof where one is within reach.

Effort is counted in positions rather than seconds, so that results repeat.
"""

from exabot_solver.search import Budget, astar, beam
from exabot_solver.search.best import Best
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.guided_mover import GuidedMover
from exabot_solver.sliding.line_by_line import finish_lines, line_by_line_plan
from exabot_solver.sliding.packed import MOST_CELLS
from exabot_solver.sliding.proving import prove
from exabot_solver.sliding.space import SlidingSpace

CELLS_WITHOUT_TABLES = 9
EASY_DISTANCE = 24
"""A board within this Manhattan distance of won is tried without tables first."""
NARROW_BEAM = 128
NARROW_BEAM_EFFORT = 50_000
NEAR_ENOUGH = 14
"""A plan this close to the Manhattan distance can often be proved with no tables."""
EASY_PROOF_EFFORT = 10_000

WIDE_BEAM_WORK = 8_000_000
"""A wide beam's width times the length of the plan line by line."""
TRIAL_RUN = 16
"""A beam this many times narrower goes first, in case time is short."""
WIDEST_BEAM = 50_000
BEAM_LINES = (16, 13, 10)
"""The most rows and columns, counted together, left to a beam. If it is lost, it gets fewer."""


def best_plan(grid: Grid, best: Best, budget: Budget) -> None:
    space = SlidingSpace(grid)
    best.offer(line_by_line_plan(grid))
    fits_tables = grid.shape.cells <= MOST_CELLS
    if grid.shape.cells <= CELLS_WITHOUT_TABLES:
        best.improve(astar, space, budget)
    elif not fits_tables or best.lower_bound <= EASY_DISTANCE:
        best.improve(beam, GuidedSpace(grid), budget.part(NARROW_BEAM_EFFORT), width=NARROW_BEAM)
        if len(best.moves) - best.lower_bound <= NEAR_ENOUGH:
            best.improve(astar, space, budget.part(EASY_PROOF_EFFORT))

    if not best.proved:
        search = prove if fits_tables else _shorten
        search(grid, best, budget)


def _shorten(grid: Grid, best: Best, budget: Budget) -> None:
    """Finish the far lines one tile at a time, and leave the rest to a beam."""
    cornered, way_home = grid.cornered()
    mover = GuidedMover(cornered, budget)
    width = min(WIDEST_BEAM, WIDE_BEAM_WORK // len(line_by_line_plan(grid)))
    for lines in BEAM_LINES:
        finish_lines(mover, leaving=lines)
        rest, spots = mover.remainder()
        plain_plan, space = line_by_line_plan(rest), GuidedSpace(rest)
        ending = Best(plain_plan, space.least_moves)
        ending.improve(beam, space, budget, width=width // TRIAL_RUN)
        ending.improve(beam, space, budget, width=width)
        if ending.proved or ending.moves != plain_plan:
            break
        width //= 2
    mover.slide(spots[cell] for cell in ending.moves)
    mover.slide(mover.homes[cell] for cell in way_home)
    best.offer(mover.plan)
