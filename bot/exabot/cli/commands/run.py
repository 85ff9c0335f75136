"""The options of `exabot run`."""

from typing import Annotated

from typer import Option

from exabot.cli.options import (
    AsJson,
    Debug,
    Games,
    GoalOption,
    Monitor,
    PuzzleOption,
    Region,
    Wait,
    box_of,
    check_seconds,
    examples,
)

EXAMPLES = examples("run --games 100", "run --dry-run", "run --puzzle sliding")


def run(
    games: Games = 1,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan and touch nothing.")] = False,
    monitor: Monitor = None,
    region: Region = None,
    wait: Wait = 30,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    pace: Annotated[
        float,
        Option(
            metavar="SECONDS",
            callback=check_seconds,
            help="A slower, fixed pace: at least this long between mouse events.",
        ),
    ] = 0,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Find the game on screen and win it.

    To stop, move the mouse or press Ctrl-C.
    """
    box = box_of(region)
    from exabot.cli.run import run

    return run(
        games=games,
        dry_run=dry_run,
        monitor=monitor,
        region=box,
        wait=wait,
        puzzle=puzzle,
        goal=goal or "blank-last",
        pace=pace,
        as_json=as_json,
    )
