import io
import json

import pytest

from exabot_solver import InputError, Pancakes, Sliding, batch, parse_board
from exabot_solver.text.lines import MOST_TEXT_BYTES
from tests.support.boards import DEAL, IN_PROGRESS


def parse_batch(*given):
    return ((entry.line, entry.board) for entry in batch.parse_batch(*given))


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


@pytest.mark.parametrize("bad", [b"1 " * 2 * MOST_TEXT_BYTES, b"\xff\xfd", b"1 2\0 3"], ids=len)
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
    return [board for _, board in parse_batch(as_file(text.encode()), puzzle)]


def doubt(text, puzzle=None):
    """What is raised before the first result."""
    with pytest.raises(InputError) as error:
        next(parse_batch(as_file(text.encode()), puzzle))
    return str(error.value)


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
    ("", "9, {spaced}"),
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
    assert read_batch(table(header, layout, STACKS)) == [Pancakes(stack) for stack in STACKS]
    boards = read_batch(table(header, layout, TILES), "sliding")
    assert [list(board.tiles) for board in boards] == TILES
    assert 'puzzle="sliding"' in doubt(table(header, layout, TILES))


@pytest.mark.parametrize("layout", ["{spaced} 14", "{i} {spaced} 12 14 52000", "{packed},14"])
def test_columns_that_only_a_sliding_board_gives_away(layout):
    text = table("", layout, TILES)
    assert [list(board.tiles) for board in read_batch(text, "sliding")] == TILES
    assert 'puzzle="sliding"' in doubt(text)


def test_a_count_above_each_stack_and_one_above_them_all():
    for total in ("", "2\n"):
        assert read_batch(f"{total}3\n3 1 2\n2\n2 1") == [Pancakes([3, 1, 2]), Pancakes([2, 1])]


def test_a_wrong_count_is_an_error_after_the_boards():
    *boards, fault = read_batch("5\n2 1\n3 1 2")
    assert boards == [Pancakes([2, 1]), Pancakes([3, 1, 2])]
    assert "the count on line 1 is 5, but 2 follow" in str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "1 9 4 4\n2 7 7 1\n3 5 2 8",
        "3 1 2 2\n2 1 3 1\n3 2 1 1",
        "4 2 4 1 3\n3 3 1 2\n3 2 1 3",
        "10, 40, 30 20, 50",
        "15 22; 3",
        "stack size\n30 10 20\n20 10 5",
        "length,width,height\n30,10,20\n20,10,5",
    ],
)
def test_what_may_be_a_column_of_stacks_is_asked_before_any_result(text):
    assert "put the header 'board' above them" in doubt(text)
    lines = [line for line in text.splitlines() if line[0].isdigit()]
    boards = read_batch("\n".join(["board", *(f"[{line}]" for line in lines)]))
    assert boards == [parse_board(f"[{line}]") for line in lines]


@pytest.mark.parametrize(
    "text",
    [
        "312\n2 1\nstack\nhello",
        "word\nhello",
        "1 2 3\n2 1 3\n3 1 2",
        "3, 1 2\n2;1",
        "312\n231\n4123",
        "30 10 20\n5 5 40\n7 1 9",
        "1 2/0 3\n3 1 2",
    ],
)
def test_lines_that_are_whole_boards_stay_whole(text):
    assert read_batch(text) == [parse_board(line) for line in text.splitlines()]


@pytest.mark.parametrize("header", ["id board length", "id,board,length", "n,a,b", "stack,moves"])
def test_no_header_cuts_a_column_from_a_board(header):
    for layout in ("{spaced}", "{commas}"):
        assert read_batch(table(header, layout, STACKS)) == [Pancakes(stack) for stack in STACKS]
        boards = read_batch(table(header, layout, TILES), "sliding")
        assert [list(board.tiles) for board in boards] == TILES


def test_a_word_above_numbers_is_not_solved_as_a_stack():
    fault, board = read_batch("Monday\n2 1")
    assert "header or a stack" in str(fault)
    assert board == Pancakes([2, 1])


@pytest.mark.parametrize("text", ["3 1 2\n2 1\n0", "Homework\n\n3\n1\n2\n\n2\n1"])
def test_a_small_number_on_its_own_is_no_stack(text):
    assert "stands alone" in str(read_batch(text)[-1])


@pytest.mark.parametrize("item", ["{}", '{{"stack": {}}}'])
def test_the_boards_may_stand_in_one_list(item):
    text = ",\n  ".join(item.format(stack) for stack in STACKS)
    assert read_batch(f"[\n  {text}\n]") == [Pancakes(stack) for stack in STACKS]


@pytest.mark.parametrize("puzzle", [None, "sliding"])
def test_a_goal_below_its_start_does_not_go_to_the_next_board(puzzle):
    text = "start: 1 2 3 4 0 5 7 8 6\ngoal: snail\nstart: 4 1 3 7 0 5 8 6 2\ngoal: blank-last"
    assert read_batch(text, puzzle) == [AIMED[0], GRIDS[1]]


