"""The ways to sort a stack of pancakes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from exabot_solver.pancake.flips import sizes_of
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.space import PancakeSpace, PromisingFlips
from exabot_solver.pancake.strategies import STRATEGIES, Strategy, follow, naive
from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.search.best import Best, proof_budget
from exabot_solver.solution import Solution

FLIPS_FOR_EACH_STATE = 2
TALLEST_PROOF = 64
PROOF_BATCH = 2048

NARROW_BEAM, NARROW_BEAM_WORK = 384, 20_000_000
WIDE_BEAM, WIDE_BEAM_WORK = 8192, 200_000_000
"""A beam's work is its width times the square of the stack's height."""
QUICK_PROOF_EFFORT = 500_000
PROOF_EFFORT = 25_000_000


def fewest_flips(board: Pancakes, budget: Budget) -> Solution[int]:
    """Start from the naive plan, shorten it with beams, and prove it if the stack is low enough."""
    sizes = sizes_of(board)
    space = PancakeSpace(sizes)
    best = Best(follow(naive, sizes), space.least_moves)
    # A beam easily strands one of several equal pancakes, so it also tries them in a fixed order.
    numberings = [sizes]
    if len(set(sizes)) < len(sizes):
        numberings.append(np.argsort(sizes, kind="stable").argsort().tolist())

    def shorten(widest: int, work: int) -> None:
        width = min(widest, work // (len(sizes) ** 2 * len(numberings)))
        for numbering in numberings:
            if not best.proved:
                flips = PromisingFlips(numbering, FLIPS_FOR_EACH_STATE * width)
                best.offer(beam(flips, budget, width=width, below=len(best.moves)).moves)

    def prove(allowance: Budget) -> None:
        if len(sizes) <= TALLEST_PROOF:
            best.improve(ida_star, space, allowance, at_least=best.lower_bound, batch=PROOF_BATCH)

    shorten(NARROW_BEAM, NARROW_BEAM_WORK)
    prove(budget.part(QUICK_PROOF_EFFORT))
    shorten(WIDE_BEAM, WIDE_BEAM_WORK)
    prove(proof_budget(budget, PROOF_EFFORT))
    return best.solution(budget)


def by_strategy(strategy: Strategy, board: Pancakes, budget: Budget) -> Solution[int]:
    sizes = sizes_of(board)
    return Solution("solved", tuple(follow(strategy, sizes)), PancakeSpace(sizes).least_moves)


METHODS: dict[str, Callable[[Pancakes, Budget], Solution[int]]] = {
    "auto": fewest_flips,
    **{name: partial(by_strategy, strategy) for name, strategy in STRATEGIES.items()},
}
