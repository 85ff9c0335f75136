"""The one table of puzzles. Each loads on first use, so that `--help` stays quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exabot.play.game import Game
    from exabot.puzzles.frontend import Puzzle

# Pictures are tried in this order, the most distinctive first: almost anything has a few bars
# that could pass for pancakes.
PUZZLES = {
    "solitaire": "exabot.puzzles.solitaire.puzzle",
    "sliding": "exabot.puzzles.sliding.puzzle",
    "pancake": "exabot.puzzles.pancake.puzzle",
}
"""By name, the module whose `PUZZLE` is that puzzle."""
DEFAULT = "solitaire"
"""What is looked for on screen unless the user says otherwise."""


def puzzle_named(name: str | None) -> "Puzzle":
    from exabot_solver import InputError

    if name is not None and name not in PUZZLES:
        raise InputError(f"the puzzle is one of {', '.join(PUZZLES)}, not {name!r}")
    puzzle: Puzzle = import_module(PUZZLES[name or DEFAULT]).PUZZLE
    return puzzle


def live_game(puzzle: str | None = None, goal: str | None = None) -> "Game":
    return puzzle_named(puzzle).live_game(goal)


def puzzle_of(board: Any) -> "Puzzle":
    return puzzle_named(board.puzzle)
