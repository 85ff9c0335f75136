"""What `import exabot` offers."""

import os
from pathlib import Path

import numpy as np

from exabot.errors import UnreadableError
from exabot.geometry import Image
from exabot.puzzles import as_goal, goal_in_picture, recognize_image
from exabot.vision.observation import Goal, WinBanner
from exabot.vision.pictures import decode_picture, load_picture
from exabot_solver import (
    InputError,
    Pancakes,
    Sliding,
    Solitaire,
    check_heuristic,
    compare,
    generate,
    parse_board,
    solve,
)

__all__ = [
    "InputError",
    "UnreadableError",
    "check_heuristic",
    "compare",
    "generate",
    "parse_board",
    "recognize",
    "solve",
]


Picture = str | os.PathLike[str] | bytes | Image
"""A path, a file's bytes, or pixels as OpenCV and mss hold them (BGR or BGRA)."""
GivenGoal = Picture | Sliding | list[list[int]] | tuple[tuple[int, ...], ...] | None


def recognize(
    picture: Picture, *, puzzle: str | None = None, goal: GivenGoal = None
) -> Solitaire | Sliding | Pancakes | None:
    """The board in a picture, or None if it shows the solitaire's win banner.

    A sliding board's `goal` is a name, a board in any form, or a picture of the solved board.
    Raises `UnreadableError` if no board can be read for certain, and `InputError` for a bad file.
    """
    board = recognize_image(_pixels(picture), puzzle, _goal(goal)).board
    return None if isinstance(board, WinBanner) else board


def _goal(goal: GivenGoal) -> Goal:
    if goal is None:
        return None
    if isinstance(goal, Sliding | list | tuple):
        return as_goal(goal if isinstance(goal, Sliding) else Sliding(goal))
    if isinstance(goal, str) and not Path(goal).suffix[1:].isalpha() and not os.path.lexists(goal):
        return goal
    return goal_in_picture(_pixels(goal), "the goal picture")


def _pixels(picture: Picture) -> Image:
    if not isinstance(picture, np.ndarray):
        return decode_picture(picture) if isinstance(picture, bytes) else load_picture(picture)
    if picture.dtype != np.uint8 or picture.shape[2:] not in ((3,), (4,)) or not picture.size:
        raise InputError(
            "pixels must be uint8, height x width x 3 or 4, "
            f"not {picture.dtype} of shape {picture.shape}"
        )
    return np.ascontiguousarray(picture)
