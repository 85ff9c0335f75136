"""Where the boards of a batch are: one on each line, or each in a block of lines.

The first lines decide that for the whole file. A batch is streamed, so more of them are waited for
only while there is doubt.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import count, pairwise
from typing import NamedTuple, TypeVar

from more_itertools import peekable, take

from exabot_solver.errors import InputError
from exabot_solver.text.columns import Columns, find_columns, is_header
from exabot_solver.text.lines import (
    BOX_EDGE,
    JSON_START,
    LONGEST_LINE,
    all_words,
    is_permutation,
    split_lines,
    whole_number,
)

Item = TypeVar("Item")

SAMPLE = 8
"""Boards that show how a batch is laid out."""
_TALLEST = 20
_SQUARE = 0
"""The height of blocks that each have as many rows as columns."""
_LONGEST_BLOCK = 2000
"""In lines: a column of pancakes, or JSON with a line for each tile."""
_LARGEST_COUNT = 1_000_000
_PROSE = re.compile(r"(?!locked|none|null)[^\W\d_]{3}")
_SIZE = re.compile(r"\s*((size|n)\W*)?\d\d?([x×]\d\d?:?)?\s*", re.IGNORECASE)
_LABEL = re.compile(r"\s*(?P<name>goal|target|(free )?cell)\b[\w ]*[:=]\s*", re.IGNORECASE)


class Kind(Enum):
    """How surely a text is a board."""

    NONE = auto()
    ANY_ROW = auto()
    """It is one, but so is any row of numbers."""
    SURE = auto()


Judge = Callable[[str], Kind]


class Passage(NamedTuple):
    """The text of one board, or the fault that stands in its place."""

    number: int
    """Of its first line."""
    text: str
    fault: str = ""


class _Line(NamedTuple):
    number: int
    source: str
    """As it was given, with its comment."""
    text: str
    words: list[str]

    @property
    def lone_number(self) -> int | None:
        return whole_number(self.words[0]) if len(self.words) == 1 else None

    @property
    def is_word(self) -> bool:
        return self.text.strip().isalpha()

    @property
    def is_title(self) -> bool:
        prose = sum(bool(_PROSE.match(word)) for word in self.words)
        others = sum(len(word) > 2 or not word.isalpha() for word in self.words) - prose
        return prose >= max(1, others) and not self.opened

    @property
    def is_row(self) -> bool:
        # In `4 # 6`, the comment may be a blank and a tile.
        is_size = _SIZE.fullmatch(self.text) and not re.search(r"#[\d\s]+$", self.source)
        return not (self.is_title or is_size or _LABEL.match(self.text))

    @property
    def opened(self) -> int:
        """How many more brackets it opens than it closes."""
        return sum(map(self.text.count, "[{(")) - sum(map(self.text.count, ")}]"))


def split_batch(texts: Iterable[str], kind: Judge, is_meant: bool) -> Iterator[Passage]:
    """Each board's text. `is_meant` says that the user has named the puzzle."""
    lines = peekable(_filled(texts))
    header = _take_header(lines, kind)
    total = _take_count(lines)
    header = header or _take_header(lines, kind)
    if not lines:
        return
    has_goal = bool(_LABEL.match(lines[0].text))
    height = _block_height(lines, kind, is_meant)
    passages = (
        _on_lines(lines, header, kind, is_meant)
        if height == 1
        else map(_passage, _blocks(lines, height))
    )
    found = end = 0
    for number, text, fault in passages:
        if total and not found and kind(f"{total.text}\n{text}") is not Kind.NONE:
            total = None  # It is the size of the first board.
        if has_goal and not _LABEL.search(text):
            fault = "the goal above the first board may be this one's too; give each its own"
        found, end = found + 1, number + text.count("\n")
        yield Passage(number, text, fault)
    if total and total.lone_number != found:
        fault = f"the count on line {total.number} is {total.lone_number}, but {found} follow"
        yield Passage(end + 1, "", fault)


def upcoming(items: peekable[Item]) -> Iterator[Item]:
    """The items to come, left in place. Unlike a slice, it waits for none that is not asked for."""
    with suppress(IndexError):
        yield from (items[index] for index in count())


def is_plain(text: str, kind: Judge) -> bool:
    """Whether the whole text is one board, and too regular to be that by chance."""
    found, words = kind(text), all_words(split_lines(text))
    is_regular = len(words) > 1 and is_permutation(words, [1]) and "\t" not in text
    return found is Kind.SURE or (found is Kind.ANY_ROW and is_regular)


