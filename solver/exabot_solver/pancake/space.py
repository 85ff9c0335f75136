"""The pancake rules on arrays of stacks, with the gap bound.

A gap is a pair of neighbours that the sorted stack has and this one lacks, the plate counting as
the largest pancake. A flip changes only one pair of neighbours, so it closes at most one gap.

A state is a row: the sizes, top first and counted from 0, then the plate, then the number of gaps.
"""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.search.space import Children, Flags, Integers, Space, States

Changes = NDArray[np.int8]
"""By stack, and for the flips of 2, 3 and so on: the gaps that the flip adds, from -1 to 1."""

SMALLEST_FLIP = 2
GAP_WEIGHT = 4
"""In a guess, one gap is as bad as this many blocks."""


class PancakeSpace(Space):
    """One stack, for the search core."""

    def __init__(self, sizes: list[int]) -> None:
        plate = max(sizes) + 1
        row = [*sizes, plate, count_gaps(sizes)]
        self.start = np.array([row], np.min_scalar_type(-len(sizes) - 1))
        self._changes = _changes_if_all_differ if plate == len(sizes) else _changes_with_equals

    def expand(self, states: States, limit: int) -> Children:
        changes = self._changes(states)
        places = self._choose(changes, limit - states[:, -1].astype(np.int32))
        parents = places // changes.shape[1]
        counts = places - parents * changes.shape[1] + SMALLEST_FLIP
        children = flipped(states, parents, counts)
        children[:, -1] += changes.take(places)
        return Children(children, parents, counts)

    def won(self, states: States) -> Flags:
        return np.equal(states[:, -1], 0)

    def bound(self, states: States) -> Integers:
        return states[:, -1].astype(np.uint16)

    def guess(self, states: States) -> Integers:
        """Few gaps, and few blocks of joined pancakes: a lone one can be joined on either side."""
        apart = np.abs(states[:, 1:-1] - states[:, :-2]) > 1
        blocks = (apart[:, 1:] > apart[:, :-1]).sum(axis=1, dtype=np.int16)
        guesses: Integers = GAP_WEIGHT * states[:, -1].astype(np.int16) + blocks
        return guesses

    def _choose(self, changes: Changes, spare: Integers) -> Integers:
        """The flips to make, as places in `changes`, when each stack can spare so many gaps."""
        allowed = np.maximum(np.minimum(spare, 1), -2).astype(np.int8)  # Bytes compare faster.
        return (changes <= allowed[:, None]).ravel().nonzero()[0]


class PromisingFlips(PancakeSpace):
    """Only so many flips for each batch: those that close a gap, then those that open none.

    Good for a beam, and for no proof.
    """

    def __init__(self, sizes: list[int], flips: int) -> None:
        super().__init__(sizes)
        self._quota = flips

    def _choose(self, changes: Changes, spare: Integers) -> Integers:
        closing = np.flatnonzero(changes < 0)[: self._quota]
        harmless = np.flatnonzero(changes == 0)[: self._quota - len(closing)]
        return np.concatenate([closing, harmless])


def count_gaps(sizes: list[int]) -> int:
    plate = max(sizes) + 1
    return (_neighbours([*sorted(sizes), plate]) - _neighbours([*sizes, plate])).total()


def _neighbours(stack: list[int]) -> Counter[tuple[int, int]]:
    return Counter((min(pair), max(pair)) for pair in pairwise(stack))


def _changes_if_all_differ(states: States) -> Changes:
    """A flip parts an upper pancake from a lower one, and lays the top one on the lower."""
    # NumPy is much quicker on one long row. What runs over from state to state is cut off.
    lower = states.ravel()
    upper, top = np.concatenate([lower[:1], lower[:-1]]), states[:, 0].repeat(states.shape[1])
    opens, closes = np.abs(upper - lower) == 1, np.abs(top - lower) == 1
    changes: Changes = opens.view(np.int8) - closes.view(np.int8)
    return changes.reshape(states.shape)[:, SMALLEST_FLIP:-1].copy()


def _changes_with_equals(states: States) -> Changes:
    """Equal neighbours are always wanted, but each size should meet the next only once."""
    stacks = states[:, :-1]
    top, upper, lower = stacks[:, :1], stacks[:, 1:-1], stacks[:, 2:]
    # Each stack counts its meetings by their smaller size, in a tally of its own.
    tallies = np.arange(0, stacks.size, stacks.shape[1])[:, None]
    steps = np.abs(np.diff(stacks))
    meetings = np.flatnonzero(steps == 1)
    entries = (tallies + np.minimum(stacks[:, :-1], stacks[:, 1:])).take(meetings)
    met = np.bincount(entries, minlength=stacks.size)

    opens = steps == 0
    opens.put(meetings, met.take(entries) == 1)
    closes = lower == top
    closes |= (lower == top + 1) & (met.take(tallies + top) == 0)
    closes |= (lower == top - 1) & (met.take(tallies + top - 1) == 0)
    changes: Changes = (opens[:, 1:].view(np.int8) - closes.view(np.int8)) * (upper != top)
    return changes


def sizes_of(board: Pancakes) -> list[int]:
    """Number the items from 0 in ascending order, equal ones alike. They need not be hashable."""
    stack = board.stack
    order = sorted(range(len(stack)), key=stack.__getitem__)
    sizes = [0] * len(stack)
    for smaller, larger in pairwise(order):
        sizes[larger] = sizes[smaller] + bool(stack[smaller] < stack[larger])
    return sizes


def flipped(stacks: States, which: Integers, counts: Integers) -> States:
    """Stack `which[i]` with its top `counts[i]` pancakes flipped, for each i.

    A flipped top is a stretch of the whole batch read backwards. To copy that as one value, and
    blend it in, is several times quicker than to move each pancake.
    """
    length, step = stacks.shape[1], stacks.itemsize
    backwards = np.concatenate([stacks.ravel()[::-1], np.zeros(length, stacks.dtype)])
    stretches = np.ndarray(stacks.size + 1, f"V{length * step}", backwards, strides=(step,))
    tops = stretches[stacks.size - which * length - counts].view(stacks.dtype).reshape(-1, length)
    children = stacks.take(which, axis=0)
    children ^= (children ^ tops) & _top_masks(length).take(counts, axis=0)
    return children


@lru_cache(4)
def _top_masks(length: int) -> NDArray[np.int8]:
    """By count and place: all bits set if the place is flipped."""
    return -np.tri(length + 1, length, -1, np.int8)
