"""The options of `exabot run`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from exabot.cli.options import (
    AsJson,
    Debug,
    GoalOption,
    Monitor,
    PuzzleOption,
    Region,
    box_of,
    check_seconds,
    examples,
)

EXAMPLES = examples(
    "run --until 100 --resume 15",
    "run --games 3 --record run.zip",
    "run --dry-run",
    "run --puzzle sliding",
)


def _number(text: str) -> Any:
    return Option(min=1, metavar="N", help=text)


def _seconds(text: str) -> Any:
    return Option(metavar="SECONDS", callback=check_seconds, help=text)


def run(
    games: Annotated[int | None, _number("How many games to win.  [default: 1]")] = None,
    until: Annotated[int | None, _number("Play until the game's win counter shows this.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan and touch nothing.")] = False,
    monitor: Monitor = None,
    region: Region = None,
    wait: Annotated[float | None, _seconds("How long to look for the game.  [default: 30]")] = None,
    patience: Annotated[
        float | None, _seconds("How long to wait while it is covered or gone.  [default: 600]")
    ] = None,
    resume: Annotated[
        float | None, _seconds("When you take the mouse, pause until it has rested this long.")
    ] = None,
    pace: Annotated[
        float | None, _seconds("A slower, fixed pace: at least this long between mouse events.")
    ] = None,
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    record: Annotated[
        Path | None, Option(metavar="FILE.zip", help="Keep the whole run as a report.")
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Find the game on screen and win it.

    To stop, move the mouse or press Ctrl-C.
    """
    box = box_of(region)
    from exabot.cli.run import run
    from exabot.cli.run_request import RunRequest

    request = RunRequest(
        games=games,
        until=until,
        dry_run=dry_run,
        monitor=monitor,
        region=box,
        wait=wait,
        patience=patience,
        resume=resume,
        pace=pace,
        puzzle=puzzle,
        goal=goal,
        record=record,
    )
    return run(request, as_json=as_json)
