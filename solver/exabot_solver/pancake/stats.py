"""Every stack of one size: how many flips each needs, and how the strategies compare."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from exabot_solver.errors import InputError
from exabot_solver.pancake.solving import STRATEGIES
from exabot_solver.pancake.space import flipped
from exabot_solver.search import Budget, distance_table
from exabot_solver.search.budget import OnProgress
from exabot_solver.search.space import Children, Flags, Integers, Space, States

SIZES = range(1, 11)
BATCH = 16_384


@dataclass(frozen=True)
class Excess:
    """How many stacks a strategy sorts in too many flips, and its extra flips in all."""

    stacks: int
    flips: int


class Waste(NamedTuple):
    """A stack that a strategy sorts in too many flips."""

    stack: list[int]
    flips: int
    fewest: int


@dataclass(frozen=True, eq=False)
class PancakeStats:
    """Its tables are those of `count_flips`."""

    size: int
    fewest: Integers
    by_strategy: dict[str, Integers]

    @property
    def distances(self) -> tuple[int, ...]:
        """How many stacks need no flip, one flip, and so on."""
        return tuple(np.bincount(self.fewest).tolist())

    @property
    def strategies(self) -> dict[str, Excess]:
        extras = {name: flips - self.fewest for name, flips in self.by_strategy.items()}
        return {
            name: Excess(int(np.count_nonzero(extra)), int(extra.sum()))
            for name, extra in extras.items()
        }

    def stacks_by_distance(self) -> list[list[list[int]]]:
        stacks = _all_stacks(self.size) + 1
        return [stacks[self.fewest == flips].tolist() for flips in range(len(self.distances))]

    def wasteful(self, strategy: str) -> list[Waste]:
        flips = self.by_strategy[strategy]
        columns = (_all_stacks(self.size) + 1, flips, self.fewest)
        return list(map(Waste, *(column[flips > self.fewest].tolist() for column in columns)))


def pancake_stats(size: int, on_progress: OnProgress, jobs: int) -> PancakeStats:
    """The strategies are followed on other threads, if there are cores for those."""
    if size not in SIZES:
        raise InputError(f"stats cover stacks of {SIZES[0]} to {SIZES[-1]} pancakes, not {size}")
    with ThreadPoolExecutor(max(1, jobs - 1)) as threads:
        counts = (threads.map if jobs > 1 else map)(partial(count_flips, size), STRATEGIES)
        fewest = count_flips(size, None, on_progress)
        return PancakeStats(size, fewest, dict(zip(STRATEGIES, counts, strict=True)))


def count_flips(size: int, strategy: str | None, on_progress: OnProgress | None = None) -> Integers:
    """The strategy's flips, or for None the fewest, on every stack in dictionary order."""
    if strategy is not None:
        return _follow_on_all(strategy, size)
    budget, stacks = Budget(on_progress=on_progress), math.factorial(size)
    fewest = distance_table(_AllStacks(size), budget, keys=stacks, activity="flipping every stack")
    if fewest is None:
        raise MemoryError
    return fewest


class _AllStacks(Space):
    """Outwards from the sorted stack. A flip undoes itself, so the way back is as long."""

    def __init__(self, size: int) -> None:
        self.start = np.arange(size, dtype=np.int8)[None]
        self._counts = np.arange(2, size + 1)
        self._orders = flipped(self.start, np.zeros_like(self._counts), self._counts)

    def expand(self, states: States, limit: int) -> Children:
        children = states.take(self._orders, axis=1).reshape(-1, states.shape[1])
        parents = np.arange(len(states)).repeat(len(self._counts))
        return Children(children, parents, np.tile(self._counts, len(states)))

    def won(self, states: States) -> Flags:
        return np.equal(_ranks(states), 0)

    def key(self, states: States) -> Integers:
        return _ranks(states)


def _follow_on_all(name: str, size: int) -> Integers:
    """A stack takes the flips of one round, plus the count for the smaller stack that is left."""
    counts = np.zeros(1, np.int8)
    for height in range(2, size + 1):
        stacks, parts = _all_stacks(height), []
        for first in range(0, len(stacks), BATCH):
            *flips, rest = STRATEGIES[name](stacks[first : first + BATCH])
            parts.append(counts[_ranks(rest)] + sum(flip > 1 for flip in flips))
        counts = np.concatenate(parts, dtype=np.int8)
    return counts


def _all_stacks(size: int) -> States:
    """Every order of the sizes from 0, in dictionary order."""
    if size == 1:
        return np.zeros((1, 1), np.int8)
    rest = _all_stacks(size - 1)
    return np.concatenate([np.insert(rest + (rest >= top), 0, top, axis=1) for top in range(size)])


def _ranks(stacks: States) -> Integers:
    """Each stack's place in the dictionary order of all arrangements of its pancakes."""
    levels = np.ascontiguousarray(stacks.T)
    ranks = np.zeros(len(stacks), np.int32)
    for depth, level in enumerate(levels):
        ranks *= len(levels) - depth
        ranks += (levels[depth + 1 :] < level).sum(axis=0, dtype=np.int8)
    return ranks
