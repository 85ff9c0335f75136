"""Breadth-first search: to the nearest won state, or over every state there is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.astar import astar
from exabot_solver.search.budget import Budget
from exabot_solver.search.space import (
    UNREACHABLE,
    Children,
    Integers,
    Outcome,
    Space,
    States,
    distinct,
)

UNSEEN = 255
BATCH = 8192


def breadth_first(space: Space, budget: Budget) -> Outcome:
    """Find a shortest plan with no help from the bound: Dijkstra's search, as moves cost one."""
    return astar(_Blind(space), budget)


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
        for first in range(0, len(layer), BATCH):
            batch = layer[first : first + BATCH]
            children = space.expand(batch, UNREACHABLE).states
            child_keys = space.key(children)
            fresh = np.flatnonzero(table.take(child_keys) == UNSEEN)
            fresh = fresh.take(distinct(child_keys.take(fresh)))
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


class _Blind(Space):
    """A space whose bound only tells won from not won."""

    def __init__(self, space: Space) -> None:
        self.start = space.start
        self._space = space

    def expand(self, states: States, limit: int) -> Children:
        return self._space.expand(states, limit)

    def bound(self, states: States) -> Integers:
        return self._space.bound(states).astype(bool).view(np.int8)

    def key(self, states: States) -> NDArray[Any]:
        return self._space.key(states)
