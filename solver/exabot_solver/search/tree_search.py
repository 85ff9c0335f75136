"""The searches that forget: IDA* for the shortest plan, and a beam for a short one.

They need little memory, for the price of meeting some states again.
"""

import hashlib
import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Children, Integers, Outcome, Space, whole_bounds

SLOTS_FOR_EACH_KEY = 4
BEAM_BATCH = 8192
"""A wider beam is expanded in parts, which fit the processor's cache and keep to the clock."""
COPIES_AT_WORK = 6
STEP_BYTES = 6
"""What is kept of each state at each depth: its parent and its move."""
SLOTS_FOR_EACH_STATE = 16
FEWEST_SLOTS = 2**16


def ida_star(
    space: Space,
    budget: Budget,
    *,
    below: int = UNREACHABLE,
    at_least: int = 0,
    stride: int = 1,
    batch: int = 4096,
) -> Outcome:
    """Find a shortest plan of fewer than `below` moves, trying one length after another.

    It starts from the bound, or from `at_least` if more is already proved. Give a `stride` of 2
    if that length has the parity of every plan. With no plan, only `below` or the budget ends it.
    """
    if below > 0 and space.won(space.start)[0]:
        return Outcome([], 0)
    for length in range(max(space.least_moves, at_least), below, stride):
        budget.report_bound(length)
        if outcome := _try_length(space, budget, length, batch):
            return outcome
    return Outcome(None, below)


def branch_and_bound(
    space: Space, budget: Budget, *, below: int, stride: int = 1, batch: int = 4096
) -> Outcome:
    """The same search from above: beat a plan of `below` moves until nothing can.

    It spares the shorter lengths, but proves nothing until it ends.
    """
    moves = None
    while below > space.least_moves:
        outcome = _try_length(space, budget, below - stride, batch)
        if outcome is None:
            break
        if outcome.moves is None:
            return Outcome(moves, space.least_moves)
        moves, below = outcome.moves, len(outcome.moves)
    return Outcome(moves, below)


@dataclass
class _Level:
    """The children of one batch. Parents are counted from the start of that batch."""

    children: Children
    parent_keys: NDArray[Any]
    batch: slice


def _try_length(space: Space, budget: Budget, length: int, batch: int) -> Outcome | None:
    """Go depth first, a batch at a time. `None` proves that no plan is this short."""
    origin, unopened = np.zeros(1, np.intp), slice(0, 0)
    path = [_Level(Children(space.start, origin, origin), space.key(space.start), unopened)]
    held = 0
    while path:
        level = path[-1]
        level.batch = slice(level.batch.stop, level.batch.stop + batch)
        states = level.children.states[level.batch]
        if not len(states):
            held -= path.pop().children.nbytes
            continue
        if not budget.spend(len(states), f"trying plans of {length} moves", held=held):
            return Outcome(None, length)

        limit = length - len(path)
        children = space.expand(states, limit)
        if not len(children.states):
            continue
        keys, bounds = space.key(children.states), whole_bounds(space, children.states)
        came_from = level.parent_keys.take(level.children.parents[level.batch])
        kept = ((bounds <= limit) & (keys != came_from.take(children.parents))).nonzero()[0]
        if len(kept):
            kept = kept.take(_without_most_repeats(keys.take(kept)))
            kept = kept.take(_lowest_first(bounds.take(kept)))
            children = children.take(kept)
            if bounds[kept[0]] == 0 and (winners := space.won(children.states)).any():
                return Outcome(_trace_path(path, children, int(winners.argmax())), length)
            if limit:
                path.append(_Level(children, space.key(states), unopened))
                held += children.nbytes
    return None


