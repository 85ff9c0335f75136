"""What each puzzle makes of one board's text or JSON, below its title and its name."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from exabot_solver.errors import InputError, quoted
from exabot_solver.puzzles import PUZZLES, KnownBoard
from exabot_solver.text.fields import BOARD_HEADING, COLUMN_LABEL, GOAL_HEADING, counts_up
from exabot_solver.text.lines import (
    ITEM_NUMBER,
    JSON_START,
    MAX_LINE_CHARACTERS,
    SPREADSHEET_ERROR,
    UNDECODED,
    Line,
    all_words,
    decode,
    is_permutation,
    split_lines,
    split_rows,
)
from exabot_solver.text.readings import DECLARED, Attempt, Reading, Text, attempts, one_board

MAX_TITLE_LINES = 10
_MAX_WORDS = 10_000
_WORDING = re.compile(rf"[a-z]{{2}}|[^\W\d\x00-\x7f]|\d[x×]\d|{UNDECODED}{{2}}", re.IGNORECASE)
_LIST_START = re.compile(r"[:=]\s*[\[(]+\s*\d|[\[(]\s*$")
_LIST_HEADING = re.compile(r"(board|stack|puzzle|deal|grid|instance|problem|case)s")
_DATE = re.compile(r"\d\d?/\d\d?/\d{2,4}")
_NAME = re.compile(r"\s*[a-z_]\w*( #?\w+)?\s*([:=]|<-)(?=.*[\d\[])", re.IGNORECASE)
_COUNT = re.compile(
    r"\s*((?P<name>size|side|count|n)|rows|height|columns|cols|width)\s*[:=]?(?=[\s\d,]+$)", re.I
)


class Passage(NamedTuple):
    """The text of one board."""

    number: int
    """Of its first line."""
    text: str


def read_board(passage: Passage, meant: str | None) -> KnownBoard:
    board: KnownBoard = one_board(attempts_at(passage, meant))
    return board


def readings_of(text: str, meant: str | None) -> list[Reading]:
    with suppress(InputError):
        return [each for each in attempts_at(Passage(1, text), meant) if isinstance(each, Reading)]
    return []


def attempts_at(passage: Passage, meant: str | None) -> list[Attempt]:
    """What the forms of the puzzle that is meant, or of all, make of the text."""
    if (record := load_record(passage)) is not None:
        return _attempts_at_record(record, passage.number, meant)
    text = _text(passage)
    if meant := meant or next((name for name, each in PUZZLES.items() if each.claims(text)), None):
        return attempts(meant, PUZZLES[meant].forms, replace(text, is_meant=True))
    return [each for name, puzzle in PUZZLES.items() for each in attempts(name, puzzle.forms, text)]


@lru_cache(maxsize=1)
def load_record(passage: Passage) -> Mapping[str, Any] | None:
    """The JSON object in the text, if there is one, with its keys in lower case."""
    if not (found := JSON_START.search(text := decode(passage.text))):
        return None
    above = split_lines(text[: found.start(1)], passage.number) if found.start(1) else []
    if stray := [line for line in above if line not in _title(above)]:
        raise stray[0].fault("this stands above the JSON, but is no title; give one board")
    if '"' not in text:
        text = text.replace("'", '"')  # Python prints a dict so.
    try:
        record, end = json.JSONDecoder().raw_decode(text, found.start(1))
    except json.JSONDecodeError as error:
        line = passage.number + error.lineno - 1
        raise InputError(f"line {line}: the JSON is cut off or broken ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has too long a number") from error
    if text[end:] and (rest := split_lines(text[end:], passage.number + text.count("\n", 0, end))):
        raise rest[0].fault("more follows the JSON")
    return {key.lower(): value for key, value in record.items()}


def read_record(given: Mapping[str, Any], meant: str | None) -> KnownBoard:
    """The board in an object of the kind that `to_json` gives."""
    record = {str(key).lower(): value for key, value in given.items()}
    held = [puzzle for puzzle in PUZZLES.values() if puzzle.json_key in record]
    if not held and record.get("won") is True:
        raise InputError("this JSON is of the win banner: the game is won, and shows no board")
    if len(held) != 1:
        keys = ", ".join(f'"{puzzle.json_key}"' for puzzle in PUZZLES.values())
        raise InputError(f"this JSON holds no board: it must have one of {keys}")
    for wanted in (meant, record.get("puzzle")):
        if wanted is not None and str(wanted).lower() != held[0].name:
            raise InputError(f"this JSON holds a {held[0].name} board, not a {quoted(wanted)} one")
    if record.get("goal") is not None and not held[0].with_goal:
        raise InputError(f'this JSON has a "goal", but a {held[0].name} board has no choice of one')
    board: KnownBoard = held[0].read_json(record)
    return board


def _attempts_at_record(record: Mapping[str, Any], line: int, meant: str | None) -> list[Attempt]:
    """An object of exabot's own kind is read exactly. Another program's is read as text."""
    named = next((name for name in PUZZLES if name == record.get("puzzle")), None)
    is_own = any(isinstance(record.get(each.json_key), list) for each in PUZZLES.values())
    if not is_own and (lists := [*filter(_LIST_HEADING.fullmatch, record)]):
        raise InputError(f'this JSON wraps its "{lists[0]}" in an object; give their list alone')
    boards = [] if is_own else _boards_in_fields(record, named)
    if len(boards) != 1 or (meant and named not in (None, meant)):
        board = read_record(record, meant)
        return [Reading(board, f"a {board.puzzle} board", puzzle=board.puzzle, kind=DECLARED)]
    goals = [f"goal: {v}" for key, v in record.items() if v and GOAL_HEADING.fullmatch(key)]
    found = attempts_at(Passage(line, "\n".join([str(boards[0]), *goals])), meant or named)
    return [r._replace(kind=DECLARED) if named and isinstance(r, Reading) else r for r in found]


def _boards_in_fields(record: Mapping[str, Any], puzzle: str | None) -> list[object]:
    """What stands under a key such as `board`, or under the keys `0`, `1`, `2` together."""
    headed = (value for key, value in record.items() if BOARD_HEADING.fullmatch(key))
    boards: list[object] = [v for v in headed if isinstance(v, str | list) and v != puzzle]
    labelled = {key: value for key, value in record.items() if COLUMN_LABEL.fullmatch(key)}
    if counts_up([*labelled]) and not any(isinstance(v, list | dict) for v in labelled.values()):
        boards.append([*labelled.values()])
    return boards


def is_prose(line: Line) -> bool:
    """Whether it has words, and neither opens a list nor is mostly pieces of one puzzle."""
    if not _WORDING.search(line.text) or _LIST_START.search(line.text):
        return False
    words = [part for word in line.words if not _DATE.fullmatch(word) for part in word.split("/")]
    most = max(sum(map(puzzle.is_piece, words)) for puzzle in PUZZLES.values())
    is_packed = any(len(word) >= 9 and word.isdecimal() and is_permutation(word) for word in words)
    return not (is_packed or 2 * most > len(line.words) or SPREADSHEET_ERROR.search(line.text))


def is_setting(line: Line) -> bool:
    """Whether it gives a size, a goal or the like."""
    patterns = (puzzle.setting for puzzle in PUZZLES.values() if puzzle.setting)
    return bool(_COUNT.match(line.text)) or any(each.search(line.text) for each in patterns)


def name_of(line: Line) -> str:
    """The name or the number in front of a board: `start =`, `Case 2:` or `2.`"""
    name = ITEM_NUMBER.match(line.text) or _NAME.match(line.text)
    return name[0] if name and not is_setting(Line.of(0, name[0])) else ""


def _text(passage: Passage) -> Text:
    lines = split_lines(passage.text, passage.number)
    if not lines:
        raise InputError("there is no board: the text is empty, or only comments")
    for line in lines:
        if len(line.text) > MAX_LINE_CHARACTERS:
            raise line.fault(f"no board has a line of over {MAX_LINE_CHARACTERS:,} characters")
        if error := SPREADSHEET_ERROR.search(line.text):
            raise line.fault(f"{quoted(error[0])} is a spreadsheet's error; fill in that cell")
    if len(all_words(lines)) > _MAX_WORDS:
        raise InputError(f"the text is too long: no board has over {_MAX_WORDS:,} numbers or cards")
    title = _title(lines[:-1])
    lines = [line for line in lines if line not in title]
    if len(lines) == 1 and (item := ITEM_NUMBER.match(lines[0].text)):
        title.append(Line.of(lines[0].number, item[0].strip()))
    lines = _without_names(lines)
    body = "".join(line.text for line in lines)
    for opening, closing in ("[]", "()", "{}"):
        if (opened := body.count(opening)) != (closed := body.count(closing)):
            last = next(line for line in reversed(lines) if {opening, closing} & set(line.text))
            raise last.fault(
                f"the brackets do not pair up: {opened} '{opening}', but {closed} '{closing}'"
            )
    if not (rows := split_rows(lines)):
        raise lines[0].fault("there is no board, only punctuation")
    return Text(lines, rows, title=title, source=passage.text)


def _title(lines: Sequence[Line]) -> list[Line]:
    """The prose above a board. What looks like a row, a size or a goal is never part of it."""
    worded = takewhile(lambda line: _WORDING.search(line.text), lines[:MAX_TITLE_LINES])
    return [line for line in worded if is_prose(line) and not is_setting(line)]


def _without_names(lines: Sequence[Line]) -> list[Line]:
    """`size: 3` is the count 3, and `start = [3, 1, 2]` is the list."""
    bare = list(lines)
    for index, line in enumerate(lines):
        if count := _COUNT.match(line.text):
            end = count.end() if count["name"] else 0
        else:
            # Above other lines, a number in front is the first of an index column.
            end = 0 if lines[1:] and ITEM_NUMBER.match(line.text) else len(name_of(line))
        if end:
            # Spaces take its place, since the columns of a grid can show where its blank is.
            bare[index] = Line.of(line.number, " " * end + line.text[end:])
        if not (lines[index + 1 :] and is_setting(line)):
            break
    return bare
