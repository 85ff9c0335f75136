import io

import pytest

from exabot_solver import InputError, Pancakes, Sliding
from exabot_solver.parsing import parse_batch, parse_board
from exabot_solver.text.batch import board_lines
from exabot_solver.text.decoding import MOST_TEXT_BYTES
from tests.support.boards import IN_PROGRESS


def as_file(data):
    return io.BufferedReader(io.BytesIO(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_line_gives_its_board_or_its_fault(encoding, newline):
    lines = ["# boards", "2 1 # one flip", "", "2 x", "1 2/0 3", IN_PROGRESS.replace("\n", "/")]
    results = dict(parse_batch(as_file(newline.join(lines).encode(encoding))))
    assert str(results.pop(4)).startswith("line 4: 'x'")
    assert results == {
        2: Pancakes([2, 1]),
        5: Sliding([[1, 2], [0, 3]]),
        6: parse_board(IN_PROGRESS),
    }


@pytest.mark.parametrize("bad", [b"1 " * 2 * MOST_TEXT_BYTES, b"\xff\xfd", b"1\0 2"], ids=len)
def test_the_line_after_an_unreadable_one_is_read(bad):
    (_, fault), after = parse_batch(as_file(bad + b"\n2 1\n"))
    assert isinstance(fault, InputError)
    assert after == (2, Pancakes([2, 1]))


def test_a_batch_is_streamed_and_its_file_left_open():
    file = as_file(b"2 1\n" * 1_000_000)
    results = parse_batch(file)
    assert next(results) == (1, Pancakes([2, 1]))
    results.close()
    assert file.tell() < 1_000_000


def read_batch(text, puzzle=None):
    warnings = []
    results = parse_batch(as_file(text.encode()), puzzle, None, warnings.append)
    return [board for _, board in results], warnings


# The second ends in 2, so that its index could as well be its first tile.
TILES = [[1, 2, 3, 4, 0, 5, 7, 8, 6], [4, 1, 3, 7, 0, 5, 8, 6, 2], [0, 1, 2, 3, 4, 5, 6, 7, 8]]
STACKS = [[3, 1, 2], [2, 4, 3, 1], [1, 3, 2]]


def table(header, layout, boards):
    def line(index, numbers):
        spaced, commas, packed = (sign.join(map(str, numbers)) for sign in (" ", ",", ""))
        return layout.format(i=index, spaced=spaced, commas=commas, packed=packed, list=numbers)

    return "\n".join([header, *(line(*entry) for entry in enumerate(boards, 1))])


TABLES = [
    ("3", "{spaced}"),
    ("stack", "{spaced}"),
    ("Our 3 boards", "{spaced}"),
    ("", "{i} {spaced}"),
    ("", "{i}: {spaced}"),
    ("", "{i}) {list}"),
    ("", "{i},{spaced},14"),
    ("", "{i}\t{spaced}\t14"),
    ("", "{list} -> 14"),
    ("", "0, {spaced}"),
    ("", "{spaced}\t4"),
    ("", "{i} {spaced} 14"),
    ("id board length", "{i} {spaced} 14"),
    ("Results of 2024,\nsep=,\nboard,length", '"{list}",14'),
    ("```text", "{spaced}"),
    ("board,length", '"{list}",14'),
    ("puzzle_id;state;cost", "a{i};{packed};14"),
    ("id,a,b,c,moves", "{i},{commas},14"),
]


@pytest.mark.parametrize(("header", "layout"), TABLES)
def test_counts_headers_and_columns_are_no_part_of_the_boards(header, layout):
    boards, _ = read_batch(table(header, layout, STACKS))
    assert boards == [Pancakes(stack) for stack in STACKS]
    boards, warnings = read_batch(table(header, layout, TILES), "sliding")
    assert ([list(board.tiles) for board in boards], warnings) == (TILES, [])


@pytest.mark.parametrize("layout", ["{spaced} 14", "{i} {spaced} 12 14 52000", "{packed},14"])
def test_columns_that_only_a_sliding_board_gives_away(layout):
    text = table("", layout, TILES)
    assert [list(board.tiles) for board in read_batch(text, "sliding")[0]] == TILES
    assert sum('puzzle="sliding"' in warning for warning in read_batch(text)[1]) == 1


def test_a_count_above_each_stack_and_one_above_them_all():
    assert read_batch("2\n3\n3 1 2\n2\n2 1") == ([Pancakes([3, 1, 2]), Pancakes([2, 1])], [])


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("5\n2 1\n3 1 2", "count"),
        ("pancakes\n2 1", "header"),
        ("1 9 4 4\n2 7 7 1\n3 5 2 8", "index"),
        ("3 1 2 2\n2 1 3 1\n3 2 1 1", "answer"),
        ("312\n2 1\nstack\nhello", ""),
        ("word\nhello", ""),
        ("1 2 3\n2 1 3\n3 1 2", ""),
        ("3, 1 2\n2;1", ""),
        ("10, 40, 30 20, 50\n20, 10", "stands apart"),
        ("15 22; 3", "stands apart"),
    ],
)
def test_lines_that_may_be_whole_stacks_stay_whole(text, warns):
    boards, warnings = read_batch(text)
    assert boards == [parse_board(line) for line in text.splitlines()]
    assert [warns in warning for warning in warnings] == [True] * bool(warns)


@pytest.mark.parametrize("layout", ["{i}, {spaced}", "{list} 2", '"{spaced}";2', "{spaced}\t2"])
def test_a_column_is_set_apart_from_stacks_of_any_sizes(layout):
    stacks = [[30, 10, 20], [5, 5, 40]]
    assert read_batch(table("", layout, stacks))[0] == [Pancakes(stack) for stack in stacks]


@pytest.mark.parametrize(
    ("title", "stack"),
    [("Puzzle instances", "30 10 20"), ("Shortest stacks", "30 10 20"), ("Stack size", "3 1 2")],
)
def test_a_title_of_words_that_could_head_columns_cuts_nothing(title, stack):
    assert read_batch(f"{title}\n{stack}\n{stack}")[0] == [parse_board(stack)] * 2


def test_a_word_like_the_edge_of_a_box_is_not_left_out():
    assert read_batch("-+\n+-+", "pancake")[0] == [Pancakes("-+"), Pancakes("+-+")]


@pytest.mark.parametrize("bad", ["not a board", "1 2 3 4 5", "1 2 3 4 0 5 7 8 6 6"])
def test_a_bad_first_line_is_no_header_and_sets_no_columns(bad):
    (fault, good), _ = read_batch(f"{bad}\n1 2 3 4 0 5 7 8 6", "sliding")
    assert isinstance(fault, InputError)
    assert list(good.tiles) == TILES[0]


def test_a_plain_line_is_answered_before_the_next_is_read():
    def typed():
        yield from ["3 1 2\n", "1 2/0 3\n"]
        pytest.fail("read ahead")

    lines = board_lines(typed(), lambda text: True, pytest.fail)
    assert [next(lines).number, next(lines).number] == [1, 2]
