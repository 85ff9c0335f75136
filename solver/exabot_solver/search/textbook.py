"""The searches that users name and compare. They take one state at a time, as a textbook's do.

So their counts are exact. A state is tested for a win when its turn comes, and is expanded if it
is not won. Every successor counts as generated, even one that was seen before.

The loops are written out in full, since a call for each state is a large part of their time.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush, nsmallest
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from exabot_solver.errors import InputError
from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Outcome
from exabot_solver.search.state_graph import (
    NO_HEURISTIC,
    Estimate,
    Heuristic,
    State,
    StateGraph,
    heuristic_name,
)
from exabot_solver.solution import Solution

BEAM_WIDTH_STATES = 256
STATES_BETWEEN_REPORTS = 128
NODE_BYTES = 180
"""What Python spends on one stored state beside the state itself."""
DEEPENING_EFFORT_STATES = 50_000_000
"""With no timeout, the searches that never run out of memory end after generating so many."""

Node = tuple[State, Any]
"""A state, and its parent's node or None."""


def best_first(graph: StateGraph, estimate: Estimate, budget: Budget, *, weight: int) -> Outcome:  # noqa: C901
    """Expand the state with the lowest `weight * depth + estimate`.

    Among equals the deepest goes first, then those of the latest parent, in the order of its moves.
    Where depth is a cost, a state that is reached again by a shorter way is expanded again.
    """
    won, successors_of, is_exact = graph.won, graph.successors, weight == 1
    # Many states share a rank. A stack for each rank is quicker than one heap of all the states.
    ranks = [(estimate(graph.start), 0)]
    stacks: dict[tuple[float, int], list[Node]] = {ranks[0]: [(graph.start, None)]}
    depths = {graph.start: 0}
    bound = expanded = generated = next_report = 0
    while ranks:
        cost, minus_depth = rank = ranks[0]
        stack = stacks[rank]
        node = stack.pop()
        if not stack:
            del stacks[heappop(ranks)]
        state, depth = node[0], 1 - minus_depth
        if depths[state] < -minus_depth:
            continue
        if is_exact and cost > bound:
            budget.report_bound(bound := math.ceil(cost))
        if won(state):
            _report(graph, budget, expanded, generated, len(depths))
            return Outcome(_moves_to(node, graph), bound)
        if generated >= next_report:
            if not _report(graph, budget, expanded, generated, len(depths)):
                return Outcome(None, 0)
            next_report = generated + STATES_BETWEEN_REPORTS
        successors = successors_of(state)
        expanded, generated = expanded + 1, generated + len(successors)
        for each in successors[::-1]:
            if each not in depths or (is_exact and depth < depths[each]):
                depths[each] = depth
                rank = weight * depth + estimate(each), -depth
                if rank in stacks:
                    stacks[rank].append((each, node))
                else:
                    stacks[rank] = [(each, node)]
                    heappush(ranks, rank)
    _report(graph, budget, expanded, generated, len(depths))
    return Outcome(None, UNREACHABLE)


def deepening(graph: StateGraph, estimate: Estimate, budget: Budget) -> Outcome:  # noqa: C901
    """Go depth first while `depth + estimate` is within a limit, and raise it until a plan fits.

    Only the current path is remembered, with the successors that wait along it.
    """
    won, successors_of = graph.won, graph.successors
    effort = math.inf if budget.has_deadline else DEEPENING_EFFORT_STATES
    expanded = generated = stored = next_report = 0
    lowest_over = estimate(graph.start)
    while lowest_over < math.inf:
        limit, lowest_over = math.ceil(lowest_over), math.inf
        budget.report_bound(limit)
        path: dict[State, None] = {}
        waiting = [(0, graph.start)]
        while waiting:
            depth, state = waiting.pop()
            while len(path) > depth:
                path.popitem()
            path[state] = None
            stored = max(stored, len(path) + len(waiting))
            if won(state):
                _report(graph, budget, expanded, generated, stored)
                return Outcome([graph.move(*step) for step in pairwise(path)], limit)
            if depth >= limit:
                lowest_over = limit + 1
                continue
            if generated >= next_report:
                if not _report(graph, budget, expanded, generated, stored) or generated > effort:
                    return Outcome(None, 0)
                next_report = generated + STATES_BETWEEN_REPORTS
            successors = successors_of(state)
            expanded, generated, depth = expanded + 1, generated + len(successors), depth + 1
            for each in successors[::-1]:
                if each in path:
                    continue
                if (cost := depth + estimate(each)) <= limit:
                    waiting.append((depth, each))
                elif cost < lowest_over:
                    lowest_over = cost
    _report(graph, budget, expanded, generated, stored)
    return Outcome(None, UNREACHABLE)


