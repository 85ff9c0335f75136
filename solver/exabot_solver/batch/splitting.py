"""Where the boards of a batch are.

A layout says how many of the coming lines are one board's rows. Each is tried on the first lines,
and the one that makes them whole boards is used for the whole file. A batch is streamed, so more
lines are waited for only while there is doubt.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, takewhile
from typing import TypeVar

from more_itertools import ilen, peekable, take

from exabot_solver.batch.columns import UNCUT, Columns, find_columns, is_header, is_regular
from exabot_solver.parsing import Passage, is_plain, is_prose, is_whole
from exabot_solver.puzzles import CATCH_ALL
from exabot_solver.text.lines import (
    BOX_EDGE,
    JSON_START,
    LONGEST_LINE,
    MOST_TEXT_BYTES,
    Line,
    all_words,
    is_permutation,
    split_lines,
    whole_number,
)

Item = TypeVar("Item")
Layout = Callable[["peekable[Line]"], int]

SAMPLE = 8
"""Boards that show how a batch is laid out."""
_TALLEST = 20
_WHOLE, _NEARLY = 3, 2
"""What each line of a block counts for its layout. Half of the lines must nearly fit."""
_LONGEST_BLOCK = 2000
"""In lines: a column of pancakes."""
_ONE_ITEM = re.compile(r'\s*(\[|[-\w."]+,?)\s*')
_FRAME = re.compile(rf"{BOX_EDGE.pattern}|\s*\][\s,]*")
_INDENTED = re.compile(r'[ \t"\]}]')
_SIZE = re.compile(r"\s*((size|n)\W*\d\d?([x×]\d\d?)?|\d\d?[x×]\d\d?:?)\s*", re.IGNORECASE)
_START = re.compile(r"\s*(start|initial|board)\b", re.IGNORECASE)
_LABEL = re.compile(r"\s*(goal|target|(free )?cell)\b[\w ]*[:=]", re.IGNORECASE)


def split_batch(
    texts: Iterable[str], meant: str | None, may_wait: bool = True
) -> Iterator[Passage]:
    """Each board's text. `meant` is the puzzle that the options name.

    Unless it `may_wait`, a board on one line is given without a look for a goal below it.
    """
    lines = peekable(_filled(texts))
    header = _take_header(lines)
    total = _take_total(lines)
    header = header or _take_header(lines)
    if not lines:
        return
    layout, columns = _choose(lines, header, meant)
    if not (header or layout) and _is_odd_word(lines):
        fault = "this word could be a header or a stack; put '#' before it, or quotes round it"
        yield Passage(next(lines).number, "", fault)

    has_goal, found = _LABEL.match(lines[0].text), 0
    for block in _blocks(lines, layout) if layout else _one_a_line(lines, meant, may_wait):
        passage = _passage(block, columns)
        if len(block) == 1 and _is_small(block[0]):
            passage = passage._replace(fault="this number stands alone, and counts nothing")
        if len(block) == 1 and found and _LABEL.match(block[0].text):
            fault = "the board above was read without this; put it on the board's own line"
            passage = passage._replace(fault=fault)
        if has_goal and not _LABEL.search(passage.text):
            fault = "the goal above the first board may be this one's too; give each its own"
            passage = passage._replace(fault=fault)
        if total and not found and _is_first_size(total, block, meant):
            total = None
        found += 1
        yield passage
    if total and found != total.lone_number:
        fault = f"the count on line {total.number} is {total.lone_number}, but {found} follow"
        yield Passage(block[-1].number + 1, "", fault)


def upcoming(items: peekable[Item], most: int = _LONGEST_BLOCK) -> Iterator[Item]:
    """The items to come, left in place. Unlike a slice, it waits for none that is not asked for."""
    with suppress(IndexError):
        yield from (items[index] for index in range(most))


def _choose(lines: peekable[Line], header: str, meant: str | None) -> tuple[Layout | None, Columns]:
    """The layout of the blocks, or else the columns of a board a line."""
    if not header and _starts_with_boards(lines, meant):
        return None, UNCUT
    if _fit(next(_blocks(peekable(upcoming(lines)), _apart)), meant):
        return _apart, UNCUT

    sample = lines[: 3 * _TALLEST]
    # A column of pancakes, unless each line could be a stack written as one word.
    if all(line.lone_number is not None for line in sample) and any(map(_is_small, sample[1:])):
        return _column, UNCUT

    def fit(layout: Layout) -> int:
        return sum(len(block) * _fit(block, meant) for block in _blocks(peekable(sample), layout))

    heights = [partial(_so_many, height) for height in range(2, min(_TALLEST, len(sample)) + 1)]
    layouts: list[Layout] = [_apart, *heights, _square]
    best = max(layouts, key=fit)
    if 2 * fit(best) >= _NEARLY * max(1, len(sample) - 1):
        return best, UNCUT
    rows = [line.text for line in sample[:SAMPLE] if len(line.words) > 1]
    return None, find_columns(header, rows, partial(is_whole, meant=meant)) if rows else UNCUT


def _starts_with_boards(lines: peekable[Line], meant: str | None) -> bool:
    """Whether the first line is a board, and no row of a larger one."""
    first = lines[0]
    if not is_plain(first.source, meant):
        return False
    could_be_row = len(first.words) < 9 or is_permutation(first.words, [1])
    if meant == CATCH_ALL or "/" in first.text or not first.words or not could_be_row:
        return True
    *_, second = upcoming(lines, 2)
    return abs(len(second.words) - len(first.words)) > 1 or is_plain(second.source, meant)


def _fit(block: Sequence[Line], meant: str | None) -> int:
    """How well several rows make one board: wholly, but for a slip or two, or not at all."""
    rows = [line.words for line in block if not _is_head(line)]
    words = [word for row in rows for word in row]
    if len(rows) < 2 or len(words) > _TALLEST * (_TALLEST + 1):
        return 0
    slips = len(words) - len({whole_number(word) or 0 for word in words} & {*range(len(words) + 1)})
    is_even = max(map(len, rows)) - min(map(len, rows)) < 2 < len(words) / len(rows)
    is_grid = is_even and slips <= (2 if len(rows) > 2 else 0) and meant != CATCH_ALL
    return _WHOLE if is_whole(_passage(block).text, meant) else _NEARLY * is_grid


def _apart(lines: peekable[Line]) -> int:
    """Up to an empty line, or to the title or size of the next board."""
    return 1 + ilen(takewhile(lambda line: not _is_head(line), _touching(lines)))


def _so_many(height: int, lines: peekable[Line]) -> int:
    return 1 + ilen(takewhile(lambda line: not _is_head(line), lines[1:height]))


def _square(lines: peekable[Line]) -> int:
    return _so_many(len(lines[0].words), lines)


def _column(lines: peekable[Line]) -> int:
    """One number a line: a count and then 1 to n, or else up to an empty line."""
    count = max(0, lines[0].lone_number or 0)
    sizes = all_words(take(min(count, _LONGEST_BLOCK), _touching(lines)))
    is_counted = len(sizes) == count > 1 and is_permutation(sizes, [1])
    return 1 + (count if is_counted else ilen(_touching(lines)))


def _blocks(lines: peekable[Line], layout: Layout) -> Iterator[list[Line]]:
    """Each board's lines: its title and its size, its rows, and then its goal or its cell."""

    def take_rows() -> list[Line]:
        return take(layout(lines), lines) if lines else []

    while lines:
        heads = takewhile(_is_head, upcoming(lines, 0 if layout is _column else SAMPLE))
        block = take(ilen(heads), lines)
        has_label = any(_LABEL.match(line.text) for line in block)
        block += take_rows()
        if lines and not has_label and _LABEL.match(lines[0].text):
            has_rows = lines[0].text.rstrip()[-1] in ":=" and "cell" not in lines[0].text.lower()
            # Set apart from this board and touching the next, the label is the next one's.
            if has_rows or lines[0].number == block[-1].number + 1 or not any(_touching(lines)):
                block.append(next(lines))
                block += take_rows() if has_rows else []
        yield block


