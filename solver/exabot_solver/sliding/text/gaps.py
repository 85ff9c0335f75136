"""Where the blank is, on a board that leaves it as spaces or as an empty field."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exabot_solver.sliding.text.signs import Grid
from exabot_solver.sliding.tiles import BLANK, flatten
from exabot_solver.text.lines import Line, Text

_TILE = re.compile(r"\w+")
_WIDE_GAP = re.compile(r"\s{2,}|^\s")


def with_gap_filled(grid: Grid, rows: Sequence[Line], text: Text) -> Grid:
    """Put the blank in, where it was left as spaces."""
    width, tiles = max(map(len, grid)), sorted(flatten(grid))
    if tiles != list(range(1, width * len(grid))):
        return grid
    index = next(index for index, row in enumerate(grid) if len(row) < width)
    short = rows[index]
    column = _gap_column(short, [*rows[:index], *rows[index + 1 :]])
    if column is None:
        raise short.fault("the blank is in this row, but where is not clear; write 0 for it")
    if column == width - 1 and short.text[-1].isalnum():
        text.warnings.append("the blank was taken to end the short row; write 0 to be sure")
    filled = [*grid[index][:column], BLANK, *grid[index][column:]]
    return [*grid[:index], filled, *grid[index + 1 :]]


def _gap_column(short: Line, full: Sequence[Line]) -> int | None:
    """The column that the short row leaves out, if the way that the rows are written shows it."""
    for find in (_empty_field, _uncovered_column, _wide_gap):
        if len(columns := find(short, full)) == 1:
            return columns[0]
    return None


def _empty_field(short: Line, full: Sequence[Line]) -> list[int]:
    """`4,,5` or `| 4 |   | 5 |`."""
    own, model = (re.split(r"[,;|\t]", row.text) for row in (short, full[0]))
    if len(own) != len(model) or len(model) < len(full[0].tokens):
        return []
    fields = [field for field, other in zip(own, model, strict=True) if _TILE.search(other)]
    return [column for column, field in enumerate(fields) if not _TILE.search(field)]


def _uncovered_column(short: Line, full: Sequence[Line]) -> list[int]:
    """The tiles stand in straight columns, and under one of them the short row has nothing."""
    if any(row.number == short.number for row in full):
        return []
    spans = zip(*map(_spans, full), strict=False)
    columns = [range(min(s.start for s in span), max(s.stop for s in span)) for span in spans]
    if any(left.stop >= right.start for left, right in pairwise(columns)):
        return []
    covered = [
        [index for index, column in enumerate(columns) if set(tile) & set(column)]
        for tile in _spans(short)
    ]
    if any(len(indices) != 1 for indices in covered):
        return []
    return [index for index in range(len(columns)) if [index] not in covered]


def _wide_gap(short: Line, full: Sequence[Line]) -> list[int]:
    """Single spaces part the tiles everywhere else."""
    if any(_WIDE_GAP.search(row.text) for row in full):
        return []
    return [len(_TILE.findall(short.text[: gap.start()])) for gap in _WIDE_GAP.finditer(short.text)]


def _spans(row: Line) -> list[range]:
    return [range(*tile.span()) for tile in _TILE.finditer(row.text.expandtabs())]
