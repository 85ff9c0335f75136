"""Sliding boards as other programs and textbooks write them."""

import json

import pytest

from exabot_solver import InputError, Sliding, parse_board, solve

EIGHT = Sliding([[1, 2, 3], [4, 0, 5], [7, 8, 6]])
WIDE = Sliding([[4, 1, 2], [0, 5, 3]])
FIFTEEN = Sliding([[15, 12, 0, 13], [5, 14, 8, 10], [9, 7, 11, 4], [1, 6, 2, 3]])

FORMS = {
    "side": ("3\n1 2 3\n4 0 5\n7 8 6", EIGHT),
    "side above one line": ("3\n1 2 3 4 0 5 7 8 6", EIGHT),
    "side above packed rows": ("3\n123\n405\n786", EIGHT),
    "side above a column": ("3\n" + "\n".join("123405786"), EIGHT),
    "tile count": ("8\n1 2 3\n4 0 5\n7 8 6", EIGHT),
    "side under a title": ("Puzzle four\n3\n01 02 03\n04 00 05\n07 08 06", EIGHT),
    "height and width": ("2 3\n4 1 2\n0 5 3", WIDE),
    "width and height": ("3 2\n4 1 2\n0 5 3", WIDE),
    "size on two lines": ("2\n3\n4 1 2\n0 5 3", WIDE),
    "size above one line": ("2 3\n4 1 2 0 5 3", WIDE),
    "size with an x": ("2x3\n4 1 2 0 5 3", WIDE),
    "top row like a size": ("3 2\n1 0\n4 5\n6 7", Sliding([[3, 2], [1, 0], [4, 5], [6, 7]])),
    "the same from two": ("3 2\n8 0\n4 5\n6 7", Sliding([[3, 2], [8, 0], [4, 5], [6, 7]])),
    "indented lists": (json.dumps(WIDE.rows, indent=1), WIDE),
    "packed row like a size": ("05/38/67/42", Sliding([[0, 5], [3, 8], [6, 7], [4, 2]])),
    "highest as blank": ("1 2 3\n4 9 5\n7 8 6", EIGHT),
    "star as blank": ("1 2 3\n4 * 5\n7 8 6", EIGHT),
    "x as blank": ("1 2 3\n4 X 5\n7 8 6", EIGHT),
    "b as blank": ("4 1 2\nb 5 3", WIDE),
    "minus one as blank": ("1 2 3\n4 -1 5\n7 8 6", EIGHT),
    "None as blank": ("[[4, 1, 2], [None, 5, 3]]", WIDE),
    "tiles from 0": ("0 1 2\n3 -1 4\n6 7 5", EIGHT),
    "tiles from 0, and None": ("[[3, 0, 1], [None, 4, 2]]", WIDE),
    "NaN as blank": ("[[ 4.  1.  2.]\n [nan  5.  3.]]", WIDE),
    "labelled columns": ("A,B,C\n4,1,2\n0,5,3", WIDE),
    "R": ("     [,1] [,2] [,3]\n[1,]    4    1    2\n[2,]    0    5    3", WIDE),
    "x in packed rows": ("123\n4x5\n786", EIGHT),
    "packed row like a size title": ("2x3\n145\n786", Sliding([[2, 0, 3], [1, 4, 5], [7, 8, 6]])),
    "x beside a hexadecimal b": ("f c x d / 5 e 8 a / 9 7 b 4 / 1 6 2 3", FIFTEEN),
    "boxed tiles": ("[1] [2] [3]\n[4] [ ] [5]\n[7] [8] [6]", EIGHT),
    "empty field": ("1,2,3\n4,,5\n7,8,6", EIGHT),
    "empty first field": ("4\t1\t2\n\t5\t3", WIDE),
    "drawn boxes": ("┌─┬─┬─┐\n│4│1│2│\n├─┼─┼─┤\n│ │5│3│\n└─┴─┴─┘", WIDE),
    "gap in uneven rows": ("15 12   13\n5 14 8 10\n9 7 11 4\n1 6 2 3", FIFTEEN),
    "hexadecimal rows": ("FC0D\n5E8A\n97B4\n1623", FIFTEEN),
    "hexadecimal tiles": ("f c _ d / 5 e 8 a / 9 7 b 4 / 1 6 2 3", FIFTEEN),
    "dashes": ("1-2-3\n4-0-5\n7-8-6", EIGHT),
    "spaced dashes": ("4 - 1 - 2\n0 - 5 - 3", WIDE),
    "named puzzle": ("The 8-puzzle\n1 2 3 4 0 5 7 8 6", EIGHT),
    "goal with a space": ("Blank first\n4 1 2\n0 5 3", Sliding(WIDE.rows, "blank-first")),
    "game ID with a letter first": ("2x2: b 1/2 3", Sliding([[0, 1], [2, 3]])),
    "hash as blank": ("1 2 3\n4 # 5\n7 8 6", EIGHT),
    "hash first": ("1 2 3\n4 5 6\n# 7 8", Sliding([[1, 2, 3], [4, 5, 6], [0, 7, 8]])),
    "assignment": ("start = [[4, 1, 2], [0, 5, 3]]", WIDE),
    "assignment on many lines": ("my_board = [\n  [4, 1, 2],\n  [0, 5, 3],\n]", WIDE),
    "NumPy": ("array([[4, 1, 2],\n       [0, 5, 3]])", WIDE),
    "named size": ("Size: 3\n1 2 3\n4 0 5\n7 8 6", EIGHT),
    "size in a title": ("Day 12 (2x3)\nby me\n4 1 2 0 5 3", WIDE),
    "first row like a size": ("4 x 2\n1 5 3", Sliding([[4, 0, 2], [1, 5, 3]])),
    "sign on one line": ("1 2 3 4 x 5 7 8 6", EIGHT),
    "underscore on one line": ("1,2,3,4,_,5,7,8,6", EIGHT),
    "sign in one word": ("1234x5786", EIGHT),
    "sign in hexadecimal": ("fc_d5e8a97b41623", FIFTEEN),
    "highest as blank, below a size": ("2 3\n4 1 2\n6 5 3", WIDE),
    "gap among tiles from two": ("4 2 3\n5   6", Sliding([[4, 2, 3], [5, 0, 6]])),
    "game ID, width first": ("3x2:4,1,2,0,5,3", WIDE),
}


