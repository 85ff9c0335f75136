"""Prose above a board is a title. What looks like a row, a size or a goal never is."""

import re

import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board
from tests.support.boards import DEAL

ROWS = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
BOARDS = {
    "1 2 3\n4 0 5\n7 8 6": Sliding(ROWS),
    "123/4.5/786": Sliding(ROWS),
    "3 1 2": Pancakes([3, 1, 2]),
    DEAL: Solitaire.dealt(DEAL.split()),
    '{"stack": [2, 1]}': Pancakes([2, 1]),
}
TITLES = [
    *("face", "dead beef cafe face", "1) cafe", "Dr 7", "Solved 7s", "Level: 3", "Took 8s"),
    *("-- Level 3 --", "* Puzzle *", "Mine\n```text", "Start:", "Saved at 1920x1080 :)"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_leaves_the_board_below_it_as_it_is(title):
    for text, board in BOARDS.items():
        assert parse_board(f"{title}\n{text}") == board
        assert parse_board(f"{title}\n{text}", board.puzzle) == board


@pytest.mark.parametrize("puzzle", [None, "sliding", "pancake"])
@pytest.mark.parametrize("board", ["1 2 3\n4 0 5\n7 8 6", "3 1 2", "1 2 3 4 0 5 7 8 8"])
@pytest.mark.parametrize(
    "line",
    [
        *("4x4", "Size: 4", "My 4x4 puzzle", "n = 5"),
        *("Goal: practice", "Target", "goal spiral"),
        *("r6 h b7", "ab12"),
    ],
)
def test_a_size_a_goal_or_a_row_that_does_not_fit_is_an_error(line, board, puzzle):
    with pytest.raises(InputError):
        parse_board(f"{line}\n{board}", puzzle)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("3x3\n2 1 3 4 0 5 7 6 6", "missing: 8; repeated: 6"),
        ("goal: snail\n2 1 3 4 0 0 7 6 8", "missing: 5; repeated: the blank"),
        ("5x5\n2 1\n3 0", "line 1: '5x5' is not the size or the count of the 2 rows of 2"),
        ("2 1\n3 0\ngoal: blank-frist", "not 'blank-frist'"),
        ("Goal: blank-frist\n2 1\n3 0", "not 'blank-frist'"),
        ('{"rows": [[2, 1], [3, 0]], "goal": "easy"}', "not 'easy'"),
        ('{"rows": [[2, 1], [3, 0]], "goal": 20}', "20 where a list belongs"),
        ('{"rows": [[2, 1], [3, 0]], "goal": [1, 2]}', "the goal is no board"),
        ('{"stack": [2, 1], "goal": [2, 1]}', "no choice"),
        ('goal: snail\n{"rows": [[2, 1], [3, 0]]}', "line 1: this stands above the JSON"),
        ("goal: snail\n2 1\n3 0\ngoal: blank-first", "line 4: the goal is given twice"),
    ],
)
def test_the_error_is_that_of_the_board_that_was_meant(text, fault):
    with pytest.raises(InputError, match=re.escape(fault)):
        parse_board(text)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("-- Level 3 --\n1 2 3\n4 0 5\n7 8 6", Sliding(ROWS)),
        ("3x3\n1 2 3 4 0 5 7 8 6", Sliding(ROWS)),
        ("3x3\n1 2 3 4 9 5 7 8 6", Sliding(ROWS)),
        (
            "abcd\nef89\n1234\n5670",
            Sliding([[10, 11, 12, 13], [14, 15, 8, 9], [1, 2, 3, 4], [5, 6, 7, 0]]),
        ),
        ("7s", Pancakes("7s")),
    ],
)
def test_what_fits_is_part_of_the_board(text, board):
    assert parse_board(text) == board


def test_a_row_of_cards_is_no_title_of_the_word_below_it():
    with pytest.raises(InputError, match="'end' is not a card"):
        parse_board("Ks Kh 10d 9s 8d\nend")
