"""`exabot hint`: whether a position can still be won, and by which next moves."""

from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import solution_json
from exabot.console import count, say, say_json
from exabot.printing import BoardPrinter
from exabot.progress import ProgressDisplay
from exabot.puzzle import Hint
from exabot.puzzles import puzzle_of
from exabot.vision.observation import WinBanner
from exabot_solver import Solution
from exabot_solver.board import Board

_WINNABLE = {"solved": True, "unsolvable": False, "unknown": None}


def hint(board: Board[Any] | WinBanner, timeout: float | None, *, as_json: bool) -> int:
    found = Hint(Solution("solved"))
    if not isinstance(board, WinBanner):
        with ProgressDisplay() as display:
            found = puzzle_of(board).hint(board, timeout, display.update)

    if as_json:
        say_json(_hint_json(board, found.solution) | found.fields)
    else:
        _print_hint(board, found.solution)
        if found.text:
            say(found.text)
    return ExitCode.DONE if found.solution.status == "solved" else ExitCode.FELL_SHORT


def _hint_json(board: Board[Any] | WinBanner, solution: Solution[Any]) -> dict[str, Any]:
    record = solution_json(board, solution)
    # The effort of one search would say little about a hint, which takes many.
    del record["seconds"], record["expanded"]
    best = next(iter(record["moves"]), None)
    return record | {"winnable": _WINNABLE[solution.status], "best": best}


def _print_hint(board: Board[Any] | WinBanner, solution: Solution[Any]) -> None:
    if not isinstance(board, WinBanner):
        BoardPrinter().show(board)
        say()
    if board.won:
        say("The game is already won.")
    elif solution.status == "solved":
        length = count(len(solution.moves), "move")
        say(f"It can be won, in {length}{'' if solution.optimal else ' or perhaps fewer'}.")
        first = puzzle_of(board).describe_move(board, solution.moves[0])
        say(f"{'Best' if solution.optimal else 'Next'}: {first}")
    elif solution.status == "unsolvable":
        say(f"It cannot be won. {solution.explanation}")
    else:
        say(f"Whether it can be won is not known. {solution.explanation}")
