"""The one table of puzzles. Each loads on first use, so that `--help` stays quick."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exabot.geometry import Image
    from exabot.play.game import Game
    from exabot.puzzles.frontend import Frontend
    from exabot.vision.observation import Goal, Observation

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


def frontend_named(name: str | None) -> "Frontend":
    from exabot_solver import InputError

    if name is not None and name not in PUZZLES:
        raise InputError(f"the puzzle is one of {', '.join(PUZZLES)}, not {name!r}")
    frontend: Frontend = import_module(PUZZLES[name or DEFAULT]).FRONTEND
    return frontend


def live_game(puzzle: str | None = None, goal: "Goal" = None) -> "Game":
    return frontend_named(puzzle).live_game(goal)


def frontend_of(board: Any) -> "Frontend":
    return frontend_named(board.puzzle)


def puzzle_asked(name: str | None, goal: "Goal" = None, method: str = "auto") -> str | None:
    """The one puzzle that the options fit, or None if several do. Refuses options at odds."""
    from exabot_solver.puzzles import puzzle_meant

    # The solver knows no pictures, but any goal implies the same puzzle.
    written = goal if isinstance(goal, str | None) else "blank-last"
    return puzzle_meant(name, goal=written, method=method)


def recognize_image(
    image: "Image", puzzle: str | None = None, goal: "Goal" = None
) -> "Observation[Any]":
    """Read a picture of any puzzle. Raises `UnreadableError` if no board is certain."""
    from exabot.puzzles.frontend import read_board

    asked = puzzle_asked(puzzle, goal)
    return read_board(
        [frontend_named(name) for name in ([asked] if asked else PUZZLES)], image, goal
    )


def goal_in_picture(image: "Image", name: str) -> "Goal":
    """The numbered board that the picture shows, or else the picture itself."""
    from exabot.errors import UnreadableError
    from exabot.vision.observation import GoalPicture

    picture = GoalPicture(name, image)
    try:
        return as_goal(frontend_named(puzzle_asked(None, picture)).read(image).board)
    except UnreadableError:
        return picture


def as_goal(board: Any) -> str:
    """A board's text, without any goal of its own."""
    return str(board).partition("\ngoal:")[0]
