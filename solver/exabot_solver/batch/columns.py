"""A line of a table: the board, and the index and answers on either side of it.

Columns are cut off on two pieces of evidence, and asked about on one.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from exabot_solver.errors import Choice, ChoiceError
from exabot_solver.text.lines import is_number, is_permutation, whole_number, words_of

_DELIMITERS = "\t;,|"
_BOARDS = "board|stack|state|puzzle|deal|permutation|position|scramble|configuration|input|word"
_BOARD_HEADING = re.compile(rf"\b({_BOARDS}|perm|start|initial|tile|card|pancake)s?\b")
_OTHER_HEADING = re.compile(
    r"\b(id|index|n|no|nr|num|number|name|instance|problem|case|seed|size|length|len|move|flip|step"
    r"|cost|depth|distance|optimal|optimum|shortest|answer|solution|estimate|node|time|count"
    r"|(?P<goal>goal|target))s?\b"
)
_TITLE = re.compile(rf"\b({_BOARDS}|instance|problem|case)s\b", re.IGNORECASE)
_INDEX = re.compile(r"^\s*\d+([:)]|\.\s(?=\s*\S+[\s,]+[^\s.]+[\s,]))")
_ONE_LIST = re.compile(
    r"""(?!.*goal)[\s\d.,;:"']*([\[(](?=[^\])]*[\s,]).*[\])])[\s\w.,;:"'=>-]*""", re.IGNORECASE
)
_BOARD_LENGTHS = range(9, 1200)
"""In letters or digits. What is left of a mistyped line must not pass for a tiny board."""


class Columns(NamedTuple):
    """How many fields stand before the board, and how many after."""

    before: int = 0
    after: int = 0
    goal: int | None = None
    """The field that holds the board's goal."""

    def cut(self, line: str) -> str:
        """The board in a line, or nothing if it lacks a column."""
        if self == UNCUT:
            # In `7: 3 1 2` and `[3, 1, 2] 2`, the line shows its own board.
            listed = _ONE_LIST.fullmatch(line := _INDEX.sub("", line))
            return listed[1] if listed else line
        fields = _fields(line)
        board = " ".join(fields[self.before : max(0, len(fields) - self.after)]).strip()
        is_board_alone = is_permutation(fields, [1]) and not is_regular(board)
        if is_board_alone or not board or len(fields) <= (self.goal or 0):
            return ""
        goal = "" if self.goal is None else fields[self.goal].strip()
        return f"{board} goal: {goal}" if goal else board


UNCUT = Columns()
_MARGINS = [Columns(before, after) for before in range(3) for after in range(5)]


def is_regular(text: str) -> bool:
    """Whether it is each number once, which no part of a line is by chance."""
    words = words_of(text)
    signs = words[0] if len(words) == 1 else words
    return len(signs) > 2 and is_permutation(signs)


def is_header(line: str) -> bool:
    """Whether the line names columns, or is a title such as "100 hard boards"."""
    headings = [heading for heading in _headings(line) if not is_number(heading)]
    known = [h for h in headings if _BOARD_HEADING.search(h) or _OTHER_HEADING.search(h)]
    has_data = any(sum(map(is_number, words_of(heading))) > 1 for heading in headings)
    if has_data or not known or 2 * len(headings) <= len(_headings(line)):
        return False
    return _is_delimited(line) or 2 * len(known) >= len(headings)


