"""`exabot recognize`: from a picture to the text of its board."""

from pathlib import Path

from exabot.cli.console import note, say, say_json
from exabot.cli.exits import ExitCode
from exabot.cli.sources import open_source
from exabot.files import PICTURE_SUFFIXES, check_output, write_output
from exabot.pictures import encode_picture, read_picture
from exabot_solver import Solitaire


def recognize(source: str, puzzle: str | None, *, annotated: Path | None, as_json: bool) -> int:
    with open_source(source) as (file, name):
        check_output(annotated, file)
        image = read_picture(file, name)
    # OpenCV is loaded only now, so that a bad picture is refused at once.
    from exabot.vision.recognize import recognize_image

    reading = recognize_image(image, puzzle)
    if annotated:
        from exabot.drawing.annotation import annotate

        kind = PICTURE_SUFFIXES.get(annotated.suffix.lower(), "PNG")
        write_output(annotated, encode_picture(annotate(image, reading), kind))
        note(f"Wrote {annotated}")

    board = reading.board
    if as_json:
        say_json({"puzzle": Solitaire.puzzle, "won": True} if board is None else board.to_json())
    else:
        say("# The game is won: its banner covers the table." if board is None else str(board))
    return ExitCode.DONE
