"""For those who play by hand: what each move does to the chance of winning."""

from dataclasses import dataclass

from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solitaire.solving import shortest_win
from exabot_solver.solution import Solution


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
