"""The solitaire reader's guards."""

from tests.benchmarks.guards.guard import Guard

TESTS = "tests/bot/puzzles/solitaire/reader"

ASSIGNMENT = "vision/assignment.py"
COUNTER, LOCATING, MARKS, MATCHING, NAMING, READER, SURFACES = (
    f"puzzles/solitaire/reader/{name}.py"
    for name in ("counter", "locating", "marks", "matching", "naming", "reader", "surfaces")
)

GUARDS = [
    Guard(ASSIGNMENT, "chosen[worst] > near_tie", "False", "never_corrects_a_clear_mark"),
    Guard(ASSIGNMENT, "cycles[place, rival] < clear_lead", "False", "two_marks_that_could"),
    Guard(ASSIGNMENT, "via in range(count)", "via in ()", "three_marks_that_could"),
    Guard(NAMING, "_run_bonuses(places, costs.argmin(axis=1))", "0", "runs_settle_marks"),
    Guard(NAMING, "COLOUR_WEIGHT * ", "0 * ", "colour_tells_equal_numbers_apart"),
    Guard(NAMING, "len(deck) != len(seen)", "False", "held_exactly_over_another"),
    Guard(MARKS, ">= LEAST_SCORE", ">= 0.6", "a_blot_is_no_mark"),
    Guard(MARKS, "> LEAST_INK", "> 0", "trace_that_video_leaves"),
    Guard(
        MATCHING, "(1, 2)), 0, peak", "(1, 2)), squares.max(axis=(1, 2)), peak", "just_off_a_place"
    ),
    Guard(READER, "transform.scale < SMALLEST_SCALE", "False", "too_small_to_be_sure_of"),
    Guard(
        READER,
        "    heights = [",
        "    marks = {Place(p.pile, sum(q.pile == p.pile and q < p for q in marks)): marks[p]"
        " for p in marks}\n    heights = [",
        "held_further_down_a_column",
    ),
    Guard(SURFACES, "(tones > GOLDEN[0] * paper) & ", "", "black_window_is_no_card_back"),
    Guard(SURFACES, " & (tones < GOLDEN[1] * paper)", "", "no_gold_band_is_no_win"),
    Guard(SURFACES, "(5, 5)), paper)", "(5, 5)), 1)", "wider_than_a_card"),
    Guard(SURFACES, "> LEAST_BACK_SHARE", "> 0.5", "smaller_than_a_card"),
    Guard(SURFACES, "(black_top < DARK * above) & ", "", "taller_than_the_banner"),
    Guard(SURFACES, " & (black_bottom < DARK * band)", "", "black_title_bar"),
    Guard(LOCATING, "likeness[0, 0] >= LEAST_LIKENESS", "True", "do_not_cross_the_table"),
    Guard(LOCATING, "CELL_SIDES) >= 2", "CELL_SIDES) >= 0", "stripes_without_the_cell"),
    Guard(COUNTER, "WIN_COUNTER.centre.x", "ink.centre.x", "with_a_digit_hidden"),
    Guard(COUNTER, "scores[digit] < LEAST_SCORE", "False", "sign_that_is_no_digit"),
    Guard(COUNTER, "digit if is_clear else None", "digit", "digit_between_two_others"),
]
