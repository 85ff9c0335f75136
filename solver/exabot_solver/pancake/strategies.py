"""Two ways to sort a stack with no search. Each settles one pancake a round, on many stacks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from exabot_solver.pancake.flips import flip_orders, reordered
from exabot_solver.search.space import Integers, States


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
    lifted = reordered(stacks, each, flip_orders(lift, height))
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


def follow(strategy: Strategy, sizes: list[int]) -> list[int]:
    """The flips that the strategy makes on one stack."""
    stacks = np.array([sizes])
    flips, last_flips = [], []
    while stacks.size > 1:
        lift, drop, last, stacks = strategy(stacks)
        flips += [lift.item(), drop.item()]
        last_flips.append(last.item())
    return [count for count in flips + last_flips[::-1] if count > 1]