def test_goals_below_boards_on_one_line_are_theirs():
    first, second = read_batch("1 2/0 3\ngoal: snail\n2 1/0 3\ngoal: blank-first")
    assert first == Sliding([[1, 2], [0, 3]], "snail")
    assert second == Sliding([[2, 1], [0, 3]], "blank-first")


def test_a_goal_far_down_a_file_is_its_boards(tmp_path):
    (path := tmp_path / "boards.txt").write_text("1 2/0 3\n" * 2000 + "goal: snail")
    with path.open("rb") as file:
        *_, (_, last) = parse_batch(file)
    assert last == Sliding([[1, 2], [0, 3]], "snail")


def test_a_row_with_x_for_its_blank_is_no_size():
    assert read_batch("1 2 3\n4 x 5\n7 8 6\n" * 2) == [GRIDS[0]] * 2


def test_a_header_shows_the_column_of_a_word():
    assert read_batch("word,flips\nhello,3\nworld,4") == [Pancakes("hello"), Pancakes("world")]


def test_on_a_single_line_an_index_may_as_well_be_a_slip():
    (fault,) = read_batch("1 1 2 3 4 0 5 7 8 6", "sliding")
    assert "10 tiles" in str(fault)


def test_a_size_above_each_line_is_no_stack():
    text = "\n".join(f"3\n{' '.join(map(str, tiles))}" for tiles in TILES[:2])
    assert read_batch(text) == read_batch(text, "sliding") == GRIDS[:2]


def test_a_column_of_goals_gives_each_board_its_goal():
    text = "start,goal,length\n283164705,123804765,5\n123456780,123456780,0"
    assert [board.goal for board in read_batch(text)] == ["snail", "blank-last"]


def test_a_line_without_its_index_is_not_cut():
    *_, fault = read_batch("1 3 1 2\n2 2 3 1\n3 1 3 2\n2 4 1 3")
    assert "lacks a column" in str(fault)


@pytest.mark.parametrize("layout", ["{i}, {spaced}", "{list} 2", '"{spaced}";2', "{spaced}\t2"])
def test_a_column_is_set_apart_from_stacks_of_any_sizes(layout):
    stacks = [[30, 10, 20], [5, 5, 40]]
    assert read_batch(table("", layout, stacks)) == [Pancakes(stack) for stack in stacks]


@pytest.mark.parametrize(
    ("title", "stack"),
    [("Puzzle instances", "30 10 20"), ("Shortest stacks", "30 10 20"), ("Stack size", "3 1 2")],
)
def test_a_title_of_words_that_could_head_columns_cuts_nothing(title, stack):
    assert read_batch(f"{title}\n{stack}\n{stack}") == [parse_board(stack)] * 2


@pytest.mark.parametrize("bad", ["not a board", "1 2 3 4 5", "1 2 3 4 0 5 7 8 6 6"])
def test_a_bad_first_line_is_no_header_and_sets_no_columns(bad):
    fault, good = read_batch(f"{bad}\n1 2 3 4 0 5 7 8 6", "sliding")
    assert isinstance(fault, InputError)
    assert list(good.tiles) == TILES[0]


GRIDS = [Sliding([tiles[:3], tiles[3:6], tiles[6:]]) for tiles in TILES]
WIDE = [Sliding([[4, 1, 2], [0, 5, 3]]), Sliding([[1, 2, 3], [4, 0, 5]])]
AIMED = [Sliding(board.rows, "snail") for board in GRIDS]
DEALS = [parse_board(DEAL), parse_board(" ".join(reversed(DEAL.split())))]
GAMES = [parse_board(IN_PROGRESS), *DEALS]
BLOCKS = {
    "apart": lambda texts: "\n\n".join(texts),
    "touching": lambda texts: "\n".join(texts),
    "counted": lambda texts: "\n".join([str(len(texts)), *texts]),
    "counted and apart": lambda texts: "\n\n".join([str(len(texts)), *texts]),
    "titled": lambda texts: "\n".join(f"Case {n}:\n{text}" for n, text in enumerate(texts, 1)),
    "commented": lambda texts: "\n".join(f"# next\n{text}" for text in texts),
    "ruled": lambda texts: "\n-----\n".join(texts),
    "double-spaced": lambda texts: "\n".join(texts).replace("\n", "\n\n"),
}


@pytest.mark.parametrize("layout", BLOCKS)
@pytest.mark.parametrize("boards", [GRIDS, GRIDS[:1], GRIDS * 30, WIDE, AIMED, DEALS])
def test_lines_that_together_make_boards_are_those_boards(layout, boards):
    text = BLOCKS[layout]([str(board) for board in boards])
    assert read_batch(text) == read_batch(text, boards[0].puzzle) == boards


