"""Puzzle rules and the search core that solves them.

The public API is what this package and `exabot_solver.search` list in `__all__`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from exabot_solver.api import solve
from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.parsing import parse_board
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.rules import CardMove, Solitaire
from exabot_solver.solution import Interrupted, Solution

if TYPE_CHECKING:
    from exabot_solver.comparing import compare
    from exabot_solver.generating import generate
    from exabot_solver.heuristic_check import check_heuristic
else:

    def __getattr__(name: str) -> object:
        """These load on first use, so that a solve need not wait for them."""
        homes = {
            "compare": "comparing",
            "generate": "generating",
            "check_heuristic": "heuristic_check",
        }
        if name not in homes:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{homes[name]}"), name)


__all__ = [
    "CardMove",
    "InputError",
    "Interrupted",
    "Pancakes",
    "Sliding",
    "Solitaire",
    "Solution",
    "check_heuristic",
    "compare",
    "generate",
    "parse_board",
    "solve",
]
