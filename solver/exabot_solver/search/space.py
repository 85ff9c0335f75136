"""The contract between a puzzle and the searches."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exabot_solver.errors import InputError

States = NDArray[Any]
"""A batch of states along the first axis: one integer, row or record each."""

Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

UNREACHABLE = 2**30
"""A distance beyond any plan."""


class Children(NamedTuple):
    """What a batch expands into: `states[i]` is move `moves[i]` from state number `parents[i]`."""

    states: States
    parents: Integers
    moves: Integers

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self)

    def take(self, places: Integers) -> "Children":
        """Only the children at these places."""
        return Children(*[part.take(places, axis=0) for part in self])


class Space(ABC):
    """A puzzle as the searches see it. Every move costs one, and is an integer of its choosing."""

    start: States
    """A batch of one state."""

    @abstractmethod
    def expand(self, states: States, limit: int) -> Children:
        """Every move from every state. Children whose bound exceeds `limit` may be left out."""

    @abstractmethod
    def won(self, states: States) -> Flags:
        """Which states are won."""

    def bound(self, states: States) -> Integers:
        """A whole number of moves that each state needs at least. The higher, the quicker."""
        return np.zeros(len(states), np.int8)

    @property
    def least_moves(self) -> int:
        """The bound of the start."""
        return int(bounds_of(self, self.start)[0])

    def guess(self, states: States) -> Integers:
        """How a beam ranks the states, lowest first. It proves nothing."""
        return self.bound(states)

    def key(self, states: States) -> NDArray[Any]:
        """One sortable value for each state, equal only for states that play alike."""
        return states if states.ndim == 1 else rows_as_keys(states)


class PartialSpace(Space):
    """A space that finds its best moves for much less than it takes to find them all."""

    @abstractmethod
    def descend(self, states: States) -> Children:
        """Exactly the moves that lower the bound."""

    def descent_key(self, states: States) -> NDArray[Any]:
        """As `key`, but states need only play alike under the moves that lower the bound."""
        return self.key(states)


class Wrapped(Space):
    """Another space's moves, for a subclass to give its own bound."""

    def __init__(self, space: Space) -> None:
        self.start = space.start
        self.inner = space

    def expand(self, states: States, limit: int) -> Children:
        return self.inner.expand(states, limit)

    def won(self, states: States) -> Flags:
        return self.inner.won(states)

    def guess(self, states: States) -> Integers:
        return self.inner.guess(states)

    def key(self, states: States) -> NDArray[Any]:
        return self.inner.key(states)


@dataclass(frozen=True)
class Outcome:
    """What a search found, and what it proved."""

    moves: Sequence[int] | None
    lower_bound: int
    """No plan is shorter. `UNREACHABLE` proves that there is no plan at all."""
    overestimate: str = ""
    """Where the plan shows the space's bound to be wrong. Then nothing is proved."""


def whole_bounds(space: Space, states: States) -> NDArray[Any]:
    """The bounds in whatever type the space gives them, if they are whole numbers."""
    bounds: NDArray[Any] = space.bound(states)
    if bounds.dtype.kind not in "ub":
        wrong = bounds < 0
        if bounds.dtype.kind != "i":
            wrong |= bounds != np.floor(bounds)
        if np.count_nonzero(wrong):
            raise InputError(
                f"a bound is a whole number of moves, from 0 up, but {type(space).__name__}.bound "
                f"gave {bounds[wrong][0]}"
            )
    return bounds


def bounds_of(space: Space, states: States) -> NDArray[np.int32]:
    """The bounds as signed integers up to `UNREACHABLE`."""
    bounds = whole_bounds(space, states)
    if not np.can_cast(bounds.dtype, np.int16):
        bounds = np.minimum(bounds, np.int32(UNREACHABLE))
    return bounds.astype(np.int32, copy=False)


def first_won(space: Space, states: States, bounds: Integers) -> int | None:
    """The place of a won state. The space is asked only if some bound leaves that possible."""
    if np.count_nonzero(bounds) == len(bounds) or not (winners := space.won(states)).any():
        return None
    return int(winners.argmax())


def rows_as_keys(rows: NDArray[Any]) -> NDArray[np.void]:
    """View each row as one opaque value."""
    rows = np.ascontiguousarray(rows)
    return rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
