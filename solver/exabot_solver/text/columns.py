"""A line of a table: the board, and the index and answers on either side of it.

A column is left out only on evidence: a header that fits the lines, punctuation that sets it
apart, or a whole board that remains. Where there is a hint of one and no more, the user is asked.
"""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from more_itertools import first_true

from exabot_solver.errors import Choice, ChoiceError, InputError
from exabot_solver.text.lines import is_number, is_permutation, whole_number, words_of

_DELIMITERS = "\t;,|"
_BOARDS = (
    "board|stack|state|puzzle|deal|perm|permutation|position|start|initial|scramble"
    "|configuration|input|word"
)
_BOARD_HEADING = re.compile(rf"\b({_BOARDS}|tile|card|pancake)s?\b")
_GOAL_HEADING = re.compile(r"\b(goal|target)\b")
_OTHER_HEADING = re.compile(
    r"\b(id|index|n|no|nr|num|number|name|instance|problem|case|seed|size|length|len|move|flip|step"
    r"|cost|depth|distance|optimal|optimum|shortest|answer|solution|estimate|node|time|count)s?\b"
)
_MANY_BOARDS = re.compile(rf"({_BOARDS}|instance|problem|case)s")
_NUMBERED = re.compile(r"\s*\d+(?::|\.\s|\))\s*(?=\S+[\s,]+[^\s.]+[\s,])|\s*\d+[:)]\s*")
_ONE_LIST = re.compile(r"""[\s\d.,;:"']*?(\[.*\]|\(.*\))[\s\w.,;:"'=>-]*""")
_PATTERN = 3
"""Lines in a row that are no coincidence."""
_SHORTEST_BOARD = 9
"""In letters or digits. What is left of a mistyped line must not pass for a tiny board."""


class Columns(NamedTuple):
    """How many fields stand before the board, and how many after."""

    before: int = 0
    after: int = 0
    goal: int | None = None
    """The field that holds the board's goal."""

    def cut(self, text: str) -> str:
        """The board in a line of the table."""
        if not (self.before or self.after):
            return _marked(text)
        fields = _fields(text)
        kept = fields[self.before : len(fields) - self.after]
        board = " ".join(kept)
        is_cut_short = is_permutation(words_of(text), [1]) and not _is_regular(board)
        if len(fields) <= max(self.before + self.after, self.goal or 0) or (
            is_cut_short and "\t" not in text
        ):
            raise InputError("this line lacks a column that the others have")
        if not board.strip():
            raise InputError("the field of the board is empty")
        has_goal = self.goal is not None and fields[self.goal].strip()
        return f"{board} goal: {fields[self.goal or 0]}" if has_goal else board


_MARGINS = [Columns(before, after) for before in range(3) for after in range(5)][1:]


def is_header(text: str) -> bool:
    """Whether the line names columns, or is a title such as "100 hard boards"."""
    headings = [heading for heading in _headings(text) if not is_number(heading)]
    known = [h for h in headings if _BOARD_HEADING.search(h) or _OTHER_HEADING.search(h)]
    has_data = any(len(list(filter(is_number, words_of(field)))) > 1 for field in headings)
    if has_data or 2 * len(headings) <= len(_headings(text)):
        return False
    return bool(known) and (_is_delimited(text) or 2 * len(known) >= len(headings))


def find_columns(header: str, lines: Sequence[str], is_sure: Callable[[str], bool]) -> Columns:
    """The columns that the header and the first lines show. Raises if they leave it in doubt.

    `is_sure` tells a board that no row of numbers is by chance.
    """

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in lines) > len(lines)

    def leaves_stacks(columns: Columns) -> bool:
        return most(lambda line: _is_regular(_part(line, columns)))

    named, apart = _named_columns(header), _set_apart(lines)
    is_numbered = len(lines) > 1 and _is_numbered(lines)
    # `3, 1 2` is only typed carelessly, but `0, 3 1 2` may start with an index.
    starts = [1] if apart or is_numbered else [0, 1]
    is_whole = most(lambda line: is_sure(line) or is_permutation(words_of(line), starts))
    if named == Columns() or (is_whole and not (apart and most(lambda line: "\t" in line))):
        return Columns()
    if named and (_fits(header, named, lines) or (named.before and _is_numbered(lines))):
        return named
    if most(lambda line: _marked(line) != line):
        return Columns()
    if apart and (is_numbered or most(lambda line: "\t" in line or '"' in line)):
        return apart

    hinted = [each for each in (named, apart) if each]
    indexed = [Columns(1), Columns(1, 1)] if is_numbered else []
    if found := _round_boards(lines, hinted, is_sure) or first_true(
        hinted + indexed, pred=leaves_stacks
    ):
        return found
    has_pattern = len(lines) >= _PATTERN and (is_numbered or any(map(leaves_stacks, _MARGINS)))
    if hinted or (has_pattern and most(lambda line: all(map(is_number, words_of(line))))):
        choices = [
            Choice("whole boards", "put the header 'board' above them"),
            Choice("columns", "write CSV with a header, such as id,board,answer"),
        ]
        fault = "the first or last numbers of each line could be a count, an index or an answer"
        raise ChoiceError(fault, choices)
    return Columns()


