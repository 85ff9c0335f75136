"""A*: the shortest plan, or the proof that there is none, for the price of remembering states."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Integers, Outcome, Space, States

# What Python's set spends on one key beside the key's own bytes, growth spurts included.
SET_BYTES = 130
# Small batches dive straight to an easy win; large ones suit a long search. So they grow.
FIRST_BATCH, LARGEST_BATCH = 96, 4096


def astar(space: Space, budget: Budget, *, below: int = UNREACHABLE) -> Outcome:
    """Find a shortest plan of fewer than `below` moves. No move may lower the bound by two."""
    origin = np.zeros(1, np.int32)
    start = _Waiting(space.start, space.bound(space.start), origin, origin)
    frontier = _Frontier()
    frontier.add(start, start.bounds, below)
    closed: set[Any] = set()
    # A waiting state names its parent's place in these two, so no state is kept once expanded.
    parents: list[Integers] = []
    moves: list[Integers] = []
    bytes_each = space.start.nbytes + SET_BYTES

    while frontier:
        first = len(closed)
        length, batch = frontier.pop(min(FIRST_BATCH + first // 8, LARGEST_BATCH))
        batch = batch.select(_close(space.key(batch.states).tolist(), closed))
        if not len(batch.states):
            continue
        parents.append(batch.parents)
        moves.append(batch.moves)
        if not batch.bounds.all():
            return Outcome(_trace(parents, moves, first + int(batch.bounds.argmin())), length)
        held = len(closed) * bytes_each + frontier.nbytes
        if not budget.spend(len(closed) - first, f"trying plans of {length} moves", held=held):
            return Outcome(None, length)

        depths = length - batch.bounds.astype(np.int32)
        children = space.expand(batch.states, below - int(depths.min()) - 2)
        bounds = space.bound(children.states)
        numbers = (children.parents + first).astype(np.int32)
        waiting = _Waiting(children.states, bounds, numbers, children.moves)
        frontier.add(waiting, depths[children.parents] + 1 + bounds, below)
    return Outcome(None, below)


class _Waiting(NamedTuple):
    states: States
    bounds: Integers
    parents: Integers
    moves: Integers

    def select(self, places: Integers) -> "_Waiting":
        return _Waiting(*[part.take(places, axis=0) for part in self])

    def cut(self, places: slice) -> "_Waiting":
        return _Waiting(*[part[places] for part in self])

    @property
    def nbytes(self) -> int:
        return sum([part.nbytes for part in self])


class _Frontier:
    """A stack for each estimated length of plan, with the states nearest a win on top."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._stacks: dict[int, list[_Waiting]] = defaultdict(list)
        self._length = -1

    def __bool__(self) -> bool:
        return bool(self._stacks)

    def add(self, waiting: _Waiting, lengths: Integers, below: int) -> None:
        for length in np.bincount(lengths)[:below].nonzero()[0].tolist():
            piece = waiting.select((lengths == length).nonzero()[0])
            self._stacks[length].append(piece)
            self.nbytes += piece.nbytes

    def pop(self, count: int) -> tuple[int, _Waiting]:
        length = min(self._stacks)
        stack = self._stacks[length]
        if length != self._length:
            self._length = length
            whole = _join(stack)
            stack.clear()
            stack.append(whole.select(np.argsort(whole.bounds, kind="stable")[::-1]))
        pieces = []
        while stack and count > 0:
            piece = stack.pop()
            if len(piece.states) > count:
                stack.append(piece.cut(slice(-count)))
                piece = piece.cut(slice(-count, None))
            pieces.append(piece)
            count -= len(piece.states)
        if not stack:
            del self._stacks[length]
        batch = _join(pieces[::-1])
        self.nbytes -= batch.nbytes
        return length, batch


def _join(pieces: list[_Waiting]) -> _Waiting:
    if len(pieces) == 1:
        return pieces[0]
    return _Waiting(*map(np.concatenate, zip(*pieces, strict=True)))


def _close(keys: list[Any], closed: set[Any]) -> Integers:
    """Add the keys to `closed`, and return the places of those that were new."""
    fresh = []
    for place, key in enumerate(keys):
        if key not in closed:
            closed.add(key)
            fresh.append(place)
    return np.array(fresh, np.intp)


def _trace(parents: list[Integers], moves: list[Integers], number: int) -> list[int]:
    parent_of, move_to = np.concatenate(parents), np.concatenate(moves)
    plan = []
    while number:
        plan.append(int(move_to[number]))
        number = parent_of[number]
    return plan[::-1]