def _without_most_repeats(keys: NDArray[Any]) -> Integers:
    """The places of the keys, less nearly all second copies. Hashing is quicker than sorting."""
    bits = (SLOTS_FOR_EACH_KEY * len(keys)).bit_length()
    slots = (_fingerprints(keys) >> np.uint64(64 - bits)).view(np.int64)
    own, signatures = np.arange(len(keys), dtype=np.int32), np.empty(2**bits, np.int32)
    # The copies of a key share a slot. Each signs it, and one signature stays.
    signatures[slots] = own
    signers = signatures.take(slots)
    is_kept = signers == own
    others = (~is_kept).nonzero()[0]
    is_kept[others] = keys.take(signers.take(others)) != keys.take(others)
    places: Integers = is_kept.nonzero()[0]
    return places


def _trace_path(path: list[_Level], children: Children, place: int) -> list[int]:
    plan = []
    for level in reversed(path):
        plan.append(int(children.moves[place]))
        children, place = level.children, level.batch.start + int(children.parents[place])
    return plan[::-1]


def beam(space: Space, budget: Budget, *, width: int, below: int = UNREACHABLE) -> Outcome:
    """Look for a plan of fewer than `below` moves, keeping the `width` best guesses at each depth.

    It proves nothing beyond the start's bound. `expand` gets its states best first. It remembers
    only recent states, so where there is no plan it may take `below` or the budget to end it.
    """
    bound = space.least_moves
    if below > 0 and space.won(space.start)[0]:
        return Outcome([], 0)
    states = space.start
    recent = _RecentKeys(space.key(states), max(FEWEST_SLOTS, SLOTS_FOR_EACH_STATE * width))
    history: list[tuple[Integers, Integers]] = []
    held = recent.nbytes
    for depth in range(1, below):
        found, guessed, working = [], [], COPIES_AT_WORK * states.nbytes
        for first in range(0, len(states), BEAM_BATCH):
            batch = states[first : first + BEAM_BATCH]
            if not budget.spend(len(batch), "looking for a short plan", held=held + working):
                return Outcome(None, bound)
            children = space.expand(batch, below - depth - 1)
            fresh = recent.admit(space.key(children.states))
            found.append(children._replace(parents=children.parents + first).take(fresh))
            guessed.append(space.guess(found[-1].states))
        if not found:
            break
        children = _joined(found)
        if (winners := space.won(children.states)).any():
            return Outcome(_trace_beam(history, children, int(winners.argmax())), bound)
        states, parents, moves = children.take(_lowest_first(np.concatenate(guessed))[:width])
        history.append((parents.astype(np.int32), moves))
        held += sum(part.nbytes for part in history[-1])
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
        prints = _fingerprints(keys) + np.uint64(1)  # An empty slot holds zero.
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


def _trace_beam(history: list[tuple[Integers, Integers]], last: Children, place: int) -> list[int]:
    plan = []
    for parents, moves in reversed([*history, (last.parents, last.moves)]):
        plan.append(int(moves[place]))
        place = parents[place]
    return plan[::-1]


def _fingerprints(keys: NDArray[Any]) -> NDArray[np.uint64]:
    """A hash of each key, best in its high bits. Different integers never share one."""
    if keys.dtype.kind in "iu":
        return keys.astype(np.uint64) * _weights(1)
    word = np.dtype(f"u{math.gcd(keys.itemsize, 4)}")
    weights = _weights(keys.itemsize // word.itemsize)
    words = np.ascontiguousarray(keys).view(word).reshape(-1, len(weights))
    prints: NDArray[np.uint64] = words @ weights
    return prints


def _lowest_first(values: Integers) -> Integers:
    """The places of the values, lowest first. Ties keep their order, so results repeat anywhere."""
    if len(values) and values.dtype.kind in "iu" and values.itemsize > 2:
        spread = int(values.max()) - (least := int(values.min()))
        values = (values - least).astype(np.min_scalar_type(spread))
    return values.argsort(kind="stable")  # NumPy sorts one or two bytes in linear time.


@cache
def _weights(count: int) -> NDArray[np.uint64]:
    """Odd numbers that look random."""
    digest = hashlib.shake_128().digest(8 * count)
    weights: NDArray[np.uint64] = np.frombuffer(digest, "<u8") | np.uint64(1)
    return weights
