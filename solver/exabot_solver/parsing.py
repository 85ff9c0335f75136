"""What each puzzle makes of one board's text, below its title and its name."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.puzzles import (
    CATCH_ALL,
    DEFAULT_METHOD,
    PUZZLES,
    KnownBoard,
    puzzle_meant,
    with_goal,
)
from exabot_solver.text.lines import (
    JSON_START,
    LONGEST_LINE,
    UNDECODED,
    Line,
    all_words,
    decode,
    is_permutation,
    split_lines,
    split_rows,
)
from exabot_solver.text.readings import SEVERAL, Attempt, Reading, Text, attempts, one_board

_MOST_WORDS = 10_000
_MOST_TITLE_LINES = 10
_WORDING = re.compile(rf"[a-z]{{2}}|[^\W\d\x00-\x7f]|\d[x×]\d|{UNDECODED}", re.IGNORECASE)
_LIST_START = re.compile(r"[:=]\s*[\[(]+\s*\d|[\[(]\s*$")
_DATE = re.compile(r"\d\d?/\d\d?/\d{2,4}")
_NAME = re.compile(r"\s*([a-z_]\w*( \w+)?\s*[:=]\s*)?((\w+\.)?array(?=\())?(?=.*[\d\[])", re.I)
_COUNT = re.compile(
    r"\s*((?P<name>size|side|count|n)|rows|height|columns|cols|width)\s*[:=]?(?=[\s\d,]+$)", re.I
)


class Passage(NamedTuple):
    """The text of one board, or the fault that stands in its place."""

    number: int
    """Of its first line."""
    text: str
    fault: str = ""


def parse_board(
    text: str | bytes | Mapping[str, Any],
    puzzle: str | None = None,
    goal: Any = None,
    *,
    method: str = DEFAULT_METHOD,
) -> KnownBoard:
    """Read one board from its text or its JSON, or raise an `InputError` that names the fault.

    A `goal` replaces the one in the text, and says which puzzle is meant. A `method` that only one
    puzzle has says so too, unless the text is plainly another puzzle's.
    """
    meant = puzzle_meant(puzzle, goal=goal, method=method)
    if isinstance(text, Mapping):
        return with_goal(read_record(text, meant), goal)
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a board is read from str, bytes or a dict, not {type(text).__name__}")
    text = decode(text)
    if meant and not puzzle and goal is None:
        check_method(text, meant, method)
    try:
        return with_goal(read_board(Passage(1, text), meant), goal)
    except InputError:
        if goal is not None:
            puzzle_meant(only_puzzle(text), goal=goal)
        raise


def read_board(passage: Passage, meant: str | None, usual: str | None = None) -> KnownBoard:
    """`usual` is the puzzle of the other boards in a batch."""
    found = _attempts_at(passage, meant)
    puzzles = {each.puzzle for each in found if isinstance(each, Reading)} if usual else set()
    if CATCH_ALL in puzzles and not JSON_START.search(passage.text):
        found = _attempts_at(passage, usual)
        if usual not in puzzles and any(isinstance(each, Reading) for each in found):
            raise InputError(f"this is a {CATCH_ALL} board, but the batch is of {usual} boards")
    board: KnownBoard = one_board(found)
    return board


def _attempts_at(passage: Passage, meant: str | None) -> list[Attempt]:
    """What the forms of the puzzle that is meant, or of all, make of the text."""
    if passage.fault:
        raise InputError(f"line {passage.number}: {passage.fault}")
    if start := JSON_START.search(decode(passage.text)):
        board = read_record(_load_json(passage, start.start(1)), meant)
        return [Reading(board, "this JSON", puzzle=board.puzzle)]
    text = _text(passage)
    if meant := meant or next((name for name, each in PUZZLES.items() if each.claims(text)), None):
        return attempts(meant, PUZZLES[meant].forms, replace(text, is_meant=True))
    return [each for name, puzzle in PUZZLES.items() for each in attempts(name, puzzle.forms, text)]


def read_record(given: Mapping[str, Any], meant: str | None) -> KnownBoard:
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


def readings_of(text: str, meant: str | None = None) -> list[Reading]:
    with suppress(InputError):
        return [each for each in _attempts_at(Passage(1, text), meant) if isinstance(each, Reading)]
    return []


def puzzles_of(text: str) -> set[str]:
    return {reading.puzzle for reading in readings_of(text)}


def only_puzzle(text: str) -> str | None:
    """The puzzle that the text is with no option given, if there is no doubt of it."""
    puzzles = puzzles_of(text)
    return puzzles.pop() if len(puzzles) == 1 else None


def check_method(text: str, meant: str, method: str) -> None:
    """A method chooses between readings, but never turns a board into another."""
    try:
        puzzle_meant(only_puzzle(text), method=method)
    except InputError as misfit:
        raise ChoiceError(str(misfit), [Choice(f"a {meant} board", puzzle=meant)]) from None


def is_whole(text: str, meant: str | None) -> bool:
    """Whether it is a board that no row of numbers is by chance: any but a stack without marks."""
    puzzles = {reading.puzzle for reading in readings_of(text, meant) if reading.board}
    return bool(puzzles - {CATCH_ALL} or (puzzles and JSON_START.search(text)))


def is_plain(text: str, meant: str | None) -> bool:
    """Whether it is a whole board, or a stack of 1 to n in which no tab sets a column apart."""
    words = all_words(split_lines(text))
    is_regular = len(words) > 1 and is_permutation(words, [1]) and "\t" not in text
    return is_whole(text, meant) or (is_regular and bool(readings_of(text, meant)))


def is_prose(line: Line) -> bool:
    """Whether it has words, and neither opens a list nor is mostly pieces of one puzzle."""
    if not _WORDING.search(line.text) or _LIST_START.search(line.text):
        return False
    words = [part for word in line.words if not _DATE.fullmatch(word) for part in word.split("/")]
    most = max(sum(map(puzzle.is_piece, words)) for puzzle in PUZZLES.values())
    is_packed = any(len(word) >= 9 and word.isdecimal() and is_permutation(word) for word in words)
    return not (is_packed or 2 * most > len(line.words))


def _is_setting(line: Line) -> bool:
    """Whether it gives a size, a goal or the like."""
    patterns = (puzzle.setting for puzzle in PUZZLES.values() if puzzle.setting)
    return bool(_COUNT.match(line.text)) or any(each.search(line.text) for each in patterns)


def _text(passage: Passage) -> Text:
    lines = split_lines(passage.text, passage.number)
    if not lines:
        raise InputError("there is no board: the text is empty, or only comments")
    if long := [line for line in lines if len(line.text) > LONGEST_LINE]:
        raise long[0].fault(f"no board has a line of over {LONGEST_LINE:,} characters")
    if len(all_words(lines)) > _MOST_WORDS:
        fault = f"the text is too long: no board has over {_MOST_WORDS:,} numbers or cards"
        raise ChoiceError(fault, [SEVERAL])
    title = _title(lines[:-1])
    lines = _without_names([line for line in lines if line not in title])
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
    worded = takewhile(lambda line: _WORDING.search(line.text), lines[:_MOST_TITLE_LINES])
    return [line for line in worded if is_prose(line) and not _is_setting(line)]


def _without_names(lines: Sequence[Line]) -> list[Line]:
    """`size: 3` is the count 3, and `start = [3, 1, 2]` is the list."""
    bare = list(lines)
    for index, line in enumerate(lines):
        count = _COUNT.match(line.text)
        name = count or _NAME.match(line.text)
        is_kept = not count["name"] if count else not name or _is_setting(Line.of(0, name[0]))
        if name and name[0].strip() and not is_kept:
            # Spaces take its place, since the columns of a grid can show where its blank is.
            bare[index] = Line.of(line.number, " " * name.end() + line.text[name.end() :])
        if not (lines[index + 1 :] and _is_setting(line)):
            break
    return bare


def _load_json(passage: Passage, start: int) -> dict[str, Any]:
    above, text = split_lines(passage.text[:start], passage.number), passage.text
    if stray := [line for line in above if line not in _title(above)]:
        raise stray[0].fault("this stands above the JSON, but is no title; give one board")
    try:
        record, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        line = passage.number + error.lineno - 1
        raise InputError(f"line {line}: the JSON is cut off or broken ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has too long a number") from error
    if rest := split_lines(text[end:], passage.number + text.count("\n", 0, end)):
        raise rest[0].fault("more follows the JSON")
    return dict(record)
