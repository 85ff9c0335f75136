"""Which boards can be solved: half of them, and no search is needed to tell which."""

from exabot_solver.sliding.goals import NAMED_GOALS
from exabot_solver.sliding.grid import to_grid
from exabot_solver.sliding.rules import Sliding


def is_solvable(board: Sliding) -> bool:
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
    others = " or ".join(goal for goal in NAMED_GOALS if is_solvable(Sliding(board.rows, goal)))
    return f"{argument} Another goal, {others}, can be reached." if others else argument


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
