import io

import pytest

from exabot_solver import InputError, Pancakes, Sliding
from exabot_solver.parsing import parse_batch, parse_board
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
