import cv2
import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.puzzles.pancake.reader import read_pancakes
from exabot_solver import Pancakes
from tests.support.readers import board_in
from tests.support.screenshots import rescaled
from tests.support.styles.canvas import BLACK, WHITE, Canvas

SIZES = [3, 6, 1, 5, 4, 2]
AXIS, TOP, PITCH, THICKNESS = 200, 80, 24, 20
GOLDEN, GREY = (220, 160, 80), (170, 170, 180)
RAINBOW = [(220, 40, 40), (240, 150, 30), (60, 170, 60), (40, 90, 220), (150, 60, 200), GOLDEN]


def place(level, size):
    reach, y = 20 + 18 * size, TOP + level * PITCH
    return AXIS - reach, y, AXIS + reach, y + THICKNESS


def picture(sizes, colours=(GOLDEN,), behind=()):
    """A size of None leaves a gap. `behind` lists the corners and colour of other things."""
    canvas = Canvas(400, 340, WHITE)
    for corners, colour in behind:
        canvas.box(corners, colour)
    for level, size in enumerate(sizes):
        if size:
            canvas.box(place(level, size), colours[level % len(colours)], radius=5)
    return canvas.image()


@pytest.mark.parametrize("scale", [1, 5])
def test_labels_are_the_ranks_and_boxes_in_the_picture_given(scale):
    reading = read_pancakes(rescaled(picture([1.5, 7, 4]), 340 * scale))
    assert reading.board == Pancakes([1, 3, 2])
    text, box = reading.labels[1]
    assert text == "3"
    corners = np.divide((box.x, box.y, box.right, box.bottom), scale)
    assert corners == pytest.approx(place(1, 7), abs=2)


@pytest.mark.parametrize("sizes", [[1, 2, 3, 4], [4, 3, 2, 1], [2, 1, 3, 4]])
def test_the_widest_pancake_is_not_taken_for_a_plate(sizes):
    assert read_pancakes(picture(sizes)).board == Pancakes(sizes)


@pytest.mark.parametrize("colours", [[GOLDEN], RAINBOW])
@pytest.mark.parametrize(
    "support",
    [
        (30, 222, 370, 228),
        place(6, 8.5),
        (0, 222, 400, 340),
        (30, 204, 370, 240),
        (0, 170, 400, 340),
    ],
    ids=["thin plate", "thick plate", "table", "plate behind", "table behind"],
)
def test_what_the_stack_rests_on_is_left_out(support, colours):
    assert read_pancakes(picture(SIZES, colours, [(support, GREY)])).board == Pancakes(SIZES)


def test_a_picture_cropped_to_the_stack():
    left, _, right, _ = place(0, max(SIZES))
    cropped = picture(SIZES)[TOP : TOP + 5 * PITCH + THICKNESS, left:right]
    assert read_pancakes(cropped).board == Pancakes(SIZES)


@pytest.mark.parametrize(
    ("image", "reason"),
    [
        (picture([3, 5, 1, 5, 4, 2]), "pancakes 2 and 4 from the top are too alike"),
        (picture(SIZES, behind=[(place(6, 7), GREY)]), "a pancake or a plate"),
        (picture([2, 1, 3, 9]), "a pancake or a plate"),
        (picture([3, 6, 1, None, 5, 4, 2]), "may be part of it"),
        (picture(SIZES, behind=[((190, 56, 210, 76), BLACK)]), "a pancake or a topping"),
    ],
    ids=[
        "equal widths",
        "a plate of the next size",
        "a very wide pancake",
        "a parted stack",
        "a topping",
    ],
)
def test_an_uncertain_stack_is_refused_with_the_reason(image, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_pancakes(image)


@pytest.mark.parametrize("level", [0, 2, 5])
def test_a_pale_pancake_is_never_left_out(level):
    colours = [GOLDEN] * len(SIZES)
    colours[level] = (245, 245, 235)
    assert board_in(picture(SIZES, colours), "pancake") in (Pancakes(SIZES), None)


def test_bars_that_are_flush_left_are_a_chart():
    bars = [
        ((40, y, 280 + 12 * size, y + 20), GOLDEN)
        for y, size in zip(range(50, 194, 24), SIZES, strict=True)
    ]
    with pytest.raises(NotFoundError):
        read_pancakes(picture([], behind=bars))


def test_a_picture_of_the_goal_is_passed_over():
    image = np.hstack([picture(sorted(SIZES)), picture(SIZES)])
    assert read_pancakes(image).board == Pancakes(SIZES)


def test_the_gap_between_round_tiles_is_no_stack():
    image = np.zeros((660, 460, 3), np.uint8)
    for tile in set(range(16)) - {10}:
        centre = 84 + 86 * (tile % 4), 202 + 86 * (tile // 4)
        cv2.circle(image, centre, 42, (190, 168, 236), cv2.FILLED, cv2.LINE_AA)
    assert board_in(image, "pancake") is None
