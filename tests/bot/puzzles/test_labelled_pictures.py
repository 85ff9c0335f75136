"""The sliding and pancake readers, on whole sets of pictures."""

import random

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exabot.errors import NotFoundError
from exabot.puzzles.pancake.reader import read_pancakes
from exabot.puzzles.sliding.reader import read_sliding
from exabot.vision.pictures import load_picture
from exabot_solver import Pancakes, Sliding, solve
from tests.benchmarks import styles
from tests.support.drawings import picture_of
from tests.support.readers import board_in, labelled_pictures
from tests.support.screenshots import as_jpeg, rescaled
from tests.support.styles.fixtures import FIXTURES
from tests.support.styles.others import OTHERS

READERS = {"sliding": read_sliding, "pancake": read_pancakes}
OUR_PICTURES = [
    pytest.param(image, allowed[0], id=f"{puzzle}/{name}")
    for puzzle in READERS
    for name, image, allowed in labelled_pictures(FIXTURES / puzzle)
]
CHANGES = {
    "as it is": lambda image: image,
    "0.75x": lambda image: rescaled(image, round(0.75 * len(image))),
    "2x": lambda image: rescaled(image, 2 * len(image), cv2.INTER_CUBIC),
    "JPEG": lambda image: as_jpeg(image, 75),
}


@pytest.mark.parametrize(("image", "expected"), OUR_PICTURES)
def test_fixtures_go_from_picture_to_solved(image, expected):
    board = board_in(image)
    assert board == expected
    if expected:
        assert not board.won
        for move in solve(board, timeout=1).moves:
            board = board.apply(move)
        assert board.won


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("puzzle", READERS)
def test_every_label_of_other_programs_holds(reference_data, puzzle, change):
    for name, image, allowed in labelled_pictures(reference_data / "screens" / puzzle):
        assert board_in(CHANGES[change](image), puzzle) in allowed, name


def test_pictures_that_must_check_themselves(reference_data):
    for name, image, allowed in labelled_pictures(reference_data / "screens" / "checked"):
        assert board_in(image) in allowed, name


@pytest.mark.parametrize("puzzle", READERS)
def test_the_other_puzzles_are_left_to_their_own_readers(reference_data, puzzle):
    screens = reference_data / "screens"
    others = [
        path for other in READERS.keys() - {puzzle} for path in screens.glob(f"{other}/*.png")
    ]
    for path in [*others, *screens.glob("solitaire/deal-1920x1080.png")]:
        with pytest.raises(NotFoundError):
            READERS[puzzle](load_picture(path))


@pytest.mark.parametrize("draw", [styles.sliding, styles.pancake, styles.chart])
def test_made_up_styles_are_read(draw):
    outcomes, _ = styles.measure(draw, range(12), fonts=[None], keep=None)
    assert outcomes["misread"] == 0
    assert outcomes["read"] >= 10


@pytest.mark.parametrize("draw", OTHERS)
def test_other_things_are_refused(draw):
    image = draw(random.Random(0), None)
    assert [board_in(image, puzzle) for puzzle in READERS] == [None, None]


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (900, 1, 4), (300, 300, 4)])
@pytest.mark.parametrize("puzzle", READERS)
def test_empty_pictures_of_any_shape_are_refused(puzzle, shape):
    with pytest.raises(NotFoundError):
        READERS[puzzle](np.full(shape, 200, np.uint8))


@settings(max_examples=10)
@given(st.integers(3, 5), st.integers(3, 5), st.data())
def test_a_drawn_sliding_board_reads_back(width, height, data):
    tiles = data.draw(st.permutations(range(width * height)))
    board = Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))
    assert board_in(picture_of(board)) == board


@settings(max_examples=10)
@given(st.integers(4, 12).flatmap(lambda size: st.permutations(range(1, size + 1))))
def test_a_drawn_stack_reads_back(sizes):
    assert board_in(picture_of(Pancakes(sizes))) == Pancakes(sizes)
