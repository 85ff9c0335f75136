"""The options of `exabot recognize`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from exabot.cli.options import (
    AsJson,
    Debug,
    PuzzleOption,
    examples,
)

EXAMPLES = examples("recognize shot.png", "recognize shot.png --annotate read.png")


def recognize(
    image: Annotated[
        str, Argument(metavar="IMAGE", help="PNG, JPEG, BMP, WebP or GIF; - for standard input.")
    ],
    puzzle: PuzzleOption = None,
    annotate: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw what was read, or where it was refused.")
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Print the board in a picture as text."""
    from exabot.cli.recognize import recognize

    return recognize(image, puzzle, annotated=annotate, as_json=as_json)
