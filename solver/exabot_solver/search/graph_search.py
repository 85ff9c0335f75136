"""The searches that remember every state: A*, breadth-first and depth-first.

So they never meet a state twice, and can prove that there is no plan at all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import (
    UNREACHABLE,
    Integers,
    Outcome,
    PartialSpace,
    Space,
    States,
    Wrapped,
    bounds_of,
    first_won,
)

LARGEST_BATCH = 4096
UNSEEN = 255
TABLE_BATCH = 8192
KEY_BYTES = 130
"""What Python spends on one closed key beside the key's own bytes, growth spurts included."""
MOST_KEYS_IN_ONE_TABLE, KEY_TABLES = 2**17, 17
SORTED_AT_ONCE = 2**17


class Nodes(NamedTuple):
    """States, each with the move that led to it and its parent's number in the closed list."""

    states: States
    bounds: Integers
    parents: Integers
    moves: Integers

    @staticmethod
    def start(space: Space) -> "Nodes":
        nothing = np.zeros(1, np.int32)
        return Nodes(space.start, bounds_of(space, space.start), nothing, nothing)

    @property
    def nbytes(self) -> int:
        return self.states.nbytes + self.bounds.nbytes + self.parents.nbytes + self.moves.nbytes

    def select(self, places: Integers) -> "Nodes":
        return Nodes._make([part.take(places, axis=0) for part in self])

    def cut(self, places: slice) -> "Nodes":
        return Nodes._make([part[places] for part in self])

    def grouped(
        self, values: Integers, wanted: range = range(UNREACHABLE)
    ) -> list[tuple[int, "Nodes"]]:
        """Each wanted value that occurs, with the nodes that have it."""
        return [
            (value, self.select((values == value).nonzero()[0]))
            for value in set(values.tolist())
            if value in wanted
        ]


def astar(space: Space, budget: Budget, *, below: int = UNREACHABLE, batch: int = 64) -> Outcome:
    """Find a shortest plan of fewer than `below` moves. No move may lower the bound by two.

    Small batches dive straight to an easy win, and large ones suit a long search. So for each
    length of plan they start at `batch` states, and grow.
    """
    search = _AStar(space, below)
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


class _AStar:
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
            if (winner := first_won(self._space, batch.states, batch.bounds)) is not None:
                self.plan = closed.plan_to(first + winner)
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


def breadth_first(space: Space, budget: Budget, *, below: int = UNREACHABLE) -> Outcome:
    """Find a shortest plan with no help from the bound: Dijkstra's search, as moves cost one."""
    return astar(_Blind(space), budget, below=below)


def distance_table(
    space: Space,
    budget: Budget,
    *,
    keys: int,
    states: int | None = None,
    activity: str = "measuring distances",
) -> NDArray[np.uint8] | None:
    """The moves from the start to each state, by key, or `None` if the budget runs out.

    Keys must be integers in `range(keys)`. Those not reached within 254 moves get 255.
    Progress is reported as a share of `states`, the number expected (by default, `keys`).
    """
    if not budget.spend(0, activity, held=keys, share=0.0):
        return None
    table = np.full(keys, UNSEEN, np.uint8)
    layer, done = space.start, 0
    table[space.key(layer)] = 0
    for distance in range(1, UNSEEN):
        found, held = [], keys + layer.nbytes
        for first in range(0, len(layer), TABLE_BATCH):
            batch = layer[first : first + TABLE_BATCH]
            children = space.expand(batch, UNREACHABLE).states
            child_keys = space.key(children)
            fresh = np.flatnonzero(table.take(child_keys) == UNSEEN)
            fresh = fresh.take(_distinct(child_keys.take(fresh)))
            table[child_keys.take(fresh)] = distance
            found.append(children.take(fresh, axis=0))
            held += 2 * found[-1].nbytes
            done += len(batch)
            share = min(1.0, done / (states or keys))
            if not budget.spend(len(batch), activity, held=held, share=share):
                return None
        layer = np.concatenate(found)
        if not len(layer):
            break
    return table


class _Blind(Wrapped):
    """A space whose bound only tells won from not won."""

    def bound(self, states: States) -> Integers:
        return np.where(self.won(states), np.int8(0), np.int8(1))


