"""Tell which puzzle a text holds and where its board starts, and hand it to that puzzle."""

import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from exabot_solver.errors import InputError
from exabot_solver.puzzle import Puzzle
from exabot_solver.puzzles import FALLBACK, PUZZLES, KnownBoard, puzzle_meant, with_goal
from exabot_solver.text.advice import AS_BATCH, choose
from exabot_solver.text.batch import board_lines
from exabot_solver.text.decoding import decode, stream_lines
from exabot_solver.text.lines import Line, Text, Warn, most_title_lines, quoted, split_lines
from exabot_solver.text.records import find_record

_MOST_TOKENS = 10_000


def _ignore(warning: str) -> None:
    pass


def parse_board(
    text: str | bytes | Mapping[str, Any],
    puzzle: str | None = None,
    goal: Any = None,
    *,
    on_warning: Callable[[str], None] | None = None,
) -> KnownBoard:
    """Read one board from its text or its JSON, or raise an `InputError` that names the fault.

    A `goal` replaces the one in the text, and says which puzzle is meant. `on_warning` is told
    where the text could have meant something else.
    """
    if any(goal == each.default_goal for each in PUZZLES.values() if isinstance(goal, str)):
        # Programs pass the default goal along with boards of every kind.
        board = parse_board(text, puzzle, on_warning=on_warning)
        return with_goal(board, goal) if PUZZLES[board.puzzle].default_goal else board

    puzzle = puzzle_meant(puzzle, goal=goal)
    if isinstance(text, Mapping):
        return with_goal(_read_record(text, puzzle, on_warning or _ignore), goal)
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a board is read from str, bytes or a dict, not {type(text).__name__}")
    return with_goal(_parse(Line(1, decode(text)), puzzle, on_warning or _ignore), goal)


def parse_batch(
    file: io.BufferedReader, puzzle: str | None = None, goal: Any = None, on_warning: Warn = _ignore
) -> Iterator[tuple[int, KnownBoard | InputError]]:
    """Each line's number, with its board or its `InputError`.

    Each warning is given once, just before the first line that it concerns.
    """
    puzzle = puzzle_meant(puzzle, goal=goal)
    warn_once = cache(on_warning)

    def is_board(text: str) -> bool:
        try:
            _parse(Line(1, decode(text)), puzzle, _ignore)
        except InputError:
            return False
        return True

    for number, text in board_lines(stream_lines(file), is_board, warn_once):
        try:
            yield number, with_goal(_parse(Line(number, decode(text)), puzzle, warn_once), goal)
        except InputError as error:
            yield number, error


def _parse(source: Line, name: str | None, warn: Warn) -> KnownBoard:
    if found := find_record(source):
        above, record = found
        _check_is_title(above)
        return _read_record(record, name, warn)

    lines = split_lines(source.text, source.number)
    _check_length(lines)
    puzzle, text = _claim(lines, name)
    try:
        return _read(puzzle, text, warn)
    except InputError as error:
        if board := _read_below_title(lines, name, error, warn):
            return board
        message = f"{error} ({_title_note(text.title)})" if text.title else str(error)
        for other in _lookalikes(puzzle, text):
            if choose(other.name) not in message:
                message += f"; for a {other.name} board, add {choose(other.name)}"
        raise InputError(message) from error


def _claim(lines: Sequence[Line], name: str | None) -> tuple[Puzzle, Text]:
    puzzle = PUZZLES[name or _recognise(lines)]
    return puzzle, Text.of(lines, puzzle.belongs, puzzle_given=name is not None)


def _read(puzzle: Puzzle, text: Text, warn: Warn) -> KnownBoard:
    board: KnownBoard = puzzle.read_text(text)
    for other in _lookalikes(puzzle, text):
        warn(_resemblance(puzzle, other))
    for warning in text.warnings:
        warn(warning)
    return board


def _read_below_title(
    lines: Sequence[Line], name: str | None, fault: InputError, warn: Warn
) -> KnownBoard | None:
    """Words that look like a row, a size or a goal, but make no board as one, are only a title."""
    puzzle, _ = _claim(lines, name)
    most = most_title_lines(lines, puzzle.belongs)
    for count in range(1, most + 1):
        with suppress(InputError):
            other, text = _claim(lines[count:], name)
            # The fallback takes nothing from a title, so it has had its say.
            if count + len(text.title) > most or puzzle.name == other.name == FALLBACK:
                continue
            board = _read(other, text, warn)
            warn(f"{_title_note(lines[:count])}, as the whole is no {puzzle.name} board ({fault})")
            return board
    return None


def _recognise(lines: Sequence[Line]) -> str:
    for name, puzzle in PUZZLES.items():
        try:
            if puzzle.recognises(Text.of(lines, puzzle.belongs)):
                return name
        except InputError:
            # Reading it meets the same fault, and then tries it below a longer title.
            return name
    return FALLBACK


def _lookalikes(puzzle: Puzzle, text: Text) -> list[Puzzle]:
    """The other puzzles of which the text is a whole board, if its own is only a guess."""
    if text.puzzle_given or puzzle.name != FALLBACK:
        return []
    return [other for other in PUZZLES.values() if other is not puzzle and other.resembles(text)]


def _resemblance(puzzle: Puzzle, other: Puzzle) -> str:
    return (
        f"this was read as a {puzzle.name} puzzle, but it also holds a whole {other.name} board; "
        f"to solve that, add {choose(other.name)}"
    )


def _read_record(given: Mapping[str, Any], name: str | None, warn: Warn) -> KnownBoard:
    record = {str(key).lower(): value for key, value in given.items()}
    held = next((puzzle for puzzle in PUZZLES.values() if puzzle.json_key in record), None)
    if held is None and record.get("won") is True:
        raise InputError("this JSON is of the win banner: the game is won, and shows no board")
    if held is None:
        keys = ", ".join(f'"{puzzle.json_key}"' for puzzle in PUZZLES.values())
        raise InputError(f"this JSON holds no board: it has none of {keys}")
    for wanted in (name, record.get("puzzle")):
        if wanted is not None and str(wanted).lower() != held.name:
            raise InputError(f"this JSON holds a {held.name} board, not a {quoted(wanted)} one")
    board: KnownBoard = held.read_json(record | {"goal": None})
    try:
        board = held.read_json(record) if record.get("goal") else board
    except InputError as error:
        warn(f'the "goal" was taken for a note, as it does not fit the board ({error})')
    return board


def _check_length(lines: Sequence[Line]) -> None:
    if not lines:
        raise InputError("there is no board: the text is empty, or only comments")
    if sum(len(line.tokens) for line in lines[: _MOST_TOKENS + 1]) > _MOST_TOKENS:
        raise InputError(
            f"the text is too long: no board has over {_MOST_TOKENS:,} numbers or cards; {AS_BATCH}"
        )


def _title_note(title: Sequence[Line]) -> str:
    first, last = title[0].number, title[-1].number
    if first == last:
        return f"line {first}, {quoted(title[0].text.strip())}, was taken for a title"
    return f"lines {first} to {last} were taken for a title"


def _check_is_title(lines: Sequence[Line]) -> None:
    def belongs(token: str) -> bool:
        return any(puzzle.belongs(token) for puzzle in PUZZLES.values())

    count = most_title_lines([*lines, Line(0, "")], belongs)
    if count < len(lines):
        raise lines[count].fault("this stands above the JSON, but is no title; give one board")
