"""The pancake reader, on pictures of ours."""

import random
from pathlib import Path

import cv2
import numpy as np
import pytest

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Point
from exabot.puzzles import recognize_image
from exabot.puzzles.pancake.drawing import PancakeArt
from exabot.puzzles.pancake.reader import read_pancakes
from exabot.vision.pictures import load_picture
from exabot_solver import Pancakes
from tests.support.readers import board_in
from tests.support.screenshots import as_jpeg, rescaled
from tests.support.styles.canvas import BLACK, WHITE, Canvas
from tests.support.styles.charts import draw_chart

SIZES = [3, 6, 1, 5, 4, 2]
UNEVEN = [3.4, 7, 1, 6.5, 4, 1.6]
AXIS, TOP, PITCH, THICKNESS = 200, 80, 24, 20
GOLDEN, GREY, BLUE = (220, 160, 80), (170, 170, 180), (40, 90, 220)
RAINBOW = [(220, 40, 40), (240, 150, 30), (60, 170, 60), BLUE, (150, 60, 200), GOLDEN]


def place(level, size, aside=0):
    reach, y = 20 + 18 * size, TOP + level * PITCH
    return AXIS + aside - reach, y, AXIS + aside + reach, y + THICKNESS


def canvas_of(sizes, colours=(GOLDEN,), behind=(), labels=()):
    """A size of None leaves a gap. `behind` lists the corners and colour of other things."""
    canvas = Canvas(400, 340, WHITE)
    for corners, colour in behind:
        canvas.box(corners, colour)
    for level, size in enumerate(sizes):
        if size:
            canvas.box(place(level, size), colours[level % len(colours)], radius=5)
    for level, label in enumerate(labels):
        canvas.text(AXIS, TOP + level * PITCH + THICKNESS / 2, str(label), 15, BLACK)
    return canvas


def picture(*arguments, **options):
    return canvas_of(*arguments, **options).image()


def read(image):
    return list(read_pancakes(image).board.stack)


def refusal(image, reason):
    with pytest.raises(UnreadableError, match=reason) as caught:
        read_pancakes(image)
    return caught.value


def assert_no_stack(image):
    with pytest.raises(NotFoundError):
        read_pancakes(image)


@pytest.mark.parametrize("scale", [1, 5])
def test_labels_are_the_ranks_and_boxes_in_the_picture_given(scale):
    observation = read_pancakes(rescaled(picture([1.5, 7, 4]), 340 * scale))
    assert observation.board == Pancakes([1, 3, 2])
    text, box = observation.labels[1]
    assert text == "3"
    corners = np.divide((box.x, box.y, box.right, box.bottom), scale)
    assert corners == pytest.approx(place(1, 7), abs=2)


def test_a_picture_cropped_to_the_stack():
    left, _, right, _ = place(0, max(SIZES))
    assert read(picture(SIZES)[TOP : TOP + 5 * PITCH + THICKNESS, left:right]) == SIZES


def test_a_picture_of_the_goal_is_passed_over():
    assert read(np.hstack([picture(sorted(SIZES)), picture(SIZES)])) == SIZES


def test_two_different_stacks_are_refused():
    refusal(np.hstack([picture(SIZES[::-1]), picture(SIZES)]), "different boards")


def beside(image, other, scale):
    canvas = np.full_like(image, 255)
    small = rescaled(other, round(scale * len(other)))
    canvas[: len(small), : small.shape[1]] = small
    return np.hstack([image, canvas])


@pytest.mark.parametrize("scale", [0.55, 0.7, 0.85])
def test_a_somewhat_smaller_stack_is_not_passed_over(scale):
    refusal(beside(picture(SIZES), picture(SIZES[::-1]), scale), "different boards")


def test_a_sorted_stack_of_another_height_is_no_goal():
    refusal(np.hstack([picture([1, 2, 3, 4, 5]), picture(SIZES)]), "different boards")


def test_a_table_does_not_make_one_stack_of_several():
    table = [((0, 224, 400, 244), GREY)]
    steps = [picture(sizes, behind=table) for sizes in (SIZES[::-1], SIZES, SIZES[::-1])]
    refusal(np.hstack(steps), "different boards")


def test_a_flawed_stack_beside_another_is_no_accident():
    wide = np.full((900, 1500, 3), 255, np.uint8)
    wide[:340, :800] = np.hstack([picture([3.5, 1, 7, 4]), picture(SIZES)])
    refusal(wide, "different boards")


