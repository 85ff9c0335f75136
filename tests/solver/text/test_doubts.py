"""One reading is the board. Several are an error that shows each, and what to add to mean it."""

import json
import pickle
import re

import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board, solve
from tests.support.boards import DEAL

DEALT = Solitaire.dealt(DEAL.split())
AS_SLIDING = 'puzzle="sliding"'
AS_PANCAKE = 'puzzle="pancake"'
AS_SOLITAIRE = 'puzzle="solitaire"'
CODED_DEAL = [DEAL.split().index(card) for card in DEAL.split()]


def refusal(text, puzzle=None, **options):
    with pytest.raises(InputError) as error:
        parse_board(text, puzzle, **options)
    return str(error.value)


@pytest.mark.parametrize(
    ("text", "stack"),
    [
        ("3 1 2 0 4 5 6 7 8", [3, 1, 2, 0, 4, 5, 6, 7, 8]),
        ("312045678", [3, 1, 2, 0, 4, 5, 6, 7, 8]),
        ("9\n3 1 2 0 4 5 6 7 8", [3, 1, 2, 0, 4, 5, 6, 7, 8]),
        ("fc0d5e8a97b41623", "fc0d5e8a97b41623"),
        (str([*range(24, -1, -1)]), range(24, -1, -1)),
        ("3 1 2 -1 4 5 6 7 8", [3, 1, 2, -1, 4, 5, 6, 7, 8]),
        ("312 405 678", [312, 405, 678]),
        ("2 1 3 0", [2, 1, 3, 0]),
        ("6, 0, 1, 3, 4, 2, -1, 7, 5", [6, 0, 1, 3, 4, 2, -1, 7, 5]),
        ("4 1 2; 0 5 3", [4, 1, 2, 0, 5, 3]),
        ("4 2 3 5 0 6 7 8 9", [4, 2, 3, 5, 0, 6, 7, 8, 9]),
    ],
)
def test_a_line_that_is_two_puzzles_is_read_once_one_is_named(text, stack):
    assert AS_SLIDING in refusal(text)
    assert AS_PANCAKE in refusal(text)
    assert parse_board(text, "pancake") == Pancakes(stack)
    assert parse_board(text, "sliding").puzzle == "sliding"


def test_the_error_shows_each_reading_and_carries_the_choices():
    with pytest.raises(InputError) as error:
        parse_board("2 1 3 0")
    assert [(choice.meaning, choice.puzzle) for choice in error.value.choices] == [
        ("the sliding board '2 1 / 3 0'", "sliding"),
        ("the stack '2 1 3 0'", "pancake"),
    ]
    assert str(pickle.loads(pickle.dumps(error.value))) == str(error.value)


@pytest.mark.parametrize(
    ("text", "puzzle", "words"),
    [
        ("7 3 1 2 0 4 5 6 7 8 21", None, "'3 1 2 / 0 4 5 / 6 7 8'"),
        ("3 3 3 1 2 0 4 5 6 7 8", None, AS_SLIDING),
        ("312045678 14", None, AS_SLIDING),
        ("".join(DEAL.split()), None, AS_SOLITAIRE),
        (str(CODED_DEAL), None, AS_SOLITAIRE),
        ("2b1w3b", None, "burnt"),
        ("-++-", "pancake", "burnt"),
        ("+2 -4 +1 -3", None, "burnt"),
        ("3 -1 2", "pancake", "burnt"),
        ("3 2 3 1", None, "a count and the stack '2 3 1'"),
        ("3 2 3 1", "pancake", "the stack '3 2 3 1', put brackets"),
        ("3\n9\n1\n2", "pancake", "leave out the count"),
        ("2\n1\n3\n\n3\n1\n2", "pancake", "several boards"),
        ("20\n10\n\n30\n10", "pancake", "second column"),
        ("0\n30\n10\n20", "pancake", "a header"),
        ("aB", None, "capitals"),
        ("2 6 3\n1 4 5", None, "add the missing row"),
        ("4 1 2\n# 5 3", None, "'4 1 2 / 0 5 3'"),
        ("2 1 3 4 # 5 7 8 6", None, "the stack '2 1 3 4'"),
        ("1 2 3\n4 5\n7 8 6", None, "write 0"),
        ("1 2 3 / 4 5", None, "write 0"),
        ("3 1/4 5/  2", None, "write 0"),
        ("[[1 2 3]\n [4 5]]", None, "write 0"),
        ("2  3  4\n 5  6  7  8\n 9 10 11 12\n13 14 15  1", None, "write 0"),
    ],
)
def test_what_else_a_text_may_mean_is_asked(text, puzzle, words):
    assert words in refusal(text, puzzle)


