"""`exabot stats`: figures about a whole puzzle."""

from typing import Annotated

from typer import Argument, Option

from exabot.cli.exits import ExitCode, UsageError
from exabot.cli.options import AsJson, Debug, Jobs, PuzzleArgument, Seed, examples, seconds_option
from exabot.puzzles import frontend_named
from exabot.terminal.console import say, say_json

EXAMPLES = examples(
    "stats solitaire --deals 5000 --seed 1",
    "stats solitaire --method depth-first --timeout 0.1",
    "stats pancake 5 --list",
    "stats sliding 3x3",
)


def stats(
    puzzle: PuzzleArgument,
    size: Annotated[
        str | None,
        Argument(metavar="[N]", help="How many deals or pancakes, or a size such as 3x3."),
    ] = None,
    deals: Annotated[
        int | None, Option(min=1, metavar="N", help="How many deals to solve (1000).")
    ] = None,
    seed: Seed = None,
    method: Annotated[
        str | None, Option(metavar="M", help="Also try this method on each deal.")
    ] = None,
    timeout: Annotated[float | None, seconds_option("The method's time for each deal.")] = None,
    listing: Annotated[
        bool,
        Option("--list", help="List the stacks by distance, and where strategies waste flips."),
    ] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Count winnable deals, or boards and stacks by distance."""
    from exabot.puzzles.frontend import StatisticsOptions
    from exabot.terminal.progress import ProgressDisplay

    frontend = frontend_named(puzzle)
    flags = {
        "--deals": deals,
        "--seed": seed,
        "--method": method and method.lower(),
        "--timeout": timeout,
        "--list": listing or None,
    }
    given = {flag: value for flag, value in flags.items() if value is not None}
    if idle := [flag for flag in given if flag not in frontend.statistics_flags]:
        raise UsageError(f"{idle[0]} does not apply to the statistics of this puzzle")
    with ProgressDisplay() as display:
        found = frontend.statistics(StatisticsOptions(size, jobs, given), display.update)
    if as_json:
        say_json({"puzzle": puzzle} | found.fields)
    else:
        say(found.text)
    return ExitCode.DONE