def _filled(texts: Iterable[str]) -> Iterator[_Line]:
    for number, source in enumerate(texts, 1):
        # JSON has no comments or columns, and a line that is too long is only to be refused.
        if len(source) > LONGEST_LINE:
            yield _Line(number, source, "", [])
        elif JSON_START.match(source):
            yield _Line(number, source.removesuffix("\n"), source, [])
        elif (parts := split_lines(source)) and not BOX_EDGE.fullmatch(parts[0].text):
            text = " / ".join(part.text for part in parts)
            yield _Line(number, source.removesuffix("\n"), text, all_words(parts))


def _next(lines: peekable[_Line], ahead: int) -> _Line:
    """The line that is so many after the coming one, or else the last."""
    return take(ahead + 1, upcoming(lines))[-1]


def _passage(block: Sequence[_Line]) -> Passage:
    """The lines as they were given, each at its own number."""
    rest = ("\n" * (line.number - above.number) + line.source for above, line in pairwise(block))
    return Passage(block[0].number, block[0].source + "".join(rest))


def _take_header(lines: peekable[_Line], kind: Judge) -> str:
    """Take off the last line that names columns or boards, with any title above it."""
    height = 0
    for index, line in zip(range(SAMPLE), upcoming(lines), strict=False):
        if not line.words or _LABEL.match(line.text) or _SIZE.fullmatch(line.text):
            break
        # In a list of words, `stack` is one more.
        if is_header(line.text) and not (line.is_word and _next(lines, index + 1).is_word):
            height = index + 1
        elif not line.is_title or kind(line.text) is not Kind.NONE:
            break
    return take(height, lines)[-1].text if height else ""


def _take_count(lines: peekable[_Line]) -> _Line | None:
    """Take off a first line that says how many boards follow."""
    total = lines[0].lone_number if lines else None
    if not total or not 0 < total <= _LARGEST_COUNT:
        return None
    first, second, third = (_next(lines, ahead) for ahead in range(3))
    digits = first.words[0]
    if _counts(first, second) and (third is second or third.lone_number):
        return None
    # Two numbers are pancakes or stacks alike, unless the second is itself a count or is longer.
    is_number = second.lone_number is not None and second.number <= first.number + 1
    if is_number and len(third.words) < 2 and len(second.words[0]) in (1, 2, len(digits)):
        return None
    # `312` is a stack, unless as many lines follow.
    if total > 99 and is_permutation(digits, [1]) and len(lines[: total + 2]) != total + 1:
        return None
    return next(lines)


def _counts(number: _Line, row: _Line) -> bool:
    return number.lone_number == len(row.words[0] if row.is_word else row.words) > 1


def _block_height(lines: peekable[_Line], kind: Judge, is_meant: bool) -> int | None:
    """How many rows each board has: 1, more if the blocks touch, or None if they stand apart."""
    first = lines[0]
    if is_plain(first.source, kind):
        is_bare = not re.search("[/{rR]", first.text)
        could_be_row = not is_meant or (len(first.words) < 9 and kind(first.source) is Kind.SURE)
        if not (is_bare and could_be_row):
            return 1
        second = _next(lines, 1)
        if abs(len(second.words) - len(first.words)) > 1 or is_plain(second.source, kind):
            return 1

    is_board = partial(_is_block, kind=kind, is_meant=is_meant)
    if is_board(_take_block(peekable(upcoming(lines)), None)):
        return None
    sample = lines[: 3 * _TALLEST]
    # A column of pancakes, unless each line could be a stack written as one word.
    is_short = any(
        len(line.text.strip()) < 3 and line.lone_number not in (12, 21) for line in sample[1:]
    )
    if is_short and all(line.lone_number is not None for line in sample):
        return None

    def lines_in_boards(height: int | None) -> int:
        return sum(map(len, filter(is_board, _blocks(peekable(sample), height))))

    height = max([None, *range(2, min(_TALLEST, len(sample)) + 1), _SQUARE], key=lines_in_boards)
    return height if 2 * lines_in_boards(height) >= max(1, len(sample) - 1) else 1


def _is_block(block: Sequence[_Line], kind: Judge, is_meant: bool) -> bool:
    """Whether several rows make one board, or only a slip or two keep them from it."""
    rows = [line for line in block if line.is_row]
    if len(rows) < 2:
        return False
    found = kind(_passage(block).text)
    if found is Kind.SURE or (found is Kind.ANY_ROW and rows[0].opened > 0):
        return True
    if is_meant and kind(rows[0].text) is Kind.ANY_ROW:
        return False
    side, words = len(rows), [word for row in rows for word in row.words]
    slips = side**2 - len(set(map(whole_number, words)) & set(range(side**2 + 1)))
    is_nearly_square = slips < side > 2 and sum(abs(len(row.words) - side) for row in rows) < 2
    return is_nearly_square or (len(words) > side * 2 and is_permutation(words))


