"""Searches over batches of states. They know no puzzle, only a `Space`."""

from exabot_solver.search.budget import Budget, Progress
from exabot_solver.search.graph_search import astar, breadth_first, depth_first, distance_table
from exabot_solver.search.space import UNREACHABLE, Children, Outcome, Space
from exabot_solver.search.tree_search import beam, ida_star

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
