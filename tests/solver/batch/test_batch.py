"""A batch has one shape, and a doubt about it is raised before any result."""

import io
import json
import re

import pytest

from exabot_solver import InputError, Pancakes, Sliding, parse_board
from exabot_solver.batch import parse_batch
from exabot_solver.text.lines import MOST_TEXT_BYTES
from tests.support.boards import DEAL, IN_PROGRESS

# The second ends in 2, so that its index could as well be its first tile.
TILES = [[1, 2, 3, 4, 0, 5, 7, 8, 6], [4, 1, 3, 7, 0, 5, 8, 6, 2], [0, 1, 2, 3, 4, 5, 6, 7, 8]]
GRIDS = [Sliding([tiles[:3], tiles[3:6], tiles[6:]]) for tiles in TILES]
WIDE = [Sliding([[4, 1, 2], [0, 5, 3]]), Sliding([[1, 2, 3], [4, 0, 5]])]
AIMED = [Sliding(board.rows, "snail") for board in GRIDS]
DEALS = [parse_board(DEAL), parse_board(" ".join(reversed(DEAL.split())))]
SIZES = [[3, 1, 2], [2, 4, 3, 1], [1, 3, 2]]
STACKS = [Pancakes(sizes) for sizes in SIZES]


def entries(text, puzzle=None, **options):
    data = text.encode() if isinstance(text, str) else text
    return parse_batch(io.BufferedReader(io.BytesIO(data)), puzzle, **options)


def read(text, puzzle=None, **options):
    return [entry.board for entry in entries(text, puzzle, **options)]


def doubt(text, puzzle=None, **options):
    """What is raised before the first result."""
    with pytest.raises(InputError) as error:
        next(entries(text, puzzle, **options))
    return error.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_line_gives_its_board_or_its_fault(encoding, newline):
    lines = ["# boards", "2 1 # one flip", "", "2 x", "3 1 2"]
    first, bad, last = entries(newline.join(lines).encode(encoding))
    assert (first, last) == ((2, None, Pancakes([2, 1])), (5, None, STACKS[0]))
    assert str(bad.board).startswith("line 4: 'x'")


@pytest.mark.parametrize(
    "bad",
    [
        *(b"1 " * 2 * MOST_TEXT_BYTES, b"\xff\xfd", b"1 2\0 3", b"not a board", b"[3, 1", b"7"),
        *(b'"3 1 1', b'{"stack": [1', b"[]", b"#N/A,1,2", b"30 10 20", b"1 2/0 3", b"1 0 2"),
    ],
    ids=lambda bad: bad[:20],
)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(bad):
    first, fault, last = read(b"3 1 2\n" + bad + b"\n2 4 3 1\n")
    assert isinstance(fault, InputError)
    assert [first, last] == STACKS[:2]


@pytest.mark.parametrize(
    "data", [b"2 1\n" * 1_000_000, b"[\n" + b" [2, 1],\n" * 500_000], ids=["lines", "one list"]
)
def test_a_batch_is_streamed_and_its_file_left_open(data):
    file = io.BufferedReader(io.BytesIO(data))
    results = parse_batch(file)
    assert next(results).board == Pancakes([2, 1])
    results.close()
    assert file.tell() < 100_000


def test_a_list_on_too_long_a_line_loses_no_board_unnoticed():
    assert "at most 1,000,000 bytes" in str(doubt(json.dumps([[2, 1]] * MOST_TEXT_BYTES)))


def table(header, layout, boards):
    def line(index, numbers):
        spaced, commas, packed = (sign.join(map(str, numbers)) for sign in (" ", ",", ""))
        return layout.format(i=index, spaced=spaced, commas=commas, packed=packed, list=numbers)

    return "\n".join([header, *(line(*entry) for entry in enumerate(boards, 1))])


