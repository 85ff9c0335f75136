"""`exabot solve`: one board."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import print_solution, solution_json
from exabot.cli.sources import board_from_argument
from exabot.console import note, say_json
from exabot.files import write_output
from exabot.progress import ProgressDisplay
from exabot.puzzles import puzzle_of
from exabot.vision.observation import WinBanner
from exabot_solver import InputError, Solution, solve
from exabot_solver.board import Board, replay
from exabot_solver.sliding.goals import Goal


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
        write_output(path, solution_gif(board, solution.moves, puzzle_of(board)))
    except InputError as error:
        return str(error)
    note(f"Wrote {path}")
    return None
