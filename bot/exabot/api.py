"""What `import exabot` offers."""

import os

import numpy as np

from exabot.errors import UnreadableError
from exabot.geometry import Image
from exabot.puzzles.recognition import recognize_image
from exabot.vision.observation import WinBanner
from exabot.vision.pictures import decode_picture, load_picture
from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board, solve

__all__ = ["InputError", "UnreadableError", "parse_board", "recognize", "solve"]


def recognize(
    picture: str | os.PathLike[str] | bytes | Image, *, puzzle: str | None = None
) -> Solitaire | Sliding | Pancakes | None:
    """The board in a picture, or None if it shows the solitaire's win banner.

    The picture is a path, a file's bytes, or pixels as OpenCV and mss hold them (BGR or BGRA).
    Raises `UnreadableError` if no board can be read for certain, and `InputError` for a bad file.
    """
    if isinstance(picture, np.ndarray):
        if picture.dtype != np.uint8 or picture.shape[2:] not in ((3,), (4,)) or not picture.size:
            raise InputError(
                "pixels must be uint8, height x width x 3 or 4, "
                f"not {picture.dtype} of shape {picture.shape}"
            )
        image = np.ascontiguousarray(picture)
    else:
        image = decode_picture(picture) if isinstance(picture, bytes) else load_picture(picture)
    board = recognize_image(image, puzzle).board
    return None if isinstance(board, WinBanner) else board
