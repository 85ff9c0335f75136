"""Searches that know no puzzle.

These are the ones for a user's `Space`, whose bound is held against the plan that they find. The
puzzles' own bounds are tested, so they import the same searches unchecked.
"""

import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import pairwise
from typing import Any

import numpy as np

from exabot_solver.search import graph_search, tree_search
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.search.graph_search import breadth_first, distance_table
from exabot_solver.search.space import (
    UNREACHABLE,
    Children,
    Integers,
    Outcome,
    Space,
    States,
    Wrapped,
    bounds_of,
)

__all__ = [
    "UNREACHABLE",
    "Budget",
    "Children",
    "Outcome",
    "Progress",
    "Space",
    "astar",
    "beam",
    "breadth_first",
    "depth_first",
    "distance_table",
    "ida_star",
]


class _ZeroWhenWon(Wrapped):
    """The searches look for a win only where the bound is zero, so a wrong one could hide it."""

    def bound(self, states: States) -> Integers:
        return np.where(self.won(states), 0, bounds_of(self.inner, states))


def _checked(search: Callable[..., Outcome], *, needs_consistency: bool) -> Callable[..., Outcome]:
    @wraps(search)
    def checked_search(space: Space, budget: Budget, **options: Any) -> Outcome:
        outcome = search(_ZeroWhenWon(space), budget, **options)
        if outcome.moves is None:
            return outcome
        if not (fault := _fault_in(_bounds_along(space, outcome.moves), needs_consistency)):
            return outcome
        message = f"{type(space).__name__}.bound {fault}, so the plan is not proved shortest"
        warnings.warn(message, stacklevel=2)
        return Outcome(outcome.moves, 0, message)

    return checked_search


def _bounds_along(space: Space, moves: Sequence[int]) -> list[int]:
    path = [space.start]
    for move in moves:
        children = space.expand(path[-1], UNREACHABLE - 1)
        path.append(children.states[children.moves == move][:1])
    bounds: list[int] = bounds_of(space, np.concatenate(path)).tolist()
    return bounds


def _fault_in(bounds: list[int], needs_consistency: bool) -> str:
    for left, bound in enumerate(reversed(bounds)):
        if bound > left:
            return f"overestimates: it gives {bound} where the plan has {left} left to go"
    for before, after in pairwise(bounds):
        if needs_consistency and before > after + 1:
            return f"overestimates a move: it falls from {before} to {after}"
    return ""


astar = _checked(graph_search.astar, needs_consistency=True)
ida_star = _checked(tree_search.ida_star, needs_consistency=False)
depth_first = _checked(graph_search.depth_first, needs_consistency=False)
beam = _checked(tree_search.beam, needs_consistency=False)