def _grid_ahead(lines: peekable[_Line], kind: Judge) -> bool:
    """Whether the rows of a square come next, where most boards stand on one line."""
    row = lines[0]
    if not 2 < len(row.words) <= _TALLEST or not re.fullmatch(r"[^/{r]*", row.text, re.IGNORECASE):
        return False
    below = _next(lines, 1)
    if len(below.words) != len(row.words) or set(below.words) & set(row.words):
        return False
    return kind(_passage(take(len(row.words), upcoming(lines))).text) is Kind.SURE


def _on_lines(
    lines: peekable[_Line], header: str, kind: Judge, is_meant: bool
) -> Iterator[Passage]:
    columns, first = Columns(), lines[0]
    if header or not (is_plain(first.source, kind) or len(first.words) < 2):
        sample = [line.text for line in lines[:SAMPLE] if len(line.words) > 1]
        columns = find_columns(header, sample, lambda text: kind(text) is Kind.SURE)
    elif first.is_word and lines[1:2] and not any(line.is_word for line in lines[1:SAMPLE]):
        fault = "this word could be a header or a stack; put '#' before it, or quotes round it"
        yield Passage(next(lines).number, "", fault)

    were_counted = False
    while lines:
        if not is_meant and _grid_ahead(lines, kind):
            yield _passage(take(len(lines[0].words), lines))
            continue
        line = next(lines)
        below = lines.peek(None) if line.lone_number else None
        if below and (_counts(line, below) or (were_counted and len(below.words) > 1)):
            were_counted = True
            yield _passage([line, next(lines)])
        elif line.lone_number is None and (_SIZE.fullmatch(line.text) or _LABEL.match(line.text)):
            yield _passage([line, *take(1, lines)])
        elif line.text.strip() not in ("[", "]"):
            yield _without_columns(line, columns)


def _without_columns(line: _Line, columns: Columns) -> Passage:
    try:
        board = columns.cut(line.text) if line.words else line.text
    except InputError as fault:
        return Passage(line.number, "", str(fault))
    return Passage(line.number, line.source if board == line.text else board)


def _blocks(lines: peekable[_Line], height: int | None) -> Iterator[list[_Line]]:
    return iter(partial(_take_block, lines, height), [])


def _take_block(lines: peekable[_Line], height: int | None) -> list[_Line]:
    """One board's lines: its title and its size, its rows, and then its goal or its cell."""
    block: list[_Line] = []
    while lines and len(block) < SAMPLE and not (lines[0].is_row or _starts_column(lines)):
        block.append(next(lines))
    has_label = any(_LABEL.match(line.text) for line in block)
    block += _take_rows(lines, height)
    if lines and not has_label and (label := _LABEL.match(lines[0].text)):
        above, own = block[-1].number, lines[0].number
        has_rows = label.end() == len(label.string) and "cell" not in label["name"].lower()
        # Set apart from this board and touching the next, it is the next one's.
        if has_rows or own == above + 1 or _next(lines, 1).number != own + 1:
            block += [next(lines), *(_take_rows(lines, height) if has_rows else [])]
    return block


def _starts_column(lines: peekable[_Line]) -> bool:
    return all(
        _next(lines, ahead).lone_number is not None and len(_next(lines, ahead).words[0]) < 3
        for ahead in range(3)
    )


def _take_rows(lines: peekable[_Line], height: int | None) -> list[_Line]:
    """They end with their brackets if they have any, else at the height, else at a gap."""
    rows = take(1, lines)
    opened = sum(row.opened for row in rows)
    is_listed = opened > 0
    if height == _SQUARE and rows:
        height = max(1, len(rows[0].words))
    while (
        len(rows) < _LONGEST_BLOCK and (opened > 0 if is_listed else len(rows) != height) and lines
    ):
        line = lines[0]
        is_apart = line.number > rows[-1].number + 1
        if is_listed:
            is_done = is_apart or line.source.startswith("{")
        elif rows[0].lone_number is not None and height is None:
            is_counted = rows[0].lone_number == len(rows) - 1 > 1
            sizes = [word for row in rows[1:] for word in row.words] if is_counted else []
            is_done = is_apart or line.is_title or (is_counted and is_permutation(sizes, [1]))
        else:
            is_done = (is_apart and height is None) or not line.is_row
        if is_done:
            break
        opened += line.opened
        rows.append(next(lines))
    return rows
