"""The ways to solve a sliding board."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exabot_solver.errors import InputError
from exabot_solver.search import Budget, astar, breadth_first
from exabot_solver.search.budget import Best
from exabot_solver.sliding.auto import best_plan
from exabot_solver.sliding.grid import Grid, tiles_moved, to_grid
from exabot_solver.sliding.parity import is_solvable, why_unsolvable
from exabot_solver.sliding.rules import Sliding
from exabot_solver.sliding.space import SlidingSpace
from exabot_solver.sliding.three_cycle import three_cycle_groups
from exabot_solver.solution import Solution

MOVES_IN_NO_TIME = 5000

GridMethod = Callable[[Grid, Best, Budget], None]


def _dijkstra(grid: Grid, best: Best, budget: Budget) -> None:
    outcome = breadth_first(SlidingSpace(grid), budget.part(on_bound=best.raise_bound))
    best.offer(outcome.moves)
    best.raise_bound(outcome.lower_bound)


def _astar(grid: Grid, best: Best, budget: Budget) -> None:
    best.improve(astar, SlidingSpace(grid), budget)


def _three_cycle(grid: Grid, best: Best, budget: Budget) -> None:
    plan: list[int] = []
    for group in three_cycle_groups(grid):
        if len(plan) > MOVES_IN_NO_TIME and not budget.spend(0, "turning three tiles at a time"):
            return
        plan += group.moves
    best.offer(plan)


def _on_board(
    method: GridMethod, board: Sliding, budget: Budget, *, most_cells: float = math.inf
) -> Solution[int]:
    if len(board.tiles) > most_cells:
        raise InputError(
            f"this method fits boards of up to {most_cells} cells, and a "
            f"{board.height}x{board.width} board has {len(board.tiles)}; use auto or three-cycle"
        )
    if not is_solvable(board):
        return Solution("unsolvable", explanation=why_unsolvable(board))
    grid = to_grid(board)
    best = budget.keep_best(SlidingSpace(grid).least_moves, partial(tiles_moved, board))
    method(grid, best, budget)
    solution = best.solution(budget)
    if solution.status == "unknown":
        explanation = (
            f"The method ran out of {solution.stopped_by}. The default method always finds a plan."
        )
        return replace(solution, explanation=explanation)
    if method is _three_cycle:  # It never set out to find a short plan.
        return replace(solution, explanation="", stopped_by=None)
    return solution


METHODS: dict[str, Callable[[Sliding, Budget], Solution[int]]] = {
    "auto": partial(_on_board, best_plan),
    "dijkstra": partial(_on_board, _dijkstra, most_cells=16),
    "astar": partial(_on_board, _astar, most_cells=25),
    "three-cycle": partial(_on_board, _three_cycle),
}
