"""`exabot solve`: a plan for one board, or for each board of a batch."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from exabot.cli.batch import Columns, Skip, open_batch, solve_batch
from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    HEURISTICS,
    METHODS,
    AsJson,
    BoardArgument,
    Debug,
    GoalOption,
    Jobs,
    PuzzleOption,
    Timeout,
    examples,
)
from exabot.terminal.console import is_terminal, note, say_json

if TYPE_CHECKING:
    from exabot_solver import Solution

EXAMPLES = examples(
    "solve screenshot.png --gif win.gif",
    "solve screenshot.png --html plan.html",
    'solve "1 2 3 / 4 0 6 / 7 5 8" --steps',
    'solve "2 8 3 / 1 6 4 / 7 0 5" --goal snail',
    "solve shot.png --goal whole.jpg",
    'solve "6 7 2 1 8 9 5 3 4" --method two-sided',
    'solve "7 2 4 / 5 0 6 / 8 3 1" --method astar --heuristic misplaced',
    "solve --batch deals.txt --json",
)
TERMINAL_SECONDS = 10.0
"""How long a person who gave no timeout is kept waiting. A script waits for the proof."""


def solve(
    board: BoardArgument = None,
    batch: Annotated[
        str | None,
        Option(metavar="FILE", help="Solve many boards, from a file or - for standard input."),
    ] = None,
    puzzle: PuzzleOption = None,
    method: Annotated[
        str,
        Option(
            metavar="M",
            help=f"How to search. {METHODS}",
        ),
    ] = "auto",
    heuristic: Annotated[str | None, Option(metavar="H", help=HEURISTICS)] = None,
    goal: GoalOption = None,
    timeout: Timeout = None,
    jobs: Jobs = None,
    skip: Skip = None,
    columns: Columns = None,
    gif: Annotated[Path | None, Option(metavar="OUT.gif", help="Animate the solution.")] = None,
    html: Annotated[
        Path | None, Option(metavar="OUT.html", help="Write a page that steps through the plan.")
    ] = None,
    steps: Annotated[bool, Option("--steps", help="Show the board after each move.")] = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Solve a board from a picture or text."""
    method = method.lower()
    if batch is not None and board is None:
        if gif or html or steps:
            raise BadParameter(
                "--gif, --html and --steps are for a single board.", param_hint="'--batch'"
            )
        with open_batch(batch, puzzle, goal, method=method, skip=skip, columns=columns) as entries:
            return solve_batch(entries, timeout, jobs, as_json, method=method, heuristic=heuristic)
    if batch is not None or board is None:
        raise BadParameter("give either one board or --batch FILE.", param_hint="BOARD")
    if jobs is not None:
        raise BadParameter("it is for --batch; one board takes one core.", param_hint="'--jobs'")
    if skip is not None or columns is not None:
        raise BadParameter("--skip and --columns are for --batch.", param_hint="BOARD")

    from exabot.cli import output, sources
    from exabot.terminal.files import GIF, PAGE, check_output

    check_output(gif, GIF, sources.inputs(board, goal))
    check_output(html, PAGE, sources.inputs(board, goal))
    given = sources.board_from_argument(board, puzzle, goal, method=method)
    is_hurried = timeout is None and method == "auto" and is_terminal(sys.stdout)
    solution = _search(given.board, method, heuristic, TERMINAL_SECONDS if is_hurried else timeout)

    # A plan may have taken long to find, so it is printed even if a file of it fails.
    fault = output.save_gif(gif, given, solution) if gif else {}
    fault |= output.save_page(html, given, solution) if html else {}
    if as_json:
        say_json(output.solution_json(given.board, solution, steps=steps, method=method) | fault)
    else:
        output.print_solution(given.board, solution, steps=steps, method=method)
    if is_hurried and solution.stopped_by == "time":
        note(
            f"The search was stopped after {TERMINAL_SECONDS:g} s. To go on for the proof, add "
            "--timeout 3600; Ctrl-C then prints the best plan so far."
        )
    if fault:
        return ExitCode.BAD_INPUT
    if solution.stopped_by == "user":
        return ExitCode.STOPPED
    return ExitCode.DONE if solution.status == "solved" else ExitCode.FELL_SHORT


def _search(
    board: Any, method: str, heuristic: str | None, timeout: float | None
) -> "Solution[Any]":
    from exabot.terminal.progress import ProgressDisplay
    from exabot.vision.observation import WinBanner
    from exabot_solver import Interrupted, Solution, solve

    if isinstance(board, WinBanner):
        return Solution("solved", explanation="The picture shows the win banner.")
    with ProgressDisplay() as display:
        try:
            return solve(
                board,
                method=method,
                heuristic=heuristic,
                timeout=timeout,
                on_progress=display.update,
            )
        except Interrupted as stop:
            return stop.solution
