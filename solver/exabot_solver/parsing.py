"""From a text and the options to its board, or from a file to its many."""

import io
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from more_itertools import peekable

from exabot_solver.batch import SAMPLE, split_batch, upcoming
from exabot_solver.errors import Choice, ChoiceError, InputError
from exabot_solver.passages import (
    Passage,
    is_plain,
    is_whole,
    read_passage,
    read_record,
    readings_of,
)
from exabot_solver.puzzles import CATCH_ALL, DEFAULT_METHOD, KnownBoard, puzzle_meant, with_goal
from exabot_solver.text.lines import (
    JSON_START,
    all_words,
    decode,
    is_permutation,
    split_lines,
    split_rows,
    stream_lines,
)
from exabot_solver.text.readings import SEVERAL, Reading, one_board

_MOST_LINES_COUNTED = 100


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
        _check_method(text, meant, method)
    try:
        return with_goal(_read(Passage(1, text), meant), goal)
    except InputError as fault:
        if "\n" in text.strip() and (count := _count_boards(text, meant)) > 1:
            raise ChoiceError(f"the text holds {count} boards", [SEVERAL]) from fault
        if goal is not None:
            puzzle_meant(_only_puzzle(text), goal=goal)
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

    def result(passage: Passage, usual: str | None = None) -> tuple[int, KnownBoard | InputError]:
        try:
            if meant and not puzzle and goal is None:
                _check_method(passage.text, meant, method)
            return passage.number, with_goal(_read(passage, meant, usual), goal)
        except InputError as fault:
            return passage.number, fault

    passages = peekable(split_batch(stream_lines(file), meant, _may_wait(file)))
    answered: list[Passage] = []
    # Nothing that follows can change a board with its own marks, so it waits for nothing.
    while not meant and len(answered) < SAMPLE and passages and _has_marks(passages.peek().text):
        answered.append(next(passages))
        yield result(answered[-1])
    usual = None if meant or not passages else _usual_puzzle(answered, passages)
    for passage in passages:
        yield result(passage, usual)


def _may_wait(file: io.BufferedReader) -> bool:
    """A program on a pipe may want each answer before it sends more, unless it sends labels."""
    with suppress(OSError):
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return True
    return bool(re.search(rb"(?im)^\s*(goal|target|cell)", file.peek().replace(b"\0", b"")))


def _read(passage: Passage, meant: str | None, usual: str | None = None) -> KnownBoard:
    """`usual` is the puzzle of the other boards in a batch."""
    found = read_passage(passage, meant)
    puzzles = {each.puzzle for each in found if isinstance(each, Reading)} if usual else set()
    if CATCH_ALL in puzzles and not JSON_START.search(passage.text):
        found = read_passage(passage, usual)
        if usual not in puzzles and any(isinstance(each, Reading) for each in found):
            raise InputError(f"this is a {CATCH_ALL} board, but the batch is of {usual} boards")
    board: KnownBoard = one_board(found)
    return board


def _puzzles_of(text: str) -> set[str]:
    return {reading.puzzle for reading in readings_of(text)}


def _only_puzzle(text: str) -> str | None:
    """The puzzle that the text is with no option given, if there is no doubt of it."""
    puzzles = _puzzles_of(text)
    return puzzles.pop() if len(puzzles) == 1 else None


def _has_marks(text: str) -> bool:
    return bool(_only_puzzle(text)) and is_whole(text, None)


def _check_method(text: str, meant: str, method: str) -> None:
    """A method chooses between readings, but never turns a board into another."""
    try:
        puzzle_meant(_only_puzzle(text), method=method)
    except InputError as misfit:
        raise ChoiceError(str(misfit), [Choice(f"a {meant} board", puzzle=meant)]) from None


def _count_boards(text: str, meant: str | None) -> int:
    """How many boards a text holds, if it is beyond doubt a batch of them. Else 0."""
    with suppress(InputError):
        passages = list(split_batch(text.splitlines()[:_MOST_LINES_COUNTED], meant))
        if all(not each.fault and is_plain(each.text, meant) for each in passages):
            return len(passages)
    return 0


def _usual_puzzle(answered: Sequence[Passage], coming: "peekable[Passage]") -> str | None:
    """The puzzle of most of a batch's first boards, so that a mistyped one passes for no stack.

    If one of them could be two puzzles, and the others do not say which, that is raised.
    """
    sample = [*answered, *upcoming(coming, 2 - len(answered))]
    if not all(_only_puzzle(each.text) and is_plain(sample[0].text, None) for each in sample):
        sample = [*answered, *upcoming(coming, SAMPLE - len(answered))]
    usual = _majority([each.text for each in sample])
    for passage in [] if answered else sample:
        if len(puzzles := _puzzles_of(passage.text)) > 1 and usual not in puzzles:
            try:
                _read(passage, None)
            except ChoiceError as doubt:
                raise ChoiceError(f"line {passage.number}: {doubt.fault}", doubt.choices) from None
    return usual


def _majority(texts: Sequence[str]) -> str | None:
    """The puzzle that most of the texts are for certain."""
    read = [(_only_puzzle(text), all_words(split_rows(split_lines(text)))) for text in texts]
    stacks = [words for puzzle, words in read if puzzle == CATCH_ALL]
    marked = Counter(puzzle for puzzle, _ in read if puzzle not in (None, CATCH_ALL))
    if not marked:
        # Among stacks of 0 to n, one may be as long as a square by chance.
        from_zero = sum(is_permutation(words, [0]) for words in stacks)
        return CATCH_ALL if 2 * from_zero > len(texts) else None
    # A row that is as long as the boards, or that stands among blocks, is one of them mistyped.
    lengths = {len(words) for puzzle, words in read if puzzle in marked}
    has_blocks = any("\n" in text and is_whole(text, None) for text in texts)
    against = 0 if has_blocks else sum(len(words) not in lengths for words in stacks)
    ((name, votes),) = marked.most_common(1)
    return name if votes > max(against, marked.total() / 2) else None
