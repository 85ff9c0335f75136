"""A sliding board and its goal, from text or from JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exabot_solver.errors import InputError, quoted
from exabot_solver.sliding.goals import NAMED_GOALS, read_goal
from exabot_solver.sliding.layouts import BLANKS, LAYOUTS, NOT_A_TILE, SIZE, is_square, tile_rows
from exabot_solver.sliding.rules import Sliding
from exabot_solver.text.lines import Line, all_words, is_number, split_lines, split_rows
from exabot_solver.text.readings import Form, Reading, Text, attempts, each

_GOAL = r"(?:goal|target)(?:[ _](?:state|board|position))?"
_NAMES = "|".join(NAMED_GOALS).replace("-", "[- _]")
_START = re.compile(r"^\s*(start|initial|board)([ _](state|board|position))?\s*([:=]|$)", re.I)
# `goal:`, `goal snail`, or a goal's name alone.
_LABEL = re.compile(
    rf"\b{_GOAL}\s*(?:[:=]|$)|^\s*{_GOAL}\s+(?=\S+\s*$|\d)|^\s*(?=({_NAMES})\s*$)", re.IGNORECASE
)
SETTING = re.compile(
    rf"{SIZE.pattern}|\b{_GOAL}\s*([:=]|$)|^\s*{_GOAL}\b|\b({_NAMES})\b",
    re.IGNORECASE,
)
# Digits, or four different hexadecimal letters that spell no common word.
_PACKED_ROW = re.compile(r"[a-f_.x]*\d[\da-f_.x]*|(?!face|cafe|fade|deaf)(?!.*(.).*\1)[a-f_.x]{4}")
_WORDS = re.compile(r"[^\W\d]{4}")
_HASH = re.compile(r"(?<![^\s,;|/])#(?=[\d \t\r,;|/]*$)(?!\d)", re.MULTILINE)


def is_piece(word: str) -> bool:
    return word in BLANKS[:3] or is_number(word) or bool(_PACKED_ROW.fullmatch(word))


def claims(text: Text) -> bool:
    """A size, a goal, or a line as long as a square with one sign for the blank in it."""
    if not any(map(str.isdecimal, text.source)):
        return False
    if any(SETTING.search(line.text) for line in text.lines):
        return True
    written = text.rows[-1].words
    words = [] if "".join(written).isdecimal() else all_words(tile_rows(text.rows[-1:]))
    # `-1` and `1.25` are sizes too.
    is_sizes = "-1" in written or (len(words) < 9 and all(map(is_number, written)))
    return is_square(words) and [w for w in words if not is_number(w)] == ["_"] and not is_sizes


def _with_goal(layout: Form, text: Text) -> Reading | None:
    # Looking for a goal is slow, and only a claimed text with words in it can have one.
    has_words = text.is_meant and _WORDS.search(text.source)
    board, goal = _split_off_goal(text) if has_words else (text, None)
    reading = layout(board)
    if reading and reading.board:
        return reading._replace(board=Sliding(reading.board, goal))
    return reading


def _hash_as_blank(text: Text) -> Reading | None:
    """`#` starts a comment. But where it would complete a board as its blank, it may be that."""
    titles = [line.text for line in text.title]
    for sign in list(_HASH.finditer(text.source))[-2:]:
        source = f"{text.source[: sign.start()]}_{text.source[sign.end() :]}"
        lines = [line for line in split_lines(source) if line.text not in titles]
        words = all_words(rows := split_rows(lines))
        # `3 1 2 # 2` is how a stack is written with its answer.
        if len(rows) > 1 or (len(words) >= 9 and words[-2] != "_"):
            with_blank = Text(lines, rows, is_meant=True, source=source)
            for attempt in attempts("", _PLAIN_FORMS, with_blank):
                if isinstance(attempt, Reading):
                    return attempt._replace(edit="write 0 for the '#', which starts a comment")
    return None


_PLAIN_FORMS = tuple(partial(_with_goal, layout) for layout in LAYOUTS)
FORMS: Sequence[Form] = (*_PLAIN_FORMS, _hash_as_blank)


def _split_off_goal(text: Text) -> tuple[Text, str | None]:
    """The board, and what follows `goal:`, be that below the board or above it."""
    labels = [(line, label) for line in text.lines for label in _LABEL.finditer(line.text)]
    if not labels:
        return text, None
    (line, label), *others = labels
    if twice := [other for other, name in others if name[0].strip()]:
        raise twice[0].fault("the goal is given twice")
    index = text.lines.index(line)
    goal, below = [Line.of(line.number, line.text[label.end() :])], list(text.lines[index + 1 :])
    while below and not _ends_goal(goal, below[0]):
        goal.append(below.pop(0))
    above = [*text.lines[:index], Line.of(line.number, line.text[: label.start()])]
    bare = (Line.of(each.number, _START.sub("", each.text)) for each in [*above, *below])
    board = [each for each in bare if each.text.strip(" \t/")]
    if not (rows := split_rows(board)):
        raise line.fault("there is a goal, but no board; put 'start:' above the board")
    return replace(text, lines=board, rows=rows), "\n".join(each.text for each in goal).strip()


def _ends_goal(goal: list[Line], coming: Line) -> bool:
    """A goal ends with its name or a line that holds all of it, or at a gap or at `start:`."""
    if not (words := all_words(rows := split_rows(goal))):
        return False
    is_one_line = rows[0].number == rows[-1].number
    is_name = not any(map(str.isdecimal, "".join(words)))
    is_whole = is_name or len(rows) > 1 or max(len(words), len(words[0])) >= 9
    is_apart = coming.number > goal[-1].number + 1
    return (is_one_line and is_whole) or is_apart or bool(_START.match(coming.text))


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
