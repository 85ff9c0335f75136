"""Puzzle rules and the search core that solves them.

The public API is what this package and `exabot_solver.search` list in `__all__`.
"""

from exabot_solver.api import solve
from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.parsing import parse_board
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solution import Interrupted, Solution

__all__ = [
    "CardMove",
    "InputError",
    "Interrupted",
    "Pancakes",
    "Sliding",
    "Solitaire",
    "Solution",
    "parse_board",
    "solve",
]
