"""A file as a stream of rows: its lines, or the items of the lists in it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from more_itertools import peekable

from exabot_solver.board_text import is_setting, readings_of
from exabot_solver.text.fields import depth_of, tokens_of
from exabot_solver.text.lines import (
    JSON_START,
    MAX_LINE_CHARACTERS,
    MOST_TEXT_BYTES,
    Line,
    all_words,
    split_lines,
)
from exabot_solver.text.readings import UNCHECKED

Item = TypeVar("Item")
Numbered = tuple[int, str]

MAX_BOARD_LINES = 1010
"""The tallest stack with a pancake a line, and its title."""
_MAX_QUOTED_LINES = 25
_LIST_OF_LISTS = re.compile(r"""(\s*\w+\s*=)?\s*((\w+\.)?array\()?[\[(](?=\s*([\[({"']|array\())""")
_OPEN_QUOTE = re.compile(r'(^|[,;\t])"[^"]*\Z')
_INDENTED = re.compile(r"""[ \t"\])}]""")


class Row(NamedTuple):
    line: Line
    """It has no words if the row is a JSON object, or too long."""
    source: str
    """As it was given, with its comment."""
    follows_gap: bool


def read_rows(texts: Iterable[str], skip: int = 0) -> Iterator[Row]:
    """The rows that hold anything, below the first `skip` lines."""
    lines = ((number, text.removesuffix("\n")) for number, text in enumerate(texts, 1))
    follows_gap = False
    for number, source in _joined(peekable(islice(lines, skip, None))):
        is_opaque = len(source) > MAX_LINE_CHARACTERS or JSON_START.match(source)
        bare = [] if is_opaque else split_lines(source)
        line = Line(number, " ".join(each.text for each in bare), all_words(bare))
        is_filled = bool(is_opaque or line.text.strip("]),;+-= "))
        if is_filled:
            yield Row(line, source, follows_gap)
        follows_gap = not is_filled


def upcoming(items: "peekable[Item]", most: int) -> Iterator[Item]:
    """The items to come, left in place. Unlike a slice, it waits for none that is not asked for."""
    with suppress(IndexError):
        yield from (items[index] for index in range(most))


def _joined(lines: "peekable[Numbered]") -> Iterator[Numbered]:
    """Each line with those that its brackets or quotes take in. A list of lists gives its items."""
    is_first = True
    for number, source in lines:
        depth = depth_of(source)
        below = "".join(text for _, text in upcoming(lines, 3)) if depth > 0 else ""
        opening = _LIST_OF_LISTS.match(source + below)
        is_list = (
            opening and len(source) <= MOST_TEXT_BYTES and not is_setting(Line.of(0, opening[0]))
        )
        if opening and is_list and (depth > 0 or (is_first and _is_whole_batch(source, lines))):
            yield from _items(chain([(number, source[opening.end() :])], lines))
            continue
        for _ in range(MAX_BOARD_LINES if depth > 0 or source.count('"') % 2 else 0):
            if len(source) > MOST_TEXT_BYTES or not _goes_on(source, lines):
                break
            source += f"\n{next(lines)[1]}"
        is_first = is_first and not split_lines(source)
        yield number, source


def _goes_on(source: str, lines: "peekable[Numbered]") -> bool:
    if source.count('"') % 2 and _OPEN_QUOTE.search(source):
        return any(text.count('"') % 2 for _, text in upcoming(lines, _MAX_QUOTED_LINES))
    return depth_of(source) > 0 and bool(_INDENTED.match(lines.peek((0, ""))[1]))


def _is_whole_batch(source: str, lines: "peekable[Numbered]") -> bool:
    """Whether a list on one line holds the boards, and is not the first of them."""
    is_board = any(reading.kind != UNCHECKED for reading in readings_of(source, None))
    return not (is_board or any(text.strip() for _, text in upcoming(lines, MAX_BOARD_LINES)))


def _items(lines: Iterator[Numbered]) -> Iterator[Numbered]:
    """The items of a list that has been opened, and then what follows its closing bracket."""
    start, item, depth = 0, "", 0
    for number, text in lines:
        for token in tokens_of(f"{text}\n"):
            start = start if item.strip() else number
            depth += (token[0] in "[({") - (token[0] in "])}")
            if depth > 0 or (depth == 0 and token[0] not in ",\n"):
                item += token[0]
                continue
            if item := item.strip():
                yield start, item.replace("\\n", "\n") if item[0] in "\"'" else item
            item = ""
            if depth < 0:
                yield number, text[token.end() :]
                return
        if len(text) > MOST_TEXT_BYTES or len(item) > MOST_TEXT_BYTES:
            item = max(text, item, key=len)  # It is refused for its length.
            break
    yield start, item
