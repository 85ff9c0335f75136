"""The one table of puzzles. Each loads on first use, so that `--help` stays quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exabot.play.game import Game
    from exabot.puzzles.frontend import Frontend

# Pictures are tried in this order, the most distinctive first: almost anything has a few bars
# that could pass for pancakes.
PUZZLES = {
    "solitaire": "exabot.puzzles.solitaire.frontend",
    "sliding": "exabot.puzzles.sliding.frontend",
    "pancake": "exabot.puzzles.pancake.frontend",
}
"""By name, the module whose `FRONTEND` is that puzzle."""
DEFAULT = "solitaire"
"""What is looked for on screen unless the user says otherwise."""


def puzzle_named(name: str | None) -> "Frontend":
    from exabot_solver import InputError

    if name is not None and name not in PUZZLES:
        raise InputError(f"the puzzle is one of {', '.join(PUZZLES)}, not {name!r}")
    frontend: Frontend = import_module(PUZZLES[name or DEFAULT]).FRONTEND
    return frontend


def live_game(puzzle: str | None = None, goal: str | None = None) -> "Game":
    return puzzle_named(puzzle).live_game(goal)


def puzzle_of(board: Any) -> "Frontend":
    return puzzle_named(board.puzzle)
