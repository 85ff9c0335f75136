"""The pancake rules on arrays of stacks.

A state is a row of sizes, top first, counted from 0 and ending with the plate, the largest of all.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.search.space import Children, Integers, Space, States

Flags = NDArray[np.bool_]

GAP_WEIGHT = 4
"""In a guess, one gap is as bad as this many blocks."""


def sizes_of(board: Pancakes) -> list[int]:
    """Number the items from 0 in ascending order, equal ones alike. They need not be hashable."""
    stack = board.stack
    order = sorted(range(len(stack)), key=stack.__getitem__)
    sizes = [0] * len(stack)
    for smaller, larger in pairwise(order):
        sizes[larger] = sizes[smaller] + bool(stack[smaller] < stack[larger])
    return sizes


@cache
def flip_orders(length: int) -> Integers:
    """Row k lists the places of a row in their order after the first k are reversed."""
    count, place = np.ogrid[: length + 1, :length]
    return np.where(place < count, count - 1 - place, place)


def flipped(stacks: States, which: Integers, counts: Integers) -> States:
    """Stack `which[i]` with its top `counts[i]` flipped, for each i."""
    length = stacks.shape[1]
    places = flip_orders(length).take(counts, axis=0)
    places += (which * length)[:, None]
    return stacks.take(places)


class PancakeSpace(Space):
    """One stack, for the search core."""

    def __init__(self, sizes: list[int]) -> None:
        self._plate = max(sizes) + 1
        self._has_equals = self._plate < len(sizes)
        self.start = np.array([[*sizes, self._plate]], np.min_scalar_type(-self._plate - 1))

    def expand(self, states: States, limit: int) -> Children:
        spare = limit - self.bound(states)
        return self._flips(states, np.flatnonzero(self._changes(states) <= spare[:, None]))

    def bound(self, states: States) -> Integers:
        """The gaps: pairs of neighbours that the sorted stack has and this one lacks.

        A flip changes only one pair of neighbours, so it closes at most one gap.
        """
        steps = _steps(states)
        if not self._has_equals:
            return _count(steps > 1)
        # Where sizes repeat, each size still meets the next only once in the sorted stack.
        smaller = np.where(steps == 1, np.minimum(states[:, 1:], states[:, :-1]), self._plate)
        meets_next = np.zeros((len(states), self._plate + 1), bool)
        meets_next[np.arange(len(states))[:, None], smaller] = True
        return _count(steps > 0) - _count(meets_next[:, :-1])

    def guess(self, states: States) -> Integers:
        """Few gaps, and few blocks of joined pancakes: a lone one can be joined on either side."""
        apart = _steps(states) > (0 if self._has_equals else 1)
        blocks = _count(apart[:, 1:] & ~apart[:, :-1])
        gaps = self.bound(states)
        return np.where(gaps, GAP_WEIGHT * gaps + blocks, 0)

    def _changes(self, states: States) -> NDArray[np.int8]:
        """For the flips of 2, 3, and so on: the least that each can add to the bound."""
        opens = _steps(states[:, 1:]) <= (0 if self._has_equals else 1)
        closes = np.abs(states[:, 2:] - states[:, :1]) <= 1
        return np.subtract(opens, closes, dtype=np.int8)

    def _flips(self, states: States, places: Integers) -> Children:
        """Make the flips at these places of the flattened `_changes`."""
        parents, columns = np.divmod(places, states.shape[1] - 2)
        return Children(flipped(states, parents, columns + 2), parents, columns + 2)


class PromisingFlips(PancakeSpace):
    """Only so many flips for each batch: those that close a gap, then those that open none.

    Good for a beam, and for no proof.
    """

    def __init__(self, sizes: list[int], flips: int) -> None:
        super().__init__(sizes)
        self._quota = flips

    def expand(self, states: States, limit: int) -> Children:
        changes = self._changes(states)
        closing = np.flatnonzero(changes < 0)[: self._quota]
        harmless = np.flatnonzero(changes == 0)[: self._quota - len(closing)]
        return self._flips(states, np.concatenate([closing, harmless]))


def _steps(states: States) -> States:
    steps: States = np.abs(states[:, 1:] - states[:, :-1])
    return steps


def _count(flags: Flags) -> Integers:
    counts: Integers = flags.sum(axis=1, dtype=np.int32)
    return counts
