"""Draws the pictures in fixtures/sliding and fixtures/pancake, and writes their labels.

python -m tests.support.styles.fixtures
"""

import json
import random
from pathlib import Path

import cv2

from exabot_solver import Sliding
from tests.support.styles.others import bar_chart, keypad, menu, month
from tests.support.styles.pancake import draw_stack
from tests.support.styles.sliding import draw_board

FIXTURES = Path(__file__).parents[3] / "fixtures"
BOARDS = {
    "3x3": (3, 3, 1),
    "4x3": (4, 3, 1),
    "4x4": (4, 4, 1),
    "4x4-from-2": (4, 4, 2),
    "5x5": (5, 5, 1),
}
STACKS = (4, 6, 8, 10, 16)
SCRAMBLE = 24


def scrambled(rng, width, height, first):
    numbers = range(first, first + width * height - 1)
    tiles = [*numbers, 0] if first == 1 else [0, *numbers]
    board = Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))
    last = None
    for _ in range(SCRAMBLE):
        last = rng.choice([move for move in board.legal_moves() if move != last])
        board = board.apply(last)
    return board


def sliding_pictures(rng):
    for name, shape in BOARDS.items():
        rows = scrambled(rng, *shape).rows
        yield name, draw_board(rng, rows), {"expect": "read", "rows": rows}
    for draw in (keypad, month):
        yield draw.__name__, draw(rng, None), {"expect": "refuse"}


def pancake_pictures(rng):
    for count in STACKS:
        stack = rng.sample(range(1, count + 1), count)
        yield f"stack-of-{count}", draw_stack(rng, stack), {"expect": "read", "stack": stack}
    for draw in (bar_chart, menu):
        yield draw.__name__.replace("_", "-"), draw(rng, None), {"expect": "refuse"}


def save(folder, pictures):
    folder.mkdir(parents=True, exist_ok=True)
    entries = []
    for name, image, label in pictures:
        cv2.imwrite(str(folder / f"{name}.png"), image, [cv2.IMWRITE_PNG_COMPRESSION, 9])
        label["source"] = "tests/support/styles/fixtures.py, which also supplied the label"
        entries.append(f' "{name}.png": {json.dumps(label)}')
    (folder / "labels.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    save(FIXTURES / "sliding", sliding_pictures(random.Random(1)))
    save(FIXTURES / "pancake", pancake_pictures(random.Random(1)))