def beam(graph: StateGraph, estimate: Estimate, budget: Budget) -> Outcome:
    """Go breadth first, but keep only the states with the lowest estimates at each depth."""
    layer: list[Node] = [(graph.start, None)]
    kept = {graph.start}
    expanded = generated = 0
    while layer:
        found: dict[State, tuple[float, Node]] = {}
        for node in layer:
            may_go_on = _report(graph, budget, expanded, generated, len(kept) + len(found))
            if graph.won(node[0]):
                return Outcome(_moves_to(node, graph), 0)
            if not may_go_on:
                return Outcome(None, 0)
            successors = graph.successors(node[0])
            expanded, generated = expanded + 1, generated + len(successors)
            for each in successors:
                if each not in kept and each not in found:
                    found[each] = estimate(each), (each, node)
        _report(graph, budget, expanded, generated, len(kept) + len(found))
        layer = [node for _, node in nsmallest(BEAM_WIDTH_STATES, found.values(), itemgetter(0))]
        kept.update(state for state, _ in layer)
    return Outcome(None, 0)


def _report(graph: StateGraph, budget: Budget, expanded: int, generated: int, stored: int) -> bool:
    """Pass on a search's totals, and say whether it may go on."""
    budget.generated, budget.stored = generated, max(stored, budget.stored or 0)
    held = stored * (graph.state_bytes + NODE_BYTES)
    return budget.spend(expanded - budget.expanded, "searching", held=held)


def _moves_to(node: Node, graph: StateGraph) -> list[Any]:
    path = []
    while node:
        state, node = node
        path.append(state)
    return [graph.move(*step) for step in pairwise(reversed(path))]


class Search(NamedTuple):
    run: Callable[[StateGraph, Estimate, Budget], Outcome]
    is_informed: bool
    """Whether it takes a heuristic."""


SEARCHES = {
    "breadth-first": Search(partial(best_first, weight=1), is_informed=False),
    "depth-first": Search(partial(best_first, weight=-1), is_informed=False),
    "iterative-deepening": Search(deepening, is_informed=False),
    "greedy": Search(partial(best_first, weight=0), is_informed=True),
    "astar": Search(partial(best_first, weight=1), is_informed=True),
    "ida-star": Search(deepening, is_informed=True),
    "beam": Search(beam, is_informed=True),
}
ALIASES = {
    "bfs": "breadth-first",
    "ucs": "breadth-first",  # Every move costs one.
    "dijkstra": "breadth-first",
    "dfs": "depth-first",
    "ids": "iterative-deepening",
    "a*": "astar",
    "ida*": "ida-star",
}


def method_name(method: str) -> str:
    name = str(method).strip().lower().replace("_", "-")
    return ALIASES.get(name, name)


def heuristic_for(
    method: str, heuristic: Heuristic | None, graph: type[StateGraph]
) -> Heuristic | None:
    """The heuristic that the method will use, or None if it is not in `SEARCHES`."""
    search = SEARCHES.get(method)
    if heuristic is not None and not callable(heuristic):
        heuristic = heuristic_name(heuristic)
    if search and search.is_informed:
        return graph.default_heuristic() if heuristic is None else heuristic
    if heuristic is None or (search and heuristic == NO_HEURISTIC):
        return NO_HEURISTIC if search else None
    informed = ", ".join(name for name, each in SEARCHES.items() if each.is_informed)
    raise InputError(f"the method {method} takes no heuristic; these do: {informed}")


def solve_by(method: str, heuristic: Heuristic, graph: StateGraph, budget: Budget) -> Solution[Any]:
    """Run one of the `SEARCHES`. A user's function may overestimate, so it proves no bound."""
    is_trusted = not callable(heuristic)
    default = graph.estimator(graph.default_heuristic(), budget)
    best = budget.keep_best(int(default(graph.start)) if is_trusted else 0)
    budget.generated = budget.stored = 0
    estimate = graph.estimator(heuristic, budget)
    if graph.why_unsolvable:
        return Solution("unsolvable", explanation=graph.why_unsolvable)

    budget.on_bound = best.raise_bound if is_trusted else None
    outcome = SEARCHES[method].run(graph, estimate, budget)
    if outcome.moves is not None:
        best.offer(outcome.moves)
        doubt = "" if is_trusted else "A heuristic of your own proves no plan shortest."
        explanation = f"{doubt} {graph.remark}".strip() if outcome.moves else ""
        return Solution("solved", tuple(outcome.moves), best.lower_bound, explanation=explanation)
    if outcome.lower_bound == UNREACHABLE:
        best.raise_bound(UNREACHABLE)
    solution = best.solution(budget)
    if solution.stopped_by is None:
        return solution
    if solution.stopped_by != "effort":
        reason = f"The method ran out of {solution.stopped_by}."
    elif method == "beam":
        reason = "The beam lost every way to the goal."
    else:
        reason = f"The method gave up after {DEEPENING_EFFORT_STATES:,} states; give it a timeout."
    return replace(solution, explanation=reason)
