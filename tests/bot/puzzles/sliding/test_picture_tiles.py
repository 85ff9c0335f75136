import json
import random
import re
from contextlib import nullcontext, suppress
from pathlib import Path

import cv2
import numpy as np
import pytest

from exabot.errors import NotFoundError, UnclearError, UnreadableError
from exabot.geometry import Box, Point
from exabot.play.devices import Frame
from exabot.puzzles import live_game
from exabot.puzzles.sliding.drawing import animation
from exabot.puzzles.sliding.reader.picture_tiles import (
    locate_board,
    read_by_thumbnail,
    read_picture_tiles,
)
from exabot.vision.pictures import load_picture
from exabot_solver import Sliding
from exabot_solver.sliding.solving import is_solvable
from tests.support.screenshots import as_jpeg
from tests.support.styles.canvas import WHITE
from tests.support.styles.others import OTHERS
from tests.support.styles.pancake import draw_stack
from tests.support.styles.picture_tiles import TileStyle, on_desktop, painting, resized, shuffled
from tests.support.styles.sliding import draw_styled_board

PICTURE = painting(random.Random(0))
ORDER = [12, 5, 7, 11, 14, 13, 15, 9, 10, 6, 3, 4, 8, 0, 2, 1]
STYLES = {
    "ruled": TileStyle(),
    "seamless": TileStyle(gap=0, margin=0),
    "framed": TileStyle(gap=0, frame=4, frame_colour=WHITE),
    "set apart": TileStyle(gap=8, radius=9, tray=WHITE, blank=WHITE),
    "stretched": TileStyle(width=110, height=60, frame=3, bevelled=True),
    "signed": TileStyle(sign="?", numbered=True),
}


def tray(order=ORDER, picture=PICTURE, style=STYLES["ruled"], columns=4, missing=15):
    return style.draw(picture, order, columns, missing)[0]


def desktop(*parts, seed=0):
    return on_desktop(random.Random(seed), parts, painting(random.Random(99)))[0]


def board_of(order, columns=4):
    """With the last piece missing."""
    return Sliding(((np.array(order) + 1) % len(order)).reshape(-1, columns).tolist())


def complaint(image):
    try:
        read_by_thumbnail(image)
    except UnreadableError as error:
        return str(error)
    return ""


def with_plain_pieces(*pieces):
    picture = PICTURE.copy()
    for row, column in (divmod(piece, 4) for piece in pieces):
        rows, columns = (slice(max(0, 120 * at - 4), 120 * at + 124) for at in (row, column))
        picture[rows, columns] = (200, 150, 40)
    return picture


@pytest.mark.parametrize("style", STYLES)
def test_a_board_is_read_among_windows_and_beside_a_preview(style):
    screen = desktop(tray(style=STYLES[style]), resized(PICTURE, 330, 330))
    assert read_picture_tiles(as_jpeg(screen, 75), PICTURE).board == board_of(ORDER)


@pytest.mark.parametrize(("rows", "columns"), [(3, 3), (2, 3), (3, 5), (6, 4), (6, 6), (8, 8)])
def test_rows_and_columns_are_found(rows, columns):
    last = rows * columns - 1
    order = shuffled(random.Random(1), rows, columns, last)
    image = tray(order, columns=columns, missing=last)
    assert read_picture_tiles(image, PICTURE).board == board_of(order, columns)


def test_the_area_is_the_grid_and_labels_are_its_cells():
    image, box = TileStyle().draw(PICTURE, ORDER, 4, 15)
    seen = read_picture_tiles(np.dstack([image, image[..., 0] * 0]), PICTURE)
    assert seen.area == pytest.approx(box, abs=1)
    assert dict(seen.labels)["6"] == pytest.approx((box.x + 82, box.y, 82, 82), abs=1)


