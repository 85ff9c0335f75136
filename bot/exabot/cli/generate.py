"""`exabot generate`: different solvable boards, one a line."""

from typing import Annotated

from typer import Argument, Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import (
    AsJson,
    Debug,
    GoalOption,
    PuzzleArgument,
    Seed,
    examples,
    seconds_option,
)
from exabot.terminal.console import say, say_json

EXAMPLES = examples(
    "generate sliding 3x3 --count 30 --depth 20 --seed 1 > boards.txt",
    "generate pancake 10 --count 100",
    "generate solitaire",
)


def generate(
    puzzle: PuzzleArgument,
    size: Annotated[
        str | None,
        Argument(metavar="[SIZE]", help="Rows and columns (3x3), or a number of pancakes (8)."),
    ] = None,
    count: Annotated[int, Option(min=1, metavar="N", help="How many boards.")] = 1,
    depth: Annotated[
        int | None, Option(min=0, metavar="D", help="The exact length of their shortest plans.")
    ] = None,
    seed: Seed = None,
    goal: GoalOption = None,
    timeout: Annotated[
        float, seconds_option("How long to look for each board of that depth.")
    ] = 10,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Print different solvable boards, for solve --batch and compare."""
    from exabot.cli import sources
    from exabot.terminal.progress import ProgressDisplay
    from exabot_solver import generating
    from exabot_solver.board import one_line

    with ProgressDisplay() as display:
        boards = generating.generate(
            puzzle,
            size,
            count=count,
            depth=depth,
            seed=seed,
            goal=sources.written_goal(sources.goal_from_argument(goal)),
            timeout=timeout,
            on_progress=display.update,
        )
    for board in boards:
        if as_json:
            say_json(board.to_json())
        else:
            say(one_line(board))
    return ExitCode.DONE
