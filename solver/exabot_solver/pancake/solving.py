"""The ways to sort a stack of pancakes: a search for the fewest flips, and two strategies.

A strategy needs no search. It settles one pancake a round, on many stacks at once.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.space import PancakeSpace, PromisingFlips, flipped, sizes_of
from exabot_solver.search.budget import Best, Budget
from exabot_solver.search.space import Integers, States
from exabot_solver.search.tree_search import beam, ida_star
from exabot_solver.solution import Solution

SHORT_STACK, PLAIN_EFFORT = 20, 2000
"""Most stacks up to here take so few positions that plain Python is quicker than NumPy."""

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
    sizes = sizes_of(board)
    best = budget.keep_best(0)
    if len(set(sizes)) == len(sizes) <= SHORT_STACK and budget.seconds_left:
        _search_plainly(sizes, best, budget)
    if not best.proved:
        _shorten_and_prove(sizes, best, budget)
    return best.solution(budget)


def _search_plainly(sizes: list[int], best: Best, budget: Budget) -> None:
    """IDA* with the gap bound, on one stack at a time. The sizes must all differ."""
    expanded = 0

    def plan(stack: list[int], gaps: int, flips: int, last: int) -> list[int] | None:
        nonlocal expanded
        if not gaps:
            return []
        expanded += 1
        for count in range(2, len(stack)):
            opens = abs(stack[count - 1] - stack[count]) == 1
            left = gaps + opens - (abs(stack[0] - stack[count]) == 1)
            if left < flips and count != last and expanded < PLAIN_EFFORT:
                rest = plan(stack[count - 1 :: -1] + stack[count:], left, flips - 1, count)
                if rest is not None:
                    return [count, *rest]
        return None

    on_plate = [*sizes, len(sizes)]
    flips = gaps = sum(abs(upper - lower) != 1 for upper, lower in pairwise(on_plate))
    while best.moves is None and expanded < PLAIN_EFFORT:
        best.raise_bound(flips)
        best.offer(plan(on_plate, gaps, flips, last=0))
        flips += 1
    budget.spend(expanded, f"trying plans of {best.lower_bound} moves")


def _shorten_and_prove(sizes: list[int], best: Best, budget: Budget) -> None:
    """Start from the naive plan, shorten it with beams, and prove it if the gaps are few enough.

    A deadline takes the place of the fixed effort: the search goes on until it has its proof.
    """
    space = PancakeSpace(sizes)
    best.raise_bound(space.least_moves)
    best.offer(flips_by(naive, sizes))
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


class Round(NamedTuple):
    """How each stack settles its bottom place. A flip of fewer than two pancakes is no flip."""

    lift: Integers
    drop: Integers
    last: Integers
    """The flip to make once the rest is sorted."""
    rest: States
    """The pancakes still unsettled, to be put in ascending order."""


Strategy = Callable[[States], Round]


def naive(stacks: States) -> Round:
    """Bring the largest pancake to the top, then flip it home."""
    each, height = np.arange(len(stacks)), stacks.shape[1]
    largest = stacks.argmax(axis=1)
    misplaced = stacks[each, largest] != stacks[:, -1]
    lift, drop = misplaced * (largest + 1), misplaced * height
    lifted = flipped(stacks, each, lift)
    rest = np.where(misplaced[:, None], lifted[:, :0:-1], stacks[:, :-1])
    return Round(lift, drop, np.zeros_like(lift), rest)


def two_sided(stacks: States) -> Round:
    """As `naive`, but leave the smallest pancake at the bottom rather than lift the largest.

    The rest is then sorted the other way up, which is to sort its negative, and flipped last.
    """
    lift, drop, _, rest = naive(stacks)
    turned = (lift > 1) & (stacks[:, -1] == stacks.min(axis=1))
    rest = np.where(turned[:, None], -stacks[:, :-1], rest)
    return Round(lift * ~turned, drop * ~turned, turned * stacks.shape[1], rest)


STRATEGIES: dict[str, Strategy] = {"naive": naive, "two-sided": two_sided}


def flips_by(strategy: Strategy, sizes: list[int]) -> list[int]:
    """The flips that the strategy makes on one stack."""
    stacks = np.array([sizes])
    flips, last_flips = [], []
    while stacks.size > 1:
        lift, drop, last, stacks = strategy(stacks)
        flips += [lift.item(), drop.item()]
        last_flips.append(last.item())
    return [count for count in flips + last_flips[::-1] if count > 1]


def by_strategy(strategy: Strategy, board: Pancakes, budget: Budget) -> Solution[int]:
    sizes = sizes_of(board)
    return Solution("solved", tuple(flips_by(strategy, sizes)), PancakeSpace(sizes).least_moves)


METHODS: dict[str, Callable[[Pancakes, Budget], Solution[int]]] = {
    "auto": fewest_flips,
    **{name: partial(by_strategy, strategy) for name, strategy in STRATEGIES.items()},
}