@pytest.mark.parametrize(
    ("header", "layout", "first_id"),
    [
        ("stack", "{spaced}", None),
        ("Our 3 boards", "{spaced}", None),
        ("Puzzle instances", "{spaced}", None),
        ("id,board,length", "{commas}", None),
        ("```text", "{spaced}", None),
        ("", "{i} {spaced}", "1"),
        ("", "{i}: {spaced}", "1"),
        ("", "{i}. {commas}", "1"),
        ("", "{i}) {list}", "1"),
        ("", "board{i} = {list}", "board1"),
        ("", "Case {i}:\n{spaced}", "Case 1"),
        ("", "Case #{i}: {spaced}", "Case #1"),
        ("", "- {list}", None),
        ("", "{i},{spaced},14", "1"),
        ("", "alpha{i},{packed},easy", "alpha1"),
        ("", "{i}\t{spaced}\t14", "1"),
        ("", "{list} -> 14", None),
        ("", "{spaced}\t4", None),
        ("", "{i} {spaced} 14", "1"),
        ("id board length", "{i} {spaced} 14", "1"),
        ("Results of 2024,\nsep=,\nboard,length", '"{list}",14', None),
        ("puzzle_id;state;cost", "a{i};{packed};14", "a1"),
        ("size,board,name", '9,{spaced},"no. #{i}"', "no. #1"),
        ("nr;brett;züge", "{i};{spaced};14", "1"),
        ("| id | board |\n|---|---|", "| {i} | {spaced} |", "1"),
        ("", '{{"id": "b{i}", "state": {list}}}', "b1"),
    ],
)
def test_titles_and_other_columns_are_no_part_of_the_boards(header, layout, first_id):
    stacks, tiles = (table(header, layout, boards) for boards in (SIZES, TILES))
    assert (read(stacks), read(tiles, "sliding")) == (STACKS, GRIDS)
    assert next(entries(stacks)).id == next(entries(tiles, "sliding")).id == first_id
    assert 'puzzle="sliding"' in str(doubt(tiles))


@pytest.mark.parametrize(
    ("text", "puzzle", "firsts"),
    [
        ("1 2 1 3\n2 3 1 2", "pancake", [[1, 2, 1, 3], [2, 1, 3]]),
        ("1 2 1 3\n2 3 1 2\n3 3 2 1", "pancake", [[1, 2, 1, 3], [2, 1, 3]]),
        ("0,30,10,20\n1,20,10,5", "pancake", [[0, 30, 10, 20], [30, 10, 20]]),
        ("3 1 2 2\n2 1 3 1\n3 2 1 1", "pancake", [[3, 1, 2, 2], [3, 1, 2]]),
        ("0,1,2\n30,10,20\n20,10,5", "pancake", [[0, 1, 2], [30, 10, 20]]),
        ("# from 0\n0 1 2\n2 0 1\n1 0 2", None, [[0, 1, 2], [2, 0, 1]]),
        ("Monday\n3 1 2\n2 1 3", "pancake", ["monday", [3, 1, 2]]),
        ("2 5\n3 1 2 5 4\n5 4 1 2 3", "pancake", [[2, 5], [3, 1, 2, 5, 4]]),
        ("length,width,height\n30,10,20\n20,10,5", "pancake", [[30, 10, 20]]),
        ("9 2 1 3\n7 3 1 2\n5 1 3 2\n8 1 1 2", "pancake", [[9, 2, 1, 3], [2, 1, 3]]),
        ("5 2 0 1 4 3\n5 4 1 0 2 3", None, [[5, 2, 0, 1, 4, 3], [2, 0, 1, 4, 3]]),
        ("3 30 10 20\n4 20 10 30 5", "pancake", [[3, 30, 10, 20], [30, 10, 20]]),
        ("1 2 1 3\n2 3 1 2", None, [[2, 1, 3]]),
        ("3 1 2,2 3 1\n2 1 3,3 2 1\n1 3 2,2 1 3", None, [[3, 1, 2], [2, 3, 1]]),
    ],
)
def test_each_choice_of_a_doubt_has_the_options_that_settle_it(text, puzzle, firsts):
    found = []
    for choice in doubt(text, puzzle).choices:
        given = {"skip": choice.skip, "columns": choice.columns}
        options = {name: value for name, value in given.items() if value != ""}
        found.append(read(text, choice.puzzle or puzzle, **options)[0])
    assert found == [Pancakes(sizes) for sizes in firsts]