def _one_a_line(lines: peekable[Line], meant: str | None, may_wait: bool) -> Iterator[list[Line]]:
    """Each line, with its count, size or goal. Rows that nearly make a square stay together."""
    are_goals_above = lines and _LABEL.match(lines[0].text)
    for line in lines:
        side, more = len(line.words), 0
        if _is_setting(line):
            more = bool(are_goals_above or _SIZE.fullmatch(line.text))
            may_wait |= not more
        elif line.lone_number and lines:
            more = _counts(line, lines[0]) or (
                len(lines[0].words) > 1 and not is_regular(line.text)
            )
        elif not meant and 2 < side <= _TALLEST and "/" not in line.text and lines:
            is_alike = len(lines[0].words) == side and not set(lines[0].words) & set(line.words)
            if is_alike and _fit([line, *lines[: side - 1]], meant):
                more = side - 1
        block = [line, *take(more, lines)]
        has_next = (may_wait or _START.match(line.text)) and not are_goals_above and lines
        yield block + take(bool(has_next and _LABEL.match(lines[0].text)), lines)


def _take_header(lines: peekable[Line]) -> str:
    """Take off the last line that names columns or boards, with any title above it."""
    height = 0
    for index, line in enumerate(upcoming(lines, SAMPLE)):
        # In a list of words, `stack` is one more.
        if _is_setting(line) or (line.is_word and lines[: index + 2][-1].is_word):
            break
        if is_header(line.text):
            height = index + 1
        elif not is_prose(line):
            break
    return take(height, lines)[-1].text if height else ""


