"""The ways to win the solitaire or to prove that it cannot be won, and advice on each move.

Nearly every run must be picked up once, which gives the bound. A move that does not lower it is a
detour, to the cell say, and most deals need one or none.
"""

from dataclasses import dataclass
from functools import partial

from exabot_solver.search.budget import Budget
from exabot_solver.search.graph_search import astar
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.space import (
    CoarseSpace,
    PileTables,
    SolitaireSpace,
    card_moves,
    splits_a_run,
)
from exabot_solver.solution import Solution

QUICK_LENGTHS = 3
"""The quick search tries so many lengths of plan, from the bound up."""
PROOF_BATCH = 512


def shortest_win(
    board: Solitaire, budget: Budget, *, split_runs: bool = True
) -> Solution[CardMove]:
    """Solve under the full rules, or under those of a game that will not lift part of a run.

    The plan splits a run only if no plan of whole runs is as short.
    """
    tables = PileTables(board)
    coarse = CoarseSpace(tables)
    bound = coarse.least_moves
    best = budget.keep_best(bound, partial(card_moves, board))
    # Nine deals in ten need at most one move more than the bound, and this proves as much.
    outcome = astar(coarse, budget, below=bound + QUICK_LENGTHS)
    best.offer(outcome.moves)
    best.raise_bound(min(outcome.lower_bound, bound + 1))
    if not best.proved:
        exact = SolitaireSpace(tables, split_runs=split_runs)
        best.improve(astar, exact, budget, batch=PROOF_BATCH)
    if best.moves and splits_a_run(best.moves):
        whole_runs = SolitaireSpace(tables, split_runs=False)
        best.moves = astar(whole_runs, budget, below=len(best.moves) + 1).moves or best.moves
    return best.solution(budget)


METHODS = {"auto": shortest_win}


@dataclass(frozen=True)
class Advice:
    """A shortest win from here, and every worthwhile move sorted by where it leads."""

    solution: Solution[CardMove]
    safe: dict[CardMove, int]
    """Moves that keep the win, best first, each with the length of that win, itself included."""
    losing: tuple[CardMove, ...]
    undecided: tuple[CardMove, ...]
    """Moves that the budget did not suffice to judge."""


def advise(board: Solitaire, budget: Budget) -> Advice:
    solution = shortest_win(board, budget)
    # The plan's own move goes first, so that it heads the moves that are as good.
    moves = dict.fromkeys([*solution.moves[:1], *([] if board.won else board.legal_moves())])
    if solution.status == "unsolvable":
        return Advice(solution, {}, tuple(moves), ())

    after = {move: shortest_win(board.apply(move), budget) for move in moves}
    lengths = {move: 1 + len(rest.moves) for move, rest in after.items() if rest.status == "solved"}
    return Advice(
        solution,
        safe=dict(sorted(lengths.items(), key=lambda entry: entry[1])),
        losing=tuple(move for move, rest in after.items() if rest.status == "unsolvable"),
        undecided=tuple(move for move, rest in after.items() if rest.status == "unknown"),
    )
