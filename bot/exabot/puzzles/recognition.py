"""Read a picture of any puzzle, and tell which it is."""

from typing import Any

from exabot.errors import NotFoundError
from exabot.geometry import Image
from exabot.puzzles import PUZZLES, puzzle_named
from exabot.vision.observation import Observation


def recognize_image(image: Image, puzzle: str | None = None) -> Observation[Any]:
    """Raises `UnreadableError` if no board can be read for certain.

    Once a reader has found its puzzle its refusal stands, and no other reader gets to guess.
    """
    if puzzle is not None:
        return puzzle_named(puzzle).read(image)
    for name in PUZZLES:
        try:
            return puzzle_named(name).read(image)
        except NotFoundError:
            continue
    *others, last = (puzzle_named(name).noun for name in PUZZLES)
    raise NotFoundError(f"the picture shows no {', '.join(others)} or {last}")