@pytest.mark.parametrize(
    "text", ["30 10 20\n5 5 40\n7 1 9", "312\n2 1\nstack\nhello\nab", "stack\n2.5 1\n4 4"]
)
def test_lists_that_do_not_check_themselves_are_stacks_only_if_asked_for(text):
    assert 'puzzle="pancake"' in str(doubt(text))
    lines = text.removeprefix("stack\n").splitlines()
    assert read(text, "pancake") == read(text, method="naive") == [*map(parse_board, lines)]


@pytest.mark.parametrize(
    ("text", "options", "stacks"),
    [
        ("word,flips\nhello,3\nworld,4", {}, ["hello", "world"]),
        ("id,a,b,c,moves\n7,30,10,20,2", {}, [[30, 10, 20]]),
        ("2\n3\n30 10 20\n2\n5 1", {}, [[30, 10, 20], [5, 1]]),
        ("2\n3\n1\n\n4\n1\n3\n2", {}, [[2, 3, 1], [4, 1, 3, 2]]),
        ("7: 30, 10, 20\n9: 5, 1", {"columns": "2-"}, [[30, 10, 20], [5, 1]]),
        ("9 9\n\n7;30 10 20;2", {"skip": 1, "columns": "2"}, [[30, 10, 20]]),
        ("5 5 5\nid,stack\na,30 10", {"skip": 1}, [[30, 10]]),
        ("0,1,2\n3,1,2", {"skip": 0}, [[0, 1, 2], [3, 1, 2]]),
        ("Stacks\n30 10", {}, [[30, 10]]),
        ("[7, 30, 10, 20, 2]", {"columns": "2-4"}, [[30, 10, 20]]),
    ],
)
def test_a_header_a_count_or_an_option_shows_where_any_stack_stands(text, options, stacks):
    assert read(text, "pancake", **options) == [Pancakes(sizes) for sizes in stacks]


@pytest.mark.parametrize("columns", ["0", "3-2", "a", "-2", "1,2", ""])
def test_columns_that_make_no_sense_are_refused(columns):
    assert "the columns are written" in str(doubt("3 1 2", columns=columns))


