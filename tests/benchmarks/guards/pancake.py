"""The pancake reader's guards."""

from tests.benchmarks.guards.guard import Guard

TESTS = "tests/bot/puzzles/pancake/test_reader.py"

LEFTOVERS, PANCAKES, READER, SILHOUETTES, SIZES, SLABS, STACKS = (
    f"puzzles/pancake/reader/{name}.py"
    for name in ("leftovers", "pancakes", "reader", "silhouettes", "sizes", "slabs", "stacks")
)

GUARDS = [
    Guard(SILHOUETTES, "range(2, len(large) + 1)", "()", "spatula_across_the_picture"),
    Guard(SLABS, "pile.items() if bulges", "pile.items()", "fir_tree"),
    Guard(SLABS, ">= _WITNESSES", ">= 1", "grainy_side"),
    Guard(STACKS, "return in_line(slab, model) and ", "return ", "not_centred"),
    Guard(STACKS, "not 1 / _LEEWAY < step / run.pitch < _LEEWAY", "False", "parted_stack"),
    Guard(READER, "stack.area.width < _ICON", "False", "letter_is_no_stack"),
    Guard(READER, "not is_a_slice and", "", "grainy_side"),
    Guard(READER, "not is_a_menu and", "", "are_a_menu"),
    Guard(READER, "flush >= ragged / 2", "True", "are_a_chart"),
    Guard(READER, "stack.regularity >= _REGULAR", "True", "any_thickness"),
    Guard(READER, "is_noisy = is_small or", "is_noisy =", "happen_to_line_up"),
    Guard(READER, "stack.pitch > _SPARSE * stack.thickness", "False", "rules_far_apart"),
    Guard(READER, "are_plain(picture, stack)", "True", "lines_of_text"),
    Guard(PANCAKES, "if behind or", "if", "plate_behind_the_lowest"),
    Guard(PANCAKES, "base.height < _RIM", "base.height < 0", "thin_plate_of_the_next_size"),
    Guard(PANCAKES, '"words" in oddities', "False", "button_in_line"),
    Guard(PANCAKES, 'len(oddities - {"grey"})', "0", "dish_of_the_next_size"),
    Guard(PANCAKES, "+ odd_size", "", "topping_is_left_out"),
    Guard(PANCAKES, "if behind and", "if False and", "in_front_of_a_plate_is_never_dropped"),
    Guard(PANCAKES, "> 2 * rest.growth[-1]", "> 9999", "table_under_uneven"),
    Guard(PANCAKES, "china or ", "", "plate_under_uneven"),
    Guard(PANCAKES, "+ is_a_table(slab, image)", "", "table_as_thick"),
    Guard(PANCAKES, "_next_pancake(image, stack, upwards)", "None", "plate_behind_the_lowest"),
    Guard(PANCAKES, "(cut_off or", "(True or", "sides_of_a_panel"),
    Guard(PANCAKES, "0 < level < stack.thickness", "False", "runs_off_the_picture"),
    Guard(PANCAKES, "if is_a_plate or", "if", "far_wider_than_uneven"),
    Guard(PANCAKES, "if oddities:", "if False:", "lacks_a_number"),
    Guard(PANCAKES, "stack.widest in plain", "True", "wide_shape_on_the_table"),
    Guard(PANCAKES, "if plain.lacks_a_size", "if False", "must_fill_the_gap"),
    Guard(PANCAKES, "len(rest) >= FEWEST", "True", "make_no_series"),
    Guard(PANCAKES, "not faces.alike_in_colour(image, stack)", "False", "in_another_colour"),
    Guard(PANCAKES, 'is_extra = "grey" in oddities or', "is_extra =", "blade_as_thick"),
    Guard(LEFTOVERS, "stack.lacks_a_size", "False", "missing_size"),
    Guard(LEFTOVERS, "if _is_lifted(slab, stack)", "if False", "lifted_aside"),
    Guard(LEFTOVERS, "and _peeps_out(slab, stack)", "and False", "not_taken_for_blades"),
    Guard(LEFTOVERS, "and _juts_out(slab, stack)", "and False", "spatula_under_the_stack"),
    Guard(SIZES, "len(sizes) < len(stack)", "not sizes", "only_some_pancakes"),
    Guard(SIZES, "narrow - wide > BLUR", "False", "count_the_places"),
    Guard(SIZES, "small == large", "False", "one_number_on_unequal"),
    Guard(SIZES, "abs(one.width - other.width) <= BLUR", "False", "within_the_blur"),
    Guard(SIZES, "not overhangs_both_ends", "False", "wider_on_one_side"),
]
