"""Searches over batches of states. They know no puzzle, only a `Space`."""

from exabot_solver.search.astar import astar
from exabot_solver.search.beam import beam
from exabot_solver.search.breadth_first import breadth_first, distance_table
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.search.depth_first import depth_first
from exabot_solver.search.ida_star import ida_star
from exabot_solver.search.space import UNREACHABLE, Children, Outcome, Space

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
