"""The rows of a sliding board from text. `read_rows` undoes each form in turn."""

import math
import re
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import chain

from exabot_solver.errors import InputError
from exabot_solver.sliding.gaps import gap_column
from exabot_solver.sliding.tiles import BLANK, SIDES, Rows, checked_rows, flatten, in_rows
from exabot_solver.text.advice import AS_BATCH, choose
from exabot_solver.text.lines import Line, Text, quoted, split_lines, split_rows
from exabot_solver.text.numbers import is_counted_row, is_number, is_permutation, whole_number

Size = tuple[int, int]
"""Height and width."""
Grid = list[list[int]]

NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"

_BLANKS = ("_", "__", ".", "..", "-", "--", "*")
_HEX_DIGITS = "0123456789abcdef"
_HEX_ROW = re.compile(r"[\da-f_.]{4}|[a-f_.]*\d[\da-f_.]*")
_PACKED = re.compile(r"[\d_.]{4,10}|[\da-f_.]{12,16}")
_GOAL_LABEL = re.compile(r"\b(?:goal|target)(?: state| board)?\s*(?:[:=]|$)", re.IGNORECASE)
_SIZE_TITLE = re.compile(r"\s*(\d\d?)\s*[x×]\s*(\d\d?)\s*:?\s*", re.IGNORECASE)
_GAME_ID = re.compile(r"\s*(\d\d?)x(\d\d?):(.*\d.*)", re.IGNORECASE)
_MOST_EXTRA_COLUMNS = 4


def belongs_to_grid(token: str) -> bool:
    return token in _BLANKS or is_number(token) or bool(_HEX_ROW.fullmatch(token))


def is_grid(text: Text) -> bool:
    """Whether the text has rows, or says how many there are."""
    rows, size = _sized_rows(text)
    if size or len(rows) == 1:
        return bool(size) or len(_semicolon_rows(rows[0])) > 1
    if is_counted_row(rows):
        # Unless it is a 2x2 board that starts with a gap.
        return rows[0].text[0].isspace() and sorted(rows[0].tokens + rows[1].tokens) == [*"123"]
    is_column = all(len(row.tokens) == 1 for row in rows)
    return not is_column or _is_packed(rows) or _is_packed(rows[1:])


def holds_whole_board(line: Line) -> bool:
    """Whether the line is a square board of 3x3 or more, perhaps with an index or answers."""
    tokens = line.tokens
    boards = [
        [str(_HEX_DIGITS.find(sign)) for sign in token] for token in tokens if len(token) in (9, 16)
    ]
    # Each number once is no board with columns beside it, but a whole of another size.
    for start in (0,) if is_permutation(tokens) else (0, 1):
        cells = math.isqrt(max(0, len(tokens) - start)) ** 2
        extra = len(tokens) - start - cells
        if cells >= 9 and extra <= (0 if is_permutation(tokens) else _MOST_EXTRA_COLUMNS):
            boards.append(tokens[start : start + cells])
    return any(is_permutation(board, start=0) for board in boards)


def split_off_goal(text: Text, names: Container[str]) -> tuple[Text, str | None]:
    """The board without its `goal:`, and what follows that label."""
    for index, line in enumerate(text.lines):
        if label := _GOAL_LABEL.search(line.text):
            before, after = (Line(line.number, part) for part in _GOAL_LABEL.split(line.text, 1))
            above = [*text.lines[:index], *([before] if before.tokens else [])]
            below = text.lines[index + 1 :]
            if above:
                goal = "\n".join(part.text for part in [after, *below])
                return replace(text, lines=above), goal
            if below:
                return replace(text, lines=below), line.text[label.end() :]
    for line in text.title:
        if (label := _GOAL_LABEL.search(line.text)) and (goal := line.text[label.end() :].strip()):
            if goal.lower() in names:
                return text, goal
            text.warnings.append(f"the title was not read as a goal: {quoted(goal)}")
    return text, None


def read_goal_rows(goal: str, size: Size | None) -> Rows:
    """A goal on a single line is cut to the size of its board."""
    lines = split_lines(goal, 1)
    if not lines:
        raise InputError("it is empty")
    return read_rows(Text.of(lines, belongs_to_grid, puzzle_given=True), size)


def read_rows(text: Text, usual_size: Size | None = None) -> Rows:
    rows, size = _sized_rows(text)
    if len(rows) == 1 and len(parts := _semicolon_rows(rows[0])) > 1:
        if not (text.puzzle_given or size):
            raise rows[0].fault(
                "the semicolons could end rows or only part numbers; "
                f"say which with {choose('sliding')} or {choose('pancake')}"
            )
        rows = parts
    grid = _with_gap_filled(_tiles(rows), rows, text)
    if len(grid) == 1 or (size and max(map(len, grid)) == 1):
        grid = _cut_into_rows(flatten(grid), size or usual_size, rows[0])
        rows = rows[:1] * len(grid)
    try:
        return checked_rows(_with_highest_as_blank(grid))
    except InputError as error:
        _check_layout(grid, rows)
        raise InputError(f"{error}{_surplus_place(grid, rows)}") from error


