import json
import random
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from exabot.geometry import Box, Transform
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.layout import BLACK_INK, PAPER, WIN_COUNTER
from exabot.puzzles.solitaire.reader import locate_table, read_solitaire, read_win_count
from tests.support.distortions import DISTORTIONS
from tests.support.replica_frames import ReplicaFrames
from tests.support.screenshots import as_jpeg, labelled, painted, pixels, rescaled
from tests.support.solitaires import deal

FONTS = Path(__file__).parents[5] / "templates" / "fonts" / "digits"
PILES = deal(3).piles
COUNTS = [*range(12), 47, 68, 99, 100, 101, 386, 999, 1000, 2574]


def showing(wins, size=(1920, 1080)):
    return table_art(*size).draw(Scene(PILES, wins=wins))


def count_in(image):
    return read_win_count(image, locate_table(image))


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (2560, 1600)])
def test_the_practice_table_shows_its_wins(size):
    transform = locate_table(showing(0, size))
    assert [read_win_count(showing(wins, size), transform) for wins in COUNTS] == COUNTS


@pytest.mark.parametrize("banner", [0, 1])
def test_the_count_comes_with_the_board_and_with_the_banner(banner):
    image = table_art(1920, 1080).draw(Scene(PILES, wins=45, banner=banner))
    assert read_solitaire(image).details == {"win_count": 45}


def test_real_counters_are_read(reference_data):
    folder = reference_data / "screens" / "solitaire"
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    for name, image, _, _ in labelled(folder):
        if "win_count" in labels[name]:
            assert count_in(image) == labels[name]["win_count"], name


@pytest.mark.parametrize("height", [768, 1080])
def test_the_replicas_counter_is_read(reference_data, height):
    images = (ReplicaFrames(reference_data, f"--wins {wins}").frame() for wins in COUNTS)
    assert [count_in(rescaled(image, height)) for image in images] == COUNTS


@pytest.mark.parametrize("distort", DISTORTIONS)
def test_a_distorted_counter_is_read(distort):
    assert count_in(distort(showing(98, (1366, 768)), 0.5)) == 98


def test_a_ruined_counter_is_never_misread():
    chance, seen = random.Random(0), set()
    for _ in range(60):
        wins, height = chance.randrange(1000), chance.randint(24, 60)
        image = rescaled(showing(wins)[870:930, 480:630], height)
        transform = Transform.between(Box(480, 870, 150, 60), Box(0, 0, image.shape[1], height))
        count = read_win_count(as_jpeg(image, chance.randint(5, 60)), transform)
        seen.add("refused" if count is None else count == wins)
    assert seen == {True, "refused"}


def test_a_counter_out_of_the_picture_is_unknown():
    assert read_solitaire(showing(45)[:870]).details == {"win_count": None}


@pytest.mark.parametrize(("wins", "left"), [(100, -26), (100, 5.5), (45, -20), (45, 0)])
def test_a_count_with_a_digit_hidden_is_unknown(wins, left):
    cover = WIN_COUNTER._replace(x=WIN_COUNTER.centre.x + left, width=20.5)
    assert count_in(painted(showing(wins), cover, PAPER)) is None


def test_a_digit_between_two_others_is_unknown():
    assert count_in(cv2.addWeighted(showing(46), 0.5, showing(48), 0.5, 0)) is None


def test_a_sign_that_is_no_digit_is_unknown():
    image = painted(showing(7), Box(*WIN_COUNTER.centre, 0, 0).grown(8), PAPER)
    x, y = map(int, WIN_COUNTER.centre)
    letter_z = np.add([(-3, -4), (4, -4), (-3, 4), (4, 4)], (x, y)).astype(np.int32)
    cv2.polylines(image, [letter_z], False, BLACK_INK, 2)
    assert count_in(image) is None


def test_another_font_is_never_misread():
    image, counter = showing(0), pixels(WIN_COUNTER.grown(-2))
    height, width, _ = image[counter].shape
    for font in FONTS.glob("*.woff"):
        for wins in (0, 3, 6, 9, 10, 58):
            drawn = Image.new("RGB", (4 * width, 4 * height), PAPER)
            face = ImageFont.truetype(font, 64)
            ImageDraw.Draw(drawn).text((2 * width, 2 * height), str(wins), BLACK_INK, face, "mm")
            image[counter] = np.asarray(drawn.reduce(4))[..., ::-1]
            assert read_win_count(image, Transform()) in (wins, None), font.name
