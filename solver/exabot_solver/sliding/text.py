"""A sliding board and its goal, from text or from JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exabot_solver.errors import InputError, quoted
from exabot_solver.sliding.goals import NAMED_GOALS, read_goal
from exabot_solver.sliding.layouts import BLANKS, LAYOUTS, NOT_A_TILE, SIZE, has_blank_sign
from exabot_solver.sliding.rules import Sliding
from exabot_solver.text.lines import Line, all_words, is_number, split_lines, split_rows
from exabot_solver.text.readings import Form, Reading, Text, each, outcomes

_GOAL = r"(?:goal|target)(?:[ _](?:state|board|position))?"
_NAMES = "|".join(NAMED_GOALS).replace("-", "[- _]")
_START = r"(?:start|initial|board)(?:[ _](?:state|board|position))?"
# `goal:`, `goal snail`, a goal's name alone, or `start:`.
_LABEL = re.compile(
    rf"\b{_GOAL}\s*(?:[:=]|$)|^\s*{_GOAL}\s+(?=\S+\s*$|\d)"
    rf"|^\s*(?=({_NAMES})\s*$)|\b(?P<start>{_START})\s*(?:[:=]|$)",
    re.IGNORECASE,
)
SETTING = re.compile(
    rf"{SIZE.pattern}|\b{_GOAL}\s*([:=]|$)|^\s*{_GOAL}\b|\b({_NAMES})\b",
    re.IGNORECASE,
)
# Digits, or four different hexadecimal letters that spell no common word.
_PACKED_ROW = re.compile(r"[a-f_.x]*\d[\da-f_.x]*|(?!face|cafe|fade|deaf)(?!.*(.).*\1)[a-f_.x]{4}")
_HASH = re.compile(r"(?<![^\s,;|/])#(?=[\d \t\r,;|/]*$)(?!\d)", re.MULTILINE)


def is_piece(word: str) -> bool:
    return word in BLANKS[:3] or is_number(word) or bool(_PACKED_ROW.fullmatch(word))


def claims(text: Text) -> bool:
    """A size, a goal or a sign for the blank."""
    has_digits = any(map(str.isdecimal, text.source))
    return has_digits and (
        any(SETTING.search(row.text) for row in text.lines) or has_blank_sign(text)
    )


def _with_goal(layout: Form, text: Text) -> Reading | None:
    board, goal = _split_off_goal(text) if len(text.lines) > 1 or text.is_meant else (text, None)
    reading = layout(board)
    if reading and reading.board:
        return reading._replace(board=Sliding(reading.board, goal))
    return reading


def _hash_as_blank(text: Text) -> Reading | None:
    """`#` starts a comment. But where it would complete a board as its blank, it may be that."""
    first, source = 1, text.source
    for sign in list(_HASH.finditer(source))[-2:]:
        lines = split_lines(f"{source[: sign.start()]}_{source[sign.end() :]}", first)
        lines = [line for line in lines if line not in text.title]
        words = all_words(rows := split_rows(lines))
        # `3 1 2 # 2` is how a stack is written with its answer.
        if len(rows) == 1 and (len(words) < 9 or words[-2] == "_"):
            continue
        for outcome in outcomes("", _PLAIN_FORMS, Text(lines, rows, is_meant=True)):
            if isinstance(outcome, Reading):
                return outcome._replace(edit="write 0 for the '#', which starts a comment")
    return None


_PLAIN_FORMS = tuple(partial(_with_goal, layout) for layout in LAYOUTS)
FORMS: Sequence[Form] = (*_PLAIN_FORMS, _hash_as_blank)


def _split_off_goal(text: Text) -> tuple[Text, str | None]:
    """The board, and what follows `goal:`, be that below the board or above it."""
    board: list[Line] = []
    goal: list[Line] = []
    section = board
    has_start = any(label["start"] for line in text.lines for label in _LABEL.finditer(line.text))
    for line in text.lines:
        if section is goal and not has_start and _ends_goal(goal, board, line):
            section = board
        start = 0
        for label in _LABEL.finditer(line.text):
            _add(section, line.number, line.text[start : label.start()])
            if not label["start"] and goal:
                raise line.fault("the goal is given twice")
            section, start = board if label["start"] else goal, label.end()
        _add(section, line.number, line.text[start:])
    if section is board and not goal:
        return text, None
    if not (rows := split_rows(board)):
        raise text.lines[0].fault("there is a goal, but no board; put 'start:' above the board")
    return replace(text, lines=board, rows=rows), "\n".join(line.text for line in goal).strip()


def _add(section: list[Line], number: int, text: str) -> None:
    if (line := Line.of(number, text)).words or text.strip(" \t/"):
        section.append(line)


def _ends_goal(goal: list[Line], board: list[Line], line: Line) -> bool:
    """Above its board, a goal ends with its name, at an empty line, or with a line of many rows."""
    words = all_words(split_rows(goal))
    if not words:
        return False
    if not any(map(str.isdecimal, "".join(words))):
        return True
    is_one_line = len(goal) == 1 and (
        len(split_rows(goal)) > 1 or max(len(words), len(words[0])) >= 9
    )
    return len(all_words(board)) <= 2 and (is_one_line or line.number > goal[-1].number + 1)


def read_json(record: Mapping[str, Any]) -> Sliding:
    goals = [value for key, value in record.items() if re.fullmatch(_GOAL, key)]
    goal = next((goal for goal in goals if goal is not None), None)
    if isinstance(goal, list) and all(type(tile) is int for tile in goal):
        goal = " ".join(map(str, goal))
    return Sliding(_rows(record["rows"]), goal if isinstance(goal, str | None) else _rows(goal))


def _rows(values: object) -> list[list[int]]:
    return each(values, lambda row: each(row, _tile))


def _tile(value: object) -> int:
    if type(value) is not int:
        raise InputError(f"{quoted(value)} {NOT_A_TILE}")
    return value


def check_goal(goal: object) -> None:
    # Whether tiles make a goal can depend on the size of the board.
    if isinstance(goal, str) and not any(map(str.isdecimal, goal)):
        read_goal(goal)