def test_a_method_chooses_between_readings_but_makes_no_new_one():
    assert parse_board("2 1 3 0", method="three-cycle") == Sliding([[2, 1], [3, 0]])
    assert parse_board("2 1 3 0", method="naive") == Pancakes([2, 1, 3, 0])
    assert AS_SLIDING in refusal("2 1 3 4", method="three-cycle")
    assert parse_board("2 1 3 4", "sliding", method="three-cycle") == Sliding([[2, 1], [3, 0]])
    with pytest.raises(InputError, match="does not fit a pancake board"):
        solve("2 1 3 4", method="three-cycle")


@pytest.mark.parametrize(
    ("text", "puzzle", "stack"),
    [
        ("6 7 2 1 8 9 5 3 4", None, [6, 7, 2, 1, 8, 9, 5, 3, 4]),
        ("3 1 2 0 4 5 6 7 8", "pancake", [3, 1, 2, 0, 4, 5, 6, 7, 8]),
        ("3 1 2 0 4 5 6 7 8 9", None, [3, 1, 2, 0, 4, 5, 6, 7, 8, 9]),
        ("-5 30 2", None, [-5, 30, 2]),
        ("Hello", None, "hello"),
        ("3\n20 5 5", None, [20, 5, 5]),
        ("[3, 2, 3, 1]", None, [3, 2, 3, 1]),
        ("4\n3 2 3 1", None, [3, 2, 3, 1]),
        ("stack = [3, 1, 2]", None, [3, 1, 2]),
        ("n = 3\n3-1-2", None, [3, 1, 2]),
        ("1 3 5 7 2 4 6 # 8", None, [1, 3, 5, 7, 2, 4, 6]),
        ("snail", None, "snail"),
        (json.dumps([3, 5, 1, 2], indent=1), None, [3, 5, 1, 2]),
        ("5\nhello", None, "hello"),
        ("3\n2\n3\n1", None, [2, 3, 1]),
        ("3\n2\n1", "pancake", [3, 2, 1]),
    ],
)
def test_a_plain_stack_is_read_and_a_count_is_no_pancake(text, puzzle, stack):
    assert parse_board(text, puzzle) == Pancakes(stack)


def grouped(within, between):
    return between.join(within.join(column) for column in DEALT.columns)


@pytest.mark.parametrize(
    "text",
    [
        grouped(" ", "\n"),
        grouped(",", "\n"),
        grouped(" ", " / "),
        grouped(",", "|"),
        grouped(" ", "; "),
        grouped(" ", ", "),
        grouped(",", " "),
        grouped(" ", "   "),
        json.dumps(DEALT.columns),
        json.dumps(DEALT.columns, indent=2),
        repr(DEALT.columns),
    ],
)
def test_nine_groups_of_four_cards_are_columns(text):
    assert parse_board(text) == DEALT


@pytest.mark.parametrize("width", [36, 18, 12, 9, 6, 1])
def test_any_other_line_breaks_leave_a_deal_row_by_row(width):
    cards = DEAL.split()
    lines = (" ".join(cards[start : start + width]) for start in range(0, len(cards), width))
    assert parse_board("\n".join(lines)) == DEALT


@pytest.mark.parametrize(
    "renamings",
    [
        {r"\b([sc])\b": r"\1B", r"\b([hd])\b": r"\1R", r"\b([rb])(\d+)": r"\2\1"},
        {r"\b([shdc])\b": r"K\1", r"r(\d+)": r"\1d", r"b(\d+)": r"\1s"},
        {r"\b([shdc])\b": r"\1A", r"r(\d+)": r"H\1", r"b(\d+)": r"C\1", "10": "T"},
        {r"r(\d+)": r"Red\1", r"b(\d+)": r"\1black"},
        {r"\bs\b": "Q♠", r"\bh\b": "J♥"},
    ],
)
def test_cards_with_a_colour_or_named_as_playing_cards(renamings):
    text = DEAL
    for pattern, name in renamings.items():
        text = re.sub(pattern, name, text)
    assert text != DEAL
    assert parse_board(text) == DEALT
