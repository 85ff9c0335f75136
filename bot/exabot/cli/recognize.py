"""`exabot recognize`: from a picture to the text of its board."""

from pathlib import Path

from exabot.cli.exits import ExitCode
from exabot.cli.sources import open_source
from exabot.console import note, say, say_json
from exabot.files import PICTURE_SUFFIXES, check_output, write_output
from exabot.pictures import encode_picture, read_picture


def recognize(source: str, puzzle: str | None, *, annotated: Path | None, as_json: bool) -> int:
    with open_source(source) as (file, name):
        check_output(annotated, file)
        image = read_picture(file, name)
    # OpenCV is loaded only now, so that a bad picture is refused at once.
    from exabot.recognition import recognize_image

    observation = recognize_image(image, puzzle)
    if annotated:
        from exabot.drawing.annotation import annotate

        kind = PICTURE_SUFFIXES.get(annotated.suffix.lower(), "PNG")
        write_output(annotated, encode_picture(annotate(image, observation), kind))
        note(f"Wrote {annotated}")

    if as_json:
        say_json(observation.board.to_json() | observation.details)
    else:
        say(str(observation.board))
    return ExitCode.DONE
