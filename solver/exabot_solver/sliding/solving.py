"""The ways to solve a sliding board, and the parity that tells whether it can be solved.

Without a timeout, effort is counted in positions rather than seconds, so that results repeat.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from exabot_solver.search.budget import Best, Budget
from exabot_solver.search.graph_search import astar
from exabot_solver.search.tree_search import beam
from exabot_solver.sliding.constructions import line_by_line_plan, three_cycle_groups
from exabot_solver.sliding.goals import NAMED_GOALS
from exabot_solver.sliding.grid import Grid, tiles_moved, to_grid
from exabot_solver.sliding.large.beams import near_proof, shorten
from exabot_solver.sliding.optimal.placings import MOST_CELLS
from exabot_solver.sliding.optimal.proving import prove
from exabot_solver.sliding.rules import Sliding
from exabot_solver.sliding.space import BeamSpace, SlidingSpace
from exabot_solver.solution import Solution

CELLS_WITHOUT_TABLES = 9
EASY_DISTANCE = 24
"""A board within this Manhattan distance of won is tried without tables first."""
NARROW_BEAM_DISTANCE = 150
"""The same for a board of over 16 cells."""
NARROW_BEAM = 128
NARROW_BEAM_EFFORT = 50_000
EASY_PROOF_EFFORT = 10_000

MOVES_IN_NO_TIME = 5000

GridMethod = Callable[[Grid, Best, Budget], None]


def is_solvable(board: Sliding) -> bool:
    """Half of all boards are, and no search is needed to tell which."""
    swaps, steps = _swaps_and_steps(board)
    return swaps % 2 == steps % 2


def why_unsolvable(board: Sliding) -> str:
    """The parity argument for a board that cannot be solved."""
    swaps, steps = _swaps_and_steps(board)
    argument = (
        "Each move swaps the blank with a tile and takes the blank one step. "
        f"Sorting this board takes {_parity(swaps)} number of swaps (at least {swaps}), but "
        f"the blank is {_parity(steps)} number of steps from home ({steps}), "
        "so no plan can do both."
    )
    if board.alike is not None:  # Tiles cut from a picture have no goal but that picture.
        return argument
    others = " or ".join(goal for goal in NAMED_GOALS if is_solvable(Sliding(board.rows, goal)))
    return f"{argument} Another goal, {others}, can be reached." if others else argument


def alike_tiles(board: Sliding) -> str:
    """Which tiles a plan may leave in each other's places, in words. Empty if there are none."""
    return " ".join(
        f"Tiles {', '.join(map(str, others))} and {last} look alike, so a plan may exchange them."
        for *others, last in board.alike or ()
    )


def _swaps_and_steps(board: Sliding) -> tuple[int, int]:
    """The fewest swaps of any two cells that sort the board, and the blank's distance from home."""
    grid = to_grid(board)
    tiles, swaps = list(grid.tiles), 0
    for cell in range(len(tiles)):
        while (home := tiles[cell]) != cell:
            tiles[cell], tiles[home] = tiles[home], home
            swaps += 1
    return swaps, grid.shape.steps_between(grid.blank, grid.blank_cell)


def _parity(number: int) -> str:
    return "an odd" if number % 2 else "an even"


def _auto(grid: Grid, best: Best, budget: Budget) -> None:
    """A plan at once, then shorter ones, and a proof where one is within reach."""
    started = time.monotonic()
    best.offer(line_by_line_plan(grid))
    seconds_by_lines = time.monotonic() - started
    if not budget.seconds_left:
        return

    fits_tables = grid.shape.cells <= MOST_CELLS
    if grid.shape.cells <= CELLS_WITHOUT_TABLES:
        best.improve(astar, SlidingSpace(grid), budget)
    elif best.lower_bound <= (EASY_DISTANCE if fits_tables else NARROW_BEAM_DISTANCE):
        best.improve(beam, BeamSpace(grid), budget.part(NARROW_BEAM_EFFORT), width=NARROW_BEAM)
        if near_proof(best):
            best.improve(astar, SlidingSpace(grid), budget.part(EASY_PROOF_EFFORT))

    if best.proved:
        return
    if fits_tables:
        prove(grid, best, budget)
    else:
        shorten(grid, best, budget, seconds_by_lines)


def _three_cycle(grid: Grid, best: Best, budget: Budget) -> None:
    plan: list[int] = []
    for group in three_cycle_groups(grid):
        if len(plan) > MOVES_IN_NO_TIME and not budget.spend(0, "turning three tiles at a time"):
            return
        plan += group.moves
    best.offer(plan)


def _on_board(method: GridMethod, board: Sliding, budget: Budget) -> Solution[int]:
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
        solution = replace(solution, explanation="", stopped_by=None)
    if board.alike and solution.moves:
        return replace(solution, explanation=f"{solution.explanation} {alike_tiles(board)}".strip())
    return solution


METHODS: dict[str, Callable[[Sliding, Budget], Solution[int]]] = {
    "auto": partial(_on_board, _auto),
    "three-cycle": partial(_on_board, _three_cycle),
}