def depth_first(space: Space, budget: Budget) -> Outcome:
    """Follow one line of play, and back up when it meets only states that were seen before.

    Of a state's moves, it tries first those that leave the lowest bound. A plan is not proved
    shortest, but running out of states proves that there is none.
    """
    # A plain solve needs neither module.
    from exabot_solver.search.state_graph import SpaceGraph
    from exabot_solver.search.textbook import SEARCHES

    outcome = SEARCHES["depth-first"].run(SpaceGraph(space), lambda _: 0, budget.part())
    return Outcome(outcome.moves, max(outcome.lower_bound, space.least_moves))


class NodeStack:
    """Nodes that wait to be expanded: last in, first out."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._pieces: list[Nodes] = []

    def __bool__(self) -> bool:
        return bool(self._pieces)

    def push(self, nodes: Nodes) -> None:
        if len(nodes.states):
            self._pieces.append(nodes)
            self.nbytes += nodes.nbytes

    def pop(self, count: int) -> Nodes:
        """Nodes from the top, in the order of their pushing.

        There may be half of `count` more or fewer, where that saves cutting or joining arrays.
        """
        taken, wanted = [], count
        while self._pieces and wanted > count / 2:
            piece = self._pieces.pop()
            if len(piece.states) > wanted + count / 2:
                self._pieces.append(piece.cut(slice(-wanted)))
                piece = piece.cut(slice(-wanted, None))
            taken.append(piece)
            wanted -= len(piece.states)
        batch = _join(taken[::-1])
        self.nbytes -= batch.nbytes
        return batch

    def sort(self) -> Iterator[None]:
        """Bring the lowest bounds to the top. With millions that takes long, so it pauses often."""
        groups = []
        while self:
            nodes = self.pop(SORTED_AT_ONCE)
            groups += nodes.grouped(nodes.bounds)
            if self:
                yield
        for _, nodes in sorted(groups, key=itemgetter(0), reverse=True):
            self.push(nodes)


class ClosedList:
    """The nodes that have been expanded, numbered in that order. It keeps keys, not states."""

    def __init__(self) -> None:
        self.nbytes = 0
        # Dictionaries, because millions of keys are freed much sooner from those than from sets.
        self._tables: list[dict[Any, None]] = [{}]
        self._count = 0
        self._parents: list[Integers] = []
        self._moves: list[Integers] = []

    def __len__(self) -> int:
        return self._count

    def admit(self, nodes: Nodes, keys: NDArray[Any]) -> Nodes:
        """Close the nodes, and return those whose keys were new."""
        values, new = keys.tolist(), []
        for place, key, table in zip(count(), values, self._tables_for(values)):
            if key not in table:
                table[key] = None
                new.append(place)
        self._count += len(new)
        self.nbytes += len(new) * (keys.itemsize + KEY_BYTES)
        nodes = nodes.select(np.array(new, np.intp))
        self._parents.append(nodes.parents)
        self._moves.append(nodes.moves)
        return nodes

    def plan_to(self, number: int) -> list[int]:
        """The moves from the start to the node of that number."""
        parents, moves = np.concatenate(self._parents), np.concatenate(self._moves)
        plan = []
        while number:
            plan.append(int(moves[number]))
            number = parents[number]
        return plan[::-1]

    def _tables_for(self, keys: list[Any]) -> Iterable[dict[Any, None]]:
        """One table is quickest. But no deadline can cut its regrowing short, so it is split."""
        if len(self._tables) == 1:
            if self._count < MOST_KEYS_IN_ONE_TABLE:
                return repeat(self._tables[0])
            whole, self._tables = self._tables[0], [{} for _ in range(KEY_TABLES)]
            for key in whole:
                self._tables[hash(key) % KEY_TABLES][key] = None
        return [self._tables[hash(key) % KEY_TABLES] for key in keys]


def _join(pieces: list[Nodes]) -> Nodes:
    if len(pieces) == 1:
        return pieces[0]
    return Nodes._make(map(np.concatenate, zip(*pieces, strict=True)))


def _distinct(keys: NDArray[Any]) -> Integers:
    """The place of one copy of each key, in the order of the keys."""
    order = keys.argsort()
    ordered = keys.take(order)
    is_first = np.ones(len(keys), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return order.compress(is_first)
