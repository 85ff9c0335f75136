"""The shapes that a file may have: what is skipped at its top, and where each board stands."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product, takewhile
from typing import NamedTuple

from more_itertools import ilen, peekable

from exabot_solver.batch.rows import MAX_BOARD_LINES, Row, upcoming
from exabot_solver.board_text import (
    MAX_TITLE_LINES,
    Passage,
    is_prose,
    is_setting,
    load_record,
    name_of,
)
from exabot_solver.errors import InputError
from exabot_solver.text.fields import (
    BOARD_HEADING,
    GOAL_HEADING,
    ID_HEADING,
    counts_up,
    labelled_span,
    split_fields,
)
from exabot_solver.text.lines import is_permutation, whole_number

WHOLE_LINE = slice(0, None)
APART = 0
"""In place of a height: a board ends at an empty line, or at the next one's title or size."""
MAX_HEIGHT = 23
"""The tallest grid, with a title, a size and a goal."""
LABEL = re.compile(r"\s*(goal|target|(free )?cell)\b[\w ]*[:=]", re.IGNORECASE)
_SPACE_IN_HEADING = re.compile(r"(?<=[a-zA-Z:]) (?=\w)")
_MAX_FIELDS_CUT = 4
"""At either end of a line."""
_MAX_TABLE_FIELDS = 50
_MIN_BOARD_CHARACTERS = 3


class Shape(NamedTuple):
    skip: int = 0
    """Rows at the top."""
    height: int = 1
    """Rows that make a board, without a `goal:` or `cell:` below them."""
    fields: slice = WHOLE_LINE
    headings: Sequence[str] = ()
    """Of all the fields, if the file has a header."""

    def blocks(self, rows: "peekable[Row]", may_wait: bool = True) -> Iterator[list[Row]]:
        """The rows of each board. Unless it `may_wait`, it looks for no label below them."""
        for first in islice(rows, self.skip, None):
            block = [first, *islice(rows, max(0, self.height - 1))]
            while may_wait and rows and len(block) < MAX_BOARD_LINES and self._goes_on(block, rows):
                block.append(next(rows))
            yield block

    def _goes_on(self, block: Sequence[Row], rows: "peekable[Row]") -> bool:
        if LABEL.match(rows.peek().line.text) and not any(LABEL.match(r.line.text) for r in block):
            return True
        if self.height != APART:
            return False
        coming = [*upcoming(rows, 2)]
        starts_board = coming[0].follows_gap or _heads_board(coming[0], coming[-1])
        return not starts_board or _heads_board(block[-1], coming[0])

    def passage(self, block: Sequence[Row]) -> Passage:
        """The board's text, with each row at its own line number."""
        start, text = block[0].line.number, self._cut(block[0])
        for row in block[1:]:
            text += "\n" * max(1, row.line.number - start - text.count("\n")) + self._cut(row)
        return Passage(start, text)

    def _cut(self, row: Row) -> str:
        if self.fields == WHOLE_LINE or not row.line.words or LABEL.match(row.line.text):
            return row.source
        fields, delimiter = split_fields(row.source)
        if self.headings and len(fields) != len(self.headings):
            raise row.line.fault(f"the header has {len(self.headings)} fields, not {len(fields)}")
        if not any(fields[self.fields]) or len(fields) < (self.fields.stop or 0):
            raise row.line.fault("a field that should hold the board is empty or missing")
        board = delimiter.join(fields[self.fields])
        goal = _headed(GOAL_HEADING, self.headings, fields)
        return f"{board} goal: {goal}" if goal else board

    def id_of(self, block: Sequence[Row]) -> str | None:
        """What the file calls the board: in a field, in front of it or in a title above it."""
        line, source, _ = block[0]
        if not line.words:
            with suppress(InputError):
                record = load_record(Passage(line.number, source)) or {}
                return _headed(ID_HEADING, [*record], [*record.values()])
        elif self.fields != WHOLE_LINE and (fields := split_fields(source)[0]):
            has_index = self.fields.start and not any(self.headings[:1]) and fields[0].strip("-*")
            return _headed(ID_HEADING, self.headings, fields) or (fields[0] if has_index else None)
        name = (source if block[1:] and is_prose(line) else name_of(line)).strip("[].:)= \t")
        return name if name and not BOARD_HEADING.fullmatch(name.lower()) else None


def named_shape(top: Sequence[Row]) -> Shape | None:
    """The lines to skip and the fields of the board, if a header names them."""
    for skip in range(1, min(len(top), most_rows_to_skip(top) + 2)):
        header, row = top[skip - 1 : skip + 1]
        names, fields = headings_in(top, skip), split_fields(row.source)[0]
        # Above stacks of 1 to n, the labels `0,1,2` of pandas are no stack of their own.
        if names[:1] == ["0"] and _may_be_labels(header) and is_permutation(row.line.words, [1]):
            return Shape(skip)
        has_id = any(map(ID_HEADING.fullmatch, names))
        if not has_id and _letters_in(names or header.line.words) == _letters_in(fields):
            continue
        if BOARD_HEADING.fullmatch(" ".join(header.line.words)):
            return Shape(skip)
        if span := _labelled_fields(names, top[skip:]) or _board_field(names, fields):
            return Shape(skip, fields=span)
    return None


