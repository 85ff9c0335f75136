"""`exabot recognize`: from a picture to the text of its board."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from exabot.cli.exits import ExitCode
from exabot.cli.options import AsJson, Debug, GoalOption, PuzzleOption, examples
from exabot.puzzles import frontend_of, recognize_image
from exabot.terminal.console import count, is_terminal, note, say, say_json

EXAMPLES = examples(
    "recognize shot.png",
    "recognize shot.png --goal whole.jpg",
    "recognize shot.png --annotate read.png",
)


def recognize(
    image: Annotated[
        str, Argument(metavar="IMAGE", help="PNG, JPEG, BMP, WebP or GIF; - for standard input.")
    ],
    puzzle: PuzzleOption = None,
    goal: GoalOption = None,
    annotate: Annotated[
        Path | None, Option(metavar="OUT.png", help="Draw what was read, or where it was refused.")
    ] = None,
    as_json: AsJson = False,
    debug: Debug = False,
) -> int:
    """Print the board in a picture as text."""
    from exabot.cli.sources import goal_from_argument, open_source
    from exabot.errors import UnreadableError
    from exabot.terminal.files import PICTURE, check_output
    from exabot.vision.observation import WinBanner
    from exabot.vision.pictures import read_picture
    from exabot_solver import InputError

    with open_source(image) as (file, name):
        check_output(annotate, PICTURE, [file, goal])
        picture = read_picture(file, name)
    # OpenCV is loaded only now, so that a bad picture is refused at once.
    from exabot.drawing import annotation

    target = goal_from_argument(goal, image)
    try:
        seen = recognize_image(picture, puzzle, target)
    except UnreadableError as refusal:
        if annotate:
            try:
                annotation.save_annotated(annotate, annotation.annotate_refusal(picture, refusal))
                refusal.add_note(
                    f"Wrote {annotate}{', with the place marked' if refusal.place else ''}"
                )
            except InputError as fault:  # It must not hide the refusal.
                refusal.add_note(f"Error: {fault}")
        raise
    if annotate:
        annotation.save_annotated(annotate, annotation.annotate(picture, seen))
        note(f"Wrote {annotate}")

    board, is_watched = seen.board, is_terminal(sys.stdout)
    if as_json:
        say_json({**board.to_json(), **seen.details})
        return ExitCode.DONE
    if is_watched and not isinstance(board, WinBanner):
        frontend_of(board).show(board)
    else:
        say(str(board))
    if seen.note:
        say(f"# {seen.note}")
    if is_watched and isinstance(wins := seen.details.get("win_count"), int):
        say(f"# The game counts {count(wins, 'win')}.")
    return ExitCode.DONE