def _is_odd_word(lines: peekable[Line]) -> bool:
    """Whether a word stands above lines that are none."""
    return lines[0].is_word and {line.is_word for line in lines[1:SAMPLE]} == {False}


def _take_total(lines: peekable[Line]) -> Line | None:
    """Take off a first line that says how many boards follow."""
    total = lines[0].lone_number if lines else None
    if not total or not 0 < total <= 1_000_000:
        return None
    first, second, third = (lines[:ahead][-1] for ahead in (1, 2, 3))
    is_column = second.lone_number is not None and second.number <= first.number + 1
    if is_column and len(third.words) < 2 and len(second.words[0]) in (1, 2, len(first.words[0])):
        return None
    # `312` is a stack, unless as many lines follow.
    return None if is_regular(first.text) and len(lines[: total + 2]) != total + 1 else next(lines)


def _is_first_size(total: Line, block: Sequence[Line], meant: str | None) -> bool:
    """Whether the number at the top of the file belongs to the first board alone."""
    return _counts(total, block[0]) or is_whole(_passage([total, *block]).text, meant)


def _counts(number: Line, row: Line) -> bool:
    return number.lone_number == len(row.words[0] if row.is_word else row.words) > 1


def _is_count(line: Line) -> bool:
    # `312` could be a row or a stack, and in `4 # 6` the comment may be a blank and a tile.
    is_short = line.lone_number is not None and len(line.words[0]) < 3
    return is_short and not re.search(r"#[\d\s]+$", line.source)


def _is_small(line: Line) -> bool:
    """Whether it is a count or one pancake, but no stack written as a word."""
    return _is_count(line) and line.lone_number not in (12, 21)


def _is_setting(line: Line) -> bool:
    return bool(_SIZE.fullmatch(line.text) or _LABEL.match(line.text))


def _is_head(line: Line) -> bool:
    """Whether it says something about a board, and is none of its rows."""
    return _is_count(line) or _is_setting(line) or is_prose(line)


def _filled(texts: Iterable[str]) -> Iterator[Line]:
    """The lines that hold anything. A list or a record that is indented over many is one."""
    numbered = peekable(enumerate((text.removesuffix("\n") for text in texts), 1))

    def below() -> str:
        return str(numbered.peek((0, ""))[1])

    while numbered:
        number, source = next(numbered)
        if source.strip() == "[" and not _ONE_ITEM.fullmatch(below()):
            continue  # Whole rows or whole boards follow.
        is_open = source.count("{") > source.count("}") or source.rstrip().endswith("[")
        while is_open and len(source) < MOST_TEXT_BYTES and _INDENTED.match(below()):
            source += "\n" + next(numbered)[1]
        # JSON has no comments or columns, and a line that is too long is only to be refused.
        if len(source) > LONGEST_LINE or JSON_START.match(source):
            yield Line(number, "", [], source)
        elif (bare := split_lines(source)) and not _FRAME.fullmatch(bare[0].text):
            yield Line(number, " ".join(line.text for line in bare), all_words(bare), source)


def _touching(lines: peekable[Line]) -> Iterator[Line]:
    """The lines below the coming one, up to a gap."""
    for above, line in pairwise(upcoming(lines)):
        if line.number > above.number + 1:
            return
        yield line


def _passage(block: Sequence[Line], columns: Columns | None = None) -> Passage:
    """The lines as they were given, each at its own number. One alone loses its columns."""
    first, *others = block
    if columns and first.words and not others and (board := columns.cut(first.text)) != first.text:
        return Passage(first.number, board, "" if board else "it lacks a column that others have")
    rest = ("\n" * (line.number - above.number) + line.source for above, line in pairwise(block))
    return Passage(first.number, first.source + "".join(rest))
