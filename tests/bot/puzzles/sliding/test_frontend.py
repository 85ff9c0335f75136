import re
from itertools import pairwise

from hypothesis import given

from exabot.puzzles.sliding.frontend import FRONTEND
from exabot_solver import Sliding, solve
from tests.support.sliding import any_boards


@given(any_boards(longest_side=5))
def test_each_group_of_a_three_cycle_plan_turns_the_tiles_that_its_note_names(board):
    solution = solve(board, method="three-cycle")
    notes = FRONTEND.step_notes(board, solution, "three-cycle")
    for first, end in pairwise([*notes, len(solution.moves)]):
        before, board = board, board.apply_all(solution.moves[first:end])
        if notes[first].startswith("Turn"):
            a, b, c = map(int, re.findall(r"\d+", notes[first])[:3])
            changes = {
                (new, old) for new, old in zip(board.tiles, before.tiles, strict=True) if new != old
            }
            assert changes == {(a, b), (b, c), (c, a)}
    assert board.won
    assert sum(not note.startswith("Turn") for note in notes.values()) <= 2


def test_other_methods_have_no_notes():
    board = Sliding([[1, 2], [0, 3]])
    assert FRONTEND.step_notes(board, solve(board), "auto") == {}


def test_directions_say_which_way_each_tile_slides():
    assert FRONTEND.plan_fields(Sliding([[1, 2], [3, 0]]), [2, 1, 3, 2]) == {"directions": "DRUL"}


def test_printed_directions_join_like_slides_in_short_lines():
    board = Sliding([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 0]])
    assert FRONTEND.plan_summary(board, [11, 10, 9, 5, 1, 2, 6, 6]) == [
        "Directions (the way each tile slides):",
        "  moves 1-7:   right 3 times, down twice, left, up",
        "  move 8:      down",
    ]
    assert FRONTEND.plan_summary(board, []) == []
