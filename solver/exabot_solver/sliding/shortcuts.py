"""Shortening a plan from within: each stretch of it is a small puzzle of its own."""

from exabot_solver.search import Budget, beam
from exabot_solver.search.budget import Best
from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.guided import GuidedSpace


def take_shortcuts(grid: Grid, best: Best, budget: Budget, *, stretch: int, width: int) -> None:
    """Go once along the best plan, and let a beam try to beat each stretch of so many moves."""
    plan, first = list(best.moves or []), 0
    while first < len(plan) and budget.seconds_left:
        moves = plan[first : first + stretch]
        part, cells = _towards(grid, grid.after(moves)).unsolved_part()
        shortcut = beam(GuidedSpace(part), budget, width=width, below=len(moves)).moves
        if shortcut is not None:
            plan[first : first + stretch] = [cells[cell] for cell in shortcut]
            best.offer(tuple(plan))
        grid = grid.after(plan[first : first + stretch // 2])
        first += stretch // 2


def _towards(start: Grid, end: Grid) -> Grid:
    """The start, with the end for its goal."""
    homes = {tile: cell for cell, tile in enumerate(end.tiles)}
    return Grid(start.shape, tuple(homes[tile] for tile in start.tiles), homes[start.blank])