@pytest.mark.parametrize("puzzle", [None, "sliding"])
@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_its_board(form, puzzle):
    text, board = FORMS[form]
    assert parse_board(text, puzzle) == board


@pytest.mark.parametrize("text", ["fc0d5e8a97b41623", "16\n" + " ".join(map(str, FIFTEEN.tiles))])
def test_one_line_is_square_once_the_puzzle_is_known(text):
    assert parse_board(text, "sliding") == FIFTEEN
    assert parse_board(text, goal="snail") == Sliding(FIFTEEN.rows, "snail")


@pytest.mark.parametrize("text", ["1 2 3 4 x 5 7 8 6", "1234b5786", "123 405 786", "123 4b5 786"])
def test_a_small_board_on_one_line_is_read_once_the_puzzle_is_known(text):
    assert parse_board(text, "sliding") == EIGHT


@pytest.mark.parametrize("align", [str.rjust, str.ljust])
@pytest.mark.parametrize(("height", "width"), [(3, 3), (4, 4), (2, 3), (3, 4), (3, 2)])
def test_a_blank_left_as_spaces_is_found_in_every_cell(height, width, align):
    digits = len(str(height * width))
    for cell in range(height * width):
        tiles = [*range(height * width - 1, 0, -1)]
        tiles.insert(cell, 0)
        rows = [tiles[start : start + width] for start in range(0, len(tiles), width)]
        lines = [" ".join(align(str(tile or ""), digits) for tile in row) for row in rows]
        assert parse_board("\n".join(lines)) == Sliding(rows)
        if digits > 1 or cell % width < width - 1:
            assert parse_board("\n".join(map(str.rstrip, lines))) == Sliding(rows)