def _labelled_fields(names: Sequence[str], rows: Sequence[Row]) -> slice | None:
    """Those headed `0,1,2` or `t1,t2,t3`, among others."""
    if not (span := labelled_span(names)) or names[span] == names:
        return None
    # `1,2,3,x` may be a board's first row, but then other rows have such a blank too.
    kinds = (Counter(_letters_in(split_fields(row.source)[0])) for row in rows)
    may_be_row = names[span][0] == "1" and Counter(_letters_in(names)) in kinds
    return None if may_be_row and not any(map(ID_HEADING.fullmatch, names)) else span


def _board_field(names: Sequence[str], fields: Sequence[str]) -> slice | None:
    """The only one that has a heading such as `board`, and is long enough to hold one."""
    spans = [
        span for span in _long_fields(fields) if any(map(BOARD_HEADING.fullmatch, names[span]))
    ]
    return spans[0] if len(spans) == 1 else None


def _long_fields(fields: Sequence[str]) -> list[slice]:
    return [slice(n, n + 1) for n, text in enumerate(fields) if len(text) >= _MIN_BOARD_CHARACTERS]


def headings_in(top: Sequence[Row], skip: int) -> list[str]:
    """The fields of the last row skipped, if the rows below it have as many."""
    header = top[skip - 1].source if skip else ""
    # Where wider gaps part the headings, one space lies within a heading.
    joined = _SPACE_IN_HEADING.sub("_", header) if "  " in header.strip() else header
    names = [*split_fields(joined.lower())[0]]
    widths = {len(split_fields(row.source)[0]) for row in top[skip : skip + 3]}
    # R, and the `print` of pandas, give the index no heading.
    is_indented = _indent(header) > _indent(top[skip].source)
    if len(names) not in widths and (is_indented or header.startswith('"')):
        names.insert(0, "")
    return names if len(names) in widths else []


def _indent(source: str) -> int:
    return len(source) - len(source.lstrip(" "))


def most_rows_to_skip(top: Sequence[Row]) -> int:
    """How many of the first rows may be a title, a header or a count."""

    def may_be_title(row: Row) -> bool:
        if _may_be_labels(row) or counts_in(row):
            return True
        is_worded = is_prose(row.line) or "".join(row.line.words).isalpha()
        # A row that is built like the later ones is one of them, even with a name in it.
        fields, last = (_letters_in(split_fields(each.source)[0]) for each in (row, top[-1]))
        is_size = is_setting(row.line) and row.line.text.rstrip()[-1].isdecimal()
        return is_worded and fields != last and not (is_size or LABEL.match(row.line.text))

    return ilen(takewhile(may_be_title, top[:-1][:MAX_TITLE_LINES]))


def counts_in(row: Row) -> list[int]:
    """The one or two numbers that are all that the row holds: one may count the boards."""
    numbers = [whole_number(word) or 0 for word in row.line.words[:3]]
    is_count = len(numbers) == 1 or (len(numbers) == 2 and not is_permutation(row.line.words))
    return numbers if is_count and min(numbers) > 0 else []


def cuts(row: Row) -> Iterator[slice]:
    """The fields that may hold the board: most of them, or any one that is long enough."""
    fields = split_fields(row.source)[0] if 0 < len(row.line.words) <= MAX_BOARD_LINES else []
    for before, after in product(range(_MAX_FIELDS_CUT + 1), repeat=2):
        if 0 < 2 * (before + after) < len(fields):
            yield slice(before, -after or None)
    if 1 < len(fields) <= _MAX_TABLE_FIELDS:
        yield from _long_fields(fields)


def heights(top: Sequence[Row]) -> list[int]:
    """The heights to try for boards of several rows, whose rows are always short."""
    has_short = any(0 < len(row.line.words) <= _MAX_TABLE_FIELDS for row in top)
    return [APART, *range(2, MAX_HEIGHT + 1)] if has_short else []


def _headed(heading: re.Pattern[str], names: Sequence[str], fields: Sequence[object]) -> str | None:
    named = (field for name, field in zip(names, fields, strict=False) if heading.fullmatch(name))
    return next((str(field) for field in named if field not in ("", None)), None)


def _heads_board(row: Row, below: Row) -> bool:
    """Whether it is a title, a size or a count. In a column, a lone number is a pancake."""
    if row.line.lone_number is not None:
        return len(below.line.words) > 1
    if label := LABEL.match(row.line.text):
        return not row.line.text[label.end() :].strip()
    return is_prose(row.line) or (len(row.line.words) == 1 and is_setting(row.line))


def _may_be_labels(row: Row) -> bool:
    """`0,1,2`, `t1,t2,t3` or `,1,2,3`. But `1,2,3`, and any list or grid, is taken for a board."""
    words = row.line.words
    is_bare = not {*"/[("} & {*row.line.text}
    is_board = words[:1] == ["1"] and all(split_fields(row.source)[0][:1])
    return is_bare and (words == ["0"] or (counts_up(words) and not is_board))


def _letters_in(fields: Sequence[str]) -> list[bool | None]:
    """Which fields have letters, and None for the empty ones. A header differs from its rows."""
    return [any(map(str.isalpha, field)) if field else None for field in fields]
