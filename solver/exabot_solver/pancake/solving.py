"""The ways to sort a stack of pancakes."""

from collections.abc import Callable
from functools import partial

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.space import PancakeSpace, PromisingFlips, sizes_of
from exabot_solver.pancake.strategies import STRATEGIES, Strategy, follow, naive
from exabot_solver.search import Budget, beam, ida_star
from exabot_solver.search.best import Best, proof_budget
from exabot_solver.solution import Solution

NARROW_BEAM = 32
WIDEST_BEAM = 8192
BEAM_EFFORT = 200_000_000
"""A beam's cost is its width times the square of the stack's height."""
FLIPS_FOR_EACH_STATE = 3

TALLEST_PROOF = 64
PROOF_BATCH = 512
QUICK_PROOF_EFFORT = 500_000
PROOF_EFFORT = 30_000_000


def fewest_flips(board: Pancakes, budget: Budget) -> Solution[int]:
    """Start from the naive plan, shorten it with beams, and prove it if the stack is low enough."""
    sizes = sizes_of(board)
    space = PancakeSpace(sizes)
    best = Best(follow(naive, sizes), _gaps(space))

    def shorten(width: int) -> None:
        best.improve(beam, PromisingFlips(sizes, FLIPS_FOR_EACH_STATE * width), budget, width=width)

    def prove(allowance: Budget) -> None:
        if len(sizes) <= TALLEST_PROOF:
            best.improve(ida_star, space, allowance, at_least=best.lower_bound, batch=PROOF_BATCH)

    shorten(NARROW_BEAM)
    prove(budget.part(QUICK_PROOF_EFFORT))
    shorten(min(WIDEST_BEAM, BEAM_EFFORT // len(sizes) ** 2))
    prove(proof_budget(budget, PROOF_EFFORT))
    return best.solution(budget)


def by_strategy(strategy: Strategy, board: Pancakes, budget: Budget) -> Solution[int]:
    sizes = sizes_of(board)
    return Solution("solved", tuple(follow(strategy, sizes)), _gaps(PancakeSpace(sizes)))


def _gaps(space: PancakeSpace) -> int:
    return int(space.bound(space.start)[0])


METHODS: dict[str, Callable[[Pancakes, Budget], Solution[int]]] = {
    "auto": fewest_flips,
    **{name: partial(by_strategy, strategy) for name, strategy in STRATEGIES.items()},
}
