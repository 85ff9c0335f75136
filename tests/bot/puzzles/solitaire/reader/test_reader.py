import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exabot.errors import NotFoundError, UnreadableError
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, lifted
from exabot.puzzles.solitaire.drawing.table import draw_solitaire, table_art
from exabot.puzzles.solitaire.layout import card_box
from exabot.puzzles.solitaire.reader import read_solitaire
from exabot.shapes import Point
from exabot_solver import solve
from tests.support.screenshots import (
    acceptable,
    as_on_some_screen,
    labelled,
    outcome,
    rescaled,
)
from tests.support.solitaires import deal, positions

FIXTURES = Path(__file__).parents[5] / "fixtures" / "solitaire"
BOARD = deal(3)


@pytest.fixture
def screenshots(reference_data):
    return list(labelled(reference_data / "screens" / "solitaire"))


@pytest.fixture
def real_deals(screenshots):
    return [(image, board) for name, image, _, board in screenshots if name.startswith("deal-")]


def corner(pile, row):
    """The pixels of a corner mark at 1920x1080."""
    x, y, _, _ = map(int, card_box(pile, row))
    return np.s_[y + 2 : y + 26, x + 2 : x + 32]


def test_our_own_fixtures_are_read_and_solved():
    for name, image, expect, board in labelled(FIXTURES):
        assert outcome(image) in acceptable(expect, board), name
        assert board is None or solve(board).optimal


def test_every_label_of_the_real_screenshots_holds(screenshots):
    for name, image, expect, board in screenshots:
        assert outcome(image) in acceptable(expect, board), name


@pytest.mark.parametrize("seed", range(6))
def test_real_deals_are_read_at_any_size_place_and_tint(real_deals, seed):
    for image, board in real_deals:
        assert outcome(as_on_some_screen(image, random.Random(seed))) == board


def test_a_ruined_screenshot_is_never_misread(screenshots):
    chance = random.Random(1)
    for name, image, expect, board in screenshots:
        ruined = as_on_some_screen(image, chance, heights=(520, 800), qualities=(5, 30))
        assert outcome(ruined) in [*acceptable(expect, board), "refused"], name


@settings(max_examples=25)
@given(positions, st.sampled_from([(1366, 768), (1920, 1200)]))
def test_a_drawn_position_reads_back(board, size):
    assert outcome(draw_solitaire(board, size)) == ("won" if board.won else board)


def test_a_picture_cropped_to_the_cards_and_the_cell_is_read(real_deals):
    image, board = real_deals[0]
    assert outcome(image[200:860, 350:1570]) == board


def test_the_deck_never_corrects_a_clear_mark(real_deals):
    image, board = real_deals[0]
    places = {card: (x, y) for x, cards in enumerate(board.columns) for y, card in enumerate(cards)}
    for shown, hidden in [("r6", "r8"), ("b9", "b8"), ("r7", "b7"), ("h", "d"), ("s", "c")]:
        forged = image.copy()
        forged[corner(*places[hidden])] = image[corner(*places[shown])]
        with pytest.raises(UnreadableError, match=rf"missing: {hidden}; too many: {shown}\): col"):
            read_solitaire(forged)


@pytest.mark.parametrize(
    ("row", "words"), [(1, "column 5, row 2 is hidden"), (3, "column 5, row 4 is hidden")]
)
@pytest.mark.parametrize("grey", [0, 128, 231, 255])
def test_the_deck_never_invents_a_hidden_card(row, words, grey):
    image = draw_solitaire(BOARD).copy()
    image[corner(4, row)] = grey
    with pytest.raises(UnreadableError, match=words):
        read_solitaire(image)


@pytest.mark.parametrize("offset", [(0, 0), (5, 0), (0, 10), (60, 120), (0, 35), (0, 60)])
def test_a_held_card_is_refused(offset):
    held = BOARD.columns[0][-1:]
    x, y, _, _ = card_box(4, 3).moved(*offset)
    scene = Scene(lifted(BOARD.piles, 0, held), (Loose(held, Point(x, y)),))
    with pytest.raises(UnreadableError, match=r"column 5"):
        read_solitaire(table_art(1920, 1080).draw(scene))


def test_a_table_too_small_to_read_says_so():
    with pytest.raises(UnreadableError, match="too small"):
        read_solitaire(rescaled(draw_solitaire(BOARD), 460))


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (600, 800)])
def test_noise_and_blanks_hold_no_table(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for image in (noise, np.zeros_like(noise)):
        with pytest.raises(NotFoundError):
            read_solitaire(image)
