"""The ways to sort a stack of pancakes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.space import PancakeSpace, PromisingFlips, sizes_of
from exabot_solver.pancake.strategies import STRATEGIES, Strategy, follow, naive
from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.search.best import Best, proof_budget
from exabot_solver.solution import Solution

FLIPS_FOR_EACH_STATE = 2
TALLEST_PROOF = 64
PROOF_BATCH = 2048


class Effort(NamedTuple):
    """One round of search: a beam, then an attempt at proof."""

    widest_beam: int
    beam_work: int
    """The most for the beam's width times the square of the stack's height."""
    proof_positions: int


FIRST_ROUND = Effort(384, 20_000_000, 500_000)
SECOND_ROUND = Effort(8192, 300_000_000, 40_000_000)


def fewest_flips(board: Pancakes, budget: Budget) -> Solution[int]:
    """Start from the naive plan, shorten it with beams, and prove it if the stack is low enough."""
    sizes = sizes_of(board)
    space = PancakeSpace(sizes)
    best = Best(follow(naive, sizes), space.least_moves)
    for effort, allowance in ((FIRST_ROUND, Budget.part), (SECOND_ROUND, proof_budget)):
        width = min(effort.widest_beam, effort.beam_work // len(sizes) ** 2)
        best.improve(beam, PromisingFlips(sizes, FLIPS_FOR_EACH_STATE * width), budget, width=width)
        if len(sizes) <= TALLEST_PROOF:
            part = allowance(budget, effort.proof_positions)
            best.improve(ida_star, space, part, at_least=best.lower_bound, batch=PROOF_BATCH)
    return best.solution(budget)


def by_strategy(strategy: Strategy, board: Pancakes, budget: Budget) -> Solution[int]:
    sizes = sizes_of(board)
    return Solution("solved", tuple(follow(strategy, sizes)), PancakeSpace(sizes).least_moves)


METHODS: dict[str, Callable[[Pancakes, Budget], Solution[int]]] = {
    "auto": fewest_flips,
    **{name: partial(by_strategy, strategy) for name, strategy in STRATEGIES.items()},
}