@pytest.mark.parametrize(
    "written",
    [
        str,
        lambda board: json.dumps(board.to_json(), indent=1),
    ],
)
def test_blocks_that_stand_apart_may_differ(written):
    boards = [*GRIDS, *WIDE, *GAMES, *AIMED]
    assert read_batch("\n\n".join(map(written, boards))) == boards


@pytest.mark.parametrize("size", ["{0}", "{0} {0}", "{0}x{0}", "size: {0}"])
def test_each_block_may_have_its_size(size):
    boards = [*GRIDS, Sliding([[1, 2], [0, 3]])] if size != "{0} {0}" else GRIDS
    text = "\n".join(f"{size.format(board.width)}\n{board}" for board in boards)
    assert read_batch(text) == read_batch(f"{len(boards)}\n{text}") == boards


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ["1 2 3\n4 5 0\n7 8 8", "1 2 3\n4 y 5\n7 8 6", "1 2\n4 0 5\n7 8 6"])
def test_a_bad_block_gets_an_error_and_the_rest_go_on(between, place, bad):
    texts = [str(board) for board in GRIDS[:2]]
    texts.insert(place, bad)
    results = read_batch(between.join(texts))
    assert isinstance(results.pop(place), InputError)
    assert results == GRIDS[:2]


def test_squares_of_different_sizes_may_touch():
    boards = [GRIDS[0], parse_board("fc_d5e8a97b41623"), Sliding([[1, 2], [0, 3]]), GRIDS[1]]
    assert read_batch("\n".join(map(str, boards))) == boards


@pytest.mark.parametrize("above", ["3 1 2\n2 1", "1 2 3 4 x 5 7 8 6", DEAL.replace("\n", " ")])
def test_a_grid_below_boards_on_one_line_is_no_stacks(above):
    assert read_batch(f"{above}\n{GRIDS[1]}") == [*read_batch(above), GRIDS[1]]


@pytest.mark.parametrize("text", ["3 1 2\n6 4 5", "1 2 3\n4 5 6\n# 7 8\n\n1 2 3\n4 # 6\n7 5 8"])
def test_rows_that_may_be_part_of_a_board_are_no_stacks(text):
    assert not any(isinstance(result, Pancakes) for result in read_batch(text))


def test_one_mistyped_grid_is_no_batch_of_stacks():
    (fault,) = read_batch("1 2 3\n4 0 5\n7 8 8")
    assert "missing: 6" in str(fault)


@pytest.mark.parametrize("text", ["2\n3\n1\n\n4\n1\n3\n2", "3\n2\n3\n1\n4\n4\n1\n3\n2"])
def test_stacks_in_columns(text):
    assert read_batch(text, "pancake") == [Pancakes([2, 3, 1]), Pancakes([4, 1, 3, 2])]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("bad", ["1 2 3 4 0 5 7 8 8", "1 2 3 4 9 5 7 8 6"])
def test_a_mistyped_board_among_others_is_no_stack(place, bad):
    lines = ["1 2 3 4 x 5 7 8 6", "4 1 3 7 x 5 8 6 2"]
    lines.insert(place, bad)
    results = read_batch("\n".join(lines))
    assert isinstance(results.pop(place), InputError)
    assert results == GRIDS[:2]
    assert 'puzzle="sliding"' in doubt("\n".join(lines).replace("x", "0"))


def test_among_stacks_from_zero_a_square_one_is_a_stack_too():
    stacks = [[2, 0, 1], [3, 1, 0, 2], [4, 2, 0, 1, 3]]
    assert read_batch(table("", "{spaced}", stacks)) == [Pancakes(stack) for stack in stacks]


def test_a_goal_above_the_first_board_is_not_lost_on_the_others():
    first, second = read_batch(f"goal: snail\n{GRIDS[0]}\n\n{GRIDS[1]}")
    assert first == AIMED[0]
    assert "give each its own" in str(second)


class Typed(io.RawIOBase):
    """A pipe whose writer waits for an answer."""

    def __init__(self, text):
        self.lines = text.encode().splitlines(keepends=True)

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
        ("3 1 2\n1 2/0 3\n", None, 2),
        ("3 1 2\n4 0 2 1 3\n2 1\n", None, 3),
        ("1 2/0 3\n", None, 1),
        ("1 2 3 4 0 5 7 8 6\n", "sliding", 1),
        ('{"stack": [2, 1]}\n', None, 1),
        (" ".join(DEAL.split()) + "\n", None, 1),
        (f"{GRIDS[0]}\n\n1 2 3\n", None, 1),
    ],
)
def test_a_plain_board_is_answered_without_waiting_for_more(text, puzzle, count):
    results = parse_batch(io.BufferedReader(Typed(text)), puzzle)
    assert not any(isinstance(next(results)[1], InputError) for _ in range(count))


def test_a_mistyped_grid_among_boards_on_one_line_is_no_stacks():
    board, fault = read_batch("1 2 3 4 x 5 7 8 6\n\n1 2 3\n4 5 6\n7 7 8\n")
    assert board == GRIDS[0]
    assert "repeated: 7" in str(fault)
