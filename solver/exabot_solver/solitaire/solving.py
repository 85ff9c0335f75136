"""The shortest win, or the proof that there is none."""

from exabot_solver.search.astar import astar
from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.space import PileTables, SolitaireSpace, card_moves
from exabot_solver.solution import Solution


def shortest_win(
    board: Solitaire, budget: Budget, *, split_runs: bool = True
) -> Solution[CardMove]:
    """Solve under the full rules, or under those of a game that will not lift part of a run.

    Splitting a run is slow to search and seldom helps, so whole runs go first, and splits are
    only tried for beating that plan. That way a plan splits nothing unless it pays.
    """
    tables = PileTables(board)
    outcome = astar(SolitaireSpace(tables, split_runs=False), budget)
    plan = outcome.moves
    if split_runs:
        to_beat = UNREACHABLE if plan is None else len(plan)
        outcome = astar(SolitaireSpace(tables, split_runs=True), budget, below=to_beat)
        plan = plan if outcome.moves is None else outcome.moves

    if plan is not None:
        return Solution("solved", card_moves(board, plan), outcome.lower_bound)
    if outcome.lower_bound == UNREACHABLE:
        return Solution("unsolvable", explanation="Every line of play was tried, and none wins.")
    explanation = "The search ran out of time or memory."
    return Solution("unknown", lower_bound=outcome.lower_bound, explanation=explanation)


METHODS = {"auto": shortest_win}
