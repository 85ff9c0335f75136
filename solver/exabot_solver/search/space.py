"""The contract between a puzzle and the searches."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

States = NDArray[Any]
"""A batch of states along the first axis: one integer each, or one row each."""

Integers = NDArray[np.integer[Any]]

UNREACHABLE = 2**30
"""A distance beyond any plan."""


class Children(NamedTuple):
    """What a batch expands into: `states[i]` is move `moves[i]` from state number `parents[i]`."""

    states: States
    parents: Integers
    moves: Integers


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

    def key(self, states: States) -> NDArray[Any]:
        """One sortable value for each state, equal only for states that play alike."""
        return states if states.ndim == 1 else rows_as_keys(states)


@dataclass(frozen=True)
class Outcome:
    """What a search found, and what it proved."""

    moves: Sequence[int] | None
    lower_bound: int
    """No plan is shorter. `UNREACHABLE` proves that there is no plan at all."""


def rows_as_keys(rows: NDArray[Any]) -> NDArray[np.void]:
    """View each row as one opaque value."""
    rows = np.ascontiguousarray(rows)
    return rows.view(np.dtype((np.void, rows.shape[1] * rows.itemsize))).ravel()
