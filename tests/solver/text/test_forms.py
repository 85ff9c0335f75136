"""Boards as people type and save them give the same result as clean ones."""

import json
import re

import numpy as np
import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solitaire, parse_board
from tests.support.boards import DEAL, IN_PROGRESS

GRID = Sliding([[1, 2, 3], [4, 0, 5], [7, 8, 6]])
MID_GAME = Solitaire(
    [
        ["r6", "d", "h", "h", "h"],
        ["r10", "b7"],
        ["b10", "r9", "b8", "r7", "b6"],
        ["locked"],
        [],
        ["r10", "b9", "r8", "b7", "r6"],
        ["h", "b9", "d", "d", "d"],
        ["locked"],
        ["b10", "r9", "b8", "r7", "b6"],
    ],
    cell="r8",
)
SAMPLES = {
    DEAL: Solitaire.dealt(DEAL.split()),
    IN_PROGRESS: MID_GAME,
    "1 2 3\n4 0 5\n7 8 6": GRID,
    "3 1 4 2": Pancakes([3, 1, 4, 2]),
    "769248135": Pancakes([7, 6, 9, 2, 4, 8, 1, 3, 5]),
}


UNCHECKED = {"3 10 2 2": Pancakes([3, 10, 2, 2]), "helloworld": Pancakes("helloworld")}


def spaced_with(separator):
    return lambda text: re.sub(" +", separator, text)


def saved_as(encoding):
    return lambda text: f"{text}\n".replace("\n", "\r\n").encode(encoding)


