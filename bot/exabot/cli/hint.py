"""`exabot hint`: whether a position can still be won, and by which next moves."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import heading, solution_json, warning_json
from exabot.cli.sources import GivenBoard
from exabot.puzzles import puzzle_of
from exabot.puzzles.frontend import Hint
from exabot.terminal.boards import BoardPrinter
from exabot.terminal.console import count, note, say, say_json
from exabot.terminal.progress import ProgressDisplay
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Solution
from exabot_solver.board import Board

_WINNABLE = {"solved": True, "unsolvable": False, "unknown": None}


@dataclass(frozen=True)
class HintRequest:
    timeout: float | None
    annotated: Path | None
    as_json: bool


def hint(given: GivenBoard, request: HintRequest) -> int:
    found = find_hint(given.board, request.timeout)
    # A hint may have taken long to find, so it is printed even if its picture fails.
    fault = save_arrow(request.annotated, given, found) if request.annotated else None
    if request.as_json:
        say_json(hint_json(given, found) | ({"error": fault} if fault else {}))
    else:
        print_hint(given.board, found)
    if fault:
        return ExitCode.BAD_INPUT
    return ExitCode.DONE if found.solution.status == "solved" else ExitCode.FELL_SHORT


def find_hint(board: Board[Any] | WinBanner, timeout: float | None) -> Hint:
    if isinstance(board, WinBanner):
        return Hint(Solution("solved"))
    with ProgressDisplay() as display:
        return puzzle_of(board).hint(board, timeout, display.update)


def hint_json(given: GivenBoard, found: Hint) -> dict[str, Any]:
    record = solution_json(given.board, found.solution)
    # The effort of one search would say little about a hint, which takes many.
    del record["seconds"], record["expanded"]
    best = next(iter(record["moves"]), None)
    record |= {"winnable": _WINNABLE[found.solution.status], "best": best}
    return record | found.fields | warning_json(given.warnings)


def print_hint(board: Board[Any] | WinBanner, found: Hint) -> None:
    solution = found.solution
    if not isinstance(board, WinBanner):
        say(heading(board))
        BoardPrinter().show(board)
        say()
    if board.won:
        say("The game is already won.")
    elif solution.status == "solved":
        first = puzzle_of(board).describe_move(board, solution.moves[0])
        say(f"{'Best' if solution.optimal else 'Next'}: {first}")
        length = count(len(solution.moves), "move")
        say(f"It can be won, in {length}{'' if solution.optimal else ' or perhaps fewer'}.")
    elif solution.status == "unsolvable":
        say(f"It cannot be won. {solution.explanation}")
    else:
        say(f"Whether it can be won is not known. {solution.explanation}")
    if found.text:
        say(found.text)


def save_arrow(path: Path, given: GivenBoard, found: Hint) -> str | None:
    """Draw the best move, if there is one. Prints and returns what went wrong, if anything did."""
    if not found.solution.moves:
        note(f"There is no move to draw, so {path} was not written.")
        return None
    from exabot.drawing.annotation import annotate_move, save_annotated

    puzzle = puzzle_of(given.board)
    image, observation = given.image, given.observation
    try:
        if image is None or observation is None:
            image, observation = puzzle.draw(given.board)
        tail, tip = puzzle.arrow(observation, found.solution.moves[0])
        save_annotated(path, annotate_move(image, observation.area, tail, tip))
    except InputError as error:
        note(f"Error: {error}")
        return str(error)
    note(f"Wrote {path}")
    return None
