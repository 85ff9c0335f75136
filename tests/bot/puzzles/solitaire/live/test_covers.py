import random

import cv2
import numpy as np
import pytest

from exabot.geometry import Box
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.view import check_card, check_target
from exabot.puzzles.solitaire.reader.marks import Place
from exabot_solver.solitaire.rules import CELL
from tests.support.distortions import DISTORTIONS
from tests.support.drawings import draw_solitaire
from tests.support.live_tables import covered_places, is_clear, table_in, whole_frame
from tests.support.screenshots import outcome, rescaled
from tests.support.solitaires import deal, endgame, piled

COLOURS = [0, 60, 130, 200, 240, 255, (70, 60, 60), (215, 120, 0)]
WITH_ROOM = piled(
    "r10 b9 r8 b7 r6 | b10 r9 b8 r7 b6 |" * 2 + "h s s s | s h h h | locked | locked | |"
)


@pytest.fixture
def screenshot(reference_data):
    return lambda name: cv2.imdecode(
        np.fromfile(reference_data / "screens" / name, np.uint8), cv2.IMREAD_COLOR
    )


@pytest.fixture(params=["practice", "real"])
def fresh_deal(request):
    if request.param == "practice":
        return draw_solitaire(deal(1))
    return request.getfixturevalue("screenshot")("solitaire/deal-1920x1080.png")


def under_overlay(table, box, colour, text=False):
    image = table.frame.image.copy()
    window = image[box.slices]
    window[:] = colour
    for line in range(12, len(window), 17) if text else ():
        cv2.putText(window, "Update ready. Restart now?", (3, line), 0, 0.45, (90, 90, 90))
    return table._replace(frame=whole_frame(image))


def test_every_place_in_every_real_picture_is_the_games(reference_data, screenshot):
    names = [
        f"{path.parent.name}/{path.name}"
        for pattern in ("solitaire/deal-*", "solitaire/video-*", "harder/solitaire-*")
        for path in (reference_data / "screens").glob(pattern)
    ]
    readable = [name for name in names if outcome(screenshot(name)) != "refused"]
    covered = {name: covered_places(table_in(screenshot(name))) for name in readable}
    assert len(covered) >= 11
    # The recorded pointer lies on that card. A run moves its own pointer away.
    assert {name: places for name, places in covered.items() if places} == {
        "solitaire/video-cell-taken.png": [Place(2, 3)]
    }


@pytest.mark.parametrize("distort", DISTORTIONS, ids=lambda distort: distort.__name__)
def test_a_poor_picture_is_no_cover(distort):
    for strength in (0.4, 0.8):
        image = distort(draw_solitaire(endgame(3, 8), (1366, 768)), strength)
        assert covered_places(table_in(image)) == []


def test_the_real_table_is_bare_at_any_size(screenshot):
    for height in (600, 768, 2160):
        image = rescaled(screenshot("solitaire/deal-2560x1440.png"), height)
        assert covered_places(table_in(image)) == []


def test_an_overlay_on_a_grip_that_spares_the_marks_is_noticed(fresh_deal):
    table, chance = table_in(fresh_deal), random.Random(1)
    for _ in range(300):
        place = Place(chance.randrange(9), chance.randrange(4))
        x, y = layout.grip(*place)
        left, top = x - chance.randint(10, 26), y - chance.randint(20, 200)
        box = Box.between(left, top, x + chance.randint(12, 300), y + chance.randint(12, 200))
        covered = under_overlay(table, box, chance.choice(COLOURS))
        assert not is_clear(check_card, covered, place), (place, box)


def test_an_overlay_that_starts_below_a_cards_top_edge_is_noticed(fresh_deal):
    table = table_in(fresh_deal)
    for pile in range(9):
        box = Box(35, 8, 200, 100).moved(*Place(pile, 3).corner)
        assert not is_clear(check_card, under_overlay(table, box, 236), Place(pile, 3))


@pytest.mark.parametrize("colour", [0, 130, 255])
def test_a_tiny_overlay_on_a_grip_is_noticed(fresh_deal, colour):
    table = table_in(fresh_deal)
    for place in (Place(pile, row) for pile in range(9) for row in (1, 3)):
        box = Box(-12, -8, 24, 16).moved(*layout.grip(*place))
        assert covered_places(under_overlay(table, box, colour)) == [place]


@pytest.mark.parametrize("colour", COLOURS)
@pytest.mark.parametrize("margin", [0, 3, 40])
def test_an_overlay_on_new_game_is_noticed(fresh_deal, colour, margin):
    covered = under_overlay(table_in(fresh_deal), layout.NEW_GAME.grown(margin), colour, text=True)
    assert covered_places(covered) == ["NEW GAME"]


@pytest.mark.parametrize("colour", [0, 60, (70, 60, 60), (215, 120, 0)])
def test_a_dark_overlay_on_an_empty_pile_is_noticed(colour):
    table = table_in(draw_solitaire(WITH_ROOM))
    empty = [pile for pile, cards in enumerate(table.piles) if not cards]
    assert CELL in empty
    assert len(empty) > 1
    for pile in empty:
        covered = under_overlay(table, layout.card_box(pile, 0).grown(32), colour)
        assert not is_clear(check_target, covered, pile)
