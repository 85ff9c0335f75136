"""The contract between a puzzle and the searches."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

States = NDArray[Any]
"""A batch of states along the first axis: one integer, row or record each."""

Integers = NDArray[np.integer[Any]]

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
    def bound(self, states: States) -> Integers:
        """The least number of moves that each state can need; zero exactly when it is won."""

    @property
    def least_moves(self) -> int:
        """The bound of the start."""
        return int(self.bound(self.start)[0])

    def guess(self, states: States) -> Integers:
        """How a beam ranks the states, lowest first; zero exactly when won. It proves nothing."""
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


@dataclass(frozen=True)
class Outcome:
    """What a search found, and what it proved."""

    moves: Sequence[int] | None
    lower_bound: int
    """No plan is shorter. `UNREACHABLE` proves that there is no plan at all."""


def bounds_of(space: Space, states: States) -> NDArray[np.int32]:
    """The bounds as signed integers up to `UNREACHABLE`, whatever type the space gives them."""
    bounds = space.bound(states)
    if not np.can_cast(bounds.dtype, np.int16):
        bounds = np.minimum(bounds, np.int32(UNREACHABLE))
    return bounds.astype(np.int32, copy=False)


def rows_as_keys(rows: NDArray[Any]) -> NDArray[np.void]:
    """View each row as one opaque value."""
    rows = np.ascontiguousarray(rows)
    return rows.view(np.dtype((np.void, rows.shape[1] * rows.itemsize))).ravel()


def distinct(keys: NDArray[Any]) -> Integers:
    """The place of one copy of each key, in the order of the keys."""
    order = keys.argsort()
    ordered = keys.take(order)
    is_first = np.ones(len(keys), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return order.compress(is_first)