def _round_boards(
    lines: Sequence[str], hinted: Sequence[Columns], is_sure: Callable[[str], bool]
) -> Columns | None:
    """The columns that leave a sure board on most lines, and on more than any others do."""

    def is_board(text: str) -> bool:
        return sum(map(str.isalnum, text)) >= _SHORTEST_BOARD and is_sure(text)

    votes = {
        each: sum(is_board(_part(line, each)) for line in lines) for each in [*hinted, *_MARGINS]
    }
    best = [each for each in votes if votes[each] == max(votes.values()) > len(lines) / 2]
    likely = [each for each in best if each in hinted]
    likely = likely[:1] or [each for each in best if each.before and _is_numbered(lines)]
    # On a single line, a number beside a board may as well be a slip.
    best = likely or (best if len(lines) > 1 else [])
    return best[0] if len(best) == 1 else None


def _named_columns(header: str) -> Columns | None:
    """Where a header says that the board is. None if it is only a title."""
    headings = _headings(header)
    goals = [bool(_GOAL_HEADING.search(heading)) for heading in headings]
    others = [bool(_OTHER_HEADING.search(h) or _GOAL_HEADING.search(h)) for h in headings]
    boards = [bool(_BOARD_HEADING.search(heading)) for heading in headings]
    is_title = not all(map(max, boards, others)) or any(map(_MANY_BOARDS.fullmatch, headings))
    if is_title and not _is_delimited(header):
        return None
    # `puzzle_id` names no board, and `t1,t2,t3` names one by naming nothing else.
    holds = [board and not other for board, other in zip(boards, others, strict=True)]
    holds = holds if any(holds) else [not other for other in others]
    if not any(holds):
        return None
    goal = goals.index(True) if any(goals) else None
    return Columns(holds.index(True), holds[::-1].index(True), goal)


def _fits(header: str, columns: Columns, lines: Sequence[str]) -> bool:
    """Whether the header names the board's one field, and most lines have a field a heading."""
    headings = _headings(header)
    rows = [fields for fields in map(_fields, lines) if len(fields) == len(headings)]
    boards = [fields[columns.before] for fields in rows]
    is_named = bool(_BOARD_HEADING.search(headings[columns.before]))
    is_long = all(len(board.strip()) > 2 for board in boards)
    return is_named and is_long and 2 * len(rows) > len(lines)


def _set_apart(lines: Sequence[str]) -> Columns | None:
    """Where most lines have one field of several words, as `7,3 1 2,2` has."""
    found = []
    for fields in map(_fields, filter(_is_delimited, lines)):
        long = [len(words_of(field)) > 1 and any(map(str.isdigit, field)) for field in fields]
        if sum(long) == 1 < len(fields):
            found.append(Columns(long.index(True), long[::-1].index(True)))
    return next((each for each in found if 2 * found.count(each) > len(lines)), None)


def _marked(text: str) -> str:
    """The board, where the line's own punctuation shows it: `7: 3 1 2` or `[3, 1, 2] 2`."""
    label = _NUMBERED.match(text)
    rest = text[label.end() :] if label else text
    listed = _ONE_LIST.fullmatch(rest)
    is_listed = listed and 1 < len(words_of(listed[1])) < len(words_of(rest))
    return listed[1] if listed and is_listed and "goal" not in rest.lower() else rest


def _part(text: str, columns: Columns) -> str:
    """What the columns leave of a line, or nothing if they would cut off more than plain fields."""
    fields = _fields(text)
    beside = fields[: columns.before] + fields[len(fields) - columns.after :]
    is_short = len(fields) <= columns.before + columns.after
    if is_short or any(len(words_of(field)) > 2 for field in beside):
        return ""
    return " ".join(fields[columns.before : len(fields) - columns.after])


def _is_regular(text: str) -> bool:
    words = words_of(text)
    signs = words[0] if len(words) == 1 else words
    return len(signs) > 2 and is_permutation(signs)


def _is_numbered(lines: Sequence[str]) -> bool:
    """Whether the lines start with 1, 2, 3 and so on, or with 0, 1, 2, but for a slip."""
    firsts = [whole_number(words_of(line)[0]) for line in lines]
    hits = (sum(first == index for index, first in enumerate(firsts, start)) for start in (0, 1))
    return 4 * max(hits) >= 3 * len(lines)


def _headings(header: str) -> list[str]:
    return [field.strip().lower().replace("_", " ") for field in _fields(header)]


def _fields(text: str) -> list[str]:
    """The line as a spreadsheet would split it, or else at its spaces."""
    for delimiter in (sign for sign in _DELIMITERS if sign in text):
        try:
            fields = next(csv.reader([text.strip(" ")], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            break
        if len(fields) > 1:
            return fields
    return text.split()


def _is_delimited(text: str) -> bool:
    return any(sign in text for sign in _DELIMITERS)
