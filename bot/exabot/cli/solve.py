"""`exabot solve`: one board, or a batch of them."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import print_solution, solution_json, verdict
from exabot.cli.sources import board_from_argument, open_source
from exabot.console import count, is_terminal, note, say, say_json
from exabot.files import SIGNATURE_BYTES, picture_format, write_output
from exabot.progress import ProgressDisplay
from exabot.puzzles import puzzle_of
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Solution, solve
from exabot_solver.board import Board, replay
from exabot_solver.search.budget import Progress
from exabot_solver.sliding.rules import Goal
from exabot_solver.text import parse_batch


@dataclass(frozen=True)
class Request:
    """How to read, solve and report each board."""

    puzzle: str | None
    goal: Goal
    method: str
    timeout: float | None
    as_json: bool

    def solve(self, board: Board[Any], display: ProgressDisplay) -> Solution[Any]:
        return solve(board, method=self.method, timeout=self.timeout, on_progress=display.update)


def solve_one(source: str, request: Request, *, gif: Path | None, steps: bool) -> int:
    board = board_from_argument(source, request.puzzle, request.goal, gif)
    solution: Solution[Any] = Solution("solved", explanation="The picture shows the win banner.")
    if not isinstance(board, WinBanner):
        with ProgressDisplay() as display:
            solution = request.solve(board, display)

    # A plan may have taken long to find, so it is printed even if its animation fails.
    fault = _save_gif(gif, board, solution) if gif else None
    if request.as_json:
        record = solution_json(board, solution)
        if steps and not isinstance(board, WinBanner):
            record["steps"] = [after.to_json() for after in replay(board, solution.moves)]
        say_json(record | ({"error": fault} if fault else {}))
    else:
        print_solution(board, solution, steps=steps)
    if fault:
        note(f"Error: {fault}")
        return ExitCode.BAD_INPUT
    return ExitCode.DONE if solution.status == "solved" else ExitCode.FELL_SHORT


def _save_gif(path: Path, board: Board[Any] | WinBanner, solution: Solution[Any]) -> str | None:
    """Animate the plan if there is one. Returns what went wrong, if anything did."""
    if isinstance(board, WinBanner) or solution.status != "solved":
        note(f"There is nothing to animate, so {path} was not written.")
        return None
    from exabot.drawing.animation import solution_gif

    try:
        write_output(path, solution_gif(board, solution.moves, puzzle_of(board).animation))
    except InputError as error:
        return str(error)
    note(f"Wrote {path}")
    return None


def solve_batch(source: str, request: Request) -> int:
    boards = faults = 0
    with open_source(source) as (file, name), ProgressDisplay() as display:
        if picture_format(file.peek(SIGNATURE_BYTES)):
            raise InputError(f"{name} is a picture, but --batch takes text with one board a line")
        for line, board in parse_batch(file, request.puzzle, request.goal):
            boards += 1
            faults += not _answer_line(line, board, request, display)
            display.update(Progress(f"{count(boards, 'board')} done", expanded=0))
    if not boards:
        raise InputError(f"{name} is empty, or holds only comments")
    if faults:
        note(f"Error: {faults:,} of {count(boards, 'line')} could not be used.")
    return ExitCode.BAD_INPUT if faults else ExitCode.DONE


def _answer_line(
    line: int, board: Board[Any] | InputError, request: Request, display: ProgressDisplay
) -> bool:
    """Print the line's result, and say whether it held a board that the method fits."""
    try:
        if isinstance(board, InputError):
            raise board
        solution = request.solve(board, display)
    except InputError as error:
        record = {"status": "error", "error": str(error)}
        words = f"Error: {str(error).removeprefix(f'line {line}: ')}"
    else:
        record = solution_json(board, solution)
        moves = ", ".join(map(str, solution.moves))
        words = f"{verdict(solution)} {f'Moves: {moves}' if moves else solution.explanation}"

    if is_terminal(sys.stdout):
        display.clear()
    if request.as_json:
        say_json(record | {"line": line})
    else:
        say(f"line {line}: {' '.join(words.split())}")
    return record["status"] != "error"
