import json

import cv2
import numpy as np
import PIL.Image
import pytest

from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.layout import MARK_HEIGHT, MARK_WIDTH
from exabot.vision.pictures import load_picture
from exabot_solver.solitaire.cards import DECK, SUITS, mark_of
from exabot_templates import MARK_ZOOM, card_mark
from templates.draw_cards import draw_mark

MARKS = sorted(set(map(mark_of, DECK)))


def saved_mark(name):
    with PIL.Image.open(card_mark(name)) as picture:
        return np.asarray(picture, np.float32)


@pytest.mark.parametrize("name", MARKS)
def test_the_saved_mark_is_what_the_script_draws(name):
    # Versions of FreeType differ slightly along the edges.
    assert np.abs(saved_mark(name) - draw_mark(name)).mean() < 0.5


def correlation(screenshot, pile, row, name):
    """Between a mark and a card's corner, away from the card's border and with no shifting."""
    scale = screenshot.shape[1] / layout.SCREEN.width
    x, y, *_ = layout.card_box(pile, row)
    half = (scale - 1) / 2
    to_screenshot = np.array([[scale, 0, x * scale + half], [0, scale, y * scale + half]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    ink = ~cv2.warpAffine(screenshot[..., 1], to_screenshot, (MARK_WIDTH, MARK_HEIGHT), flags=flags)
    mark = saved_mark(name).reshape(MARK_HEIGHT, MARK_ZOOM, MARK_WIDTH, MARK_ZOOM).mean(axis=(1, 3))
    inside = np.s_[4:24, 4:22] if name in SUITS else np.s_[4:21, 4 : 10 + 10 * len(name)]
    return np.corrcoef(ink[inside].ravel(), mark[inside].ravel())[0, 1]


@pytest.mark.parametrize("size", ["1920x1080", "1920x1080-soft", "2560x1440"])
def test_the_marks_lie_where_the_game_has_them(reference_data, size):
    folder, file = reference_data / "screens" / "solitaire", f"deal-{size}.png"
    columns = json.loads((folder / "labels.json").read_text(encoding="utf-8"))[file]["columns"]
    screenshot = load_picture(folder / file)
    scores = [
        correlation(screenshot, pile, row, mark_of(card))
        for pile, column in enumerate(columns)
        for row, card in enumerate(column)
    ]
    assert min(scores) > 0.95
