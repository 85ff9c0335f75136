"""Read a picture of any of the three puzzles, and tell which it is."""

from collections.abc import Callable
from typing import Any

from exabot.errors import NotFoundError
from exabot.shapes import Image
from exabot.vision.pancake import read_pancakes
from exabot.vision.reading import Reading
from exabot.vision.sliding import read_sliding
from exabot.vision.solitaire import read_solitaire
from exabot_solver.errors import InputError

# The most distinctive goes first: almost anything has a few bars that could pass for pancakes.
READERS: dict[str, Callable[[Image], Reading[Any]]] = {
    "solitaire": read_solitaire,
    "sliding": read_sliding,
    "pancake": read_pancakes,
}


def recognize_image(image: Image, puzzle: str | None = None) -> Reading[Any]:
    """Raises `UnreadableError` if no board can be read for certain.

    Once a reader has found its puzzle its refusal stands, and no other reader gets to guess.
    """
    if puzzle is not None:
        if puzzle not in READERS:
            raise InputError(f"the puzzle is one of {', '.join(READERS)}, not {puzzle!r}")
        return READERS[puzzle](image)
    for read in READERS.values():
        try:
            return read(image)
        except NotFoundError:
            continue
    raise NotFoundError("the picture shows no solitaire table, sliding board or pancake stack")
