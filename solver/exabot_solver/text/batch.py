"""The boards of a batch, without its counts, its header and the columns beside them.

A batch is streamed, so later lines are looked at only where the present one is in doubt.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from exabot_solver.text.columns import (
    IsBoard,
    Margins,
    header_margins,
    is_numbered,
    is_surely_marked,
    is_whole_stack,
    leaves_permutation,
    likely_margins,
    marked_board,
    may_have_margins,
)
from exabot_solver.text.decoding import MOST_TEXT_BYTES
from exabot_solver.text.lines import Line, Warn, split_lines
from exabot_solver.text.numbers import is_counted_row, is_number, is_permutation, lone_number
from exabot_solver.text.records import RECORD_START

_SAMPLE = 8
"""Lines that show where the columns are."""
_PATTERN = 3
"""Lines in a row that make a coincidence worth a warning."""
_LARGEST_COUNT = 100_000
_LONGEST_ROW = 1000
_CODE_FENCE = "```"
_NAME_COLUMNS = "but was read as part of the board; name the columns in a header: id board answer"


class _Lookahead(Iterator[Line]):
    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._waiting: deque[Line] = deque()

    def __next__(self) -> Line:
        return self._waiting.popleft() if self._waiting else next(self._lines)

    def peek(self, count: int) -> list[Line]:
        self._waiting.extend(islice(self._lines, max(0, count - len(self._waiting))))
        return list(islice(self._waiting, count))


def board_lines(texts: Iterable[str], is_board: IsBoard, warn: Warn) -> Iterator[Line]:
    lines = _Lookahead(_without_row_counts(_Lookahead(_filled_lines(texts))))
    _skip_count(lines, warn)
    board_in = _find_columns(lines, is_board, warn)
    first_texts: list[str] = []
    for line in lines:
        text = line.text if _is_verbatim(line.text) else board_in(line.text)
        if len(first_texts) < _PATTERN:
            first_texts.append(text)
            _warn_of_columns(first_texts, warn)
        yield Line(line.number, text)


def _filled_lines(texts: Iterable[str]) -> Iterator[Line]:
    for number, text in enumerate(texts, 1):
        if _is_verbatim(text):
            yield Line(number, text)
        elif not text.startswith(_CODE_FENCE) and (parts := split_lines(text, number)):
            yield Line(number, "\n".join(part.text for part in parts))


def _is_verbatim(text: str) -> bool:
    """JSON has no comments or columns, and a line that is too long must stay so, to be refused."""
    return len(text) > MOST_TEXT_BYTES or bool(RECORD_START.match(text))


def _without_row_counts(lines: _Lookahead) -> Iterator[Line]:
    """Leave out each number that says how long the next line is."""
    for line in lines:
        may_be_count = 1 < (lone_number(line) or 0) <= _LONGEST_ROW
        if not (may_be_count and is_counted_row([line, *lines.peek(1)])):
            yield line


def _skip_count(lines: _Lookahead, warn: Warn) -> None:
    """Leave out a first line that says how many follow."""
    count = next(map(lone_number, lines.peek(1)), None) or 0
    if not 0 < count <= _LARGEST_COUNT or len(start := lines.peek(2)) < 2:
        return
    first, second = (line.text.strip() for line in start)
    is_like_the_rest = second.isdecimal() and len(second) == len(first)
    counts_the_rest = len(lines.peek(count + 2)) == count + 1
    is_side = count**2 == len(start[1].tokens) > 1
    if (counts_the_rest or is_side) and not is_like_the_rest:
        next(lines)
    elif counts_the_rest or not (second.isdecimal() or (count > 99 and is_permutation(first))):
        warn("the first line could be a count, but was read as a board; put '#' before a count")


def _find_columns(lines: _Lookahead, is_board: IsBoard, warn: Warn) -> Callable[[str], str]:
    """How to take the board from a line. The header or the first lines decide it for all."""
    margins = _skip_header(lines, is_board)
    if any(map(_is_word, lines.peek(1))) and not _is_word(lines.peek(2)[-1]):
        warn("the first line could be a header, but was read as a board; put '#' before a header")
    first = next((line.text for line in lines.peek(1) if not _is_verbatim(line.text)), "")
    if any(margins) and all(is_whole_stack(line.text) for line in lines.peek(_SAMPLE)):
        warn("the header names columns, but each line is a whole board, and was read as one")
        margins = Margins()
    marked = marked_board(first) or ""
    is_marked = bool(marked) and is_board(marked)
    if is_marked and not any(margins) and is_board(first):
        is_marked = _stands_apart(marked, lines, warn)
    if first and not is_marked and not any(margins):
        margins = _unmarked_margins(lines, is_board, warn)

    def board_in(text: str) -> str:
        marked = marked_board(text)
        if marked and is_board(marked) and (is_marked or not is_board(text)):
            return marked
        board = margins.cut(text)
        return board if board == text or is_board(board) or not is_board(text) else text

    return board_in


def _stands_apart(board: str, lines: _Lookahead, warn: Warn) -> bool:
    """Whether to take this part of the first line, though the whole of it is a board too."""
    first = lines.peek(1)[0].text
    # `3, 1 2` is only typed carelessly.
    if "\t" not in first and is_permutation(Line(0, first).tokens, start=1):
        return False
    if is_surely_marked(first, board) or (
        len(sample := lines.peek(_SAMPLE)) > 1 and is_numbered([line.text for line in sample])
    ):
        warn("what stands apart from the board on each line was taken for an index or an answer")
        return True
    warn(f"what stands apart on the first line could be an index or an answer, {_NAME_COLUMNS}")
    return False


def _skip_header(lines: _Lookahead, is_board: IsBoard) -> Margins:
    """Leave out a header with any title above it, and give the margins that it names."""
    height, margins = 0, Margins()
    for count in range(1, _SAMPLE):
        if len(start := lines.peek(count)) < count or _is_verbatim((line := start[-1]).text):
            break
        named = header_margins(line, is_board)
        # In a list of words, `stack` is one more.
        if named is not None and not _is_word(lines.peek(count + 1)[-1]):
            height, margins = count, named
        elif (
            not line.text.lstrip('" ')[:1].isalpha()
            or is_board(line.text)
            or _is_mostly_numbers(line)
        ):
            break
    for _ in range(height):
        next(lines)
    return margins


def _is_word(line: Line) -> bool:
    return line.text.strip().isalpha()


def _is_mostly_numbers(line: Line) -> bool:
    return sum(map(is_number, line.tokens)) > len(line.tokens) / 2


def _unmarked_margins(lines: _Lookahead, is_board: IsBoard, warn: Warn) -> Margins:
    """The columns of numbers that only the lines themselves give away."""
    first = lines.peek(1)[0].text

    def sample() -> list[str]:
        return [line.text for line in lines.peek(_SAMPLE)]

    if not is_board(first):
        if not may_have_margins(first, is_board):
            return Margins()
        margins = likely_margins(sample(), is_board)
        if any(margins) and len(sample()) == 1:
            warn("the numbers beside the board were taken for an index or an answer")
        return margins
    for margins in (Margins(1, 0), Margins(1, 1)):
        if is_numbered([first]) and leaves_permutation(margins, first):
            texts = sample()
            fits = all(leaves_permutation(margins, text) for text in texts)
            if fits and len(texts) > 1 and is_numbered(texts):
                answer = ", and the last for its answer" if margins.after else ""
                warn(f"the first number of each line was taken for its index{answer}")
                return margins
    return Margins()


def _warn_of_columns(texts: list[str], warn: Warn) -> None:
    """Numbers that were read as part of the boards, and follow the pattern of a column."""
    if len(texts) < _PATTERN or all(is_permutation(Line(0, text).tokens) for text in texts):
        return
    if is_numbered(texts) and all(len(text.split()) > 2 and "/" not in text for text in texts):
        warn(f"the first number of each line could be an index, {_NAME_COLUMNS}")
    elif all(leaves_permutation(Margins(0, 1), text) for text in texts):
        warn(f"the last number of each line could be an answer, {_NAME_COLUMNS}")
