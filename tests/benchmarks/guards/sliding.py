"""The sliding reader's guards."""

from tests.benchmarks.guards.guard import Guard

TESTS = "tests/bot/puzzles/sliding/test_reader.py"

ASSIGNMENT, CHOICE = "vision/assignment.py", "vision/choice.py"
BOARD, GRID, LATTICE, READER = (
    f"puzzles/sliding/reader/{name}.py" for name in ("board", "grid", "lattice", "reader")
)

GUARDS = [
    Guard(ASSIGNMENT, "chosen[worst] > near_tie", "False", "wrong_board_is_refused"),
    Guard(ASSIGNMENT, "cycles[place, rival] < clear_lead", "False", "two_tiles_that_could"),
    Guard(BOARD, "grid.offsets[moving] > _FURTHEST_OFF", "False", "tile_on_its_way"),
    Guard(BOARD, "if marked and ", "if False and ", "illegible_tile_is_no_blank"),
    Guard(BOARD, "if not blanks", "if False", "grid_without_a_blank"),
    Guard(BOARD, "len(blanks) > 1", "False", "wrong_board_is_refused"),
    Guard(BOARD, "stray in next_line", "False", "part_of_a_board"),
    Guard(BOARD, "0 < stray < min(tiles)", "False", "february"),
    Guard(BOARD, "for stray in strays) > 2", "for stray in ()) > 2", "table_of_digits_holds"),
    Guard(BOARD, " | _second_look(image, grid, numbers)", "", "sparse_sudoku"),
    Guard(BOARD, "counts_up and ", "", "game_of_2048"),
    Guard(GRID, "_LEAST_SHARE * len(lattice)", "0", "corner_of_a_table"),
    Guard(LATTICE, "_is_no_accident(words[found], pitch) and ", "", "line_up_by_chance"),
    Guard(READER, "not _is_among(observation, fragments)", "True", "later_look"),
    Guard(READER, "if _stands(doubt, observations)", "if not observations", "preview_does_not"),
    Guard(CHOICE, "other.board != meant.board", "False", "two_different_boards"),
    Guard(CHOICE, " if not observation.board.won", "", "picture_of_the_goal"),
]
