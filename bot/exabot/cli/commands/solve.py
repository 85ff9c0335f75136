"""The options of `exabot solve`."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from exabot.cli.options import (
    AsJson,
    Board,
    Debug,
    GoalOption,
    Jobs,
    PuzzleOption,
    Timeout,
    examples,
)

EXAMPLES = examples(
    "solve screenshot.png --gif win.gif",
    'solve "1 2 3 / 4 0 6 / 7 5 8" --steps',
    'solve "2 8 3 / 1 6 4 / 7 0 5" --goal snail',
    'solve "6 7 2 1 8 9 5 3 4" --method two-sided',
    "solve --batch deals.txt --json",
)


def solve(
    board: Board = None,
    batch: Annotated[
        str | None,
        Option(metavar="FILE", help="Solve one board a line, from a file or - for standard input."),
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
    from exabot.cli.batch import solve_batch
    from exabot.cli.solve import Request, solve_one

    request = Request(puzzle, goal, method.lower(), timeout, as_json)
    if batch is None and jobs is not None:
        raise BadParameter("it is for --batch; one board takes one core.", param_hint="'--jobs'")
    if batch is None and board is not None:
        return solve_one(board, request, gif=gif, steps=steps)
    if batch is None or board is not None:
        raise BadParameter("give either one board or --batch FILE.", param_hint="BOARD")
    if gif or steps:
        raise BadParameter("--gif and --steps are for a single board.", param_hint="'--batch'")
    return solve_batch(batch, request, jobs)
