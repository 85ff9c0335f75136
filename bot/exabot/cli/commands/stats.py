"""The options of `exabot stats`."""

from typing import Annotated

from typer import Argument, Option

from exabot.cli.options import (
    AsJson,
    Debug,
    PuzzleArgument,
    Seed,
    examples,
)

EXAMPLES = examples("stats solitaire --deals 5000 --seed 1", "stats pancake 9")


def stats(
    puzzle: PuzzleArgument,
    size: Annotated[
        int | None, Argument(metavar="[N]", help="How many pancakes, or how many deals.")
    ] = None,
    deals: Annotated[int, Option(min=1, metavar="N", help="How many deals to solve.")] = 1000,
    seed: Seed = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Count winnable deals, or the flips that stacks take."""
    from exabot.cli.stats import stats
    from exabot.statistics import StatisticsOptions

    return stats(puzzle, StatisticsOptions(size, deals, seed), as_json=as_json)