def test_a_stack_of_another_scale_is_not_passed_over_for_its_pattern():
    patterned = picture(SIZES[::-1])
    patterned[:, ::8][(patterned[:, ::8] != 255).any(axis=2)] //= 3
    refusal(beside(patterned, picture(SIZES), 0.75), "not certain")


def test_a_doubtful_thumbnail_is_passed_over():
    assert read(beside(picture(SIZES), picture([3, 5, 1, 5, 4, 2]), 0.38)) == SIZES


@pytest.mark.parametrize(
    ("name", "stack"),
    [
        ("cut-by-spatula", [2, 1, 4, 6, 3, 5]),
        ("outlined", [2, 3, 5, 1, 4]),
        ("widest-last", [2, 3, 1, 4]),
        ("numbered", [3, 7, 1, 5, 8, 2, 6, 4]),
    ],
)
@pytest.mark.parametrize("stretch", [(1, 1), (1.3, 1), (2, 2.4)])
def test_harder_pictures_of_other_programs(reference_data, name, stack, stretch):
    image = load_picture(reference_data / "screens" / "harder" / f"pancake-{name}.png")
    assert read(cv2.resize(image, None, None, *stretch, cv2.INTER_CUBIC)) == stack


# Sizes


@pytest.mark.parametrize(
    ("sizes", "labels", "ranks"),
    [
        ([3, 5, 1, 5, 4, 2], [3, 6, 1, 5, 4, 2], [3, 6, 1, 5, 4, 2]),
        ([3, 5, 1, 5, 4, 2], [30, 52, 7, 51, 40, 12], [3, 6, 1, 5, 4, 2]),
        ([3, 5, 1, 5, 4, 2], [3, 5, 1, 5, 4, 2], [3, 5, 1, 5, 4, 2]),
    ],
)
def test_printed_sizes_tell_equal_widths_apart(sizes, labels, ranks):
    assert read(picture(sizes, labels=labels)) == ranks


def test_numbers_that_count_the_places_are_no_sizes():
    assert read(picture(SIZES, labels=range(1, 7))) == SIZES


def test_one_number_on_unequal_pancakes_is_no_size():
    assert read(picture(SIZES, labels=[3, 6, 1, 5, 3, 2])) == SIZES


def test_equal_widths_are_refused_with_their_place():
    error = refusal(picture([3, 5, 1, 5, 4, 2]), "pancakes 2 and 4 from the top are too alike")
    assert error.place.contains(Point(AXIS, TOP + 3.5 * PITCH))


def test_widths_within_the_blur_of_each_other_are_refused():
    refusal(picture([3, 5, 1, 5 + 1 / 18, 4, 2]), "too alike")


def test_numbers_on_only_some_pancakes_are_no_sizes():
    assert read(picture(SIZES, labels=SIZES[:4])) == SIZES


def test_a_pancake_that_is_wider_on_one_side_only_is_refused():
    left, top, right, bottom = place(3, 5)
    lengthened = (left + 1, top, right + 9, bottom), GOLDEN
    refusal(picture([3, 5, 1, None, 4, 2], behind=[lengthened]), "too alike")


# Where the stack ends


@pytest.mark.parametrize("colours", [[GOLDEN], RAINBOW])
@pytest.mark.parametrize("sizes", [[2, 3, 4, 5], [3, 2, 4, 5], [3, 2, 4, 5.4]])
def test_a_widest_slab_that_is_drawn_like_the_others_is_a_pancake(sizes, colours):
    assert read(picture(sizes, colours)) == [int(size) - 1 for size in sizes]


def test_a_lowest_slab_that_juts_out_may_be_a_plate():
    assert read(picture([2, 1, 3, 8])) == [2, 1, 3, 4]  # Three make no series to jut out of.
    refusal(picture([2, 1, 3, 8], RAINBOW), "a pancake or a plate")
    refusal(picture([*SIZES, 8.5]), "a pancake or a plate")


@pytest.mark.parametrize("colours", [[GOLDEN], RAINBOW])
@pytest.mark.parametrize(
    "support",
    [(30, 222, 370, 228), (30, 222, 370, 250), (0, 222, 400, 340)],
    ids=["thin plate", "thick plate", "table"],
)
def test_what_the_stack_rests_on_is_left_out(support, colours):
    assert read(picture(SIZES, colours, [(support, GREY)])) == SIZES


