"""A*: the shortest plan, or the proof that there is none, for the price of remembering states."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from exabot_solver.search.budget import Budget
from exabot_solver.search.nodes import ClosedList, Nodes, NodeStack
from exabot_solver.search.space import (
    UNREACHABLE,
    Integers,
    Outcome,
    PartialSpace,
    Space,
    bounds_of,
)

LARGEST_BATCH = 4096


def astar(space: Space, budget: Budget, *, below: int = UNREACHABLE, batch: int = 64) -> Outcome:
    """Find a shortest plan of fewer than `below` moves. No move may lower the bound by two.

    Small batches dive straight to an easy win, and large ones suit a long search. So for each
    length of plan they start at `batch` states, and grow.
    """
    search = _Search(space, below)
    while search.layers:
        length = min(search.layers)
        budget.report_bound(length)
        activity = f"trying plans of {length} moves"
        for expanded in search.work_through(length, batch):
            if not budget.spend(expanded, activity, held=search.nbytes):
                return Outcome(None, length)
        if search.plan is not None:
            return Outcome(search.plan, length)
    return Outcome(None, below)


class _Search:
    """Nodes wait in layers, by the least length of a plan through them: depth plus bound.

    A partial space is expanded in two rounds. The moves that lower the bound keep a node in its
    layer, and the other moves are made only if that layer holds no plan.
    """

    def __init__(self, space: Space, below: int) -> None:
        self.layers: dict[int, NodeStack] = defaultdict(NodeStack)
        self.plan: list[int] | None = None
        self._space = space
        self._below = min(below, UNREACHABLE)
        self._closed = ClosedList()
        self._postponed = NodeStack()
        start = Nodes.start(space)
        self._add(start, start.bounds, shortest=0)

    @property
    def nbytes(self) -> int:
        waiting = sum([layer.nbytes for layer in self.layers.values()])
        return self._closed.nbytes + self._postponed.nbytes + waiting

    def work_through(self, length: int, size: int) -> Iterator[int]:
        """Expand a layer until it ends or wins, pausing with the count of each batch."""
        layer, closed, begun = self.layers[length], self._closed, len(self._closed)
        partial = self._space if isinstance(self._space, PartialSpace) else None
        is_last = length + 1 == self._below
        key = partial.descent_key if partial and is_last else self._space.key

        yield from (0 for _ in layer.sort())
        while layer:
            first = len(closed)
            batch = layer.pop(min(size + (first - begun) // 8, LARGEST_BATCH))
            batch = closed.admit(batch, key(batch.states))
            if not len(batch.states):
                continue
            if batch.bounds[nearest := batch.bounds.argmin()] == 0:
                self.plan = closed.plan_to(first + int(nearest))
                return
            yield len(batch.states)
            if partial:
                states, parents, moves = partial.descend(batch.states)
                layer.push(Nodes(states, batch.bounds.take(parents) - 1, parents + first, moves))
                self._postponed.push(batch)
            else:
                self._expand(batch, first, length, shortest=0)
        del self.layers[length]

        first = len(closed)
        while self._postponed and not is_last:
            batch = self._postponed.pop(LARGEST_BATCH)
            first -= len(batch.states)
            self._expand(batch, first, length, shortest=length + 1)
            yield 0

    def _expand(self, batch: Nodes, first: int, length: int, *, shortest: int) -> None:
        """Add the children of a batch whose nodes are numbered from `first`."""
        depths = length - batch.bounds
        limit = self._below - int(depths.min()) - 2
        states, parents, moves = self._space.expand(batch.states, limit)
        bounds = bounds_of(self._space, states)
        children = Nodes(states, bounds, (parents + first).astype(np.int32), moves)
        self._add(children, depths.take(parents) + 1 + bounds, shortest=shortest)

    def _add(self, nodes: Nodes, lengths: Integers, *, shortest: int) -> None:
        """Put each node in its layer, if that is from `shortest` up to the limit."""
        for length, group in nodes.grouped(lengths, range(shortest, self._below)):
            self.layers[length].push(group)
