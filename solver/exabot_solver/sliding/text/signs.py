"""What is written for each tile: a number, a sign for the blank, or one digit of a word."""

import math
import re
from collections.abc import Sequence
from itertools import chain

from exabot_solver.sliding.tiles import BLANK, SIDES
from exabot_solver.text.lines import Line
from exabot_solver.text.numbers import is_number, is_permutation, whole_number

Grid = list[list[int]]
NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"
_PLAIN_BLANKS = ("_", "__", ".")
BLANKS = (*_PLAIN_BLANKS, "..", "-", "--", "*")
"""The others also adorn titles."""
_STAND_INS = ("x", "b", "e", "-1", "none", "null", "?", "□")
"""These could be slips, so one is the blank only on a board that has no other."""
_HEX_DIGITS = "0123456789abcdef"
_HEX_ROW = re.compile(r"[\da-f_.]{4}|[a-f_.]*\d[\da-f_.]*")
_PACKED = re.compile(r"[\dxb_.]{4,10}|[\da-fx_.]{12,16}")
_MOST_NUMBERS_BEFORE = 2


def belongs_to_grid(token: str) -> bool:
    return token in _PLAIN_BLANKS or is_number(token) or bool(_HEX_ROW.fullmatch(token))


def holds_whole_board(line: Line) -> bool:
    """Whether the line is a square board of 3x3 or more, perhaps with other numbers beside it."""
    tokens = line.tokens
    if is_permutation(tokens):
        # Each number once is no board with numbers beside it, but a whole of another size.
        boards = [tokens]
    else:
        words = [*tokens, "".join(row.text for row in packed_words(line))]
        boards = [[*word] for word in words if len(word) in (9, 16)]
        boards += [
            tokens[start : start + side**2]
            for side in SIDES[1 : max(1, math.isqrt(len(tokens)) - 1)]
            for start in range(_MOST_NUMBERS_BEFORE + 1)
        ]
    return any(
        math.isqrt(len(board)) ** 2 == len(board) >= 9 and is_permutation(_as_numbers(board), 0)
        for board in boards
    )


def is_packed(rows: Sequence[Line]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    words = [token for row in rows for token in row.tokens]
    if len(words) != len(rows) or not _PACKED.fullmatch("".join(words)):
        return False
    return min(map(len, words)) > 1 and (len("".join(words)) <= 10 or _is_hex(words))


def packed_words(line: Line) -> list[Line]:
    """The rows of a square such as `123 405 786`, or else the line as it is."""
    tokens = line.tokens
    rows = [Line(line.number, token) for token in tokens if len(token) == len(tokens) > 2]
    return rows if len(rows) == len(tokens) and is_packed(rows) else [line]


def signs_of(rows: Sequence[Line]) -> list[list[str]]:
    """What is written for each tile."""
    return [[*row.tokens[0]] for row in rows] if is_packed(rows) else [row.tokens for row in rows]


def tiles_of(rows: Sequence[Line]) -> Grid:
    signs = signs_of(rows)
    numbers = iter(_as_numbers([*chain(*signs)]))
    return [
        [_tile(next(numbers), line) for _ in row] for line, row in zip(rows, signs, strict=True)
    ]


def _as_numbers(signs: Sequence[str]) -> list[str]:
    """The signs, with decimal numbers for hexadecimal digits and 0 for the blank."""
    names = dict.fromkeys(BLANKS, str(BLANK))
    if _is_hex(signs):
        names |= {sign: str(value) for value, sign in enumerate(_HEX_DIGITS)}
    numbers = [names.get(sign, sign) for sign in signs]
    stand_ins = [sign for sign in numbers if sign in _STAND_INS]
    if len(stand_ins) == 1 and BLANK not in map(whole_number, numbers):
        numbers[numbers.index(stand_ins[0])] = str(BLANK)
    return numbers


def _is_hex(tokens: Sequence[str]) -> bool:
    """Whether each sign is one tile, and the letters count on from 9."""
    signs = "".join(tokens)
    return {"9", "a", "b"} <= set(signs) and len(signs) <= len(_HEX_DIGITS)


def _tile(token: str, line: Line) -> int:
    tile = whole_number(token)
    if tile is None:
        raise line.token_fault(token, NOT_A_TILE)
    return tile