@pytest.mark.parametrize("support", [(place(6, 8.5), GREY), ((0, 224, 400, 244), BLUE)])
def test_a_support_as_thick_as_a_pancake_is_told_only_under_pancakes_of_one_colour(support):
    assert read(picture(SIZES, behind=[support])) == SIZES
    refusal(picture(SIZES, RAINBOW, [support]), "a pancake or a plate")


def test_the_widest_pancake_of_a_cropped_picture_is_no_table():
    left, _, right, _ = place(0, 8)
    assert read(picture([2, 1, 3, 8])[:, left:right]) == [2, 1, 3, 4]


def test_a_plate_behind_the_lowest_pancake_is_left_out():
    assert read(picture(SIZES, RAINBOW, [((40, 202, 360, 222), (0, 90, 90))])) == SIZES


@pytest.mark.parametrize("colours", [[GOLDEN], RAINBOW])
@pytest.mark.parametrize("support", [(30, 204, 370, 240), (0, 170, 400, 340)])
def test_pancakes_in_front_of_their_support_are_found(support, colours):
    assert read(picture(SIZES, colours, [(support, GREY)])) == SIZES


def test_what_lies_in_front_of_a_plate_is_never_dropped_with_it():
    canvas = canvas_of([3, 6, 1, 5, 4, 2], behind=[((30, 224, 370, 244), BLUE)])
    canvas.box(place(6, 7), (200, 40, 40))
    refusal(canvas.image(), "below it may be another")


def test_a_plate_and_its_tray_are_not_two_more_pancakes():
    supports = [(place(3, 7.5), GREY), (place(4, 7), BLUE)]
    refusal(picture([2, 1, 3], RAINBOW, supports), "one slab may be a pancake or")


def test_the_sides_of_a_panel_are_no_pancake():
    assert read(picture(SIZES, RAINBOW, [((54, 10, 346, 330), (0, 70, 70))])) == SIZES


def test_under_uneven_pancakes_only_a_slab_that_juts_far_out_is_a_plate():
    assert read(picture([3, 5, 1, 4.7, 3.5, 1.6], behind=[(place(6, 8.5), GREY)])) == SIZES
    refusal(picture(UNEVEN, behind=[(place(6, 8), GREY)]), "a pancake or a plate")


def test_a_wide_shape_on_the_table_may_be_a_plate():
    tray, plate = ((20, 221, 380, 247), GREY), ((40, 224, 360, 244), (0, 150, 150))
    refusal(picture(UNEVEN, RAINBOW, [tray, plate]), "a pancake or a plate")


def test_a_thin_plate_of_the_next_size_is_left_out():
    left, top, right, _ = place(6, 7)
    assert read(picture(SIZES, RAINBOW, [((left, top, right, top + 12), (0, 150, 150))])) == SIZES


def test_a_dish_of_the_next_size_is_told_by_its_shape():
    canvas = canvas_of(SIZES)
    canvas.oval(place(6, 7), GREY)
    assert read(canvas.image()) == SIZES


@pytest.mark.parametrize("colour", [GREY, BLUE])
def test_a_slab_of_the_next_size_in_another_colour_may_be_a_plate(colour):
    refusal(picture(SIZES, behind=[(place(6, 7), colour)]), "a pancake or a plate")


def test_a_dish_under_pancakes_of_many_colours_is_no_pancake():
    canvas = canvas_of(SIZES, RAINBOW)
    canvas.oval(place(6, 7), (0, 150, 150))
    refusal(canvas.image(), "a pancake or a plate")


def test_two_pancakes_make_no_series_that_a_third_could_break():
    refusal(picture([2, 1, 6], [GOLDEN, GOLDEN, BLUE]), "a pancake or a plate")


def test_a_pancake_in_front_of_a_plate_has_its_own_width():
    plate = (40, 202, 360, 222), GREY
    assert read(picture([3, 6, 1, 5, 2, 4], behind=[plate])) == [3, 6, 1, 5, 2, 4]
    assert read(picture([3, 6, 1, 5, 2, 1.5], behind=[plate])) == [4, 6, 1, 5, 3, 2]


def test_a_number_shows_that_the_lowest_slab_is_no_plate():
    sizes = [*SIZES, 7]
    assert read(picture(sizes, [*[GOLDEN] * 6, (60, 200, 60)], labels=sizes)) == sizes


