"""The shortest plan for a grid of up to 16 cells, by pattern tables as large as it needs."""

import time
from contextlib import suppress

from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.search.best import Best, proof_budget
from exabot_solver.search.ida_star import branch_and_bound
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.patterns import LARGE, SMALL, pattern_tables, tables_are_saved
from exabot_solver.sliding.table_space import TableSpace

STRIDE = 2
"""On a chessboard the blank would change colour with each move, so lengths go up in twos."""
BATCH = 8192
FIRST_BEAM, WIDE_BEAM = 1024, 16_384
QUICK_GAP = 16
"""A plan this close to the bound is usually proved in a moment."""
LONG_GAP = 6
"""Each stride takes some seven times the work, so with this much left, large tables pay."""

# Efforts, in positions.
QUICK_EFFORT = 3_000_000
PATIENT_EFFORT = 20_000_000
LARGE_TABLES_EFFORT = 100_000_000
"""Building the large tables takes less time than this."""
PROOF_EFFORT = 300_000_000


def prove(grid: Grid, best: Best, budget: Budget) -> None:
    if not tables_are_saved(grid, SMALL, budget):
        # Building the tables may take all the time there is.
        best.improve(beam, GuidedSpace(grid), budget, width=FIRST_BEAM)
    space = _table_space(grid, SMALL, budget)
    if space is None:
        return
    best.improve(beam, space, budget, width=FIRST_BEAM)
    if best.to_beat - space.least_moves <= QUICK_GAP:
        best.improve(branch_and_bound, space, budget.part(QUICK_EFFORT), stride=STRIDE, batch=BATCH)
    best.improve(beam, space, budget, width=WIDE_BEAM)

    if not best.proved and _large_tables_pay(grid, space, best, budget):
        with suppress(MemoryError):  # The small tables may still do.
            space = _table_space(grid, LARGE, budget) or space
        best.improve(beam, space, budget, width=WIDE_BEAM)
    _deepen(space, best, proof_budget(budget, PROOF_EFFORT))


def _large_tables_pay(grid: Grid, small: TableSpace, best: Best, budget: Budget) -> bool:
    """Unless they are there already, try the small ones for long enough to tell."""
    if tables_are_saved(grid, LARGE, budget):
        return True
    started = time.monotonic()
    _deepen(small, best, budget.part(QUICK_EFFORT))
    seconds_to_build = (time.monotonic() - started) * LARGE_TABLES_EFFORT / QUICK_EFFORT
    if budget.seconds_left > seconds_to_build and best.to_beat - best.lower_bound < LONG_GAP:
        _deepen(small, best, budget.part(PATIENT_EFFORT))
    return budget.seconds_left > seconds_to_build and not best.proved


def _table_space(grid: Grid, size: int, budget: Budget) -> TableSpace | None:
    tables = pattern_tables(grid, size, budget)
    return None if tables is None else TableSpace(grid, tables)


def _deepen(space: TableSpace, best: Best, budget: Budget) -> None:
    best.improve(ida_star, space, budget, at_least=best.lower_bound, stride=STRIDE, batch=BATCH)
