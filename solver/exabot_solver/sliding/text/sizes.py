"""A size that is written before the tiles: on a line, in a title, or in a game ID."""

import math
import re
from collections.abc import Sequence

from exabot_solver.sliding.text.signs import (
    holds_whole_board,
    is_packed,
    signs_of,
)
from exabot_solver.sliding.tiles import SIDES
from exabot_solver.text.lines import Line, Text, split_rows
from exabot_solver.text.numbers import whole_number

Size = tuple[int, int]
"""Height and width."""
_SIZE_TITLE = re.compile(r"\s*(\d\d?)\s*[x×]\s*(\d\d?)\s*:?\s*", re.IGNORECASE)
_GAME_ID = re.compile(r"\s*(\d\d?)x(\d\d?):(.*\d.*)", re.IGNORECASE)


def sized_rows(text: Text) -> tuple[list[Line], Size | None]:
    """The rows of tiles, and the size that is written before them, if any is."""
    first, *others = text.lines
    if game_id := _GAME_ID.fullmatch(first.text):
        # Simon Tatham's puzzles give the width first.
        width, height = int(game_id[1]), int(game_id[2])
        return split_rows([Line(first.number, game_id[3]), *others]), (height, width)

    if not others and re.fullmatch(r"\s*\dx\d\s*", first.text):
        raise first.fault("this is a size, with no tiles; write them after it, as in 2x2:1,2,3,0")

    rows = split_rows(text.lines)
    # `2x3` above `145` and `786` is a row, with x for its blank.
    whole = [*text.title[-1:], *rows]
    one_line = Line(0, " ".join(row.text for row in whole))
    if text.title and len(rows) > 1 and is_packed(whole) and holds_whole_board(one_line):
        return whole, None
    title = _SIZE_TITLE.fullmatch(text.title[-1].text) if text.title else None
    if title and int(title[1]) in SIDES and int(title[2]) in SIDES:
        return rows, (int(title[1]), int(title[2]))
    for count in () if is_packed(rows) else (1, 2):
        if size := _size_above(rows[:count], rows[count:], text.puzzle_given):
            return rows[count:], size
    return rows, None


def _size_above(head: Sequence[Line], rows: Sequence[Line], puzzle_given: bool) -> Size | None:
    """A size line: the side, the height and the width, or the 8 or 9 of an 8-puzzle."""
    written = [token for row in head for token in row.tokens]
    numbers = [whole_number(token) or 0 for token in written]
    if not rows or len(numbers) > 2 or min(numbers) < SIDES[0]:
        return None
    every = written + [token for row in rows for token in row.tokens]
    if len(numbers) == 2 and len(set(every)) == len(every) and not is_packed(rows):
        # No tile repeats them, so they are tiles too.
        return None

    widths = [len(row) for row in signs_of(rows)]
    size = len(rows), max(widths)
    if min(size) == 1:
        if numbers[0] * numbers[-1] == sum(widths):
            return numbers[0], numbers[-1]
        size = (math.isqrt(sum(widths)),) * 2
        if not puzzle_given or math.prod(size) != sum(widths):
            return None
    cells = math.prod(size)
    fits = numbers in ([cells], [cells - 1]) or {numbers[0], numbers[-1]} == set(size)
    return size if fits else None
