"""Puzzle rules and the search core that solves them."""

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solution import Solution
from exabot_solver.solving import solve

__all__ = ["CardMove", "InputError", "Pancakes", "Sliding", "Solitaire", "Solution", "solve"]
