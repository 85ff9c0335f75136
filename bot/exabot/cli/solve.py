"""`exabot solve`: one board."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import print_solution, solution_json, warning_json
from exabot.cli.sources import board_from_argument
from exabot.puzzles import puzzle_of
from exabot.terminal.console import is_terminal, note, say_json
from exabot.terminal.files import write_output
from exabot.terminal.progress import ProgressDisplay
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Interrupted, Solution, solve
from exabot_solver.board import Board, replay
from exabot_solver.puzzle import DEFAULT_METHOD

TERMINAL_SECONDS = 10.0
"""How long a person who gave no timeout is kept waiting. A script waits for the proof."""


@dataclass(frozen=True)
class Request:
    """How to read, solve and report each board."""

    puzzle: str | None
    goal: str | None
    method: str
    timeout: float | None
    as_json: bool

    def solve(self, board: Board[Any], display: ProgressDisplay) -> Solution[Any]:
        return solve(board, method=self.method, timeout=self.timeout, on_progress=display.update)


def solve_one(source: str, request: Request, *, gif: Path | None, steps: bool) -> int:
    given = board_from_argument(source, request.puzzle, request.goal, gif, request.method)
    board = given.board
    is_hurried = (
        request.timeout is None and request.method == DEFAULT_METHOD and is_terminal(sys.stdout)
    )
    solution = _best(board, replace(request, timeout=TERMINAL_SECONDS) if is_hurried else request)

    # A plan may have taken long to find, so it is printed even if its animation fails.
    fault = _save_gif(gif, board, solution) if gif else None
    has_steps = steps and not isinstance(board, WinBanner)
    notes = puzzle_of(board).step_notes(board, solution, request.method) if has_steps else {}
    if request.as_json:
        record = solution_json(board, solution) | warning_json(given.warnings)
        if steps and not isinstance(board, WinBanner):
            record["steps"] = [after.to_json() for after in replay(board, solution.moves)]
        if notes:
            record["notes"] = [{"move": index, "text": text} for index, text in notes.items()]
        say_json(record | ({"error": fault} if fault else {}))
    else:
        print_solution(board, solution, steps=steps, notes=notes)

    if is_hurried and solution.stopped_by == "time":
        note(
            f"The search was stopped after {TERMINAL_SECONDS:g} s. To go on for the proof, add "
            "--timeout 3600; Ctrl-C then prints the best plan so far."
        )
    if fault:
        note(f"Error: {fault}")
        return ExitCode.BAD_INPUT
    if solution.stopped_by == "user":
        return ExitCode.STOPPED
    return ExitCode.DONE if solution.status == "solved" else ExitCode.FELL_SHORT


def _best(board: Board[Any] | WinBanner, request: Request) -> Solution[Any]:
    """The solution, or the best so far if Ctrl-C ends the search."""
    if isinstance(board, WinBanner):
        return Solution("solved", explanation="The picture shows the win banner.")
    with ProgressDisplay() as display:
        try:
            return request.solve(board, display)
        except Interrupted as stop:
            return stop.solution


def _save_gif(path: Path, board: Board[Any] | WinBanner, solution: Solution[Any]) -> str | None:
    """Animate the plan if there is one. Returns what went wrong, if anything did."""
    if isinstance(board, WinBanner) or solution.status != "solved":
        note(f"There is nothing to animate, so {path} was not written.")
        return None
    from exabot.drawing.animation import solution_gif

    try:
        write_output(path, solution_gif(board, solution.moves, puzzle_of(board)))
    except InputError as error:
        return str(error)
    note(f"Wrote {path}")
    return None