@pytest.mark.parametrize(
    "goal",
    [
        lambda: resized(PICTURE, 150, 150),
        lambda: cv2.copyMakeBorder(PICTURE, 0, 0, 90, 90, cv2.BORDER_REFLECT),
        lambda: desktop(PICTURE, seed=1),
        lambda: desktop(tray(range(16)), seed=1),
    ],
    ids=["small", "wider than the game shows", "on screen", "solved on screen"],
)
def test_forms_of_the_goal(goal):
    assert read_picture_tiles(desktop(tray()), goal()).board == board_of(ORDER)


def test_a_thumbnail_in_the_screenshot_is_the_goal():
    screen = desktop(tray(), resized(PICTURE, 120, 120))
    assert read_by_thumbnail(screen).board == board_of(ORDER)
    assert read_picture_tiles(screen, screen.copy()).board == board_of(ORDER)


def test_two_columns_of_a_sudoku_are_no_thumbnail_of_two_others():
    assert "numbers cannot be read" in complaint(
        load_picture(Path(__file__).with_name("sudoku.png"))
    )


def test_live_play_asks_for_a_goal_even_beside_a_thumbnail():
    screen = desktop(tray(), resized(PICTURE, 120, 120))
    with pytest.raises(UnreadableError, match="give that picture with --goal"):
        live_game("sliding").find(Frame(screen, Box.of(screen)))


@pytest.mark.parametrize("order", [[*range(10), 11, 14, 12, 13, 10, 15], [*range(14, -1, -1), 15]])
def test_a_board_is_never_its_own_goal(order):
    image = tray(order)
    with pytest.raises(UnreadableError, match="cannot be its own goal"):
        read_picture_tiles(image, as_jpeg(image, 90))


def test_another_screenshot_of_a_scrambled_board_is_no_goal():
    image = tray([tile for tile in ORDER if tile != 15] + [15])
    with pytest.raises(UnreadableError, match="goal picture shows scrambled tiles"):
        read_picture_tiles(image, desktop(image))


@pytest.mark.parametrize(
    ("missing", "rows", "goal"),
    [
        (0, [[2, 0, 3], [4, 5, 6], [7, 8, 9]], "blank-first"),
        (4, [[2, 1, 3], [4, 0, 5], [6, 7, 8]], [[1, 2, 3], [4, 0, 5], [6, 7, 8]]),
    ],
)
def test_the_goal_has_its_blank_where_the_missing_piece_belongs(missing, rows, goal):
    image = tray([1, 0, *range(2, 9)], columns=3, missing=missing)
    assert read_picture_tiles(image, PICTURE).board == Sliding(rows, goal)


@pytest.mark.parametrize("style", ["ruled", "seamless"])
@pytest.mark.parametrize("moves", [0, 1, 4])
def test_a_board_that_is_nearly_solved_keeps_its_grid(style, moves):
    order = list(range(36))
    for blank, cell in [(35, 34), (34, 28), (28, 29), (29, 35)][:moves]:
        order[blank], order[cell] = order[cell], order[blank]
    image = tray(order, style=STYLES[style], columns=6, missing=35)
    assert read_picture_tiles(image, PICTURE).board == board_of(order, 6)


@pytest.mark.parametrize("swapped", [False, True])
def test_alike_tiles_are_put_in_an_order_that_can_be_solved(swapped):
    picture, order = with_plain_pieces(0, 2), [*range(6), 7, 6, 8] if swapped else range(9)
    order = [*order, *range(9, 14), 15, 14]
    board = read_picture_tiles(tray(order, picture), picture).board
    assert board.tiles[:3] == ((3, 2, 1) if swapped else (1, 2, 3))
    assert is_solvable(board)
    assert board.alike == ((1, 3),)


@pytest.mark.parametrize("goal_is_numbered", [False, True])
@pytest.mark.parametrize("order", [ORDER, [12, 7, 5, *ORDER[3:]]])
def test_tiles_that_differ_by_a_printed_number_are_not_alike(order, goal_is_numbered):
    picture, style = with_plain_pieces(2, 5, 7), TileStyle(120, 120, numbered=True)
    goal = desktop(tray(range(16), picture, style)) if goal_is_numbered else picture
    board = read_picture_tiles(tray(order, picture, style), goal).board
    assert (board, board.alike) == (board_of(order), ())


