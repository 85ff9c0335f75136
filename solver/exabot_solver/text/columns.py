"""A line of a table: the board, and the index and answers on either side of it."""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from exabot_solver.text.lines import Line
from exabot_solver.text.numbers import is_number, is_permutation, whole_number

IsBoard = Callable[[str], bool]

_DELIMITERS = "\t;,|"
_BOARDS = (
    "board|stack|state|puzzle|deal|perm|permutation|position|start|initial|scramble"
    "|configuration|input|word"
)
_BOARD_HEADING = re.compile(rf"\b({_BOARDS}|tile|card)s?\b")
_OTHER_HEADING = re.compile(
    r"\b(id|index|n|no|nr|num|number|name|instance|problem|case|seed|size|length|len|move|flip|step"
    r"|cost|depth|distance|optimal|optimum|shortest|answer|solution|estimate|node|time)s?\b"
)
_MANY_BOARDS = re.compile(rf"({_BOARDS}|instance|problem|case)s")
_LABEL = re.compile(r"\s*\d+(?::|\.\s|\))\s*(?=\S+[\s,]+[^\s.]+[\s,])|\s*\d+:\s*")
_ONE_LIST = re.compile(r"""[\s\d.,;:"']*?(\[.*\]|\(.*\))[\s\w.,;:"'=>-]*""")
_SHORTEST_BOARD = 9
"""In letters or digits. What is left of a mistyped line must not pass for a tiny board."""


class Margins(NamedTuple):
    """How many columns stand before the board, and how many after."""

    before: int = 0
    after: int = 0

    def cut(self, text: str) -> str:
        if not any(self) or self.before + self.after >= len(fields := _fields(text)):
            return text
        return " ".join(fields[self.before : len(fields) - self.after])


_LIKELY_MARGINS = [Margins(before, after) for before in range(3) for after in range(5)]


def header_margins(line: Line, is_board: IsBoard) -> Margins | None:
    """Where a header says that the board is; None if the line is no header."""
    headings = [field.strip().lower().replace("_", " ") for field in _fields(line.text)]
    if len(headings) == 1:
        return Margins() if _BOARD_HEADING.fullmatch(headings[0]) else None
    named = [bool(_BOARD_HEADING.search(heading)) for heading in headings]
    other = [bool(_OTHER_HEADING.search(heading)) for heading in headings]
    known = sum(map(max, named, other))
    if not known or is_number(headings[0]) or is_number(headings[-1]) or is_board(line.text):
        return None
    is_title = known < len(headings) or any(map(_MANY_BOARDS.fullmatch, headings))
    if is_title and not _is_delimited(line.text):
        # A title, such as "100 hard boards", names no columns.
        words = [heading for heading in headings if not is_number(heading)]
        return Margins() if 2 * known >= len(words) else None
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
    fields = _fields(rest) if _is_delimited(rest) else []
    long = [field for field in fields if _count(field) > 1 and any(map(str.isdigit, field))]
    if len(long) == 1 < len(fields):
        return long[0]
    return rest if label else None


def is_surely_marked(text: str, board: str) -> bool:
    """Whether the board was set apart on purpose. A comma may as well be left out by mistake."""
    is_enclosed = board[0] in "[(" or f'"{board}"' in text
    tokens = Line(0, board).tokens
    return is_enclosed or "\t" in text or (len(tokens) > 2 and is_permutation(tokens))


def is_whole_stack(text: str) -> bool:
    return not _is_delimited(text) and is_permutation(Line(0, text).tokens)


def likely_margins(texts: Sequence[str], is_board: IsBoard) -> Margins:
    """The margins of numbers that leave a board on most lines, and on more than any others do."""
    votes = {
        margins: sum(_leaves_board(margins, text, is_board) for text in texts)
        for margins in _LIKELY_MARGINS
    }
    most = max(votes.values())
    best = [margins for margins in votes if votes[margins] == most > len(texts) / 2]
    if len(best) > 1 and is_numbered(texts):
        best = [margins for margins in best if margins.before]
    return best[0] if len(best) == 1 else Margins()


def may_have_margins(text: str, is_board: IsBoard) -> bool:
    return any(_leaves_board(margins, text, is_board) for margins in _LIKELY_MARGINS)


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
    if any(margins) and (board == text or sum(map(str.isalnum, board)) < _SHORTEST_BOARD):
        return False
    return all(is_number(field.strip()) for field in beside) and is_board(board)


def _fields(text: str) -> list[str]:
    """The line as a spreadsheet would split it, or else at its spaces."""
    for delimiter in (sign for sign in _DELIMITERS if sign in text):
        try:
            fields = next(csv.reader([text.strip()], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            break
        if len(fields) > 1:
            return fields
    return text.split()


def _is_delimited(text: str) -> bool:
    return any(sign in text for sign in _DELIMITERS)


def _count(text: str) -> int:
    return len(Line(0, text).tokens)