@pytest.mark.parametrize(
    ("text", "puzzle", "cause"),
    [
        ("3 1 2\n1 2/0 3", None, "line 2: the sliding board .* a batch of stacks"),
        (f"{GRIDS[0]}\n\n{DEAL}\n\n{GRIDS[1]}\n\n{DEAL}", None, "line 5: a fresh deal does not"),
        ("1 2 3\n4 0 5\n7 8 8", None, "missing: 6"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 14 0", "sliding", "missing: 15"),
        ("3 1 2\n6 4 5", None, "there is no blank"),
        (f"3 1 2\n2 1\n{GRIDS[1]}", None, "line 3: '4 1 3' is neither"),
        ("3\n2\n3\n1\n4\n4\n1\n3\n2", "pancake", "stands alone"),
        ("id,board\n1,3 1 1", None, "line 2: '3 1 1' is neither"),
        ('{"boards": [[3, 1, 2], [2, 1, 3]]}', None, "give their list alone"),
    ],
)
def test_a_file_of_no_one_shape_gets_an_error_that_names_the_cause(text, puzzle, cause):
    assert re.search(cause, str(doubt(text, puzzle)))


def test_json_objects_name_their_puzzles_so_they_may_be_mixed():
    boards = [*GRIDS, *DEALS, *AIMED, Pancakes([30, 10]), parse_board(IN_PROGRESS)]
    for indent in (None, 1):
        assert read("\n".join(json.dumps(b.to_json(), indent=indent) for b in boards)) == boards


def test_a_count_of_the_boards_must_be_right():
    assert read("2\n3 1 2\n2 4 3 1") == read("2\n3\n3 1 2\n4\n2 4 3 1") == STACKS[:2]
    fault, *boards = read("5\n3 1 2\n2 4 3 1")
    assert ("not the count" in str(fault), boards) == (True, STACKS[:2])
    *boards, fault = read("50\n" + "3 1 2\n" * 49)
    assert ("does not count the 49" in str(fault), boards) == (True, STACKS[:1] * 49)


def test_a_header_in_the_middle_of_a_file_is_no_stack():
    assert "header is repeated" in str(read(",0,1,2\n0,3,1,2\n" * 2, "pancake")[1])


def test_a_row_that_lacks_a_field_is_not_cut():
    assert "header has 4 fields, not 3" in str(read(",0,1,2\n0,3,1,2\n1,2,3,1\n3,1,2")[-1])


@pytest.mark.parametrize(
    "layout",
    [
        "start: {0}\ngoal: snail",
        "goal: snail\n{0}",
        "{0} goal: 1 2 3 8 0 4 7 6 5",
        "Start:\n{1}\n\nGoal:\n1 2 3\n8 0 4\n7 6 5\n",
        '{{"board": "{0}", "goal": [1, 2, 3, 8, 0, 4, 7, 6, 5]}}',
    ],
)
def test_each_board_may_have_its_goal(layout):
    texts = [layout.format(" ".join(map(str, board.tiles)), board) for board in GRIDS]
    assert read("\n".join(texts)) == AIMED


def test_a_column_of_goals_gives_each_board_its_goal():
    text = "start,goal,length\n283164705,123804765,5\n123456780,123456780,0"
    assert [board.goal for board in read(text)] == ["snail", "blank-last"]


def test_a_goal_far_down_a_file_is_its_boards():
    assert read("1 2/0 3\n" * 100 + "goal: snail")[-1] == Sliding([[1, 2], [0, 3]], "snail")


@pytest.mark.parametrize("top", ["goal: snail", "All with the goal snail"])
def test_a_goal_at_the_top_is_not_lost_on_the_boards(top):
    assert "give each board its own" in str(read(f"{top}\n{GRIDS[0]}\n\n{GRIDS[1]}")[-1])


BLOCKS = {
    "apart": lambda texts: "\n\n".join(texts),
    "touching": lambda texts: "\n".join(texts),
    "counted": lambda texts: "\n".join([str(len(texts)), *texts]),
    "counted and apart": lambda texts: "\n\n".join([str(len(texts)), *texts]),
    "titled": lambda texts: "\n".join(f"Case {n}:\n{text}" for n, text in enumerate(texts, 1)),
    "commented": lambda texts: "\n".join(f"# next\n{text}" for text in texts),
    "ruled": lambda texts: "\n-----\n".join(texts),
    "double-spaced": lambda texts: "\n".join(texts).replace("\n", "\n\n"),
    "in quotes": lambda texts: "id,board\n" + "\n".join(f'a,"{text}"' for text in texts),
}


@pytest.mark.parametrize("layout", BLOCKS)
@pytest.mark.parametrize("boards", [GRIDS, GRIDS[:1], GRIDS * 9, WIDE, AIMED, DEALS])
def test_lines_that_together_make_boards_are_those_boards(layout, boards):
    text = BLOCKS[layout]([str(board) for board in boards])
    assert read(text) == read(text, boards[0].puzzle) == boards


@pytest.mark.parametrize("boards", [[*GRIDS, *WIDE, *AIMED], [parse_board(IN_PROGRESS), *DEALS]])
def test_blocks_that_stand_apart_may_differ_in_size(boards):
    assert read("\n\n".join(map(str, boards))) == boards


@pytest.mark.parametrize("size", ["{0}", "{0} {0}", "{0}x{0}", "size: {0}"])
def test_each_block_may_have_its_size(size):
    boards = [*GRIDS, Sliding([[1, 2], [0, 3]])] if size != "{0} {0}" else GRIDS
    text = "\n".join(f"{size.format(board.width)}\n{board}" for board in boards)
    assert read(text) == read(f"{len(boards)}\n{text}") == boards


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ["1 2 3\n4 5 0\n7 8 8", "1 2 3\n4 y 5\n7 8 6", "1 2\n4 0 5\n7 8 6"])
def test_a_bad_block_gets_an_error_and_the_rest_go_on(between, place, bad):
    texts = [str(board) for board in GRIDS[:2]]
    texts.insert(place, bad)
    results = read(between.join(texts))
    assert isinstance(results.pop(place), InputError)
    assert results == GRIDS[:2]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ["1 2 3 4 0 5 7 8 8", "1 2 3 4 9 5 7 8 6"])
