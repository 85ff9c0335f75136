"""Stacks one at a time, with the gap heuristic, for the textbook searches."""

import math
from collections import Counter
from itertools import pairwise
from random import Random
from typing import Any, ClassVar, Self

from exabot_solver.errors import InputError, quoted
from exabot_solver.pancake.rules import MOST_PANCAKES, Pancakes
from exabot_solver.pancake.space import count_gaps, sizes_of
from exabot_solver.search.budget import Budget
from exabot_solver.search.state_graph import Estimate, PackedGraph, State

USUAL_SIZE = "8"
MOST_FLIPS = (0, 0, 1, 3, 4, 5, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 22)
"""By the number of pancakes, as far as it is known (OEIS A058986)."""


def gap(graph: "PancakeGraph", _: Budget) -> Estimate:
    """The pairs of neighbours that the sorted stack has and this one lacks."""
    plate = len(graph.goal)
    if len(set(graph.goal)) < plate:
        return lambda state: count_gaps(list(state))
    return lambda state: sum([abs(upper - lower) > 1 for upper, lower in pairwise([*state, plate])])


class PancakeGraph(PackedGraph):
    """A state is the sizes, top first and counted from 0. The smallest flip comes first."""

    HEURISTICS: ClassVar = {"gap": gap}

    def __init__(self, board: Pancakes) -> None:
        sizes = sizes_of(board)
        super().__init__(sizes, sorted(sizes))
        self._items = dict(zip(sizes, board.stack, strict=True))
        self._flips = board.legal_moves()
        repeats = math.prod(map(math.factorial, Counter(sizes).values()))
        self.count = math.factorial(len(sizes)) // repeats
        # Gates and Papadimitriou (1979) give a bound for any height.
        height = len(sizes)
        self.most_moves = MOST_FLIPS[height] if height < len(MOST_FLIPS) else (5 * height + 5) // 3

    @classmethod
    def of_size(cls, size: str | None, goal: Any) -> Self:
        size = USUAL_SIZE if size is None else size.strip()
        if not (size.isdecimal() and len(size) < 10 and 2 <= int(size) <= MOST_PANCAKES):
            raise InputError(f"the size is 2 to {MOST_PANCAKES:,} pancakes, not {quoted(size)}")
        return cls(Pancakes(range(1, int(size) + 1)))

    def successors(self, state: State) -> list[State]:
        return [state[count - 1 :: -1] + state[count:] for count in self._flips]

    def board(self, state: State) -> Pancakes:
        return Pancakes.unchecked(tuple(map(self._items.get, state)))

    def move(self, state: State, successor: State) -> int:
        return self._flips[self.successors(state).index(successor)]

    def shuffled(self, chance: Random) -> Pancakes:
        return self.board(chance.sample(self.goal, len(self.goal)))


GRAPH = PancakeGraph
