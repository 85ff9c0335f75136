import calendar
import random
from pathlib import Path

import cv2
import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Point
from exabot.puzzles.sliding.reader import read_sliding
from exabot.vision.pictures import load_picture
from exabot_solver import Sliding
from tests.support.readers import board_in, labelled_pictures
from tests.support.screenshots import on_busy_desktop, rescaled
from tests.support.styles.canvas import BLACK, WHITE, Canvas
from tests.support.styles.others import sudoku
from tests.support.styles.sliding import EFFECTS, draw_styled_board

SIDE, MARGIN = 50, 40
ROWS = [[13, 6, 8, 12], [15, 14, 0, 10], [11, 7, 4, 5], [9, 1, 3, 2]]
GOAL = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 0]]


def picture(rows, sliding=(), by=0.0, face=(200, 215, 240)):
    """The tiles in `sliding` are `by` cells to the right of their places."""
    canvas = Canvas(2 * MARGIN + SIDE * len(rows[0]), 2 * MARGIN + SIDE * len(rows), WHITE)
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            x, y = MARGIN + SIDE * (column + by * (tile in sliding)), MARGIN + SIDE * row
            if tile:
                canvas.box((x + 1, y + 1, x + SIDE - 1, y + SIDE - 1), face)
                canvas.text(x + SIDE / 2, y + SIDE / 2, str(tile), 20, BLACK)
    return canvas.image()


def replaced(rows, changes):
    return [[changes.get(tile, tile) for tile in row] for row in rows]


def test_the_area_is_the_grid_and_labels_are_its_cells():
    reading = read_sliding(picture(ROWS))
    assert reading.board == Sliding(ROWS)
    assert reading.area == pytest.approx((MARGIN, MARGIN, 4 * SIDE, 4 * SIDE), abs=2)
    boxes = dict(reading.labels)
    assert len(boxes) == 15
    assert boxes["10"] == pytest.approx((MARGIN + 3 * SIDE, MARGIN + SIDE, SIDE, SIDE), abs=2)


@pytest.mark.parametrize(("width", "height"), [(2, 2), (3, 2), (2, 5), (9, 2), (20, 20)])
def test_boards_of_every_shape(width, height):
    rows = np.random.default_rng(0).permutation(width * height).reshape(height, width).tolist()
    assert read_sliding(picture(rows)).board == Sliding(rows)


@pytest.mark.parametrize(
    "changes",
    [{14: 15, 15: 14}, {tile: tile + 1 for tile in range(1, 16)}],
    ids=["unsolvable", "numbered from 2"],
)
def test_boards_are_reported_as_printed(changes):
    rows = replaced(GOAL, changes)
    assert read_sliding(picture(rows)).board == Sliding(rows)


@pytest.mark.parametrize("mark", ["0", "X", "_"])
def test_the_blank_may_be_marked(mark):
    assert read_sliding(picture(replaced(ROWS, {0: mark}))).board == Sliding(ROWS)


