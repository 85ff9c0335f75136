"""The options of `exabot demo`."""

from typing import Annotated

from typer import Option

from exabot.cli.options import (
    AsJson,
    Debug,
    Games,
    Seed,
    examples,
)

EXAMPLES = examples("demo", "demo --games 3 --seed 7", "demo --manual")


def demo(
    games: Games = 1,
    seed: Seed = None,
    manual: Annotated[
        bool, Option("--manual", help="Open the practice table and play it yourself.")
    ] = False,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Open the practice table and win on it."""
    from exabot.cli.demo import demo

    return demo(games=games, seed=seed, manual=manual, as_json=as_json)
