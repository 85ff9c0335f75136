"""IDA*: the shortest plan in little memory, for the price of meeting states again."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Children, Outcome, Space, distinct


def ida_star(
    space: Space,
    budget: Budget,
    *,
    below: int = UNREACHABLE,
    at_least: int = 0,
    stride: int = 1,
    batch: int = 4096,
) -> Outcome:
    """Find a shortest plan of fewer than `below` moves, trying one length after another.

    It starts from the bound, or from `at_least` if more is already proved. Give a `stride` of 2
    if that length has the parity of every plan. With no plan, only `below` or the budget ends it.
    """
    bound = space.least_moves
    if bound == 0 < below:
        return Outcome([], 0)
    for length in range(max(bound, at_least), below, stride):
        budget.report_bound(length)
        if outcome := _try_length(space, budget, length, batch):
            return outcome
    return Outcome(None, below)


@dataclass
class _Level:
    """The children of one batch. Parents are counted from the start of that batch."""

    children: Children
    parent_keys: NDArray[Any]
    batch: slice


def _try_length(space: Space, budget: Budget, length: int, batch: int) -> Outcome | None:
    """Go depth first, a batch at a time. `None` proves that no plan is this short."""
    origin, unopened = np.zeros(1, np.intp), slice(0, 0)
    path = [_Level(Children(space.start, origin, origin), space.key(space.start), unopened)]
    held = 0
    while path:
        level = path[-1]
        level.batch = slice(level.batch.stop, level.batch.stop + batch)
        states = level.children.states[level.batch]
        if not len(states):
            held -= path.pop().children.nbytes
            continue
        if not budget.spend(len(states), f"trying plans of {length} moves", held=held):
            return Outcome(None, length)

        limit = length - len(path)
        children = space.expand(states, limit)
        keys = space.key(children.states)
        came_from = level.parent_keys.take(level.children.parents[level.batch])
        onward = np.flatnonzero(keys != came_from.take(children.parents))
        onward = onward.take(distinct(keys.take(onward)))
        bounds = space.bound(children.states.take(onward, axis=0))
        if not bounds.all():
            return Outcome(_trace(path, children, onward[bounds.argmin()]), length)
        nearest_first = bounds.argsort(kind="stable")[: np.count_nonzero(bounds <= limit)]
        kept = onward.take(nearest_first)
        path.append(_Level(children.take(kept), space.key(states), unopened))
        held += path[-1].children.nbytes
    return None


def _trace(path: list[_Level], children: Children, place: int) -> list[int]:
    plan = []
    for level in reversed(path):
        plan.append(int(children.moves[place]))
        children, place = level.children, level.batch.start + int(children.parents[place])
    return plan[::-1]
