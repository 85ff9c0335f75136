import random

import pytest

from exabot.errors import UnreadableError
from exabot.puzzles.solitaire.drawing.table import draw_solitaire
from exabot.puzzles.solitaire.layout import NEW_GAME
from exabot.puzzles.solitaire.reader.covers import find_cover
from exabot.puzzles.solitaire.reader.locating import locate_table
from exabot.puzzles.solitaire.reader.reader import read_piles
from exabot.puzzles.solitaire.reader.surfaces import Surfaces
from exabot.shapes import Point
from tests.support.screenshots import labelled, outcome, rescaled, tinted
from tests.support.solitaires import deal, wandered

ELSEWHERE = Point(0, 0)


@pytest.fixture
def screenshots(reference_data):
    return {name: image for name, image, _, _ in labelled(reference_data / "screens" / "solitaire")}


def cover_in(image, pointer=ELSEWHERE):
    placement = locate_table(image)
    return find_cover(image, placement, read_piles(image, placement), pointer)


def covered(image, x, y, width, height, colour):
    image = image.copy()
    image[y : y + height, x : x + width] = colour
    return image


def test_the_real_table_is_bare_at_any_size_and_tint(screenshots):
    for name in filter(lambda name: name.startswith("deal-"), screenshots):
        for height in (768, 900, 2160):
            assert cover_in(tinted(rescaled(screenshots[name], height), 1, 0.8, 0.5)) is None, name


def test_the_real_button_is_seen_lit_or_not(screenshots):
    for name in ("video-dealing.png", "video-dealing-start.png", "video-won.png"):
        assert Surfaces(screenshots[name], locate_table(screenshots[name])).shows_new_game(), name


@pytest.mark.parametrize(
    ("box", "place"),
    [
        ((900, 780, 200, 60), "column 5"),
        ((670, 480, 80, 50), "column 3"),
        (tuple(map(int, NEW_GAME)), "the NEW GAME button"),
    ],
)
@pytest.mark.parametrize("grey", [40, 244])
def test_a_cover_that_hides_no_mark_is_still_noticed(box, place, grey):
    image = covered(draw_solitaire(deal(1)), *box, grey)
    assert outcome(image) == deal(1)
    assert cover_in(image) == place


def test_the_pointer_is_no_cover():
    image = covered(draw_solitaire(deal(1)), 900, 780, 33, 45, 100)
    assert cover_in(image, Point(900, 780)) is None


def test_no_dialog_goes_unnoticed_or_changes_the_board():
    chance = random.Random(1)
    for seed in range(60):
        board = wandered(seed % 6)
        box = [chance.randint(*span) for span in ((340, 1400), (370, 820), (150, 700), (50, 400))]
        colour = chance.choice([0, 60, 130, 200, 255, (80, 123, 142)])
        image = covered(draw_solitaire(board), *box, colour)
        assert outcome(image) in (board, "refused")
        try:
            assert cover_in(image)
        except UnreadableError:
            continue
