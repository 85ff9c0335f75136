import random
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Box, Transform
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, lifted
from exabot.puzzles.solitaire.layout import card_box, mark_box
from exabot.puzzles.solitaire.reader import Memory, locate_table, read_solitaire, read_table
from exabot_solver import solve
from exabot_solver.solitaire.rules import LOCKED
from fixtures.draw_solitaire import MID_GAME
from tests.support import video
from tests.support.distortions import DISTORTIONS, mixture
from tests.support.drawings import draw_solitaire
from tests.support.replica_frames import LOOKS, ReplicaFrames, moments_of_a_game
from tests.support.screenshots import (
    acceptable,
    as_on_some_screen,
    labelled,
    outcome,
    painted,
    pixels,
    rescaled,
)
from tests.support.solitaires import deal, piled, positions

FIXTURES = Path(__file__).parents[5] / "fixtures" / "solitaire"
BOARD = deal(3)
WON = piled("r10 b9 r8 b7 r6 | locked | b10 r9 b8 r7 b6 | locked |" * 2 + "|")


@pytest.fixture(scope="module")
def screenshots(reference_data):
    screens = reference_data / "screens"
    return [*labelled(screens / "solitaire"), *labelled(screens / "harder")]


@pytest.fixture(scope="module")
def real_deals(screenshots):
    return [(image, board) for name, image, _, board in screenshots if name.startswith("deal-")]


def test_our_own_fixtures_are_read_and_solved():
    for name, image, expect, board in labelled(FIXTURES):
        assert outcome(image) in acceptable(expect, board), name
        assert board is None or solve(board).optimal


def test_every_label_of_the_real_screenshots_holds(screenshots):
    for name, image, expect, board in screenshots:
        assert outcome(image) in acceptable(expect, board), name


@pytest.mark.parametrize("seed", range(3))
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


@pytest.mark.parametrize("stretch", [1, 0.7, 1.33])
def test_a_picture_cropped_to_the_cards_and_the_cell_is_read(real_deals, stretch):
    image, board = real_deals[0]
    assert outcome(cv2.resize(image[200:860, 350:1570], None, fx=stretch, fy=1)) == board


@pytest.mark.parametrize("distort", DISTORTIONS)
def test_a_distorted_table_is_read(distort):
    for board, expected in ((MID_GAME, MID_GAME), (WON, "won")):
        assert outcome(distort(draw_solitaire(board, (1366, 768)), 0.8)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_real_deals_are_read_under_several_distortions(real_deals, seed):
    image, board = real_deals[0]
    assert outcome(mixture(image, random.Random(seed))) == board


def test_a_game_on_the_replica_is_read_with_all_its_looks_at_once(reference_data):
    for image, truth in moments_of_a_game(ReplicaFrames(reference_data, " ".join(LOOKS))):
        assert outcome(image) == truth


def test_the_smeared_part_of_the_recording_is_never_misread(reference_data):
    seen = [outcome(frame) for frame in video.frames(reference_data, range(708, 790, 2))]
    read = [board for board in seen if board != "refused"]
    assert len(set(read)) > 1
    assert all(video.follows(*pair) for pair in pairwise(read))


@pytest.mark.parametrize(
    "cover",
    [
        Box(600, 780, 500, 80),
        Box(340, 370, 900, 60),
        card_box(0, 7).grown(-35),
        card_box(MID_GAME.columns.index(()), 0).grown(-10),
        card_box(MID_GAME.piles.index(LOCKED), 0).grown(-45),
    ],
    ids=["below", "above", "on a card", "on an empty column", "on a locked stack"],
)
@pytest.mark.parametrize("grey", [0, 255])
def test_a_cover_that_hides_no_mark_does_not_matter(cover, grey):
    assert outcome(painted(draw_solitaire(MID_GAME), cover, (grey,) * 3)) == MID_GAME


def test_a_number_on_the_paper_is_no_card():
    image = draw_solitaire(BOARD)
    image[pixels(mark_box(2, 7))] = image[pixels(mark_box(0, 0))]
    assert outcome(image) == BOARD


def test_remembered_marks_give_way_to_new_ones():
    memory, transform = Memory(), locate_table(draw_solitaire(BOARD))
    for board in (BOARD, BOARD.apply(BOARD.legal_moves()[0]), MID_GAME, BOARD):
        assert read_table(draw_solitaire(board), transform, memory).board == board
        assert len(memory) == len(board.piles)


def refusal(image):
    with pytest.raises(UnreadableError) as refused:
        read_solitaire(image)
    return str(refused.value), refused.value.place


@pytest.mark.parametrize("row", [0, 1, 3])
@pytest.mark.parametrize("grey", [0, 128, 231])
def test_a_hidden_mark_is_named_and_placed(row, grey):
    hidden = mark_box(4, row).grown(-2)
    reason, place = refusal(rescaled(painted(draw_solitaire(BOARD), hidden, (grey,) * 3), 810))
    assert reason == f"the card at column 5, row {row + 1} is hidden or on the move"
    assert place.contains(Transform.uniform(0.75).point(hidden.centre))


def test_a_card_in_the_air_is_named_and_placed():
    held, box = BOARD.columns[0][-1:], card_box(4, 3).moved(30, 120)
    scene = Scene(lifted(BOARD.piles, 0, held), (Loose(held, box.corner),))
    reason, place = refusal(table_art(1920, 1080).draw(scene))
    assert reason == "a moving card or a window lies over the table at column 5"
    assert place.contains(box.moved(0, 30).centre)


def test_a_picture_that_cuts_off_a_column_says_so():
    assert refusal(draw_solitaire(BOARD)[:, 450:])[0] == "the picture's edge cuts off column 1"


def test_a_deal_in_progress_says_so(screenshots):
    for name, image, _, _ in screenshots:
        if "dealing" in name:
            assert "still being dealt" in refusal(image)[0], name


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (600, 800)])
def test_noise_and_blanks_hold_no_table(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for image in (noise, np.zeros_like(noise)):
        with pytest.raises(NotFoundError):
            read_solitaire(image)


def test_a_table_near_the_limit_of_pixels_is_placed_truly():
    around_the_cell = draw_solitaire(deal(6))[140:720, 800:1600]
    transform = locate_table(cv2.resize(around_the_cell, None, fx=8.2, fy=8.2))
    assert (transform.scale_x, transform.scale_y) == pytest.approx((8.2, 8.2), rel=0.01)