def test_tiles_that_count_from_two_have_their_blank_first():
    board = Sliding([[2, 0], [3, 4]])
    assert (board.goal, solve(board).moves) == ("blank-first", (2,))
    assert (str(board), "goal" in board.to_json()) == ("2 0\n3 4", False)
    assert str(Sliding(board.rows, "blank-last")).endswith("goal: blank-last")


@pytest.mark.parametrize(
    "snail",
    [
        "1 2 3/8 0 4/7 6 5",
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
        "1 2 3/0 5 4",
        "1 2/0 3/7 4/6 5",
    ],
)
def test_the_snail_runs_clockwise_with_the_blank_last(snail):
    assert parse_board(snail, goal="snail").won
    assert parse_board(snail, goal=snail).goal == "snail"


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("2 8 3/1 6 4/7 0 5", "Snail"),
        ("283164705", "123804765"),
        ("2 8 3 1 6 4 7 0 5", [[1, 2, 3], [8, 0, 4], [7, 6, 5]]),
        ("2 8 3/1 6 4/7 0 5", Sliding([[1, 2, 3], [8, 0, 4], [7, 6, 5]])),
        ("2 8 3/1 6 4/7 0 5 goal: blank-first", "snail"),
        ("Goal: snail\n2 8 3\n1 6 4\n7 0 5", None),
        ("goal = 1 2 3/8 0 4/7 6 5\n2 8 3\n1 6 4\n7 0 5", None),
        ("snail\n2 8 3\n1 6 4\n7 0 5", None),
        ("Goal snail\n3x3\n2 8 3 1 6 4 7 0 5", None),
        ("start: 283164705\ngoal: 123804765", None),
        ("start = [[2,8,3],[1,6,4],[7,0,5]]\ngoal = [[1,2,3],[8,0,4],[7,6,5]]", None),
        ("Goal:\n1 2 3\n8 0 4\n7 6 5\nStart:\n2 8 3\n1 6 4\n7 0 5", None),
        ("Goal:\n1 2 3\n8 0 4\n7 6 5\n\n2 8 3\n1 6 4\n7 0 5", None),
        ('{"rows": [[2,8,3],[1,6,4],[7,0,5]], "target": [1,2,3,8,0,4,7,6,5]}', None),
        ("Start:\n2 8 3\n1 6 4\n7 _ 5\n\nGoal state:\n1 2 3\n8 _ 4\n7 6 5", None),
    ],
)
def test_the_textbook_board_is_five_moves_from_the_snail(text, goal):
    solution = solve(parse_board(text, goal=goal))
    assert (solution.moves, solution.optimal) == ((6, 8, 2, 1, 8), True)


def test_a_goal_on_one_line_takes_the_shape_of_its_board():
    assert Sliding(WIDE.rows, "5 4 3 2 0 1").goal == ((5, 4, 3), (2, 0, 1))


@pytest.mark.parametrize(
    ("goal", "fault"),
    [
        ("spiral", "blank-last, blank-first, snail or a board"),
        ("1 2/3 0", "the board is 2x3, but its goal 2x2"),
        ("1 2 3/4 4 0", "the goal is no board.*repeated: 4"),
        ("2 3 4/5 6 0", "same number"),
        (7, "rows of whole numbers"),
    ],
)
def test_a_goal_that_does_not_fit_is_refused(goal, fault):
    with pytest.raises(InputError, match=fault):
        Sliding(WIDE.rows, goal)


@pytest.mark.parametrize("puzzle", [None, "pancake"])
@pytest.mark.parametrize("goal", ["blank-last", "snail"])
def test_no_goal_may_come_with_another_puzzle(puzzle, goal):
    with pytest.raises(InputError, match="no choice of goals"):
        parse_board("3 1 2", puzzle, goal)