def _sized_rows(text: Text) -> tuple[list[Line], Size | None]:
    """The rows of tiles, and the size that is written before them, if any is."""
    first, *others = text.lines
    if game_id := _GAME_ID.fullmatch(first.text):
        # Simon Tatham's puzzles give the width first.
        size = int(game_id[2]), int(game_id[1])
        return split_rows([Line(first.number, game_id[3]), *others]), size

    if not others and re.fullmatch(r"\s*\dx\d\s*", first.text):
        raise first.fault("this is a size, with no tiles; write them after it, as in 2x2:1,2,3,0")

    rows = split_rows(text.lines)
    if text.title and (title := _SIZE_TITLE.fullmatch(text.title[-1].text)):
        return rows, (int(title[1]), int(title[2]))
    for count in (1, 2):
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
    if len(numbers) == 2 and len(set(every)) == len(every) and not _is_packed(rows):
        # No tile repeats them, so they are tiles too.
        return None

    widths = [len(row) for row in _signs(rows)]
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


def _semicolon_rows(line: Line) -> list[Line]:
    """The rows of a matrix such as `1 2; 3 0`, or else the line as it is."""
    rows = [row for part in line.text.split(";") if (row := Line(line.number, part)).tokens]
    widths = {len(row.tokens) for row in rows}
    has_blank = any(token in (*_BLANKS, str(BLANK)) for token in line.tokens)
    return rows if has_blank and len(widths) == 1 and widths != {1} else [line]


def _is_packed(rows: Sequence[Line]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    words = [token for row in rows for token in row.tokens]
    if len(words) != len(rows) or not _PACKED.fullmatch("".join(words)):
        return False
    return min(map(len, words)) > 1 and (len("".join(words)) <= 10 or _is_hex(words))


def _is_hex(tokens: Sequence[str]) -> bool:
    """Whether each sign is one tile, and the letters count on from 9."""
    signs = "".join(tokens)
    return {"9", "a", "b"} <= set(signs) and len(signs) <= len(_HEX_DIGITS)


def _signs(rows: Sequence[Line]) -> list[list[str]]:
    """What is written for each tile."""
    return [[*row.tokens[0]] for row in rows] if _is_packed(rows) else [row.tokens for row in rows]


def _tiles(rows: Sequence[Line]) -> Grid:
    tokens = _signs(rows)
    if _is_hex([*chain(*tokens)]):
        digits = {sign: str(value) for value, sign in enumerate(_HEX_DIGITS)}
        tokens = [[digits.get(token, token) for token in row] for row in tokens]
    return [[_tile(t, line) for t in row] for line, row in zip(rows, tokens, strict=True)]


def _tile(token: str, line: Line) -> int:
    tile = BLANK if token in _BLANKS else whole_number(token)
    if tile is None:
        raise line.token_fault(token, NOT_A_TILE)
    return tile


def _with_gap_filled(grid: Grid, rows: Sequence[Line], text: Text) -> Grid:
    """Put the blank in, where it was left as spaces."""
    width, tiles = max(map(len, grid)), sorted(flatten(grid))
    if tiles != list(range(1, width * len(grid))):
        return grid
    index = next(index for index, row in enumerate(grid) if len(row) < width)
    short = rows[index]
    column = gap_column(short, [*rows[:index], *rows[index + 1 :]])
    if column is None:
        raise short.fault("the blank is in this row, but where is not clear; write 0 for it")
    if column == width - 1 and short.text[-1].isalnum():
        text.warnings.append("the blank was taken to end the short row; write 0 to be sure")
    filled = [*grid[index][:column], BLANK, *grid[index][column:]]
    return [*grid[:index], filled, *grid[index + 1 :]]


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


def _check_layout(grid: Grid, rows: Sequence[Line]) -> None:
    """Name the likely cause, where the rows are not those of one board."""
    half = len(grid) // 2
    if max(map(len, grid)) == 1:
        raise InputError(f"one number a line is no grid; for a stack, add {choose('pancake')}")
    are_boards = all(holds_whole_board(row) or is_permutation(row.tokens) for row in rows[1:])
    if are_boards and len(grid[-1]) > 2 and len(set(rows)) > 2:
        raise InputError(f"each line looks like a board of its own; {AS_BATCH}")
    if half > 1 and sorted(flatten(grid[:half])) == sorted(flatten(grid[half:])):
        raise rows[half].fault("a second board starts here; if it is the goal, put 'goal:' above")
    if len(grid[0]) <= 2 and len(grid[0]) < len(grid[-1]) - 1:
        raise rows[0].fault(
            f"{quoted(rows[0].text.strip())} is not the size or the count of what follows; "
            "correct it, or leave it out"
        )
    for row, tiles in zip(rows, grid, strict=True):
        if len(tiles) != len(grid[0]):
            raise row.fault(
                f"the rows are ragged: the first has {len(grid[0])} tiles, "
                f"but {quoted(row.text.strip())} has {len(tiles)}; write 0 for the blank"
            )


def _surplus_place(grid: Grid, rows: Sequence[Line]) -> str:
    """Where the first tile that is repeated or out of range stands, to add to a message."""
    seen, most = set(), sum(map(len, grid))
    for row, tiles in zip(rows, grid, strict=True):
        for tile in tiles:
            if tile in seen or not 0 <= tile <= most:
                return f"; see {tile} on line {row.number}"
            seen.add(tile)
    return ""
