"""The options of `exabot stats`."""

from typing import Annotated

from typer import Argument, Option

from exabot.cli.options import AsJson, Debug, Jobs, PuzzleArgument, Seed, check_seconds, examples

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
    deals: Annotated[int, Option(min=1, metavar="N", help="How many deals to solve.")] = 1000,
    seed: Seed = None,
    method: Annotated[
        str | None, Option(metavar="M", help="Also try this method on each deal: depth-first.")
    ] = None,
    timeout: Annotated[
        float | None,
        Option(metavar="SECONDS", callback=check_seconds, help="The method's time for each deal."),
    ] = None,
    listing: Annotated[
        bool,
        Option("--list", help="List the stacks by distance, and where strategies waste flips."),
    ] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Count winnable deals, or boards and stacks by distance."""
    from exabot.cli.stats import stats
    from exabot.puzzles.statistics import StatisticsOptions

    method = method and method.lower()
    options = StatisticsOptions(size, deals, seed, method, timeout, listing, jobs)
    return stats(puzzle, options, as_json=as_json)
