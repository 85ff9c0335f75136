"""The default method: a plan at once, then shorter ones, and a proof where one is within reach.

Effort is counted in positions rather than seconds, so that a board always gets the same plan.
"""

from exabot_solver.search import Budget, astar, beam, ida_star
from exabot_solver.search.best import Best, proof_budget
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.guided_hand import GuidedHand
from exabot_solver.sliding.line_by_line import finish_lines, line_by_line_plan
from exabot_solver.sliding.packed import MOST_CELLS
from exabot_solver.sliding.patterns import pattern_tables
from exabot_solver.sliding.space import SlidingSpace
from exabot_solver.sliding.table_space import TableSpace
from exabot_solver.solution import Solution

NARROW_BEAM = 128
NARROW_BEAM_EFFORT = 50_000
NEAR_ENOUGH = 14
"""A plan this close to the Manhattan distance can often be proved with no tables."""
EASY_PROOF_EFFORT = 10_000
CELLS_WITHOUT_TABLES = 9

PROOF_BATCH = 8192
FIRST_PROOF_EFFORT = 10_000_000
PROOF_EFFORT = 300_000_000

WIDE_BEAM_EFFORT = 8_000_000
"""A wide beam's width times the length of the plan that it has to beat."""
WIDEST_BEAM = 50_000
BEAM_LINES = (16, 13, 10)
"""The most rows and columns, counted together, left to a beam. If it is lost, it gets fewer."""


def best_plan(grid: Grid, budget: Budget) -> Solution[int]:
    space = SlidingSpace(grid)
    best = Best(line_by_line_plan(grid), space.least_moves)
    best.improve(beam, GuidedSpace(grid), budget.part(NARROW_BEAM_EFFORT), width=NARROW_BEAM)
    if grid.shape.cells <= CELLS_WITHOUT_TABLES:
        best.improve(astar, space, budget)
    elif len(best.moves) - best.lower_bound <= NEAR_ENOUGH:
        best.improve(astar, space, budget.part(EASY_PROOF_EFFORT))

    if not best.proved:
        search = _prove if grid.shape.cells <= MOST_CELLS else _shorten
        search(grid, best, budget)
    return best.solution(budget)


def _prove(grid: Grid, best: Best, budget: Budget) -> None:
    tables = pattern_tables(grid.shape, budget)
    if tables is None:
        return
    space = TableSpace(grid, tables)

    def deepen(allowance: Budget) -> None:
        # The blank changes its colour on a chessboard with each move, so lengths go up in twos.
        best.improve(
            ida_star, space, allowance, at_least=best.lower_bound, stride=2, batch=PROOF_BATCH
        )

    deepen(budget.part(FIRST_PROOF_EFFORT))
    best.improve(beam, space, budget, width=WIDEST_BEAM)
    deepen(proof_budget(budget, PROOF_EFFORT))


def _shorten(grid: Grid, best: Best, budget: Budget) -> None:
    """Finish the far lines one tile at a time, and leave the rest to a beam."""
    hand = GuidedHand(grid, budget)
    width = min(WIDEST_BEAM, WIDE_BEAM_EFFORT // len(line_by_line_plan(grid)))
    for lines in BEAM_LINES:
        finish_lines(hand, leaving=lines)
        rest, spots = hand.remainder()
        by_hand = line_by_line_plan(rest)
        by_beam = beam(GuidedSpace(rest), budget, width=width, below=len(by_hand)).moves
        if by_beam is not None:
            break
        width //= 2
    hand.slide(spots[cell] for cell in by_beam or by_hand)
    best.moves = min(best.moves, hand.plan, key=len)
