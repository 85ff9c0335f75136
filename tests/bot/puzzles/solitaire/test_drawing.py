import json

import numpy as np
import pytest

from exabot.geometry import Point
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import TableArt, table_art
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene
from exabot.vision.pictures import load_picture
from fixtures.draw_solitaire import FOLDER, MID_GAME, screenshots

BARE = ((),) * len(MID_GAME.piles)


def colour_at(picture, pixel):
    return tuple(picture[int(pixel.y), int(pixel.x), ::-1])


@pytest.mark.parametrize("size", [(1366, 768), (1000, 1200), (2000, 700)])
def test_the_layout_is_scaled_evenly_and_centred(size):
    art = TableArt(*size)
    picture = art.draw(Scene.settled(MID_GAME))
    assert picture.shape == (size[1], size[0], 3)
    assert art.view.point(layout.SCREEN.centre) == pytest.approx((size[0] / 2, size[1] / 2))
    colours = {
        layout.HEADER.centre: layout.BLACK_INK,
        layout.STRIPES[1].centre: layout.GOLD,
        layout.grip(3, 0): layout.PAPER,
        Point(*layout.card_box(1, 0).moved(15, 15)[:2]): layout.CARD_BACK,
    }
    assert {at: colour_at(picture, art.view.point(at)) for at in colours} == colours


@pytest.mark.parametrize("size", [(1, 1), (40, 3)])
def test_a_window_may_be_shrunk_to_nothing(size):
    scene = Scene(MID_GAME.piles, banner=0.5, instructions=True, lit_button=layout.NEW_GAME)
    assert TableArt(*size).draw(scene).shape == (size[1], size[0], 3)


def test_cards_are_placed_on_fractions_of_a_pixel():
    def darkness_centre(x):
        scene = Scene(BARE, (Loose(("s",), Point(x, 660)),))
        picture = table_art(1920, 1080).draw(scene)[670:830, 780:940, 1]
        darkness = (layout.PAPER[1] - picture.astype(float)).sum(axis=0)
        return np.average(np.arange(len(darkness)), weights=darkness)

    assert darkness_centre(800.25) - darkness_centre(800) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize(
    ("corner", "visible"),
    [((-60, -90), True), ((1860, 990), True), ((-500, 300), False), ((900, 5000), False)],
)
def test_cards_may_be_carried_off_the_picture(corner, visible):
    art = table_art(480, 270)
    picture = art.draw(Scene(BARE, (Loose(("r9", "b8"), Point(*corner)),)))
    assert (picture != art.draw(Scene(BARE))).any() == visible


def test_the_fixtures_are_what_their_script_draws():
    labels = json.loads((FOLDER / "labels.json").read_text(encoding="utf-8"))
    for (name, width, height), (scene, label) in screenshots().items():
        file = f"{name}-{width}x{height}.png"
        difference = load_picture(FOLDER / file) - table_art(width, height).draw(scene).astype(int)
        # Versions of FreeType differ slightly along the edges of letters.
        assert (np.abs(difference) > 100).mean() < 1e-4, file
        assert labels.pop(file) == json.loads(json.dumps(label))
    assert not labels
