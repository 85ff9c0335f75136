"""The ways to sort a stack of pancakes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from exabot_solver.pancake.flips import sizes_of
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.space import PancakeSpace, PromisingFlips
from exabot_solver.pancake.strategies import STRATEGIES, Strategy, follow, naive
from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.solution import Solution

FLIPS_FOR_EACH_STATE = 2

NARROW_BEAM, NARROW_BEAM_WORK = 384, 20_000_000
WIDE_BEAM, WIDE_BEAM_WORK = 8192, 200_000_000
"""A beam's work is its width times the square of the stack's height."""
MOST_PANCAKES_IN_A_STEP = 2_000_000
"""A deadline cannot cut one step of a beam short."""

MOST_GAPS_FOR_PROOF = 64
PROOF_BATCH = 2048
QUICK_PROOF_EFFORT = 500_000
PROOF_EFFORT = 25_000_000


def fewest_flips(board: Pancakes, budget: Budget) -> Solution[int]:
    """Start from the naive plan, shorten it with beams, and prove it if the gaps are few enough.

    A deadline takes the place of the fixed effort: the search goes on until it has its proof.
    """
    sizes = sizes_of(board)
    space = PancakeSpace(sizes)
    best = budget.keep_best(space.least_moves)
    best.offer(follow(naive, sizes))
    # A beam easily strands one of several equal pancakes, so it also tries them in a fixed order.
    numberings = [sizes]
    if len(set(sizes)) < len(sizes):
        numberings.append(np.argsort(sizes, kind="stable").argsort().tolist())
    work_for_each_state = len(sizes) ** 2 * len(numberings)
    # A tall stack has more flips, and each takes longer, so its proof gets fewer positions.
    position_cost = max(1, len(sizes) / MOST_GAPS_FOR_PROOF) ** 2
    can_prove = space.least_moves <= MOST_GAPS_FOR_PROOF

    def shorten(width: int) -> None:
        for numbering in numberings:
            if not best.proved and budget.seconds_left:
                flips = PromisingFlips(numbering, FLIPS_FOR_EACH_STATE * width)
                best.offer(beam(flips, budget, width=width, below=best.to_beat).moves)

    def prove(allowance: Budget) -> None:
        batch = round(PROOF_BATCH / position_cost)
        best.improve(ida_star, space, allowance, at_least=best.lower_bound, batch=batch)

    shorten(min(NARROW_BEAM, NARROW_BEAM_WORK // work_for_each_state))
    if can_prove:
        prove(budget.part(QUICK_PROOF_EFFORT / position_cost))
    shorten(width := min(WIDE_BEAM, WIDE_BEAM_WORK // work_for_each_state))
    if budget.has_deadline:
        while not can_prove and (width := 2 * width) * len(sizes) <= MOST_PANCAKES_IN_A_STEP:
            shorten(width)
        prove(budget)
    elif can_prove:
        prove(budget.part(PROOF_EFFORT / position_cost))
    return best.solution(budget)


def by_strategy(strategy: Strategy, board: Pancakes, budget: Budget) -> Solution[int]:
    sizes = sizes_of(board)
    return Solution("solved", tuple(follow(strategy, sizes)), PancakeSpace(sizes).least_moves)


METHODS: dict[str, Callable[[Pancakes, Budget], Solution[int]]] = {
    "auto": fewest_flips,
    **{name: partial(by_strategy, strategy) for name, strategy in STRATEGIES.items()},
}
