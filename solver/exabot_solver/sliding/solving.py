"""The ways to solve a sliding board."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exabot_solver.errors import InputError
from exabot_solver.search import Budget, Outcome, Space, astar, breadth_first
from exabot_solver.sliding.auto import best_plan
from exabot_solver.sliding.grid import Grid, tiles_moved, to_grid
from exabot_solver.sliding.parity import is_solvable, why_unsolvable
from exabot_solver.sliding.rules import Sliding
from exabot_solver.sliding.space import SlidingSpace
from exabot_solver.sliding.three_cycle import three_cycle_plan
from exabot_solver.solution import Solution

GridMethod = Callable[[Grid, Budget], Solution[int]]


def _textbook(
    search: Callable[[Space, Budget], Outcome], grid: Grid, budget: Budget
) -> Solution[int]:
    outcome = search(SlidingSpace(grid), budget)
    if outcome.moves is not None:
        return Solution("solved", tuple(outcome.moves), outcome.lower_bound)
    explanation = (
        f"The search ran out of {'memory' if budget.seconds_left else 'time'}: it keeps every "
        "position that it has seen. The default method always finds a plan."
    )
    return Solution("unknown", lower_bound=outcome.lower_bound, explanation=explanation)


def _three_cycle(grid: Grid, budget: Budget) -> Solution[int]:
    return Solution("solved", tuple(three_cycle_plan(grid)), SlidingSpace(grid).least_moves)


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
    solution = method(to_grid(board), budget)
    return replace(solution, moves=tiles_moved(board, solution.moves))


METHODS: dict[str, Callable[[Sliding, Budget], Solution[int]]] = {
    "auto": partial(_on_board, best_plan),
    "dijkstra": partial(_on_board, partial(_textbook, breadth_first), most_cells=16),
    "astar": partial(_on_board, partial(_textbook, astar), most_cells=25),
    "three-cycle": partial(_on_board, _three_cycle),
}
