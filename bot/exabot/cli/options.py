"""The options that several commands share, and the checks on their values."""

import math
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, BadParameter, Option

if TYPE_CHECKING:
    from exabot.shapes import Box


class Puzzle(StrEnum):
    solitaire = "solitaire"
    sliding = "sliding"
    pancake = "pancake"


class GoalChoice(StrEnum):
    last = "blank-last"
    first = "blank-first"

    @property
    def goal(self) -> Literal["blank-last", "blank-first"]:
        return "blank-last" if self is GoalChoice.last else "blank-first"


def check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise BadParameter(f"{seconds:g} is not a number of seconds, zero or more.")
    return seconds


def box_of(region: str | None) -> "Box | None":
    from exabot.shapes import Box

    if region is None:
        return None
    try:
        x, y, width, height = (float(int(part)) for part in region.split(","))
    except (ValueError, OverflowError):
        fault = "is not four whole numbers, such as 0,0,1920,1080"
    else:
        if width > 0 and height > 0:
            return Box(x, y, width, height)
        fault = "has no area: its width and height must be above zero"
    raise BadParameter(f"{region.strip()!r} {fault}.", param_hint="'--region'")


def name_of(puzzle: Puzzle | None) -> str | None:
    return None if puzzle is None else puzzle.value


Board = Annotated[
    str | None,
    Argument(
        metavar="BOARD",
        help="A picture, a text file, - for standard input, or the text itself in quotes.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]
Debug = Annotated[bool, Option("--debug", help="Show the traceback of an error.")]
Games = Annotated[int, Option(min=1, metavar="N", help="How many games to win.")]
Seed = Annotated[int | None, Option(metavar="N", help="Repeat the same shuffles.")]
PuzzleOption = Annotated[
    Puzzle | None,
    Option(case_sensitive=False, metavar="P", help="solitaire, sliding or pancake."),
]
GoalOption = Annotated[
    GoalChoice,
    Option(case_sensitive=False, metavar="G", help="A sliding goal: blank-last or blank-first."),
]
Timeout = Annotated[
    float | None,
    Option(metavar="SECONDS", callback=check_seconds, help="Stop searching after this long."),
]
Monitor = Annotated[
    int | None, Option(min=1, metavar="N", help="Look only on this monitor, counted from 1.")
]
Region = Annotated[
    str | None, Option(metavar="X,Y,W,H", help="Look only in this part of the desktop.")
]
Wait = Annotated[
    float,
    Option(metavar="SECONDS", callback=check_seconds, help="How long to look for the game."),
]
