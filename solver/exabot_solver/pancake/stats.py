"""Every stack of one size: how many flips each needs, and how the strategies compare."""

import math
from dataclasses import dataclass

import numpy as np

from exabot_solver.errors import InputError
from exabot_solver.pancake.flips import flip_orders
from exabot_solver.pancake.strategies import STRATEGIES, Strategy
from exabot_solver.search import Budget, distance_table
from exabot_solver.search.space import Children, Integers, Space, States

SIZES = range(1, 11)
BATCH = 16_384
OUT_OF_BUDGET = "the count of all stacks ran out of time or memory"


@dataclass(frozen=True)
class Excess:
    """How many stacks a strategy sorts in too many flips, and its extra flips in all."""

    stacks: int
    flips: int


@dataclass(frozen=True)
class PancakeStats:
    size: int
    distances: tuple[int, ...]
    """How many stacks need no flip, one flip, and so on."""
    strategies: dict[str, Excess]


def pancake_stats(size: int, budget: Budget) -> PancakeStats:
    """Go through all stacks of `size` pancakes. Raises `TimeoutError` if the budget runs out."""
    if size not in SIZES:
        raise InputError(f"stats cover stacks of {SIZES[0]} to {SIZES[-1]} pancakes, not {size}")
    fewest = distance_table(
        _AllStacks(size), budget, keys=math.factorial(size), activity="flipping every stack"
    )
    if fewest is None:
        raise TimeoutError(OUT_OF_BUDGET)
    strategies = {}
    for name, strategy in STRATEGIES.items():
        extra = _flip_counts(strategy, size, budget, f"following the {name} strategy") - fewest
        strategies[name] = Excess(int(np.count_nonzero(extra)), int(extra.sum()))
    return PancakeStats(size, tuple(np.bincount(fewest).tolist()), strategies)


class _AllStacks(Space):
    """Outwards from the sorted stack. A flip undoes itself, so the way back is as long."""

    def __init__(self, size: int) -> None:
        self.start = np.arange(size, dtype=np.int8)[None]
        self._counts = np.arange(2, size + 1)
        self._orders = flip_orders(self._counts, size)

    def expand(self, states: States, limit: int) -> Children:
        children = states.take(self._orders, axis=1).reshape(-1, states.shape[1])
        parents = np.arange(len(states)).repeat(len(self._counts))
        return Children(children, parents, np.tile(self._counts, len(states)))

    def bound(self, states: States) -> Integers:
        return np.sign(_ranks(states))

    def key(self, states: States) -> Integers:
        return _ranks(states)


def _flip_counts(strategy: Strategy, size: int, budget: Budget, activity: str) -> Integers:
    """The strategy's flips on each stack, by rank: one round, plus its count for what is left."""
    stacks, counts = np.zeros((1, 1), np.int8), np.zeros(1, np.int8)
    for height in range(2, size + 1):
        stacks = np.concatenate(
            [np.insert(stacks + (stacks >= top), 0, top, axis=1) for top in range(height)]
        )
        parts = []
        for first in range(0, len(stacks), BATCH):
            *flips, rest = strategy(stacks[first : first + BATCH])
            parts.append(counts[_ranks(rest)] + sum(flip > 1 for flip in flips))
            if not budget.spend(0, activity, share=first / math.factorial(size)):
                raise TimeoutError(OUT_OF_BUDGET)
        counts = np.concatenate(parts)
    return counts


def _ranks(stacks: States) -> Integers:
    """Each stack's place in the dictionary order of all arrangements of its pancakes."""
    levels = np.ascontiguousarray(stacks.T)
    ranks = np.zeros(len(stacks), np.int32)
    for depth, level in enumerate(levels):
        ranks *= len(levels) - depth
        ranks += (levels[depth + 1 :] < level).sum(axis=0, dtype=np.int8)
    return ranks
