"""From a file to its many boards. The first few settle one shape and one puzzle for them all."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from more_itertools import peekable

from exabot_solver.batch.fitting import SAMPLE_BOARDS, Sample
from exabot_solver.batch.rows import Row, read_rows, upcoming
from exabot_solver.batch.shapes import LABEL, counts_in
from exabot_solver.board_text import readings_of
from exabot_solver.errors import InputError
from exabot_solver.puzzles import CATCH_ALL, DEFAULT_METHOD, KnownBoard, puzzle_meant, with_goal
from exabot_solver.text.fields import parse_columns
from exabot_solver.text.lines import Line, split_rows, stream_lines
from exabot_solver.text.readings import UNCHECKED, Reading

_FILLED_LINE = re.compile(rb"^[^#\n\w]*\w.*\n", re.MULTILINE)
_GOAL = re.compile(r"\b(goal|target)\b", re.IGNORECASE)


class Entry(NamedTuple):
    """One board of a batch, or the fault that stands in its place."""

    line: int
    id: str | None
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
    """Each board as it is read. A doubt about the whole file is raised before any of them.

    `skip` is lines to leave out at the top, and `columns` the board's fields, such as `2-10`.
    """
    fields = None if columns is None else parse_columns(columns)
    preferred = puzzle_meant(puzzle, goal=goal, method=method)
    meant = preferred if preferred == CATCH_ALL else puzzle_meant(puzzle, goal=goal)
    arrived = len(_FILLED_LINE.findall(file.peek())) - (skip or 0)
    rows = peekable(read_rows(stream_lines(file), skip or 0))
    if not rows:
        return
    early = [] if file.seekable() else _rows_to_answer_at_once(rows, arrived, meant)
    sample = Sample(peekable(early) if early else rows, meant, skip is not None, fields)
    fit = sample.choose(preferred)
    skipped = sample.top[: fit.shape.skip]
    titles = skipped[:-1] if fit.shape.headings else skipped
    has_goal_above = goal is None and (LABEL.match(rows[0].line.text) or _names_goal(titles))

    total = 0
    for block in fit.shape.blocks(rows, may_wait=not early):
        line, total = block[0].line, total + 1
        try:
            if early and LABEL.match(line.text):
                raise line.fault("on a pipe, this must stand on the same line as its board")
            if fit.shape.headings and [row.source for row in block] == [skipped[-1].source]:
                raise line.fault("the header is repeated here")
            if has_goal_above and not _names_goal(block):
                raise line.fault("the file starts with a goal; give each board its own, or none")
            board: KnownBoard | InputError = with_goal(fit.read(block, meant), goal)
        except InputError as fault:
            board = fault
        yield Entry(line.number, fit.shape.id_of(block), board)
    for row in skipped:
        if (counts := counts_in(row)) and total not in counts:
            miscount = InputError(f"line {row.line.number} does not count the {total:,} boards")
            yield Entry(block[-1].line.number + 1, None, miscount)


def boards_in(text: str, meant: str | None) -> list[KnownBoard]:
    """The first boards of a text that reads as a batch without a slip, in any way."""
    if not (rows := peekable(read_rows(text.splitlines()))):
        return []
    sample = Sample(rows, meant, has_skip=False, fields=None)
    whole = (fit.readings for fit in sample.fits() if not fit.slips and sample.is_certain(fit))
    return [reading.board for reading in next(whole, [])]


def _rows_to_answer_at_once(rows: "peekable[Row]", arrived: int, meant: str | None) -> list[Row]:
    """The rows that have arrived, if each is a board whatever follows.

    A program on a pipe may wait for an answer before it sends more.
    """
    early = []
    for row in upcoming(rows, SAMPLE_BOARDS):
        found = readings_of(row.source, meant)
        if len(found) != 1 or _may_be_part(row.line, found[0], meant):
            return []
        early.append(row)
        # One stack may be the first row of a grid, but two cannot be its first two.
        may_be_row = not meant and found[0].puzzle == CATCH_ALL and row.line.words
        if len(early) >= max(arrived, 2 if may_be_row else 1):
            break
    return early


def _may_be_part(line: Line, reading: Reading, meant: str | None) -> bool:
    """Whether later lines could show it to be a header or a row of a grid, or to have an index."""
    if reading.puzzle != CATCH_ALL or not line.words:
        return len(line.words) == 4 and len(split_rows([line])) == 1
    if reading.kind == UNCHECKED:
        return not meant or len(line.words) < 3 or line.words[0] in ("0", "1")
    return line.words[0] == "0"


def _names_goal(rows: Sequence[Row]) -> bool:
    return any(_GOAL.search(row.source) for row in rows)
