"""A*: the shortest plan, or the proof that there is none, for the price of remembering states."""

from collections import defaultdict
from typing import Any

import numpy as np

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Children, Integers, Outcome, Space

# What Python's set spends on one key beside the key's own bytes, growth spurts included.
SET_BYTES = 130
# Small batches dive straight to an easy win; large ones suit a long search. So they grow.
FIRST_BATCH, LARGEST_BATCH = 96, 4096


def astar(space: Space, budget: Budget, *, below: int = UNREACHABLE) -> Outcome:
    """Find a shortest plan of fewer than `below` moves. No move may lower the bound by two."""
    frontier = _Frontier()
    origin = np.zeros(1, np.int32)
    frontier.add(int(space.bound(space.start)[0]), 0, Children(space.start, origin, origin))
    closed: set[Any] = set()
    # A waiting state names its parent's place in these two, so no state is kept once expanded.
    parents: list[Any] = []
    moves: list[Any] = []
    bytes_each = space.start.nbytes + SET_BYTES

    while frontier:
        length, depth, waiting = frontier.pop(min(FIRST_BATCH + len(closed) // 16, LARGEST_BATCH))
        if length >= below:
            break
        first = len(closed)
        fresh = _close(space.key(waiting.states).tolist(), closed)
        parents.append(waiting.parents[fresh])
        moves.append(waiting.moves[fresh])
        if length == depth:
            return Outcome(_trace(parents, moves, first), length)
        held = len(closed) * bytes_each + frontier.nbytes
        if not budget.spend(len(fresh), f"no plan is shorter than {length} moves", held=held):
            return Outcome(None, length)
        if not len(fresh):
            continue
        children = space.expand(waiting.states.take(fresh, axis=0), below - depth - 2)
        bounds = space.bound(children.states)
        for bound in set(bounds.tolist()):
            if depth + 1 + bound < below:
                chosen = np.flatnonzero(bounds == bound)
                states, local_parents, local_moves = (part.take(chosen, axis=0) for part in children)
                numbers = (local_parents + first).astype(np.int32)
                frontier.add(depth + 1 + bound, depth + 1, Children(states, numbers, local_moves))
    return Outcome(None, below)


class _Frontier:
    """A bucket for each (estimated length, depth). Among equals the deepest goes first."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._buckets: dict[tuple[int, int], list[Children]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._buckets)

    def add(self, length: int, depth: int, waiting: Children) -> None:
        self._buckets[length, -depth].append(waiting)
        self.nbytes += sum(part.nbytes for part in waiting)

    def pop(self, batch: int) -> tuple[int, int, Children]:
        length, height = best = min(self._buckets)
        bucket = self._buckets[best]
        pieces, count = [], 0
        while bucket and count < batch:
            pieces.append(bucket.pop())
            count += len(pieces[-1].states)
        taken = Children(*map(np.concatenate, zip(*pieces, strict=True)))
        if count > batch:
            bucket.append(Children(*(part[batch :] for part in taken)))
            taken = Children(*(part[: batch] for part in taken))
        if not bucket:
            del self._buckets[best]
        self.nbytes -= sum(part.nbytes for part in taken)
        return length, -height, taken


def _close(keys: list[Any], closed: set[Any]) -> Integers:
    """Add the keys to `closed`, and return the places of those that were new."""
    fresh = []
    for place, key in enumerate(keys):
        if key not in closed:
            closed.add(key)
            fresh.append(place)
    return np.array(fresh, np.intp)


def _trace(parents: list[Any], moves: list[Any], number: int) -> list[int]:
    parent_of, move_to = np.concatenate(parents), np.concatenate(moves)
    plan = []
    while number:
        plan.append(int(move_to[number]))
        number = parent_of[number]
    return plan[::-1]
