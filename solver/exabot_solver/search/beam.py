"""Beam search: a short plan where the shortest is out of reach."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.budget import Budget
from exabot_solver.search.ranking import fingerprints, lowest_first
from exabot_solver.search.space import UNREACHABLE, Children, Integers, Outcome, Space

BATCH = 8192
"""A wider beam is expanded in parts, which fit the processor's cache and keep to the clock."""
COPIES_AT_WORK = 6
STEP_BYTES = 6
"""What is kept of each state at each depth: its parent and its move."""
SLOTS_FOR_EACH_STATE = 16
FEWEST_SLOTS = 2**16


def beam(space: Space, budget: Budget, *, width: int, below: int = UNREACHABLE) -> Outcome:
    """Look for a plan of fewer than `below` moves, keeping the `width` best guesses at each depth.

    It proves nothing beyond the start's bound. `expand` gets its states best first. It remembers
    only recent states, so where there is no plan it may take `below` or the budget to end it.
    """
    bound = space.least_moves
    if bound == 0 < below:
        return Outcome([], 0)
    states = space.start
    recent = _RecentKeys(space.key(states), max(FEWEST_SLOTS, SLOTS_FOR_EACH_STATE * width))
    history: list[tuple[Integers, Integers]] = []
    held = recent.nbytes
    for depth in range(1, below):
        found, guessed, working = [], [], COPIES_AT_WORK * states.nbytes
        for first in range(0, len(states), BATCH):
            batch = states[first : first + BATCH]
            if not budget.spend(len(batch), "looking for a short plan", held=held + working):
                return Outcome(None, bound)
            children = space.expand(batch, below - depth - 1)
            fresh = recent.admit(space.key(children.states))
            found.append(children._replace(parents=children.parents + first).take(fresh))
            guessed.append(space.guess(found[-1].states))
        if not found:
            break
        guesses = np.concatenate(guessed)
        best = lowest_first(guesses)[:width]
        states, parents, moves = _joined(found).take(best)
        history.append((parents.astype(np.int32), moves))
        held += sum(part.nbytes for part in history[-1])
        if len(best) and guesses[best[0]] == 0:
            return Outcome(_trace(history), bound)
    return Outcome(None, bound)


def widest_beam(space: Space, budget: Budget, depth: int) -> int:
    """The width at which a beam that goes so deep would fill the budget's memory."""
    remembered = 2 * SLOTS_FOR_EACH_STATE * np.dtype(np.uint64).itemsize
    return budget.memory // (COPIES_AT_WORK * space.start.nbytes + remembered + STEP_BYTES * depth)


class _RecentKeys:
    """Fingerprints of keys, one to a slot, so that the new push out the old."""

    def __init__(self, start: NDArray[Any], slots: int) -> None:
        bits = (slots - 1).bit_length()
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(2**bits, np.uint64)
        self.nbytes = self._slots.nbytes
        self.admit(start)

    def admit(self, keys: NDArray[Any]) -> Integers:
        """Remember the keys, and return the place of one copy of each that was new."""
        prints = fingerprints(keys) + np.uint64(1)  # An empty slot holds zero.
        slots = (prints >> self._shift).view(np.int64)
        fresh = np.flatnonzero(self._slots.take(slots) != prints)
        slots, prints = slots.take(fresh), prints.take(fresh)
        # The copies of a key share a slot. Each signs it, and one signature stays.
        own = np.arange(len(fresh))
        self._slots[slots] = own
        signer = self._slots.take(slots).view(np.int64)
        self._slots[slots] = prints
        return fresh.compress((signer == own) | (prints.take(signer) != prints))


def _joined(parts: list[Children]) -> Children:
    if len(parts) == 1:
        return parts[0]
    states, parents, moves = zip(*parts, strict=True)
    kind = states[0].dtype
    if kind.names:  # NumPy would join records one field at a time.
        states = tuple(part.view(np.uint8) for part in states)
    return Children(np.concatenate(states).view(kind), *map(np.concatenate, (parents, moves)))


def _trace(history: list[tuple[Integers, Integers]]) -> list[int]:
    plan, place = [], 0
    for parents, moves in reversed(history):
        plan.append(int(moves[place]))
        place = parents[place]
    return plan[::-1]
