"""Labelled pictures of sliding boards and pancake stacks, and what is read from them."""

import json

from exabot.errors import UnreadableError
from exabot.puzzles import recognize_image
from exabot.vision.pictures import load_picture
from exabot_solver import Pancakes, Sliding


def board_in(image, puzzle=None):
    """None for a refusal."""
    try:
        return recognize_image(image, puzzle).board
    except UnreadableError:
        return None


def labelled_pictures(folder):
    """Each picture's name, its pixels, and the outcomes that its label allows."""
    for name, label in json.loads((folder / "labels.json").read_text("utf-8")).items():
        board = Sliding(label["rows"]) if "rows" in label else None
        board = Pancakes(label["stack"]) if "stack" in label else board
        allowed = [board] if label["expect"] == "read" else [board, None]
        yield name, load_picture(folder / name), allowed