def test_a_board_is_not_solved_while_two_plain_tiles_show_each_other_s_numbers():
    picture, style = with_plain_pieces(0, 2), TileStyle(120, 120, numbered=True)
    image, goal = (tray([*start, *range(3, 16)], picture, style) for start in ([2, 1, 0], range(3)))
    with suppress(UnreadableError):
        assert read_picture_tiles(image, goal).board.tiles[:3] == (3, 2, 1)
    assert read_picture_tiles(image, desktop(goal)).board.tiles[:3] == (3, 2, 1)


def test_plain_tiles_with_marks_that_are_no_numbers_are_refused():
    picture = with_plain_pieces(5, 7, 11)
    image = tray(picture=picture)
    for x, mark in ((110, "K"), (192, "w"), (274, "H")):
        cv2.putText(image, mark, (x, 45), 0, 0.5, (0, 0, 0), 2)
    with pytest.raises(UnclearError, match="row 1, column 2 differs from another only by a mark"):
        read_picture_tiles(image, picture)


def test_a_solved_board_with_alike_tiles_is_solved():
    picture = with_plain_pieces(0, 1, 2, 12, 15)
    assert read_picture_tiles(as_jpeg(tray(range(16), picture), 80), picture).board.won


@pytest.mark.parametrize(
    "goal",
    [
        painting(random.Random(1)),
        PICTURE[:, ::-1],
        PICTURE[100:, 100:],
        PICTURE * 0,
        PICTURE[:1, :1],
    ],
    ids=["another", "mirrored", "a part", "plain", "one pixel"],
)
def test_the_wrong_goal_is_refused_by_that_cause(goal):
    with pytest.raises(UnreadableError, match="not cut from the goal picture"):
        read_picture_tiles(desktop(tray()), goal.copy())


@pytest.mark.parametrize("image", [PICTURE, PICTURE * 0, PICTURE[:1, :1], PICTURE[:3]])
def test_a_picture_without_tiles_is_no_board(image):
    with pytest.raises(NotFoundError):
        read_picture_tiles(image, PICTURE)


def test_a_preview_does_not_stand_in_for_a_board_with_a_hidden_tile():
    image = tray()
    image[20:70, 100:160] = 255
    with pytest.raises(UnclearError, match="row 1, column 2") as refusal:
        read_picture_tiles(np.hstack([image, tray(range(16))]), PICTURE)
    assert refusal.value.place.contains(Point(130, 50))


def test_a_blank_that_looks_like_a_tile_is_refused():
    picture = with_plain_pieces(5)
    with pytest.raises(UnclearError, match="looks just like a tile"):
        read_picture_tiles(tray(picture=picture, style=TileStyle(blank=(200, 150, 40))), picture)


def test_two_different_boards_are_refused():
    with pytest.raises(UnreadableError, match="crop the picture to one"):
        read_picture_tiles(desktop(tray(), tray(ORDER[::-1])), PICTURE)


def test_alike_tiles_keep_their_numbers_through_a_game():
    picture, rng = with_plain_pieces(0, 1, 2, 3, 5, 12), random.Random(0)
    located = locate_board(tray(picture=picture), picture)
    board = located.read(tray(picture=picture)).board
    for _ in range(30):
        board = board.apply(rng.choice(board.legal_moves()))
        image = tray([(tile - 1) % 16 for tile in board.tiles], picture)
        assert located.read(image, expected=board).board == board
    late = located.read(image, expected=board.apply(board.legal_moves()[0])).board
    assert late == board


def test_a_tile_on_its_way_is_refused():
    image = tray()
    located, tile = locate_board(image, PICTURE), image[92:172, 92:172].copy()
    for shift in (20, 41, 62):
        image[92:172, 92:254] = 70
        image[92:172, 92 + shift : 172 + shift] = tile
        with pytest.raises(UnclearError):
            located.read(image)