def test_a_slab_whose_number_does_not_show_is_not_dropped_for_that():
    refusal(picture([*SIZES, 7], [*[GOLDEN] * 6, BLACK], labels=[*SIZES, 7]), "or a plate")


def test_a_topping_is_left_out():
    assert read(picture(SIZES, behind=[((190, 56, 210, 76), BLACK)])) == SIZES


def test_a_button_is_left_out_unless_it_has_the_next_size_and_place():
    def with_button(level):
        canvas = canvas_of(SIZES, behind=[(place(level, 7), GOLDEN)])
        canvas.text(AXIS, TOP + level * PITCH + THICKNESS / 2, "New game", 14, BLACK)
        return canvas.image()

    assert read(with_button(6.5)) == SIZES
    refusal(with_button(6), "not certain")


@pytest.mark.parametrize("level", [0, 1, 5])
@pytest.mark.parametrize("sizes", [SIZES, UNEVEN])
def test_a_highlighted_pancake_is_read(sizes, level):
    colours = [BLUE if each == level else GOLDEN for each in range(len(sizes))]
    assert read(picture(sizes, colours)) == SIZES


@pytest.mark.parametrize("level", [0, 2, 5])
def test_a_pale_pancake_is_read(level):
    colours = [GOLDEN] * len(SIZES)
    colours[level] = (245, 245, 235)
    assert read(picture(SIZES, colours)) == SIZES


@pytest.mark.parametrize("level", [0, 2, 5])
@pytest.mark.parametrize(("face", "outline"), [((247, 251, 255), None), (WHITE, BLACK)])
def test_a_faint_or_hollow_pancake_under_a_grid_is_not_left_out(level, face, outline):
    sizes = [2, 4, 3, 6, 5]
    sizes.insert(level, 1)
    canvas = canvas_of([size if size > 1 else None for size in sizes])
    canvas.box(place(level, 1), face, outline)
    for at in range(20, 400, 30):
        canvas.line((at, 0, at, 340), GREY)
        canvas.line((0, at * 0.8 + 2, 400, at * 0.8 + 2), GREY)
    for image in (canvas.image(), as_jpeg(canvas.image(), 70)):
        assert board_in(image, "pancake") in (Pancakes(sizes), None)
    assert outline or read(canvas.image()) == sizes


def test_a_faint_pancake_that_is_lifted_off_the_stack_is_left_over():
    error = refusal(picture([2, 4, 3, 5], behind=[(place(-2, 1), (250, 250, 250))]), "above it")
    assert error.place.contains(Point(AXIS, TOP - 2 * PITCH + 5))


def test_a_hollow_pancake_that_the_axes_cut_off_is_left_over():
    canvas = canvas_of(SIZES, behind=[((54, 60, 380, 270), (230, 230, 230))])
    canvas.box(place(6, 7), WHITE, BLACK)
    canvas.box((0, 0, 56, 340), WHITE)
    refusal(canvas.image(), "not certain")


def test_a_dashed_line_through_the_lowest_pancake_is_no_caption():
    canvas, y = canvas_of(UNEVEN), TOP + 5 * PITCH + THICKNESS / 2
    for x in range(0, 400, 6):
        canvas.line((x, y, x + 3, y), BLACK)
    assert read(canvas.image()) == SIZES


@pytest.mark.parametrize("label", ["OK", "Undo"])
@pytest.mark.parametrize("numbers", [[], SIZES])
@pytest.mark.parametrize("level", [-1, len(SIZES)])
def test_a_button_with_the_next_place_and_width_is_no_pancake(label, numbers, level):
    canvas = canvas_of(SIZES, RAINBOW, [(place(level, 0), GREY)], numbers)
    canvas.text(AXIS, TOP + level * PITCH + THICKNESS / 2, label, 13, BLACK)
    assert board_in(canvas.image()) in (None, Pancakes(SIZES))


def test_a_progress_bar_with_the_next_place_and_width_is_no_pancake():
    left, top, right, bottom = place(-1, 7)
    bar = [((left, top, right, bottom), GREY), ((left, top, AXIS - 30, bottom), BLUE)]
    refusal(picture(SIZES, RAINBOW, bar), "or something else")


def test_the_only_slab_without_a_number_may_be_a_stand():
    stand = [(place(len(SIZES), 0), GREY)]
    refusal(picture(SIZES, RAINBOW, stand, labels=SIZES), "or something else")


