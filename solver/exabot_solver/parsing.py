"""From a text to its board: leave out the title, ask each puzzle, and take the one reading."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from more_itertools import peekable, take

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.puzzles import (
    CATCH_ALL,
    DEFAULT_METHOD,
    PUZZLES,
    KnownBoard,
    puzzle_meant,
    with_goal,
)
from exabot_solver.text.batch import SAMPLE, Kind, Passage, is_plain, split_batch, upcoming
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
    stream_lines,
)
from exabot_solver.text.readings import Outcome, Reading, Text, one_board, outcomes

_MOST_WORDS = 10_000
_MOST_TITLE_LINES = 10
_MOST_BOARDS_COUNTED = 100
_WORDING = re.compile(rf"[a-z]{{2}}|[^\W\d\x00-\x7f]|\d[x×]\d|{UNDECODED}", re.IGNORECASE)
_LIST_START = re.compile(r"[:=]\s*[\[(]+\s*\d|[\[(]\s*$")
_DATE = re.compile(r"\d\d?/\d\d?/\d{2,4}")
_NAME = re.compile(r"\s*([a-z_]\w*( \w+)?\s*[:=]\s*)?((\w+\.)?array(?=\())?(?=.*[\d\[])", re.I)
_COUNT = re.compile(
    r"\s*(size|side|count|n|rows|height|(?P<across>columns|cols|width))\s*[:=]?(?=[\s\d,]+$)", re.I
)
_SEVERAL = Choice("several boards", batch=True)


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
        return with_goal(_read_record(text, meant), goal)
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a board is read from str, bytes or a dict, not {type(text).__name__}")
    passage = Passage(1, decode(text))
    if meant and not puzzle and goal is None:
        _check_method(passage, meant, method)
    try:
        return with_goal(_read(passage, meant), goal)
    except InputError as fault:
        if "\n" in passage.text.strip() and (count := _count_boards(passage.text, meant)):
            raise ChoiceError(f"the text holds {count} boards", [_SEVERAL]) from fault
        if goal is not None and (other := _only_puzzle(passage)):
            puzzle_meant(other, goal=goal)
        raise


def parse_batch(
    file: io.BufferedReader,
    puzzle: str | None = None,
    goal: Any = None,
    method: str = DEFAULT_METHOD,
) -> Iterator[tuple[int, KnownBoard | InputError]]:
    """The number of each board's first line, with the board or its `InputError`.

    If the first boards leave the puzzle or the columns in doubt, that is raised before any result.
    """
    meant = puzzle_meant(puzzle, goal=goal, method=method)

    def result(passage: Passage, usual: str | None) -> tuple[int, KnownBoard | InputError]:
        try:
            if meant and not puzzle and goal is None:
                _check_method(passage, meant, method)
            return passage.number, with_goal(_read(passage, meant, usual), goal)
        except InputError as fault:
            return passage.number, fault

    passages = peekable(split_batch(stream_lines(file), partial(_kind, meant=meant), bool(meant)))
    answered = []
    # Nothing that follows can change a board with its own marks, so it waits for nothing.
    if not meant and passages and _only_puzzle(passages.peek()) not in (None, CATCH_ALL):
        answered.append(next(passages))
        yield result(answered[0], None)
    usual = None if meant else _usual_puzzle(answered, passages)
    for passage in passages:
        yield result(passage, usual)


def _read(passage: Passage, meant: str | None, usual: str | None = None) -> KnownBoard:
    """`usual` is the puzzle of the other boards in a batch."""
    found = _outcomes(passage, meant)
    if usual and CATCH_ALL in (puzzles := _puzzles_read(found)):
        found = _outcomes(passage, usual)
        if usual not in puzzles and _puzzles_read(found):
            raise InputError(f"this is a {CATCH_ALL} board, but the batch is of {usual} boards")
    board: KnownBoard = one_board(found)
    return board


def _outcomes(passage: Passage, meant: str | None) -> dict[str, list[Outcome]]:
    """What each puzzle in question makes of the text."""
    if passage.fault:
        raise InputError(f"line {passage.number}: {passage.fault}")
    if start := JSON_START.search(decode(passage.text)):
        board = _read_record(_load_json(passage, start.start(1)), meant)
        return {board.puzzle: [Reading(board, "this JSON")]}
    text = _text(passage)
    meant = meant or next((name for name, each in PUZZLES.items() if each.claims(text)), None)
    if meant:
        return {meant: outcomes(PUZZLES[meant].forms, replace(text, is_meant=True))}
    return {name: outcomes(puzzle.forms, text) for name, puzzle in PUZZLES.items()}


def _text(passage: Passage) -> Text:
    lines = split_lines(passage.text, passage.number)
    if not lines:
        raise InputError("there is no board: the text is empty, or only comments")
    if long := [line for line in lines if len(line.text) > LONGEST_LINE]:
        raise long[0].fault(f"no board has a line of over {LONGEST_LINE:,} characters")
    if len(all_words(lines)) > _MOST_WORDS:
        fault = f"the text is too long: no board has over {_MOST_WORDS:,} numbers or cards"
        raise ChoiceError(fault, [_SEVERAL])
    title = _title(lines[:-1])
    lines = _without_names([line for line in lines if line not in title])
    body = "".join(line.text for line in lines)
    for opening, closing in ("[]", "()", "{}"):
        if body.count(opening) != body.count(closing):
            last = next(line for line in reversed(lines) if {opening, closing} & set(line.text))
            raise last.fault(
                f"the brackets do not pair up: {body.count(opening)} '{opening}', "
                f"but {body.count(closing)} '{closing}'"
            )
    if not (rows := split_rows(lines)):
        raise lines[0].fault("there is no board, only punctuation")
    return Text(lines, rows, title=title, source=Line(passage.number, passage.text, []))


def _title(lines: Sequence[Line]) -> list[Line]:
    """The prose above a board. What looks like a row, a size or a goal is never part of it."""
    worded = list(takewhile(lambda line: _WORDING.search(line.text), lines[:_MOST_TITLE_LINES]))
    return [line for line in worded if not (_is_row(line) or _is_setting(line))]


def _is_row(line: Line) -> bool:
    """Whether it opens a list, or most of its words could be pieces of one puzzle."""
    words = [part for word in line.words if not _DATE.fullmatch(word) for part in word.split("/")]
    most = max(sum(map(puzzle.is_piece, words)) for puzzle in PUZZLES.values())
    is_packed = any(len(word) >= 9 and word.isdecimal() and is_permutation(word) for word in words)
    return 2 * most > len(line.words) or is_packed or bool(_LIST_START.search(line.text))


def _is_setting(line: Line) -> bool:
    patterns = (puzzle.setting for puzzle in PUZZLES.values() if puzzle.setting)
    return bool(_COUNT.match(line.text)) or any(each.search(line.text) for each in patterns)


def _without_names(lines: Sequence[Line]) -> list[Line]:
    """`size: 3` is the count 3, and `start = [3, 1, 2]` is the list."""
    bare = list(lines)
    counts = [_COUNT.match(line.text) for line in lines[:2]]
    if len(counts) == 2 and counts[0] and counts[0]["across"] and counts[1]:
        bare[:2] = lines[1], lines[0]  # Without their names, the height comes first.
    for index, line in enumerate(bare):
        count = _COUNT.match(line.text)
        name = count or _NAME.match(line.text)
        if name and name[0].strip() and (count or not _is_setting(Line.of(0, name[0]))):
            # Spaces take its place, since the columns of a grid can show where its blank is.
            bare[index] = Line.of(line.number, " " * name.end() + line.text[name.end() :])
        if not (count or (len(lines) > 1 and _is_setting(line))):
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


def _read_record(given: Mapping[str, Any], meant: str | None) -> KnownBoard:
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


def _puzzles_read(found: Mapping[str, Sequence[Outcome]]) -> set[str]:
    return {name for name, own in found.items() if any(isinstance(o, Reading) for o in own)}


def _puzzles_of(passage: Passage) -> set[str]:
    with suppress(InputError):
        return _puzzles_read(_outcomes(passage, None))
    return set()


def _only_puzzle(passage: Passage) -> str | None:
    """The puzzle that the text is with no option given, if there is no doubt of it."""
    puzzles = _puzzles_of(passage)
    return puzzles.pop() if len(puzzles) == 1 else None


def _check_method(passage: Passage, meant: str, method: str) -> None:
    """A method chooses between readings, but never turns a board into another."""
    if (other := _only_puzzle(passage)) not in (None, meant):
        try:
            puzzle_meant(other, method=method)
        except InputError as misfit:
            raise ChoiceError(str(misfit), [Choice(f"a {meant} board", puzzle=meant)]) from None


def _kind(text: str, meant: str | None) -> Kind:
    """How surely a part of a batch is a board."""
    with suppress(InputError):
        found = _outcomes(Passage(1, text), meant)
        readings = [each for own in found.values() for each in own if isinstance(each, Reading)]
        puzzles = {reading.board.puzzle for reading in readings if reading.board}
        if puzzles - {CATCH_ALL} or (puzzles and JSON_START.search(text)):
            return Kind.SURE
        if puzzles:
            return Kind.ANY_ROW
    return Kind.NONE


def _count_boards(text: str, meant: str | None) -> int:
    """How many boards a text holds, if it is beyond doubt a batch of them. Else 0."""
    kind = partial(_kind, meant=meant)
    with suppress(InputError):
        passages = list(split_batch(text.splitlines()[:_MOST_BOARDS_COUNTED], kind, bool(meant)))
        if len(passages) > 1 and all(_is_plain(passage, meant) for passage in passages):
            return len(passages)
    return 0


def _usual_puzzle(answered: Sequence[Passage], coming: "peekable[Passage]") -> str | None:
    """The puzzle of most of a batch's first boards, so that a mistyped one passes for no stack.

    If one of them could be two puzzles, and the others do not say which, that is raised.
    """
    if coming and JSON_START.search((answered or [coming[0]])[0].text):
        return None
    sample = [*answered, *take(2 - len(answered), upcoming(coming))]
    are_alike = len({len(_words(each)) for each in sample}) == 1
    are_plain = all(_is_plain(each, None) for each in (sample if are_alike else sample[:1]))
    if not (are_plain and all(map(_only_puzzle, sample))):
        sample = [*answered, *coming[:SAMPLE]]
    read = [(passage, _puzzles_of(passage)) for passage in sample]
    usual = _majority(read)
    for passage, found in read:
        if len(found) > 1 and usual not in found and not answered:
            try:
                _read(passage, None)
            except ChoiceError as doubt:
                raise ChoiceError(f"line {passage.number}: {doubt.fault}", doubt.choices) from None
    return usual


def _majority(read: Sequence[tuple[Passage, set[str]]]) -> str | None:
    """The puzzle that most of the texts are for certain, given the puzzles that each could be."""
    stacks = [_words(passage) for passage, found in read if found == {CATCH_ALL}]
    marked = [(passage, min(found)) for passage, found in read if found and CATCH_ALL not in found]
    if not marked:
        # Among stacks of 0 to n, one may be as long as a square by chance.
        from_zero = sum(is_permutation(words, [0]) for words in stacks)
        return CATCH_ALL if 2 * from_zero > len(read) else None
    # A row that is as long as the boards, or that stands among blocks, is one of them mistyped.
    lengths = {len(_words(passage)) for passage, _ in marked}
    has_blocks = any("\n" in passage.text for passage, _ in marked)
    against = 0 if has_blocks else sum(len(words) not in lengths for words in stacks)
    ((name, votes),) = Counter(name for _, name in marked).most_common(1)
    return name if votes > max(against, len(marked) / 2) else None


def _is_plain(passage: Passage, meant: str | None) -> bool:
    return not passage.fault and is_plain(passage.text, partial(_kind, meant=meant))


def _words(passage: Passage) -> list[str]:
    return all_words(split_rows(split_lines(passage.text)))