def test_a_board_whose_blank_is_filled_in_at_the_end_is_won():
    located = locate_board(tray(), PICTURE)
    solved, filled = tray(range(16)), tray(range(16), missing=None)
    for share in (0, 0.5, 0.7, 0.8, 0.9, 1):
        fading = cv2.addWeighted(solved, 1 - share, filled, share, 0)
        assert located.read(fading, board_of(range(16))).board.won
    for gone in (tray() * 0, tray()[:2]):
        with pytest.raises(NotFoundError):
            located.read(gone)


@pytest.mark.parametrize("style", STYLES)
def test_tiles_with_no_goal_ask_for_one(style):
    with pytest.raises(UnreadableError, match=r"4 rows of 4 tiles.*goal picture.*--goal"):
        read_by_thumbnail(desktop(tray(style=STYLES[style])))


def test_other_pictures_do_not_ask_for_a_goal():
    rng = random.Random(0)
    for image in (
        desktop(PICTURE),
        draw_stack(rng, [3, 1, 4, 2]),
        *(draw(rng, None) for draw in OTHERS),
    ):
        assert "goal" not in complaint(image)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_grid_whose_numbers_cannot_be_read_is_named(seed):
    rows = [["A", "K", "F"], ["R", 0, "T"], ["E", "&", "H"]]
    image = draw_styled_board(random.Random(seed), rows, effects=["bevel"])
    assert re.search("3 rows of 3 tiles.*their numbers cannot be read", complaint(image))


def test_an_animation_moves_the_tiles_that_were_seen():
    image = tray(style=TileStyle(gap=0))
    seen = read_picture_tiles(image, PICTURE)
    solved = animation(seen.board, True, (image, seen)).at_rest(board_of(range(16)))[20:-20, 20:-20]
    difference = cv2.absdiff(resized(solved, 40, 40), resized(PICTURE, 40, 40))
    assert difference[:30].mean() < 3


def test_real_screenshots(reference_data):
    folder = reference_data / "screens" / "tiles"
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    cases = [(name, goal) for name, label in labels.items() for goal in label.get("goals", ())]
    assert cases
    cases.append(("robot-numbered.png", "robot-goal.png"))
    for name, goal in cases:
        seen = read_picture_tiles(load_picture(folder / name), load_picture(folder / goal))
        assert seen.board == Sliding(labels[name]["rows"])


def test_real_pictures_of_other_puzzles_do_not_ask_for_a_goal(reference_data):
    for folder in ("harder", "pancake", "solitaire"):
        for path in (reference_data / "screens" / folder).glob("*.png"):
            assert "goal" not in complaint(load_picture(path)), path.name


def test_the_mirror_image_of_a_smooth_picture_is_the_wrong_goal():
    across, down = np.meshgrid(np.arange(480), np.arange(480))
    patches = [down // 120 * 70, across // 120 * 70 + across % 120 // 12, 200 - down // 4]
    sky = np.dstack(patches).astype(np.uint8)
    image = tray(picture=sky)
    assert read_picture_tiles(image, sky).board == board_of(ORDER)
    with pytest.raises(UnreadableError):
        read_picture_tiles(image, sky[:, ::-1].copy())


@pytest.mark.parametrize(("rows", "columns"), [(6, 5), (5, 3)])
def test_a_solved_board_is_not_cut_finer_against_a_screenshot_of_itself(rows, columns):
    on_paper = np.pad(PICTURE, ((150,), (150,), (0,)), constant_values=255)
    style = TileStyle(92, 89, 0, 4, (47, 117, 98), sign="?", margin=0, blank=(0, 0, 0))
    order = list(range(rows * columns))
    solved = tray(order, on_paper, style, columns, order[-1])
    with suppress(UnreadableError) if columns == 3 else nullcontext():
        seen = read_picture_tiles(resized(desktop(solved), 1536, 864), desktop(solved, seed=2))
        assert seen.board == board_of(order, columns)
