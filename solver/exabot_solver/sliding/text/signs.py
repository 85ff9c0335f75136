"""What is written for each tile: a number, a sign for the blank, or one digit of a word."""

import math
import re
from collections.abc import Sequence
from itertools import chain

from exabot_solver.sliding.tiles import BLANK
from exabot_solver.text.lines import Line
from exabot_solver.text.numbers import is_number, is_permutation, whole_number

Grid = list[list[int]]
NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"
_PLAIN_BLANKS = ("_", "__", ".")
BLANKS = (*_PLAIN_BLANKS, "..", "-", "--", "*")
"""The others also adorn titles."""
_HEX_DIGITS = "0123456789abcdef"
_HEX_ROW = re.compile(r"[\da-f_.]{4}|[a-f_.]*\d[\da-f_.]*")
_PACKED = re.compile(r"[\d_.]{4,10}|[\da-f_.]{12,16}")
_MOST_EXTRA_COLUMNS = 4


def belongs_to_grid(token: str) -> bool:
    return token in _PLAIN_BLANKS or is_number(token) or bool(_HEX_ROW.fullmatch(token))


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


def is_packed(rows: Sequence[Line]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    words = [token for row in rows for token in row.tokens]
    if len(words) != len(rows) or not _PACKED.fullmatch("".join(words)):
        return False
    return min(map(len, words)) > 1 and (len("".join(words)) <= 10 or _is_hex(words))


def signs_of(rows: Sequence[Line]) -> list[list[str]]:
    """What is written for each tile."""
    return [[*row.tokens[0]] for row in rows] if is_packed(rows) else [row.tokens for row in rows]


def tiles_of(rows: Sequence[Line]) -> Grid:
    tokens = signs_of(rows)
    if _is_hex([*chain(*tokens)]):
        digits = {sign: str(value) for value, sign in enumerate(_HEX_DIGITS)}
        tokens = [[digits.get(token, token) for token in row] for row in tokens]
    return [[_tile(t, line) for t in row] for line, row in zip(rows, tokens, strict=True)]


def _is_hex(tokens: Sequence[str]) -> bool:
    """Whether each sign is one tile, and the letters count on from 9."""
    signs = "".join(tokens)
    return {"9", "a", "b"} <= set(signs) and len(signs) <= len(_HEX_DIGITS)


def _tile(token: str, line: Line) -> int:
    tile = BLANK if token in BLANKS else whole_number(token)
    if tile is None:
        raise line.token_fault(token, NOT_A_TILE)
    return tile
