"""`exabot solve`: a plan for one board, or for each board of a batch."""

import sys
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    AsJson,
    BoardArgument,
    Debug,
    GoalOption,
    Jobs,
    PuzzleOption,
    Timeout,
    examples,
)
from exabot.terminal.console import count, is_terminal, note, say_json

if TYPE_CHECKING:
    from exabot_solver import Solution

EXAMPLES = examples(
    "solve screenshot.png --gif win.gif",
    'solve "1 2 3 / 4 0 6 / 7 5 8" --steps',
    'solve "2 8 3 / 1 6 4 / 7 0 5" --goal snail',
    "solve shot.png --goal whole.jpg",
    'solve "6 7 2 1 8 9 5 3 4" --method two-sided',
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
            help="For the solitaire also depth-first; for sliding boards also "
            "dijkstra, astar or three-cycle; for pancakes also naive or two-sided.",
        ),
    ] = "auto",
    goal: GoalOption = None,
    timeout: Timeout = None,
    jobs: Jobs = None,
    gif: Annotated[Path | None, Option(metavar="OUT.gif", help="Animate the solution.")] = None,
    steps: Annotated[bool, Option("--steps", help="Show the board after each move.")] = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Solve a board from a picture or text."""
    method = method.lower()
    if batch is not None and board is None:
        if gif or steps:
            raise BadParameter("--gif and --steps are for a single board.", param_hint="'--batch'")
        return _solve_batch(batch, puzzle, goal, method, timeout, jobs, as_json)
    if batch is not None or board is None:
        raise BadParameter("give either one board or --batch FILE.", param_hint="BOARD")
    if jobs is not None:
        raise BadParameter("it is for --batch; one board takes one core.", param_hint="'--jobs'")

    from exabot.cli import output, sources
    from exabot.terminal.files import GIF, check_output

    check_output(gif, GIF, sources.inputs(board, goal))
    given = sources.board_from_argument(board, puzzle, goal, method=method)
    is_hurried = timeout is None and method == "auto" and is_terminal(sys.stdout)
    solution = _search(given.board, method, TERMINAL_SECONDS if is_hurried else timeout)

    # A plan may have taken long to find, so it is printed even if its animation fails.
    fault = output.save_gif(gif, given, solution) if gif else {}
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


def _search(board: Any, method: str, timeout: float | None) -> "Solution[Any]":
    from exabot.terminal.progress import ProgressDisplay
    from exabot.vision.observation import WinBanner
    from exabot_solver import Interrupted, Solution, solve

    if isinstance(board, WinBanner):
        return Solution("solved", explanation="The picture shows the win banner.")
    with ProgressDisplay() as display:
        try:
            return solve(board, method=method, timeout=timeout, on_progress=display.update)
        except Interrupted as stop:
            return stop.solution


def _solve_batch(
    source: str,
    puzzle: str | None,
    goal: str | None,
    method: str,
    timeout: float | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    from exabot.cli import output, sources
    from exabot.terminal.files import SIGNATURE_BYTES, picture_format, refuse_report
    from exabot.terminal.progress import ProgressDisplay
    from exabot_solver import InputError
    from exabot_solver.search.budget import Progress
    from exabot_solver.workers import Problem, solve_all

    boards = faults = 0

    def show(progress: Progress) -> None:
        display.update(progress, f"board {boards + 1:,}")

    with sources.open_source(source) as (shared, name), ProgressDisplay() as display:
        # A thread reads ahead. Python aborts at exit if one is still waiting on its own stdin.
        file = BufferedReader(shared.raw)
        refuse_report(name, file.peek(SIGNATURE_BYTES))
        if picture_format(file.peek(SIGNATURE_BYTES)):
            raise InputError(f"{name} is a picture, but --batch takes text")
        lines = sources.boards_in_batch(file, puzzle, sources.goal_from_argument(goal), method)
        problems = (Problem(board, method, timeout, label=line) for line, board in lines)
        with closing(solve_all(problems, jobs, show)) as answers:
            for problem, answer in answers:
                if is_terminal(sys.stdout):
                    display.clear()
                output.print_batch_line(problem.label, problem.board, answer, as_json=as_json)
                boards += 1
                faults += isinstance(answer, InputError)
                display.update(Progress(f"{count(boards, 'board')} done", expanded=0))
    if not boards:
        raise InputError(f"{name} is empty, or holds only comments")
    if faults:
        note(f"Error: {faults:,} of {count(boards, 'board')} could not be used.")
    return ExitCode.BAD_INPUT if faults else ExitCode.DONE
