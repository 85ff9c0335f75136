"""The options that several commands share, and the checks on their values."""

import math
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from exabot.puzzles import PUZZLES
from exabot.terminal.console import command

if TYPE_CHECKING:
    from exabot.geometry import Box

METHODS = (
    "For any puzzle: auto, breadth-first, depth-first, iterative-deepening, greedy, astar, "
    "ida-star or beam. For sliding boards also three-cycle; for pancakes also naive or two-sided."
)
HEURISTICS = (
    "What guides greedy, astar, ida-star and beam: manhattan (usual), misplaced, linear-conflict "
    "or patterns for sliding boards, gap for pancakes, runs for the solitaire, or none."
)


def examples(*commands: str) -> str:
    """The end of a help text. `\\b` keeps its lines as they are."""
    return "\b\nExamples:\n" + "\n".join(f"  {command(arguments)}" for arguments in commands)


def check_puzzle(name: str | None) -> str | None:
    if name is not None and name.lower() not in PUZZLES:
        raise BadParameter(f"{name!r} is not one of {', '.join(PUZZLES)}.")
    return name and name.lower()


def check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise BadParameter(f"{seconds:g} is not a number of seconds, zero or more.")
    return seconds


def check_title(text: str | None) -> str | None:
    if text is not None and not text.strip():
        raise BadParameter("it needs a part of the window's title.")
    return text


def seconds_option(help_text: str) -> Any:
    return Option(metavar="SECONDS", callback=check_seconds, help=help_text)


def box_of(region: str | None) -> "Box | None":
    from exabot.geometry import Box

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


BoardArgument = Annotated[
    str | None,
    Argument(
        metavar="BOARD",
        help="A picture, a text file, - for standard input, or the text itself in quotes.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]
Debug = Annotated[bool, Option("--debug", help="Show the traceback of an error.")]
NoStrip = Annotated[bool, Option("--no-strip", help="Show no status line or marks over the game.")]
Games = Annotated[int, Option(min=1, metavar="N", help="How many games to win.")]
Jobs = Annotated[
    int | None,
    Option(min=1, max=256, metavar="N", help="How many cores to use for many boards (all)."),
]
Seed = Annotated[int | None, Option(metavar="N", help="Repeat the same shuffles.")]
PuzzleOption = Annotated[
    str | None, Option(metavar="P", callback=check_puzzle, help=f"One of {', '.join(PUZZLES)}.")
]
PuzzleArgument = Annotated[str, Argument(metavar="P", callback=check_puzzle, help="The puzzle.")]
GoalOption = Annotated[
    str | None,
    Option(
        metavar="G",
        help="Where sliding tiles belong: blank-last (usual), blank-first, snail, a board as text "
        "or a file, or the whole picture that they are cut from.",
    ),
]
Timeout = Annotated[float | None, seconds_option("Stop searching after this long.")]
Monitor = Annotated[
    int | None, Option(min=1, metavar="N", help="Look only on this monitor, counted from 1.")
]
Region = Annotated[
    str | None, Option(metavar="X,Y,W,H", help="Look only in this part of the desktop.")
]
WindowOption = Annotated[
    str | None,
    Option(metavar="TEXT", callback=check_title, help="Use the window whose title holds this."),
]
Wait = Annotated[float, seconds_option("How long to look for the game.")]
