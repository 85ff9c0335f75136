"""A line of a table: the board, and the index and answers on either side of it."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from exabot_solver.text.lines import Line
from exabot_solver.text.numbers import is_number, is_permutation, whole_number

IsBoard = Callable[[str], bool]

_DELIMITERS = "\t;,|"
_BOARD_HEADING = re.compile(
    r"\b(board|stack|state|tile|puzzle|deal|card|pancake|perm|permutation|position|start|initial"
    r"|scramble|configuration|input|word)s?\b"
)
_OTHER_HEADING = re.compile(
    r"\b(id|index|n|no|nr|num|number|name|instance|problem|case|seed|size|length|len|move|flip|step"
    r"|cost|depth|distance|optimal|optimum|shortest|answer|solution|estimate|node|time)s?\b"
)
_LABEL = re.compile(r"\s*\d+(?::|\.\s|\))\s*(?=\S+[\s,]+[^\s.]+[\s,])|\s*\d+:\s*")
_ONE_LIST = re.compile(r"""[\s\d.,;:"']*?(\[.*\]|\(.*\))[\s\w.,;:"'=>-]*""")
_MOST_BEFORE, _MOST_AFTER = 2, 4
_SHORTEST_BOARD = 9
"""In letters or digits. What is left of a mistyped line must not pass for a tiny board."""


class Margins(NamedTuple):
    """How many columns stand before the board, and how many after."""

    before: int = 0
    after: int = 0

    def cut(self, text: str) -> str:
        fields = _fields(text)
        if self.before + self.after >= len(fields) or not any(self):
            return text
        return " ".join(fields[self.before : len(fields) - self.after])


def header_margins(line: Line, is_board: IsBoard) -> Margins | None:
    """Where a header says that the board is; None if the line is no header."""
    headings = [field.lower().replace("_", " ") for field in _fields(line.text)]
    named = [bool(_BOARD_HEADING.search(heading)) for heading in headings]
    other = [bool(_OTHER_HEADING.search(heading)) for heading in headings]
    if len(headings) == 1:
        return Margins() if _BOARD_HEADING.fullmatch(headings[0].strip()) else None
    is_wording = not any(is_number(heading.strip()) for heading in headings[:1] + headings[-1:])
    is_delimited = any(sign in line.text for sign in _DELIMITERS)
    known = sum(map(max, named, other))
    if not (is_wording and known >= (1 if is_delimited else len(headings) / 2)):
        return None
    if is_board(line.text):
        return None
    # `puzzle_id` names no board, and `t1,t2,t3` names one by naming nothing else.
    holds = [board and not rest for board, rest in zip(named, other, strict=True)]
    holds = holds if any(holds) else [not rest for rest in other]
    return Margins(holds.index(True), holds[::-1].index(True)) if any(holds) else Margins()


def marked_board(text: str) -> str | None:
    """The board, where punctuation sets it apart: `7: 3 1 2`, `[3, 1, 2] 2` or `7,3 1 2,2`."""
    label = _LABEL.match(text)
    rest = text[label.end() :] if label else text
    if (listed := _ONE_LIST.fullmatch(rest)) and _count(listed[1]) < _count(rest):
        return listed[1]
    fields = _fields(rest)
    long = [field for field in fields if _count(field) > 1 and any(map(str.isdigit, field))]
    if len(long) == 1 < len(fields) and _count(long[0]) > 2:
        return long[0]
    return rest if label else None


def likely_margins(texts: Sequence[str], is_board: IsBoard) -> Margins:
    """The margins of numbers that leave a board on most lines. None, unless they are the best."""
    votes = Counter(
        margins
        for margins in map(Margins._make, product(range(_MOST_BEFORE + 1), range(_MOST_AFTER + 1)))
        for text in texts
        if _leaves_board(margins, text, is_board)
    )
    best = [margins for margins in votes if votes[margins] == max(votes.values())]
    if len(best) > 1 and is_numbered(texts):
        best = [margins for margins in best if margins.before]
    return best[0] if len(best) == 1 else Margins()


def may_have_margins(text: str, is_board: IsBoard) -> bool:
    sizes = product(range(_MOST_BEFORE + 1), range(_MOST_AFTER + 1))
    return any(_leaves_board(Margins(*size), text, is_board) for size in sizes)


def is_numbered(texts: Sequence[str]) -> bool:
    """Whether the lines start with 1, 2, 3 and so on, or with 0, 1, 2."""
    firsts = [whole_number(next(iter(Line(0, text).tokens), "")) for text in texts]
    return any(firsts == list(range(start, start + len(texts))) for start in (0, 1))


def leaves_permutation(margins: Margins, text: str) -> bool:
    tokens = Line(0, margins.cut(text)).tokens
    return margins.cut(text) != text and len(tokens) > 2 and is_permutation(tokens)


def _leaves_board(margins: Margins, text: str, is_board: IsBoard) -> bool:
    fields, board = _fields(text), margins.cut(text)
    beside = fields[: margins.before] + fields[len(fields) - margins.after :]
    if (any(margins) and board == text) or sum(map(str.isalnum, board)) < _SHORTEST_BOARD:
        return False
    return all(is_number(field.strip()) for field in beside) and is_board(board)


def _fields(text: str) -> list[str]:
    """The line as a spreadsheet would split it, or else at its spaces."""
    for delimiter in _DELIMITERS:
        try:
            fields = next(csv.reader([text.strip()], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            break
        if len(fields) > 1:
            return fields
    return text.split()


def _count(text: str) -> int:
    return len(Line(0, text).tokens)
