"""What could mean two things is read one way, and says so. What cannot, says nothing."""

import json
import re

import pytest

from exabot_solver import Pancakes, Sliding, Solitaire, parse_board
from tests.support.boards import DEAL, read_with_warnings

DEALT = Solitaire.dealt(DEAL.split())
AS_SLIDING = 'puzzle="sliding"'
AS_SOLITAIRE = 'puzzle="solitaire"'
CODED_DEAL = [DEAL.split().index(card) for card in DEAL.split()]


@pytest.mark.parametrize(
    ("text", "puzzle", "stack", "warns"),
    [
        ("3 1 2 0 4 5 6 7 8", None, [3, 1, 2, 0, 4, 5, 6, 7, 8], AS_SLIDING),
        ("312045678", None, [3, 1, 2, 0, 4, 5, 6, 7, 8], AS_SLIDING),
        ("9\n3 1 2 0 4 5 6 7 8", None, [3, 1, 2, 0, 4, 5, 6, 7, 8], AS_SLIDING),
        ("7 3 1 2 0 4 5 6 7 8 21", None, [7, 3, 1, 2, 0, 4, 5, 6, 7, 8, 21], AS_SLIDING),
        ("fc0d5e8a97b41623", None, "fc0d5e8a97b41623", AS_SLIDING),
        (str([*range(24, -1, -1)]), None, range(24, -1, -1), AS_SLIDING),
        ("3 1 2 -1 4 5 6 7 8", None, [3, 1, 2, -1, 4, 5, 6, 7, 8], AS_SLIDING),
        ("312x45678", None, "312x45678", AS_SLIDING),
        ("312 405 678", None, [312, 405, 678], AS_SLIDING),
        ("3 3 3 1 2 0 4 5 6 7 8", None, [3, 3, 3, 1, 2, 0, 4, 5, 6, 7, 8], AS_SLIDING),
        (str([*range(9)] * 2), None, [*range(9)] * 2, AS_SLIDING),
        ("".join(DEAL.split()), None, "".join(DEAL.split()), AS_SOLITAIRE),
        (str(CODED_DEAL), None, CODED_DEAL, AS_SOLITAIRE),
        ("2b1w3b", None, "2b1w3b", "burnt"),
        ("-++-", "pancake", "-++-", "burnt"),
        ("+3 -1 +2", None, [3, -1, 2], "burnt"),
        ("3 -1 2", "pancake", [3, -1, 2], "burnt"),
        ("3 2 3 1", None, [3, 2, 3, 1], "count"),
        ("3\n9\n1\n2", "pancake", [3, 9, 1, 2], "count"),
        ("aB", None, "ab", "capitals"),
    ],
)
def test_a_doubtful_stack_is_read_with_a_warning(text, puzzle, stack, warns):
    board, warning = read_with_warnings(text, puzzle)
    assert board == Pancakes(stack)
    assert warns in warning


@pytest.mark.parametrize(
    ("text", "puzzle", "stack"),
    [
        ("6 7 2 1 8 9 5 3 4", None, [6, 7, 2, 1, 8, 9, 5, 3, 4]),
        ("3 1 2 0 4 5 6 7 8", "pancake", [3, 1, 2, 0, 4, 5, 6, 7, 8]),
        ("3 1 2 0 4 5 6 7 8 9", None, [3, 1, 2, 0, 4, 5, 6, 7, 8, 9]),
        ("-5 30 2", None, [-5, 30, 2]),
        ("Hello", None, "hello"),
        ("3\n20 5 5", None, [20, 5, 5]),
        ("4\n1 2 3 0", None, [1, 2, 3, 0]),
        (json.dumps([3, 5, 1, 2], indent=1), None, [3, 5, 1, 2]),
        ("5\nhello", None, "hello"),
        ("3\n2\n3\n1", None, [2, 3, 1]),
        ("3\n2\n1", "pancake", [3, 2, 1]),
    ],
)
def test_a_plain_stack_gets_no_warning_and_a_count_is_no_pancake(text, puzzle, stack):
    assert read_with_warnings(text, puzzle) == (Pancakes(stack), "")


def test_a_board_that_may_have_lost_its_last_row_says_so():
    board = Sliding([[2, 0, 3], [1, 4, 5]])
    assert read_with_warnings("2 3\n2 6 3\n1 4 5") == (board, "")
    for text in ("2 6 3\n1 4 5", "2 6 3\n1 4 5\n# 7 8"):
        read, warning = read_with_warnings(text)
        assert read == board
        assert "row missing" in warning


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
    board, warning = read_with_warnings(text)
    assert board == DEALT
    assert "columns" in warning


@pytest.mark.parametrize("width", [36, 18, 12, 9, 6, 1])
def test_any_other_line_breaks_leave_a_deal_row_by_row(width):
    cards = DEAL.split()
    lines = (" ".join(cards[start : start + width]) for start in range(0, len(cards), width))
    assert read_with_warnings("\n".join(lines)) == (DEALT, "")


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