def test_a_mistyped_board_among_others_is_no_stack(place, bad):
    lines = ["1 2 3 4 x 5 7 8 6", "4 1 3 7 x 5 8 6 2"]
    lines.insert(place, bad)
    results = read("\n".join(lines))
    assert isinstance(results.pop(place), InputError)
    assert results == GRIDS[:2]
    assert 'puzzle="sliding"' in str(doubt("\n".join(lines).replace("x", "0")))


def test_a_board_in_order_is_no_header_if_it_has_rows_or_brackets():
    assert read("0 1 2/3 4 5/6 7 8\n1 2 3/4 0 5/7 8 6") == [GRIDS[2], GRIDS[0]]
    assert read("[0, 1, 2]\n[0, 2, 1]") == [Pancakes([0, 1, 2]), Pancakes([0, 2, 1])]


def test_an_indented_stack_in_order_is_no_header():
    assert read(" 1 2 3\n 2 4 3 1", "pancake") == [Pancakes([1, 2, 3]), STACKS[1]]


def test_stacks_of_one_to_n_stay_whole_whatever_they_have_in_common():
    assert read("3 1 2 4\n3 2 1 4") == [Pancakes([3, 1, 2, 4]), Pancakes([3, 2, 1, 4])]


def test_among_stacks_from_zero_a_square_one_is_a_stack_too():
    stacks = [[2, 0, 1], [3, 1, 0, 2], [4, 2, 0, 1, 3]]
    assert read(table("", "{spaced}", stacks)) == [Pancakes(stack) for stack in stacks]


class Typed(io.RawIOBase):
    """A pipe that gives a line at a time. Its writer waits for an answer, unless it has closed."""

    def __init__(self, text, closes=False):
        self.lines = text.encode().splitlines(keepends=True) + [b""] * 99 * closes

    def readable(self):
        return True

    def readinto(self, buffer):
        line = self.lines.pop(0) if self.lines else pytest.fail("read ahead")
        buffer[: len(line)] = line
        return len(line)


@pytest.mark.parametrize(
    ("text", "puzzle", "count"),
    [
        ("3 1 2\n", "pancake", 1),
        ("30 10 20\n1 1\n", "pancake", 2),
        ("3 1 2\n2 1\n1 2\n", None, 3),
        ("1 2/0 3\n", None, 1),
        ("[[1, 2], [0, 3]]\n", None, 1),
        ("# first\n1 2 3 4 0 5 7 8 6\n", "sliding", 1),
        ('{"stack": [2, 1]}\n', None, 1),
        (" ".join(DEAL.split()) + "\n", None, 1),
    ],
)
def test_a_plain_board_on_a_pipe_is_answered_without_waiting_for_more(text, puzzle, count):
    results = parse_batch(io.BufferedReader(Typed(text)), puzzle)
    assert not any(isinstance(next(results).board, InputError) for _ in range(count))


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (f"{GRIDS[0]}\n", None),
        ("1 2 3 4\n5 6 7 0\n", "sliding"),
        ("0,1,2\n3,1,2\n2,3,1\n", "pancake"),
        (",0,1,2\n0,3,1,2\n", "pancake"),
        ("0,3,1,2\n1,2,3,1\n2,1,3,2\n", None),
    ],
)
def test_a_slow_pipe_reads_as_a_file_does(text, puzzle):
    results = parse_batch(io.BufferedReader(Typed(text, closes=True)), puzzle)
    assert [entry.board for entry in results] == read(text, puzzle)


def test_a_goal_that_trails_its_board_on_a_pipe_is_an_error():
    _, late = parse_batch(io.BufferedReader(Typed("1 2/0 3\ngoal: snail\n", closes=True)))
    assert "same line as its board" in str(late.board)
