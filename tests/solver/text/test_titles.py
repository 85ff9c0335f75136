"""A title stays a title, however much it looks like a row, a size or a goal."""

import json

import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board
from tests.support.boards import DEAL, read_with_warnings

ROWS = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
BOARDS = {
    "1 2 3\n4 0 5\n7 8 6": Sliding(ROWS),
    "123/4.5/786": Sliding(ROWS),
    "3 1 2": Pancakes([3, 1, 2]),
    DEAL: Solitaire.dealt(DEAL.split()),
    '{"stack": [2, 1]}': Pancakes([2, 1]),
}
TITLES = [
    *(
        "face",
        "dead beef cafe face",
        "hearts spades clubs diamonds",
        "dead beef",
        "Board a1 3",
        "1) cafe",
        "My face a1 b2 3",
        "ab12\nLevel 1",
        "cafe\n4x4",
    ),
    *("As", "Dr 7", "Solved 7s", "HQ\nmy best"),
    *("-- Level 3 --", "* Puzzle *", "Mine\n```text"),
    *("4x4", "Goal: practice", "Target"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_leaves_the_board_below_it_as_it_is(title):
    for text, board in BOARDS.items():
        assert parse_board(f"{title}\n{text}") == board
        assert parse_board(f"{title}\n{text}", board.puzzle) == board


@pytest.mark.parametrize(
    ("text", "puzzle", "board"),
    [
        ("face\n1 2 3\n4 0 5\n7 8 6", None, Sliding(ROWS)),
        ("3x3\n3 1 2", None, Pancakes([3, 1, 2])),
        ("3x3\n1 2 3 4 0 5 7 8 8", None, Pancakes([1, 2, 3, 4, 0, 5, 7, 8, 8])),
        ("4x4\n1 2 3 4 0 5 7 8 6", "sliding", Sliding(ROWS)),
        ("Goal: snail\n3 1 2", None, Pancakes([3, 1, 2])),
        ("Took 8s\nhello", None, Pancakes("hello")),
    ],
)
def test_a_line_that_does_not_fit_is_a_title_with_a_warning(text, puzzle, board):
    read, warning = read_with_warnings(text, puzzle)
    assert read == board
    assert f"line 1, {text.splitlines()[0]!r}, was taken for a title" in warning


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
def test_what_fits_is_part_of_the_board_and_needs_no_warning(text, board):
    assert read_with_warnings(text) == (board, "")


def test_a_row_of_cards_is_no_title_of_the_word_below_it():
    with pytest.raises(InputError, match="'end' is not a card"):
        parse_board("Ks Kh 10d 9s 8d\nend")


@pytest.mark.parametrize("goal", ["easy", 20, [1, 2]])
def test_a_goal_in_json_that_is_none_is_a_note(goal):
    board, warning = read_with_warnings(json.dumps({"rows": ROWS, "goal": goal}))
    assert board == Sliding(ROWS)
    assert '"goal" was taken for a note' in warning


def test_a_goal_in_json_may_be_one_list():
    record = {"rows": ROWS, "goal": [1, 2, 3, 8, 0, 4, 7, 6, 5]}
    assert read_with_warnings(json.dumps(record)) == (Sliding(ROWS, "snail"), "")
