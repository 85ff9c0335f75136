"""A puzzle as the textbook searches see it: one hashable state at a time."""

import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from random import Random
from typing import Any, ClassVar

import numpy as np

from exabot_solver.board import one_line
from exabot_solver.errors import InputError, quoted
from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Space, States, bounds_of

State = Any
Estimate = Callable[[State], float]
"""A heuristic on the states of one graph."""
Heuristic = str | Callable[[Any], float]
"""As a user gives it: a name, or a function of one board."""
NO_HEURISTIC = "none"
SMALL_SPACE_STATES = 400_000
"""So many can be gone through in seconds: all boards of 3x3, or all stacks of 9."""


class StateGraph:
    """The states that a board leads to, by its plain rules. A subclass packs them, for speed."""

    HEURISTICS: ClassVar[Mapping[str, Callable[[Any, Budget], Estimate]]] = {}
    """By name, what makes each for a graph. None overestimates, and the first is the default."""
    state_bytes = 500
    count: int | None = None
    """How many states there are, if that is known."""
    goal: State = None
    """The won state, if there is just one and every move can be undone."""
    most_moves = UNREACHABLE
    """No board of this size needs more."""
    why_unsolvable = ""
    """The argument, if it takes no search to tell."""
    remark = ""
    """To be said of any plan."""

    def __init__(self, board: Any) -> None:
        self.start: State = board

    @classmethod
    def of_size(cls, size: str | None, goal: Any) -> "StateGraph":
        """The graph of a board of that size, from which others are drawn."""
        raise InputError("this puzzle has no generator")

    @property
    def is_small(self) -> bool:
        return self.count is not None and self.count <= SMALL_SPACE_STATES

    def successors(self, state: State) -> Sequence[State]:
        return [state.apply(move) for move in state.legal_moves()]

    def won(self, state: State) -> bool:
        return bool(state.won)

    def board(self, state: State) -> Any:
        return state

    def move(self, state: State, successor: State) -> Any:
        return next(move for move in state.legal_moves() if state.apply(move) == successor)

    def shuffled(self, chance: Random) -> Any:
        """Any board that can be solved, each as likely as the next."""
        raise NotImplementedError

    def stirred(self, chance: Random, moves: int) -> Any:
        """A board some random moves from the goal, none of which undoes the one before."""
        before, state = None, self.goal
        for _ in range(moves):
            onward = [each for each in self.successors(state) if each != before]
            before, state = state, chance.choice(onward)
        return self.board(state)

    def layers(self, first: State) -> Iterator[list[State]]:
        """The states by their distance from the first."""
        seen, layer = {first}, [first]
        while layer:
            yield layer
            reached = dict.fromkeys(each for state in layer for each in self.successors(state))
            layer = [state for state in reached if state not in seen]
            seen.update(layer)

    @classmethod
    def default_heuristic(cls) -> str:
        return next(iter(cls.HEURISTICS), NO_HEURISTIC)

    def fitting_heuristics(self) -> list[str]:
        return list(self.HEURISTICS)

    def estimator(self, heuristic: Heuristic, budget: Budget) -> Estimate:
        if callable(heuristic):
            return lambda state: _estimate_by(heuristic, self.board(state))
        name = heuristic_name(heuristic)
        if name == NO_HEURISTIC:
            return lambda _: 0
        if name not in self.fitting_heuristics():
            raise InputError(
                f"the heuristic {quoted(heuristic)} does not fit this "
                f"{self.board(self.start).puzzle} board; "
                f"choose from: {', '.join([*self.fitting_heuristics(), NO_HEURISTIC])}"
            )
        return self.HEURISTICS[name](self, budget)


class PackedGraph(StateGraph):
    """A graph whose states are rows of small numbers, and whose moves can all be undone."""

    def __init__(self, start: Sequence[int], goal: Sequence[int]) -> None:
        self.pack: Callable[[Any], State] = bytes if max(start) < 256 else tuple
        self.start, self.goal = self.pack(start), self.pack(goal)
        self.state_bytes = sys.getsizeof(self.start)

    def won(self, state: State) -> bool:
        is_goal: bool = state == self.goal
        return is_goal


@dataclass(slots=True, unsafe_hash=True)
class SpaceState:
    """One state of a `Space`, and the move that led to it. States that play alike are equal."""

    key: Any
    row: States = field(compare=False)
    bound: int = field(compare=False)
    move: int = field(compare=False)


class SpaceGraph(StateGraph):
    """A `Space`, one state at a time. The successors with the lowest bound come first."""

    def __init__(self, space: Space) -> None:
        self._space = space
        (self.start,) = self._states(space.start, [0])

    def successors(self, state: SpaceState) -> list[SpaceState]:
        rows, _, moves = self._space.expand(state.row[np.newaxis], UNREACHABLE - 1)
        states = sorted(self._states(rows, moves.tolist()), key=lambda each: each.bound)
        return [each for each in states if each.bound < UNREACHABLE]

    def won(self, state: SpaceState) -> bool:
        return not state.bound and bool(self._space.won(state.row[np.newaxis])[0])

    def move(self, state: SpaceState, successor: SpaceState) -> Any:
        return successor.move

    def _states(self, rows: States, moves: list[int]) -> Iterator[SpaceState]:
        keys, bounds = self._space.key(rows).tolist(), bounds_of(self._space, rows).tolist()
        return map(SpaceState, keys, rows, bounds, moves)


def heuristic_name(heuristic: Heuristic) -> str:
    if callable(heuristic):
        return str(getattr(heuristic, "__name__", type(heuristic).__name__))
    return "-".join(str(heuristic).lower().replace("_", " ").split())


def _estimate_by(function: Callable[[Any], Any], board: Any) -> float:
    value = function(board)
    if not isinstance(value, Real | np.bool_) or math.isnan(value):
        raise InputError(
            f"a heuristic gives a number of moves, but {heuristic_name(function)} gave "
            f"{quoted(value)} for {one_line(board)}"
        )
    # A user's "infinite" is no proof, so such a state is still tried, after all the others.
    return max(-UNREACHABLE, min(float(value), UNREACHABLE))
