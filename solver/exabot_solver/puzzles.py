"""The one table of puzzles, and which of them a board or an option means."""

from typing import Any, TypeVar

from exabot_solver.errors import InputError
from exabot_solver.pancake.puzzle import PancakePuzzle
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.puzzle import DEFAULT_METHOD, Puzzle
from exabot_solver.sliding.puzzle import SlidingPuzzle
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.puzzle import SolitairePuzzle
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.text.lines import quoted

AnyBoard = TypeVar("AnyBoard")
KnownBoard = Solitaire | Sliding | Pancakes

PUZZLES: dict[str, Puzzle] = {
    puzzle.name: puzzle for puzzle in (SolitairePuzzle(), SlidingPuzzle(), PancakePuzzle())
}
FALLBACK = PancakePuzzle.name
"""What a text is read as when no puzzle recognises it."""


def puzzle_named(name: str) -> Puzzle:
    if name not in PUZZLES:
        raise InputError(f"the puzzle is one of {', '.join(PUZZLES)}, not {quoted(name)}")
    return PUZZLES[name]


def puzzle_of(board: object) -> Puzzle:
    for puzzle in PUZZLES.values():
        if isinstance(board, puzzle.board_type):
            return puzzle
    kinds = ", ".join(puzzle.board_type.__name__ for puzzle in PUZZLES.values())
    raise TypeError(f"a board is a {kinds}, or its text or JSON; not {type(board).__name__}")


def puzzle_meant(name: str | None, *, goal: Any = None, method: str = DEFAULT_METHOD) -> str | None:
    """The one puzzle that the options fit, or None if several do. Refuses options at odds."""
    puzzles = list(PUZZLES.values()) if name is None else [puzzle_named(name)]
    if goal is not None:
        puzzles = [puzzle for puzzle in puzzles if puzzle.default_goal] or puzzles
        puzzles[0].check_goal(goal)
    if method != DEFAULT_METHOD:
        fitting = [puzzle for puzzle in puzzles if method in puzzle.methods()]
        if not fitting:
            choices = dict.fromkeys(known for puzzle in puzzles for known in puzzle.methods())
            board = f"a {puzzles[0].name} board" if len(puzzles) == 1 else "any board"
            raise InputError(
                f"the method {quoted(method)} does not fit {board}; "
                f"choose from: {', '.join(choices)}"
            )
        puzzles = fitting
    return puzzles[0].name if len(puzzles) == 1 else None


def with_goal(board: AnyBoard, goal: Any) -> AnyBoard:
    """The same position with that goal. None leaves it the goal that it has."""
    return board if goal is None else puzzle_of(board).with_goal(board, goal)
