"""`exabot recognize`: from a picture to the text of its board."""

import sys
from pathlib import Path
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.sources import open_source
from exabot.errors import UnreadableError
from exabot.geometry import Image
from exabot.terminal.console import count, is_terminal, note, say, say_json
from exabot.terminal.files import check_output
from exabot.vision.observation import Observation, WinBanner
from exabot.vision.pictures import read_picture
from exabot_solver import InputError


def recognize(source: str, puzzle: str | None, *, annotated: Path | None, as_json: bool) -> int:
    with open_source(source) as (file, name):
        check_output(annotated, file)
        image = read_picture(file, name)
    # OpenCV is loaded only now, so that a bad picture is refused at once.
    from exabot.puzzles.recognition import recognize_image

    try:
        observation = recognize_image(image, puzzle)
    except UnreadableError as refusal:
        if annotated:
            refusal.add_note(_save_refusal(annotated, image, refusal))
        raise
    if annotated:
        from exabot.drawing.annotation import annotate, save_annotated

        save_annotated(annotated, annotate(image, observation))
        note(f"Wrote {annotated}")

    if as_json:
        say_json({**observation.board.to_json(), **observation.details})
    elif is_terminal(sys.stdout):
        _show(observation)
    else:
        say(str(observation.board))
    return ExitCode.DONE


def _save_refusal(path: Path, image: Image, refusal: UnreadableError) -> str:
    """Returns how that went, since a failure to write must not hide the refusal."""
    from exabot.drawing.annotation import annotate_refusal, save_annotated

    try:
        save_annotated(path, annotate_refusal(image, refusal))
    except InputError as error:
        return f"Error: {error}"
    return f"Wrote {path}{', with the place marked' if refusal.place else ''}"


def _show(observation: Observation[Any]) -> None:
    from exabot.terminal.boards import BoardPrinter

    if isinstance(observation.board, WinBanner):
        say(str(observation.board))
    else:
        BoardPrinter().show(observation.board)
    if isinstance(wins := observation.details.get("win_count"), int):
        say(f"# The game counts {count(wins, 'win')}.")