@pytest.mark.parametrize(("colour", "size"), [((255, 240, 90), 0), ((200, 30, 40), -0.45)])
def test_a_topping_with_the_next_width_is_no_pancake(colour, size):
    topping = [(place(-0.9, size), colour)]
    assert board_in(picture([each + size for each in SIZES], behind=topping)) is None


def test_the_rim_of_a_plate_under_thin_lines_is_no_pancake():
    image = load_picture(Path(__file__).with_name("lines-on-a-plate.png"))
    assert board_in(image) in (None, Pancakes([5, 3, 1, 4, 2]))


def test_a_number_in_line_may_be_on_a_pancake_that_cannot_be_seen():
    refusal(picture(SIZES, labels=[*SIZES, 7]), "the shape below it may be another pancake")


def test_a_missing_size_may_be_a_hidden_pancake():
    refusal(picture([3, 6, 1, 5, 2]), "one size is missing")


@pytest.mark.parametrize("cut", range(1, len(SIZES)))
@pytest.mark.parametrize("sizes", [SIZES, UNEVEN])
def test_a_stack_cut_by_a_spatula_is_read_whole(sizes, cut):
    canvas, y = canvas_of(sizes), TOP + cut * PITCH - 2
    canvas.line((10, y - 50, 90, y, 290, y), BLACK, 7)
    assert read(canvas.image()) == SIZES


def test_a_blade_as_thick_as_a_pancake_is_not_counted():
    blade = place(3, 5.2), BLACK
    refusal(picture([*UNEVEN[:3], None, *UNEVEN[3:]], behind=[blade]), "or something else")


@pytest.mark.parametrize("sizes", [[1, 2, None, 5, 3, 4, 6], [4, 1, 3, 2, None, 5]])
def test_a_parted_stack_is_refused(sizes):
    refusal(picture(sizes), "may be another pancake")


def test_a_stack_parted_by_a_spatula_across_the_picture_is_refused():
    lifted = place(-1.3, 1, aside=70), GOLDEN
    spatula = (0, TOP - 8, 400, TOP - 3), BLACK
    canvas = canvas_of([2, 4, 3, 5], behind=[lifted, spatula])
    canvas.box((0, 0, 400, 340), None, BLACK)
    canvas.line((AXIS + 70, 0, AXIS + 70, TOP), BLACK, 6)
    refusal(canvas.image(), "the shape above it")


def test_pancakes_that_their_neighbours_overlap_are_not_taken_for_blades():
    canvas = Canvas(400, 340, WHITE)
    for level, size in enumerate([3, 2, 5, 1, 4]):
        left, top, right, bottom = place(level, size)
        canvas.box((left, top - 7, right, bottom + 7), GOLDEN)
    refusal(canvas.image(), "within it may be another")


def test_a_pancake_that_barely_shows_against_the_table_is_not_left_out():
    table = (0, TOP + 5 * PITCH + 8, 400, 340), (205, 150, 80)
    assert read(picture([3, 6, 2, 5, 4, 1], behind=[table])) == [3, 6, 2, 5, 4, 1]


def test_a_spatula_under_the_stack_may_hide_the_rest_of_it():
    blade = (130, TOP + 6 * PITCH - 3, 370, TOP + 6 * PITCH + 2), BLACK
    refusal(picture(SIZES, behind=[blade]), "a spatula may have parted it")


@pytest.mark.parametrize("degrees", [0, 10, 45, 90, 130])
@pytest.mark.parametrize("lift", [0.5, 3])
def test_pancakes_in_flight_are_not_left_out(degrees, lift):
    canvas = Canvas(400, 560, WHITE)
    for level, size in enumerate([3, 1, 4, 2], 12):
        canvas.box(place(level, size), GOLDEN)
    canvas.lay_sheet()
    for level, size in enumerate([2.5, 3.5]):
        canvas.box(place(level, size), GOLDEN)
    canvas.turn_sheet(degrees, TOP + (11 - lift) * PITCH)
    refusal(canvas.image(), "above it")


def test_a_pile_on_edge_need_not_be_centred_to_the_pixel():
    canvas = Canvas(400, 560, WHITE)
    for level, size in enumerate([3, 1, 4, 2], 12):
        canvas.box(place(level, size), GOLDEN)
    canvas.box((180, 180, 200, 300), GOLDEN)
    canvas.box((200, 164, 220, 324), GOLDEN)
    refusal(canvas.image(), "above it")


