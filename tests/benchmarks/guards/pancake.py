"""The pancake reader's guards."""

from tests.benchmarks.guards.guard import Guard

TESTS = "tests/bot/puzzles/pancake/test_reader.py"

EXTENT, READER, SIZES, SLABS, STACKS = (
    f"puzzles/pancake/reader/{name}.py" for name in ("extent", "reader", "sizes", "slabs", "stacks")
)

GUARDS = [
    Guard(SLABS, "_HALF_BACKGROUND).sum() > 1", "1).any()", "spatula_across_the_picture"),
    Guard(STACKS, "return centred and ", "return ", "not_centred"),
    Guard(STACKS, "not 1 / _LEEWAY < step / run.pitch < _LEEWAY", "False", "parted_stack"),
    Guard(STACKS, "pile) < 2", "pile) < 99", "not_taken_for_blades"),
    Guard(READER, "stack.is_an_icon", "False", "letter_is_no_stack"),
    Guard(READER, "stack.is_a_menu", "False", "are_a_menu"),
    Guard(READER, "stack.is_a_chart", "False", "are_a_chart"),
    Guard(READER, "stack.is_a_slope", "False", "grainy_side"),
    Guard(READER, "stack.regularity < _REGULAR", "False", "any_thickness"),
    Guard(READER, "(is_a_detail or", "(False or", "happen_to_line_up"),
    Guard(READER, "are_plain(picture, stack)", "True", "lines_of_text"),
    Guard(EXTENT, "faces.lies_behind(image, in_its_place)", "False", "plate_behind_the_lowest"),
    Guard(EXTENT, '"words" in oddities', "False", "button_in_line"),
    Guard(EXTENT, "return overhang > 0", "return False", "dish_of_the_next_size"),
    Guard(EXTENT, "+ odd_size", "", "topping_is_left_out"),
    Guard(EXTENT, "+ _spans_the_picture(image, slab)", "", "table_as_thick"),
    Guard(EXTENT, "_next_pancake(image, stack, upwards)", "None", "plate_behind_the_lowest"),
    Guard(EXTENT, "not faces.has_side(", "False and not faces.has_side(", "sides_of_a_panel"),
    Guard(EXTENT, "slab.y < SLIVER * slab.height", "False", "runs_off_the_picture"),
    Guard(EXTENT, '"bare" in _oddities(image, hidden, stack)', "False", "lacks_a_number"),
    Guard(EXTENT, "None if is_a_plate or", "None if", "no_hidden_pancake"),
    Guard(EXTENT, "hidden.width == stack.area.width", "False", "wide_shape_on_the_table"),
    Guard(EXTENT, "_check_plate(image, stack)", "pass", "grey_slab_of_the_next_size"),
    Guard(EXTENT, "len(lesser) >= FEWEST", "False", "missing_size"),
    Guard(EXTENT, '& {"colour", "words"}', "& set()", "blade_as_thick"),
    Guard(EXTENT, "_check_nearby(image, stack, silhouette)", "pass", "lifted_aside"),
    Guard(SIZES, "len(sizes) < len(stack)", "not sizes", "only_some_pancakes"),
    Guard(SIZES, "narrow - wide > BLUR", "False", "count_the_places"),
    Guard(SIZES, "small == large", "False", "one_number_on_unequal"),
    Guard(SIZES, "abs(one.width - other.width) <= BLUR", "False", "within_the_blur"),
    Guard(SIZES, "not overhangs_both_ends", "False", "wider_on_one_side"),
]
