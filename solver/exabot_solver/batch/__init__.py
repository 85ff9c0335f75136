"""From a file to its many boards. The first few settle which puzzle the doubtful ones are."""

import io
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from more_itertools import peekable

from exabot_solver.batch.splitting import SAMPLE, split_batch, upcoming
from exabot_solver.errors import ChoiceError, InputError
from exabot_solver.parsing import (
    Passage,
    check_method,
    is_plain,
    is_whole,
    only_puzzle,
    puzzles_of,
    read_board,
)
from exabot_solver.puzzles import CATCH_ALL, DEFAULT_METHOD, KnownBoard, puzzle_meant, with_goal
from exabot_solver.text.lines import (
    all_words,
    is_permutation,
    split_lines,
    split_rows,
    stream_lines,
)

_MOST_LINES_COUNTED = 100


class Entry(NamedTuple):
    """One board of a batch, or the fault that stands in its place."""

    line: int
    id: str | int | None
    board: KnownBoard | InputError


def parse_batch(
    file: io.BufferedReader,
    puzzle: str | None = None,
    goal: Any = None,
    *,
    method: str = DEFAULT_METHOD,
    skip: int | None = None,
    columns: str | None = None,
) -> Iterator[Entry]:
    """The number of each board's first line, with the board or its `InputError`.

    If the first boards leave the puzzle or the columns in doubt, that is raised before any result.
    """
    meant = puzzle_meant(puzzle, goal=goal, method=method)

    def result(passage: Passage, usual: str | None = None) -> Entry:
        try:
            if meant and not puzzle and goal is None:
                check_method(passage.text, meant, method)
            return Entry(passage.number, None, with_goal(read_board(passage, meant, usual), goal))
        except InputError as fault:
            return Entry(passage.number, None, fault)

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


def _has_marks(text: str) -> bool:
    return bool(only_puzzle(text)) and is_whole(text, None)


def count_boards(text: str, meant: str | None) -> int:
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
    if not all(only_puzzle(each.text) and is_plain(sample[0].text, None) for each in sample):
        sample = [*answered, *upcoming(coming, SAMPLE - len(answered))]
    usual = _majority([each.text for each in sample])
    for passage in [] if answered else sample:
        if len(puzzles := puzzles_of(passage.text)) > 1 and usual not in puzzles:
            try:
                read_board(passage, None)
            except ChoiceError as doubt:
                raise ChoiceError(f"line {passage.number}: {doubt.fault}", doubt.choices) from None
    return usual


def _majority(texts: Sequence[str]) -> str | None:
    """The puzzle that most of the texts are for certain."""
    read = [(only_puzzle(text), all_words(split_rows(split_lines(text)))) for text in texts]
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
