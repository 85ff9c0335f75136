"""The rows of a sliding board from text. `read_rows` undoes each form in turn."""

import math
from collections.abc import Sequence

from exabot_solver.errors import InputError
from exabot_solver.sliding.text.faults import check_layout, surplus_place
from exabot_solver.sliding.text.gaps import with_gap_filled
from exabot_solver.sliding.text.signs import (
    BLANKS,
    Grid,
    belongs_to_grid,
    is_packed,
    packed_words,
    tiles_of,
)
from exabot_solver.sliding.text.sizes import Size, sized_rows
from exabot_solver.sliding.tiles import BLANK, Rows, checked_rows, flatten, in_rows
from exabot_solver.text.advice import choose
from exabot_solver.text.lines import Line, Text, split_lines
from exabot_solver.text.numbers import is_counted_row


def is_grid(text: Text) -> bool:
    """Whether the text has rows, or says how many there are."""
    rows, size = sized_rows(text)
    if size or len(rows) == 1:
        return bool(size) or len(_semicolon_rows(rows[0])) > 1
    if is_counted_row(rows):
        # Unless it is a 2x2 board that starts with a gap.
        return rows[0].text[0].isspace() and sorted(rows[0].tokens + rows[1].tokens) == [*"123"]
    is_column = all(len(row.tokens) == 1 for row in rows)
    return not is_column or is_packed(rows) or is_packed(rows[1:])


def read_goal_rows(goal: str, size: Size | None) -> Rows:
    """A goal on a single line is cut to the size of its board."""
    lines = split_lines(goal, 1)
    if not lines:
        raise InputError("it is empty")
    return read_rows(Text.of(lines, belongs_to_grid, puzzle_given=True), size)


def read_rows(text: Text, usual_size: Size | None = None) -> Rows:
    rows, size = sized_rows(text)
    if len(rows) == 1 and len(parts := _semicolon_rows(rows[0])) > 1:
        if not (text.puzzle_given or size):
            raise rows[0].fault(
                "the semicolons could end rows or only part numbers; "
                f"say which with {choose('sliding')} or {choose('pancake')}"
            )
        rows = parts
    rows = packed_words(rows[0]) if len(rows) == 1 else rows
    grid = with_gap_filled(tiles_of(rows), rows, text)
    if len(grid) == 1 or (size and max(map(len, grid)) == 1):
        grid = _cut_into_rows(flatten(grid), size or usual_size, rows[0])
        rows = rows[:1] * len(grid)
    try:
        board = checked_rows(_with_highest_as_blank(grid))
    except InputError as error:
        check_layout(grid, rows)
        raise InputError(f"{error}{surplus_place(grid, rows)}") from error
    # The first rows of a larger board can be 1 to n as well.
    if not size and len(grid) < len(grid[0]) and min(flatten(grid)) == 1:
        text.warnings.append("the highest number was taken for the blank; is a row missing?")
    return board


def _semicolon_rows(line: Line) -> list[Line]:
    """The rows of a matrix such as `1 2; 3 0`, or else the line as it is."""
    rows = [row for part in line.text.split(";") if (row := Line(line.number, part)).tokens]
    widths = {len(row.tokens) for row in rows}
    has_blank = any(token in (*BLANKS, str(BLANK)) for token in line.tokens)
    return rows if has_blank and len(widths) == 1 and widths != {1} else [line]


def _cut_into_rows(tiles: Sequence[int], size: Size | None, line: Line) -> Grid:
    height, width = size or (math.isqrt(len(tiles)),) * 2
    if height * width != len(tiles):
        raise line.fault(
            f"{len(tiles):,} tiles do not fill {height} rows of {width}"
            if size
            else f"{len(tiles):,} tiles do not make a square; "
            "put '/' between the rows, and leave out any index or answer"
        )
    return [list(row) for row in in_rows(tiles, width)]


def _with_highest_as_blank(grid: Grid) -> Grid:
    tiles = sorted(flatten(grid))
    if tiles != list(range(1, len(tiles) + 1)):
        return grid
    return [[BLANK if tile == len(tiles) else tile for tile in row] for row in grid]