FORMS = {
    "clean": str,
    "capitals": str.upper,
    "mixed case": str.title,
    "rank first": lambda text: re.sub(r"\b([rb])(\d+)", r"\2\1", text),
    "suit signs": lambda text: re.sub(r"\b[shdc]\b", lambda s: "♠♥♦♣"["shdc".index(s[0])], text),
    "emoji signs": lambda text: re.sub(r"\bh\b", "♥\ufe0f", text),
    "tabs": spaced_with("\t"),
    "commas": spaced_with(","),
    "commas and spaces": spaced_with(", "),
    "semicolons": spaced_with(";"),
    "full-width spaces": spaced_with("\u3000"),
    "no-break spaces": spaced_with("\xa0"),
    "full width": lambda text: re.sub("[!-~]", lambda sign: chr(ord(sign[0]) + 0xFEE0), text),
    "brackets": lambda text: f"[{spaced_with(', ')(text)}]",
    "quoted": lambda text: re.sub(r"(?<!\S)([^\s:]+)(?!\S)", r'"\1"', text),
    "one line": lambda text: text.replace("\n", " / "),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "empty lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\n",
    "comments": lambda text: "# 1 2 3\n" + text.replace("\n", " # r6\n") + "# end",
    "title": lambda text: f"Puzzle 12\n=========\n{text}",
    "dated title": lambda text: f"Saved 12/05/2024\nПАСЬЯНС (day 3)\n\n{text}",
    "coloured": lambda text: re.sub(r"\S+", "\x1b[7;32m\\g<0>\x1b[0m", text),
    "title in a code page": lambda text: f"Пасьянс 1\n{text}".encode("cp1251"),
    **{
        name: saved_as(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_board(form):
    for text, board in (SAMPLES if "title" in form else SAMPLES | UNCHECKED).items():
        assert parse_board(FORMS[form](text)) == board
        assert parse_board(FORMS[form](text), board.puzzle) == board


@pytest.mark.parametrize("board", SAMPLES.values(), ids=lambda board: board.puzzle)
def test_json_reads_however_it_was_saved(board):
    record = json.dumps(board.to_json(), indent=2)
    assert parse_board(f"My board\n{record}  # read today\n".encode("utf-16")) == board


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_fresh_deal_takes_any_line_breaks(separator):
    assert parse_board(separator.join(DEAL.split())) == SAMPLES[DEAL]


def test_a_spreadsheet_leaves_its_empty_places_empty():
    assert parse_board(spaced_with(",")(IN_PROGRESS).replace(".", "")) == MID_GAME


@pytest.mark.parametrize("cell", ["cell:", "Cell: .", "free cell = empty"])
def test_an_empty_cell_may_be_written_out(cell):
    assert parse_board(f"{DEAL}\n{cell}") == SAMPLES[DEAL]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("1 2 3/4 _ 5/7 8 6", None),
        ("1 2 3\n4 . 5\n7 8 6", None),
        ("[[1, 2, 3], [4, 0, 5], [7, 8, 6]]", None),
        ("[\n [1, 2, 3],\n [4, 0, 5],\n [7, 8, 6]\n]", None),
        ("+---+\n|1|2|3|\n|4|0|5|\n|7|8|6|\n+---+", None),
        ("3x3\n1.0 2.0 3.0\n4.0 0.0 5.0\n7.0 8.0 6.0", None),
        ("123/405/786", None),
        ("1 2 3 4 0 5 7 8 6", "sliding"),
        ("1 2 3; 4 0 5; 7 8 6", "sliding"),
        ("1234_5786", "sliding"),
    ],
)
def test_sliding_forms(text, puzzle):
    assert parse_board(text, puzzle) == GRID


def test_the_goal_reaches_the_board():
    for text in (str(GRID), json.dumps(GRID.to_json())):
        assert parse_board(text, goal="blank-first").goal == "blank-first"


@pytest.mark.parametrize(
    ("text", "puzzle", "stack"),
    [
        ("1 2 3 4 0 5 7 8 6", "pancake", [1, 2, 3, 4, 0, 5, 7, 8, 6]),
        ("2.5 −1 1e3", None, [2.5, -1, 1000]),
        ("c a b", None, "cab"),
        ("hearts", None, "hearts"),
        ("блины", None, "блины"),
        ("1. 3 1 2", None, [3, 1, 2]),
        ("4) 3 1 2", None, [3, 1, 2]),
        ("[1] 3 1 2", None, [3, 1, 2]),
        ("1. 3. 2.", None, [1, 3, 2]),
        ("sizes <- c(30, 10, 20)", None, [30, 10, 20]),
        ("3, 1 2 5, 4", None, [3, 1, 2, 5, 4]),
        ("{'stack': [30, 10]}", None, [30, 10]),
        ('{"puzzle": "pancake", "board": "3 1 2 0", "line": 1}', None, [3, 1, 2, 0]),
        ("30\n1\n20", "pancake", [30, 1, 20]),
        ("hi!", "pancake", "hi!"),
    ],
)
def test_pancake_forms(text, puzzle, stack):
    assert parse_board(text, puzzle) == Pancakes(stack)


@pytest.mark.parametrize(
    ("given", "puzzle", "board"),
    [
        ([3, 1, 2], None, Pancakes([3, 1, 2])),
        ((30, 2.5), None, Pancakes([30, 2.5])),
        ([312], None, Pancakes([312])),
        ([3, -1, 2], "pancake", Pancakes([3, -1, 2])),
        (np.arange(1000, 0, -1), None, Pancakes(range(1000, 0, -1))),
        (GRID.rows, None, GRID),
        (np.array(GRID.rows, np.uint8), None, GRID),
        (list(np.array(GRID.rows)), None, GRID),
        (np.array(GRID.tiles), "sliding", GRID),
        ([[1, 2, 3], [4, None, 5], [7, 8, 6]], None, GRID),
        (np.array(DEAL.split()), None, SAMPLES[DEAL]),
        (SAMPLES[DEAL].columns, None, SAMPLES[DEAL]),
    ],
)
def test_a_list_or_an_array_is_read_as_its_text_is(given, puzzle, board):
    assert parse_board(given, puzzle) == board


@pytest.mark.parametrize("given", [[], [True, False], GRID.tiles, [[1, 2], [3]], [2, float("nan")]])
def test_a_list_that_is_no_one_board_is_refused(given):
    with pytest.raises(InputError):
        parse_board(given)