def find_columns(header: str, lines: Sequence[str], is_whole: Callable[[str], bool]) -> Columns:
    """The columns of a table, from its header and first lines. Raises if they leave a doubt."""

    def is_board(text: str) -> bool:
        return sum(map(str.isalnum, text)) in _BOARD_LENGTHS and is_whole(text)

    def evidence(columns: Columns) -> tuple[int, int]:
        """How many things speak for them, and then how many lines."""
        boards = [columns.cut(line) for line in lines]
        regular = list(map(is_regular, boards))
        # On a single line, a number beside a board may as well be a slip.
        fit = min(2, len(lines)) if _most(map(is_board, boards)) else int(_most(regular))
        if columns == UNCUT:
            return fit + bool(fit), sum(regular)
        return hints[columns] + fit + (columns.before == 1 and _counts_up(lines)), sum(regular)

    named = _named(header)
    is_marked = _most(words_of(UNCUT.cut(line)) != words_of(line) for line in lines)
    if named == UNCUT or (is_marked and (not named or named.goal is None)):
        return UNCUT
    hints = _hints(header, lines)
    # Unless something points to the board, a second field of many words is no mere answer.
    has_long = _most(sum(len(words_of(each)) > 2 for each in _fields(line)) > 1 for line in lines)
    weights = {each: evidence(each) for each in {UNCUT, *hints, *([] if has_long else _MARGINS)}}
    strength, votes = max(weights.values())
    best = [each for each in weights if weights[each] == (strength, votes)]
    if strength > 1 and len(best) == 1:
        return best[0]
    if strength and (hints or len(lines) > 2):
        choices = [
            Choice("whole boards", "put the header 'board' above them"),
            Choice("columns", "write CSV with a header, such as id,board,answer"),
        ]
        fault = "the first or last numbers of each line could be a count, an index or an answer"
        raise ChoiceError(fault, choices)
    return UNCUT


def _hints(header: str, lines: Sequence[str]) -> Counter[Columns]:
    """What the header and the punctuation point to. Each counts twice where it is exact."""
    hints = Counter[Columns]()
    if named := _named(header):
        width = named.before + 1 + named.after
        fits = _most(len(_fields(line)) == width and named.cut(line)[2:] for line in lines)
        hints[named] += 1 + bool(fits and _BOARD_HEADING.search(" ".join(_headings(header))))
    ((apart, votes),) = Counter(map(_set_apart, lines)).most_common(1)
    if apart and 2 * votes > len(lines):
        hints[apart] += 1 + _most("\t" in line or '"' in line for line in lines)
    return hints


def _named(header: str) -> Columns | None:
    """Where a header says that the board is. None if it is only a title."""
    headings = _headings(header)
    others = [_OTHER_HEADING.search(heading) for heading in headings]
    unclaimed = [index for index, other in enumerate(others) if not other]
    boards = [index for index in unclaimed if _BOARD_HEADING.search(headings[index])]
    is_title = boards != unclaimed or _TITLE.search(header)
    if not unclaimed or (is_title and not _is_delimited(header)):
        return None
    held = boards or unclaimed  # `t1,t2,t3` names a board by naming nothing else.
    goals = (index for index, other in enumerate(others) if other and other["goal"])
    return Columns(held[0], len(headings) - 1 - held[-1], next(goals, None))


def _set_apart(line: str) -> Columns | None:
    """Where a line has one field of several words, as `7,3 1 2,2` has."""
    long = [len(words_of(field)) > 1 and any(map(str.isdigit, field)) for field in _fields(line)]
    return Columns(long.index(True), long[::-1].index(True)) if sum(long) == 1 < len(long) else None


def _counts_up(lines: Sequence[str]) -> bool:
    """Whether the lines start with 1, 2, 3 and so on, or with 0, 1, 2, but for a slip."""
    firsts = [whole_number(words_of(line)[0]) for line in lines]
    hits = (sum(first == index for index, first in enumerate(firsts, start)) for start in (0, 1))
    return 4 * max(hits) >= 3 * len(lines) > 3


def _most(tests: Iterable[object]) -> bool:
    return sum(1 if test else -1 for test in tests) > 0


def _headings(header: str) -> list[str]:
    return [field.strip().lower().replace("_", " ") for field in _fields(header)]


def _fields(line: str) -> list[str]:
    """The line as a spreadsheet would split it, or else at its spaces."""
    for delimiter in (sign for sign in _DELIMITERS if sign in line):
        fields = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))
        if len(fields) > 1:
            return fields
    return line.split()


def _is_delimited(line: str) -> bool:
    return any(sign in line for sign in _DELIMITERS)
