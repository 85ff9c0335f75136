"""The shortest plan for a grid of up to 16 cells, by pattern tables as large as it needs."""

import time
from contextlib import suppress

from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.search.budget import Best, proof_budget
from exabot_solver.search.tree_search import branch_and_bound
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.patterns import LARGE, SMALL, TINY, pattern_tables, tables_are_saved
from exabot_solver.sliding.table_space import TableSpace

STRIDE = 2
"""On a chessboard the blank would change colour with each move, so lengths go up in twos."""
BATCH = 4096
FIRST_BEAM = 256
BEAMS_FOR_GAPS = ((12, 1024), (16, 8192))
"""With a plan this far above the bound, the proof is worth a wider beam first."""
QUICK_GAP = 14
"""A plan this close to the bound is usually proved in a moment."""
LONG_GAP = 6
"""Each stride takes some eight times the work, so with this much left, large tables pay."""
SPARE_TIME = 2.5
"""They are built only if so many times their building time is left."""
SECONDS_THAT_ASK = 60
"""And only for a user who asks for a long proof, by a timeout of this much or more."""

# Efforts, in positions.
QUICK_EFFORT = 2_000_000
BUILDING_EFFORT = 50_000_000
"""Building the large tables takes about as long as this."""
PROOF_EFFORT = 300_000_000


def prove(grid: Grid, best: Best, budget: Budget) -> None:
    size = TINY if budget.light else SMALL
    if not tables_are_saved(grid, size, budget):
        # Building the tables may take all the time there is.
        best.improve(beam, GuidedSpace(grid), budget, width=FIRST_BEAM)
    space = _table_space(grid, size, budget)
    if space is None:
        return
    best.improve(beam, space, budget, width=FIRST_BEAM)
    for gap, width in BEAMS_FOR_GAPS:
        if best.to_beat - space.least_moves >= gap:
            best.improve(beam, space, budget, width=width)
    if best.to_beat - space.least_moves <= QUICK_GAP:
        best.improve(branch_and_bound, space, budget.part(QUICK_EFFORT), stride=STRIDE, batch=BATCH)

    if not best.proved and not budget.light and _large_tables_pay(grid, space, best, budget):
        with suppress(MemoryError):  # The small tables may still do.
            space = _table_space(grid, LARGE, budget) or space
    _deepen(space, best, proof_budget(budget, PROOF_EFFORT))


def _large_tables_pay(grid: Grid, small: TableSpace, best: Best, budget: Budget) -> bool:
    """They do if they are there already, or if the small ones take as long as building would."""
    if tables_are_saved(grid, LARGE, budget):
        return True
    if not (budget.has_deadline and budget.seconds >= SECONDS_THAT_ASK):
        return False
    started = time.monotonic()
    _deepen(small, best, budget.part(QUICK_EFFORT))
    seconds_to_build = (time.monotonic() - started) * BUILDING_EFFORT / QUICK_EFFORT
    if budget.seconds_left <= SPARE_TIME * seconds_to_build:
        return False
    if best.to_beat - best.lower_bound < LONG_GAP:
        _deepen(small, best, budget.part(BUILDING_EFFORT))
    return not best.proved


def _table_space(grid: Grid, size: int, budget: Budget) -> TableSpace | None:
    tables = pattern_tables(grid, size, budget)
    return None if tables is None else TableSpace(grid, tables)


def _deepen(space: TableSpace, best: Best, budget: Budget) -> None:
    best.improve(ida_star, space, budget, at_least=best.lower_bound, stride=STRIDE, batch=BATCH)