def test_a_small_board_is_found_on_a_busy_screen_whose_alpha_means_nothing():
    screen = on_busy_desktop(picture(ROWS), random.Random(0), spare=(2280, 1160))
    assert read_sliding(np.dstack([screen, np.zeros_like(screen[..., 0])])).board == Sliding(ROWS)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({8: 6}, r"row 1, column [23] reads as 6, but the tile missing is 8"),
        ({7: 0}, "row 2, column 3 and row 3, column 2 both look blank"),
    ],
)
def test_a_wrong_board_is_refused_with_the_place(changes, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_sliding(picture(replaced(ROWS, changes)))


@pytest.mark.parametrize(("tile", "place"), [(13, "1, column 1"), (5, "3, column 4")])
def test_a_hidden_tile_is_named_by_its_place_on_the_whole_board(tile, place):
    with pytest.raises(UnreadableError, match=f"row {place}"):
        read_sliding(picture(replaced(ROWS, {tile: 0})))


def test_a_grid_without_a_blank_is_no_board():
    with pytest.raises(NotFoundError):
        read_sliding(picture(replaced(ROWS, {0: 16})))


def test_part_of_a_board_does_not_pass_for_a_smaller_one():
    with pytest.raises(UnreadableError, match="part of it may be hidden"):
        read_sliding(picture([[1, 2, 3, 4], [5, 0, 7, 8], [9, 10, 11, 6], [0, 0, 0, 13]]))


@pytest.mark.parametrize("sliding", [(14,), (14, 15)])
def test_a_move_in_progress_is_the_board_before_or_after_or_refused(sliding):
    before = after = Sliding(ROWS)
    for tile in sliding:
        after = after.apply(tile)
    seen = [board_in(picture(ROWS, sliding, by), "sliding") for by in np.linspace(0, 1, 11)]
    assert (seen[0], seen[5], seen[-1]) == (before, None, after)
    assert set(seen) == {before, None, after}


def test_a_picture_of_the_goal_is_passed_over():
    assert read_sliding(np.hstack([picture(GOAL), picture(ROWS)])).board == Sliding(ROWS)


def test_a_preview_does_not_stand_in_for_a_board_that_is_refused():
    image = np.hstack([picture(replaced(ROWS, {7: 0})), np.full((280, 200, 3), 255, np.uint8)])
    image[:200, -200:] = rescaled(picture(GOAL), 200)
    with pytest.raises(UnreadableError, match="both look blank"):
        read_sliding(image)


def test_two_different_boards_are_refused():
    with pytest.raises(UnreadableError, match="crop the picture to one"):
        read_sliding(np.hstack([picture(ROWS), picture(ROWS[::-1])]))


def test_no_part_of_a_sudoku_is_a_board():
    lines = "009300070 000070100 000000324 000000000 200050893 001890046 000060510 460518032"
    with pytest.raises(UnreadableError):
        read_sliding(picture([list(map(int, line)) for line in lines.split()]))


def test_no_part_of_a_sparse_sudoku_is_a_board():
    assert board_in(sudoku(random.Random(1), None), "sliding") is None


def test_every_second_column_of_a_sudoku_is_no_board():
    assert board_in(load_picture(Path(__file__).with_name("sparse-sudoku.png")), "sliding") is None


def test_a_table_of_digits_holds_no_board():
    assert board_in(picture([[1, 2, 3, 5], [4, 0, 6, 7], [7, 8, 5, 2]]), "sliding") is None


def test_a_later_look_that_misses_the_faint_part_of_a_table_finds_no_board():
    faint = Canvas(SIDE + MARGIN, 2 * MARGIN + 3 * SIDE, WHITE)
    for row, digit in enumerate("572"):
        faint.text(SIDE / 2, MARGIN + SIDE * (row + 0.5), digit, 27, (190, 190, 190))
    clear = picture([[1, 2, 3], [4, 0, 6], [7, 8, 5]], face=WHITE)
    assert board_in(np.hstack([clear[:, :-MARGIN], faint.image()]), "sliding") is None


def test_a_tile_on_its_way_is_refused_with_its_place():
    with pytest.raises(UnreadableError, match="row 2, column 2 is out of line") as refusal:
        read_sliding(picture(ROWS, sliding=(14,), by=0.25))
    assert refusal.value.place.contains(Point(MARGIN + 1.5 * SIDE, MARGIN + 1.5 * SIDE))


def test_two_tiles_that_could_change_places_are_refused():
    swapped = picture(replaced(ROWS, {6: 8, 8: 6}))
    with pytest.raises(UnreadableError, match=r"may be [68] or [68]"):
        read_sliding(cv2.addWeighted(picture(ROWS), 0.5, swapped, 0.5, 0))


def test_an_illegible_tile_is_no_blank():
    assert board_in(picture([[4, 2, 3], [5, "X", 7], [8, 9, 6]]), "sliding") is None


def test_three_numbers_that_line_up_by_chance_are_no_board():
    canvas = Canvas(300, 160, WHITE)
    for number, (x, y) in enumerate([(50, 50), (220, 50), (50, 105)], 1):
        canvas.text(x, y, str(number), 20, BLACK)
    assert board_in(canvas.image(), "sliding") is None


def test_a_corner_of_a_table_of_numbers_is_no_board():
    rows = [[1, 2, 21], [3, 0, 23], [25, 26, 27]]
    assert board_in(picture(rows), "sliding") is None


def test_a_game_of_2048_is_left_to_other_readers():
    with pytest.raises(NotFoundError):
        read_sliding(picture([[2, 4, 8, 2], [4, 0, 16, 2], [8, 2, 4, 16], [2, 8, 2, 4]]))


def test_a_february_is_no_board_that_counts_from_two():
    weeks = calendar.Calendar().monthdayscalendar(2015, 2)
    assert weeks[0] == [0, 0, 0, 0, 0, 0, 1]
    with pytest.raises(UnreadableError, match="not certain"):
        read_sliding(picture(weeks))


@pytest.mark.parametrize("effect", EFFECTS)
def test_styled_numbers(effect):
    image = draw_styled_board(random.Random(effect), ROWS, effects=[effect])
    assert read_sliding(image).board == Sliding(ROWS)


def test_digits_that_are_nearer_to_each_other_than_half_their_height():
    rows, canvas = [[1, 2, 5], [3, 4, 0], [6, 7, 8]], Canvas(500, 600, WHITE)
    for (row, column), tile in np.ndenumerate(rows):
        canvas.text(120 + 130 * column, 120 + 170 * row, str(tile or ""), 160, (200, 150, 0))
    assert read_sliding(canvas.image()).board == Sliding(rows)


def test_real_screenshots_of_styled_numbers(reference_data):
    for name, image, allowed in labelled_pictures(reference_data / "screens" / "tiles"):
        if name != "robot-shuffled.png":  # It has no numbers.
            assert board_in(image, "sliding") in allowed, name


def test_two_numbered_pancakes_and_a_line_of_the_paper_are_no_board():
    canvas = Canvas(200, 200, WHITE)
    for y, number in ((70, "3"), (130, "2")):
        canvas.box((20, y - 25, 105, y + 25), (240, 150, 200))
        canvas.text(70, y, number, 20, BLACK)
    canvas.line((130, 123, 130, 137), (150, 150, 150), 2)
    assert board_in(canvas.image(), "sliding") is None