@pytest.mark.parametrize("frame", [0, 2, 6, 9, 13, 18])
def test_our_own_animation_is_read_only_at_rest(frame):
    board = Pancakes([7, 3, 8, 6, 5, 2, 4, 1])
    image = PancakeArt(board, room_to_flip=True).draw(board, 4, frame / 18)
    assert board_in(image, "pancake") == {0: board, 18: board.apply(4)}.get(frame)


def test_buttons_and_rules_above_the_stack_are_not_in_flight():
    canvas = canvas_of(SIZES, behind=[((170, 0, 171, 340), GREY)])
    canvas.box((90, 14, 210, 54), BLUE)
    canvas.text(150, 34, "New game", 18, WHITE)
    assert read(canvas.image()) == SIZES


def test_the_widest_pancake_is_read_under_a_blade_that_lifts_the_others():
    canvas = canvas_of([2, 1, 4, 3])
    canvas.box(place(4.3, 5), GOLDEN, radius=5)
    canvas.line((95, 177, 340, 177, 390, 140), GREY, 5)
    assert read(canvas.image()) == [2, 1, 4, 3, 5]


def test_a_blade_on_one_pancake_does_not_make_a_thin_plate_look_usual():
    canvas = canvas_of(SIZES, RAINBOW, [((30, 222, 370, 234), (0, 150, 150))])
    canvas.line((100, 97, 330, 97, 390, 60), BLACK, 9)
    assert read(canvas.image()) == SIZES


def test_a_frame_above_outlined_pancakes_may_be_one_of_them():
    canvas = canvas_of([])
    for level, size in [(-1.9, 2.5), *enumerate(SIZES)]:
        canvas.box(place(level, size), None, BLACK)
    refusal(canvas.image(), "the shape above it")


def test_an_empty_button_is_no_lifted_pancake():
    canvas = canvas_of(SIZES, RAINBOW)
    canvas.box(place(-1.8, 2), None, BLACK)
    assert read(canvas.image()) == SIZES


def test_a_pancake_lifted_aside_is_not_left_out():
    lifted = place(-1.2, 1, aside=70), GOLDEN
    error = refusal(picture([2, 4, 3, 5], behind=[lifted]), "the shape above it")
    assert error.place.contains(Point(AXIS + 70, TOP - PITCH + 5))


# Other things


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("align", "words"), [("left", "flush left"), ("right", "flush right"), ("bottom", "side by")]
)
def test_the_bars_of_an_ordinary_chart_are_refused_by_that_cause(align, words, seed):
    with pytest.raises(UnreadableError, match=words):
        recognize_image(draw_chart(random.Random(seed), SIZES, align))


def test_buttons_of_much_the_same_width_are_a_menu():
    assert_no_stack(picture([6.2, 6, 6.4]))


def test_a_letter_is_no_stack():
    strokes = [
        ((40 - reach, y, 40 + reach, y + 6), BLACK) for y, reach in [(20, 14), (32, 8), (44, 20)]
    ]
    assert_no_stack(picture([], behind=strokes))


def test_a_small_picture_of_a_stack_is_read_until_it_is_as_small_as_an_icon():
    image = picture([2, 1, 3])[60:170, 110:290]
    assert read(rescaled(image, 55)) == [2, 1, 3]
    assert_no_stack(rescaled(image, 33))


