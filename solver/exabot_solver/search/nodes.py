"""The open and closed lists of the searches that remember every state."""

from collections.abc import Iterable, Iterator
from itertools import count, repeat
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import UNREACHABLE, Integers, Space, States, bounds_of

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
