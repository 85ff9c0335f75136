"""IDA*: the shortest plan in little memory, for the price of meeting states again."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.budget import Budget
from exabot_solver.search.ranking import fingerprints, lowest_first
from exabot_solver.search.space import UNREACHABLE, Children, Integers, Outcome, Space

SLOTS_FOR_EACH_KEY = 4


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


def branch_and_bound(
    space: Space, budget: Budget, *, below: int, stride: int = 1, batch: int = 4096
) -> Outcome:
    """The same search from above: beat a plan of `below` moves until nothing can.

    It spares the shorter lengths, but proves nothing until it ends.
    """
    moves = None
    while below > space.least_moves:
        outcome = _try_length(space, budget, below - stride, batch)
        if outcome is None:
            break
        if outcome.moves is None:
            return Outcome(moves, space.least_moves)
        moves, below = outcome.moves, len(outcome.moves)
    return Outcome(moves, below)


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
        keys, bounds = space.key(children.states), space.bound(children.states)
        came_from = level.parent_keys.take(level.children.parents[level.batch])
        kept = ((bounds <= limit) & (keys != came_from.take(children.parents))).nonzero()[0]
        if len(kept):
            kept = kept.take(_without_most_repeats(keys.take(kept)))
            kept = kept.take(lowest_first(bounds.take(kept)))
            if bounds[kept[0]] == 0:
                return Outcome(_trace(path, children, kept[0]), length)
            path.append(_Level(children.take(kept), space.key(states), unopened))
            held += path[-1].children.nbytes
    return None


def _without_most_repeats(keys: NDArray[Any]) -> Integers:
    """The places of the keys, less nearly all second copies. Hashing is quicker than sorting."""
    bits = (SLOTS_FOR_EACH_KEY * len(keys)).bit_length()
    slots = (fingerprints(keys) >> np.uint64(64 - bits)).view(np.int64)
    own, signatures = np.arange(len(keys), dtype=np.int32), np.empty(2**bits, np.int32)
    # The copies of a key share a slot. Each signs it, and one signature stays.
    signatures[slots] = own
    signers = signatures.take(slots)
    places: Integers = ((signers == own) | (keys.take(signers) != keys)).nonzero()[0]
    return places


def _trace(path: list[_Level], children: Children, place: int) -> list[int]:
    plan = []
    for level in reversed(path):
        plan.append(int(children.moves[place]))
        children, place = level.children, level.batch.start + int(children.parents[place])
    return plan[::-1]