def bars(widths, thickness, colours=(BLACK,), numbered=False):
    canvas = Canvas(300, 300, WHITE)
    for level, width in enumerate(widths):
        y, colour = 30 + 40 * level, colours[level % len(colours)]
        canvas.box((150 - width / 2, y, 150 + width / 2, y + thickness), colour)
        if numbered:
            canvas.text(150, y + thickness / 2, str(width // 40), 18, WHITE)
    return canvas.image()


@pytest.mark.parametrize(
    ("widths", "thickness"),
    [([160, 120, 80], 24), ([40, 80, 120, 160, 200], 28), ([80, 160, 120, 200], 26)],
    ids=["filter", "signal", "align-centre"],
)
def test_a_few_bars_are_an_icon_unless_colours_numbers_or_the_user_say_otherwise(widths, thickness):
    with pytest.raises(UnreadableError, match=r"may be an icon.*--puzzle pancake"):
        recognize_image(bars(widths, thickness))
    stack = Pancakes([1 + sorted(widths).index(width) for width in widths])
    assert board_in(bars(widths, thickness), "pancake") == stack
    assert board_in(bars(widths, thickness, RAINBOW)) == stack
    assert board_in(bars(widths, thickness, numbered=True)) == stack


def test_an_icon_may_have_one_stroke_dimmed():
    assert board_in(bars([200, 160, 120, 80], 24, [GREY, BLACK, BLACK, BLACK])) is None


def test_bare_bars_are_a_stack_if_they_lie_close_or_are_many_and_shuffled():
    assert board_in(bars([80, 160, 120, 200], 36)) == Pancakes([1, 3, 2, 4])
    assert board_in(bars([80, 160, 40, 120, 200], 20)) == Pancakes([2, 4, 1, 3, 5])


def test_large_bare_bars_in_no_order_are_a_stack():
    assert board_in(rescaled(bars([80, 160, 120, 200], 24), 600)) == Pancakes([1, 3, 2, 4])


def test_rules_far_apart_are_no_stack():
    rows = [(20, 170), (140, 90), (260, 150)]
    rules = [((AXIS - reach, y, AXIS + reach, y + 14), BLACK) for y, reach in rows]
    assert_no_stack(picture([], behind=rules))


def test_small_shapes_that_happen_to_line_up_are_no_stack():
    wide = np.full((900, 1500, 3), 255, np.uint8)
    wide[:340, :400] = picture([3.5, 1, 4])
    assert_no_stack(wide)


def test_slabs_of_any_thickness_are_no_stack():
    rows = [(60, 80, 20), (84, 40, 31), (135, 120, 13), (152, 60, 31), (205, 100, 12)]
    slabs = [((AXIS - reach, y, AXIS + reach, y + height), GOLDEN) for y, reach, height in rows]
    assert_no_stack(picture([], behind=slabs))


def test_a_slab_that_is_not_centred_is_not_counted():
    refusal(
        picture(
            [3, 1, 2],
            behind=[(place(3, 4.5, aside=-20), GOLDEN), (place(4, 2.5, aside=20), GOLDEN)],
        ),
        "may be another pancake",
    )


def test_a_fir_tree_is_no_stack():
    canvas = Canvas(400, 340, WHITE)
    for y, reach in [(90, 50), (140, 75), (186, 110), (240, 125)]:
        canvas.polygon((AXIS, y - 70, AXIS - reach, y, AXIS + reach, y), (30, 130, 50))
    assert_no_stack(canvas.image())


def test_the_grainy_side_of_a_tile_is_no_stack():
    # Part of one of the styles benchmark's pictures, in which JPEG has left steps on the ovals.
    assert_no_stack(load_picture(Path(__file__).with_name("grainy-tile.png")))


def test_bars_full_of_print_are_a_stack_only_if_their_widths_are_an_even_series():
    def printed(sizes):
        canvas = canvas_of(sizes)
        for level, size in enumerate(sizes):
            y = TOP + level * PITCH + THICKNESS / 2
            canvas.text(AXIS, y, "menu" * int(size + 1), 14, BLACK)
        return canvas.image()

    assert read(printed(SIZES)) == SIZES
    assert_no_stack(printed(UNEVEN))


def test_the_gap_between_round_tiles_is_no_stack():
    image = np.zeros((660, 460, 3), np.uint8)
    for tile in set(range(16)) - {10}:
        centre = 84 + 86 * (tile % 4), 202 + 86 * (tile // 4)
        cv2.circle(image, centre, 42, (190, 168, 236), cv2.FILLED, cv2.LINE_AA)
    with pytest.raises(UnreadableError):
        read_pancakes(image)


def test_an_outlined_top_that_runs_off_the_picture_is_not_left_out():
    # One of the styles benchmark's pictures: thin, faint ovals, of which the first is cut.
    image = load_picture(Path(__file__).with_name("cut-off-top.png"))
    assert read(image) == [3, 1, 2, 5, 4, 9, 8, 7, 6]


def test_a_slab_pushed_aside_under_the_stack_is_refused():
    canvas = canvas_of([5, 4, 1, 2], labels=[5, 4, 1, 2])
    canvas.box(place(4, 3, aside=38), GOLDEN)
    canvas.box((AXIS + 35, TOP + 4 * PITCH, AXIS + 38, TOP + 5 * PITCH - 4), BLACK)
    refusal(canvas.image(), "below it")
