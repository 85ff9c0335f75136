"""Sliding boards and pancake stacks from rows of numbers."""

import math
import re
from collections.abc import Sequence

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.sliding.goals import Goal
from exabot_solver.sliding.rules import BLANK, Sliding
from exabot_solver.text.decoding import UNDECODED
from exabot_solver.text.lines import Line, quoted, split_rows

NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"

_BLANKS = ("_", "__", ".")
# Bounded, so that every match is a finite number that Python agrees to convert.
_INTEGER = re.compile(r"[-+]?\d{1,100}")
_NUMBER = re.compile(r"[-+]?(\d{1,100}(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?")
_COMMA_NUMBER = re.compile(r"[-+]?\d+((\.\d{3})*,\d+|(,\d{3})+(\.\d+)?)")
_PACKED_TILES = re.compile(r"[\d_.]{4,10}")
_PATH_SIGNS = {".", "/", "\\"}


def is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token))


def belongs_to_grid(token: str) -> bool:
    return token in _BLANKS or is_number(token)


def read_numbers(lines: Sequence[Line], goal: Goal) -> Sliding | Pancakes:
    """A grid is a sliding board, and a single line a pancake stack."""
    rows = _some_rows(lines)
    if len(rows) > 1:
        return read_sliding(lines, goal)
    if len(_semicolon_rows(rows[0])) > 1:
        raise rows[0].fault(
            "the semicolons could end rows or only part numbers; "
            "say which with --puzzle sliding or --puzzle pancake"
        )
    first, *others = rows[0].tokens
    if not (others or first.isalnum() or is_number(first)):
        raise rows[0].token_fault(first, "is not a board, nor a word of letters and digits")
    return read_pancakes(lines)


def read_sliding(lines: Sequence[Line], goal: Goal) -> Sliding:
    rows = _some_rows(lines)
    rows = _semicolon_rows(rows[0]) if len(rows) == 1 else rows
    tokens = [row.tokens for row in rows]
    if max(map(len, tokens)) == 1 and _is_packed([token for (token,) in tokens]):
        tokens = [list(token) for (token,) in tokens]
    grid = [
        [_tile(t, row) for t in row_tokens] for row, row_tokens in zip(rows, tokens, strict=True)
    ]
    try:
        return Sliding(_square(grid[0], rows[0]) if len(grid) == 1 else grid, goal)
    except InputError as error:
        _check_rows(grid, rows)
        raise InputError(f"{error}{_surplus_place(grid, rows)}") from error


def _check_rows(grid: Sequence[Sequence[int]], rows: Sequence[Line]) -> None:
    if len(grid) > 1 and max(map(len, grid)) == 1:
        raise InputError("one number a line is no grid; for a stack, add --puzzle pancake")
    for row, tiles in zip(rows, grid, strict=True):
        if len(tiles) != len(grid[0]):
            raise row.fault(
                f"the rows are ragged: the first has {len(grid[0])} tiles, "
                f"but {quoted(row.text.strip())} has {len(tiles)}"
            )


def _surplus_place(grid: Sequence[Sequence[int]], rows: Sequence[Line]) -> str:
    """Where the first tile that is repeated or out of range stands, to add to a message."""
    seen, most = set(), sum(map(len, grid))
    for row, tiles in zip(rows, grid, strict=True):
        for tile in tiles:
            if tile in seen or not 0 <= tile <= most:
                return f"; see {tile} on line {row.number}"
            seen.add(tile)
    return ""


def read_pancakes(lines: Sequence[Line]) -> Pancakes:
    rows = _some_rows(lines)
    tokens = [(token, row) for row in rows for token in row.tokens]
    if len(rows) > 1 and (len(tokens) > len(rows) or len(rows) > len(lines)):
        raise rows[1].fault(
            "a stack is one row, or one number a line; for one stack a line, use --batch"
        )
    if len(tokens) == 1 and not _is_lone_number(tokens[0][0]):
        return _word(*tokens[0])
    if all(len(token) == 1 and token.isalpha() for token, _ in tokens):
        return Pancakes(token for token, _ in tokens)
    _check_commas(rows[0])
    return Pancakes(_size(token, row) for token, row in tokens)


def _some_rows(lines: Sequence[Line]) -> list[Line]:
    if rows := split_rows(lines):
        return rows
    raise lines[0].fault("there is no board, only punctuation")


def _semicolon_rows(line: Line) -> list[Line]:
    """The rows of a matrix such as `1 2; 3 0`, or else the line as it is."""
    rows = [row for part in line.text.split(";") if (row := Line(line.number, part)).tokens]
    widths = {len(row.tokens) for row in rows}
    has_blank = any(token in (*_BLANKS, str(BLANK)) for token in line.tokens)
    return rows if has_blank and len(widths) == 1 and widths != {1} else [line]


def _is_packed(rows: Sequence[str]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    return bool(_PACKED_TILES.fullmatch("".join(rows))) and min(map(len, rows)) > 1


def _tile(token: str, line: Line) -> int:
    if token in _BLANKS:
        return BLANK
    if not (is_number(token) and float(token).is_integer()):
        raise line.token_fault(token, NOT_A_TILE)
    return int(float(token))


def _square(tiles: list[int], line: Line) -> list[list[int]]:
    side = math.isqrt(len(tiles))
    if side * side != len(tiles):
        raise line.fault(f"{len(tiles):,} tiles do not make a square; put '/' between the rows")
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def _is_lone_number(token: str) -> bool:
    """`312` is a word of three pancakes, but `-3` and `2.5` are one each."""
    return is_number(token) and not token.isalnum()


def _word(word: str, line: Line) -> Pancakes:
    if _PATH_SIGNS & set(word) or not word.isprintable() or UNDECODED in word:
        raise line.token_fault(word, "is not a word of pancakes")
    return Pancakes(map(int, word) if word.isdecimal() else word)


def _check_commas(line: Line) -> None:
    """`1,5 2,5` may be two pancakes or four."""
    pieces = [piece.strip(",") for piece in re.split(r"""[\s;"'\[\]()]""", line.text)]
    doubtful = list(filter(_COMMA_NUMBER.fullmatch, pieces))
    if doubtful and sum(map(bool, pieces)) > 1:
        raise line.token_fault(
            doubtful[0],
            "could be one number or several; write a decimal point, or a space after the comma",
        )


def _size(token: str, line: Line) -> int | float:
    if token in _BLANKS:
        raise line.token_fault(token, "is no pancake; for a sliding board, add --puzzle sliding")
    if not is_number(token):
        raise line.token_fault(token, "is not a number or a card; a stack is numbers, or one word")
    return int(token) if _INTEGER.fullmatch(token) else float(token)
