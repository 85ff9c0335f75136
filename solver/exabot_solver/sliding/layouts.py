"""The forms in which the tiles of a sliding board are laid out, on a board or in its goal."""

import math
import re
from collections.abc import Sequence
from itertools import chain, pairwise

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.sliding.tiles import BLANK, SIDES, Rows, checked_rows, flatten, in_rows
from exabot_solver.text.lines import (
    Line,
    all_words,
    is_number,
    is_permutation,
    split_rows,
    whole_number,
)
from exabot_solver.text.readings import Reading, Text, shown

Grid = list[list[int]]
Size = tuple[int, int]
"""Height and width."""

NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"
BLANKS = ("_", "__", ".", "..", "-", "--", "*")
STAND_INS = ("x", "b", "e", "-1", "none", "null", "?", "□")
"""These could be slips, so one is the blank only on a board that has no other."""
SIZE = re.compile(
    r"(?<![\w.])(\d\d?)[x×](\d\d?)(?![\w.])|^\D*(\d\d?) [x×] (\d\d?)\D*$|\b(\d+)-puzzle\b",
    re.IGNORECASE,
)

_HEX_DIGITS = "0123456789abcdef"
_PACKED = re.compile(r"[\dxbe_.*]{4,10}|(?=.*[a-f].*[a-f])[\da-fx_.*]{12,16}")
_SHORTEST_AMONG_OTHERS = 3
"""The side of the smallest board that is no coincidence in a longer line."""
_TILES = re.compile(r"\W*([\d_]|[xbe]\b|none|null).*\d.*", re.IGNORECASE)
_TILE = re.compile(r"\w+")
_WIDE_GAP = re.compile(r"\s{2,}|^\s")


def below_size(text: Text) -> Reading | None:
    """`3x4`, `3 4`, the side or the number of tiles, and then the tiles."""
    numbers, rows = _split_off_size(text)
    if not numbers:
        return None
    head = text.lines[0]
    if not rows:
        raise head.fault("this is a size, with no tiles; write them after it, as in 2x2:1,2,3,0")
    rows = _matrix_rows(rows)
    signs = _signs(rows)
    height, width = len(signs), max(map(len, signs))
    cells, is_flat = height * width, 1 in (height, width)
    if is_flat and numbers[0] * numbers[-1] == cells:
        return reading(cut(rows, (numbers[0], numbers[-1])))
    if not is_flat and {numbers[0], numbers[-1]} == {height, width}:
        return reading(_board(_tiles(rows), rows))
    is_count = numbers in ([cells], [cells - 1])
    if is_count and not is_flat:
        return reading(_board(_tiles(rows), rows))
    if is_flat and len(numbers) == 1 and not text.is_meant and (width == 1 or is_count):
        # A count above a stack looks the same.
        return _if_whole(rows) if is_count and height == 1 else None
    if is_count:
        return reading(cut(rows))
    if not SIZE.search(head.text) and len(head.words) >= width - 1 and height > 1:
        return None  # It may as well be a row.
    found = f"{cells} numbers" if is_flat else f"{height} rows of {width}"
    raise head.fault(
        f"{quoted(head.text.strip())} is not the size or the count of the {found} that follow; "
        "correct it, or leave it out"
    )


def grid(text: Text) -> Reading | None:
    """A row for each row of the board."""
    rows = _matrix_rows(text.rows)
    signs = _signs(rows)
    if len(rows) == 1 or max(map(len, signs)) == 1:
        return None
    if len(text.rows) == 1 and not text.is_meant:
        return _if_whole(rows)
    tiles = _tiles(rows)
    board = _board(tiles, rows)
    # The first rows of a larger board can be 1 to n as well.
    if (
        len(board) < len(board[0])
        and BLANK not in flatten(tiles)
        and len(set(map(len, tiles))) == 1
    ):
        fault = f"there is no blank, and only {len(board)} rows of {len(board[0])}"
        raise ChoiceError(
            fault,
            [
                Choice(f"the board {shown(board)}", "write 0 for its blank"),
                Choice("a larger board", "add the missing row"),
            ],
        )
    return reading(board)


def square(text: Text) -> Reading | None:
    """All the tiles of a square board on one line, or in one column."""
    rows = _matrix_rows(text.rows)
    if len(rows) == 1:
        return reading(cut(rows)) if text.is_meant else _if_whole(rows)
    is_column = all(len(row) == 1 for row in _signs(rows))
    return reading(cut(rows)) if is_column and text.is_meant else None


def among_numbers(text: Text) -> Reading | None:
    """A whole board with an index or an answer beside it. No one can say which is which."""
    words = text.rows[0].words
    if len(text.rows) > 1 or text.is_meant or len(words) < 2:
        return None
    runs = [[*word] for word in words if len(word) in (9, 16)]
    if len(words) > _SHORTEST_AMONG_OTHERS**2 and not is_permutation(words):
        sides = range(_SHORTEST_AMONG_OTHERS, math.isqrt(len(words) - 1) + 1)
        runs += [words[start : start + side**2] for side in sides for start in range(3)]
    for run in runs:
        if math.isqrt(len(run)) ** 2 == len(run) and is_permutation(_numbers(run), [BLANK]):
            meaning = f"the sliding board {shown(in_rows(run, math.isqrt(len(run))))}"
            return Reading(None, meaning, "leave out the rest, or put it in a batch's columns")
    return None


LAYOUTS = (below_size, grid, square, among_numbers)


def reading(board: Rows) -> Reading:
    return Reading(board, f"the sliding board {shown(board)}", "write only its rows, with 0")


def has_blank_sign(text: Text) -> bool:
    """Whether a line is as long as a square board, and has one sign among its numbers."""
    if "".join(text.rows[-1].words).isdecimal():
        return False
    signs = [*chain(*_signs(_matrix_rows(text.rows[-1:])))]
    marks = [sign for sign in _numbers(signs, blank="_") if not is_number(sign)]
    is_square = math.isqrt(len(signs)) ** 2 == len(signs) > 1
    # `-1` and `1.25` are sizes too.
    is_sizes = "-1" in signs or (len(signs) < 9 and all(map(is_number, text.rows[-1].words)))
    return is_square and marks == ["_"] and not is_sizes


def cut(rows: Sequence[Line], size: Size | None = None) -> Rows:
    """The tiles, cut into rows of that size, or into a square."""
    tiles = flatten(_tiles(rows))
    height, width = size or (math.isqrt(len(tiles)),) * 2
    if height * width != len(tiles):
        shape = f"fill {height} rows of {width}" if size else "make a square"
        raise rows[0].fault(
            f"{len(tiles):,} tiles do not {shape}; "
            "put '/' between the rows, and leave out any index or answer"
        )
    return _board([list(row) for row in in_rows(tiles, width)], [rows[0]] * height)


def _if_whole(rows: Sequence[Line]) -> Reading | None:
    """Where any other puzzle may be meant, only a whole board with a blank counts."""
    signs = [*chain(*_signs(rows))]
    is_square = math.isqrt(len(signs)) ** 2 == len(signs)
    if (len(rows) == 1 and not is_square) or BLANK not in map(whole_number, _numbers(signs)):
        return None
    try:
        return reading(cut(rows) if len(rows) == 1 else checked_rows(_tiles(rows)))
    except InputError:
        return None


def _split_off_size(text: Text) -> tuple[list[int], list[Line]]:
    """The one or two numbers that may be a size, and the rows after them."""
    first, *others = text.lines
    if size := SIZE.search(first.text):
        numbers = [int(side) for side in size.groups() if side]
        rest = Line.of(first.number, first.text[size.end() :].lstrip(":"))
        if not _TILES.fullmatch(rest.text):
            return numbers, split_rows(others)
        # The game IDs of Simon Tatham's Fifteen give the width first.
        is_game_id = first.text[size.end() :].startswith(":")
        return numbers[::-1] if is_game_id else numbers, split_rows([rest, *others])
    rows = list(text.rows)
    has_two_lines = len(rows) > 2 and len(all_words(rows[:2])) == 2 < len(rows[2].words) + 1
    count = 2 if has_two_lines else 1
    numbers = [whole_number(word) or 0 for word in all_words(rows[:count])]
    if len(rows) == 1 or len(numbers) > 2 or min(numbers) < SIDES[0] or _is_packed(rows):
        return [], rows
    if re.search(r"^\s*,|,\s*,\s*\d", rows[0].text):
        return [], rows  # A row with an empty field.
    return numbers, rows[count:]


def _matrix_rows(rows: Sequence[Line]) -> list[Line]:
    """The rows within a line such as `1 2; 3 0` or `123 405 786`. Other rows stay as they are."""
    if len(rows) > 1:
        return list(rows)
    number, text, words, _ = rows[0]
    if all(len(word) == len(words) > 2 for word in words):
        packed = [Line.of(number, word) for word in words]
        return packed if _is_packed(packed) else list(rows)
    if ";" not in text and "|" not in text:
        return list(rows)
    parts = [Line.of(number, part) for part in text.split(";" if ";" in text else "|")]
    parts = [part for part in parts if part.words]
    return (
        parts if len({len(part.words) for part in parts}) == 1 < len(parts[0].words) else list(rows)
    )


def _is_packed(rows: Sequence[Line]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    words = all_words(rows)
    return (
        len(words) == len(rows)
        and min(map(len, words)) > 1
        and bool(_PACKED.fullmatch("".join(words)))
    )


def _signs(rows: Sequence[Line]) -> list[list[str]]:
    """What is written for each tile."""
    return [[*row.words[0]] for row in rows] if _is_packed(rows) else [row.words for row in rows]


def _numbers(signs: Sequence[str], blank: str = str(BLANK)) -> list[str]:
    """The signs, with decimal numbers for hexadecimal digits, and one spelling of the blank."""
    names = dict.fromkeys(BLANKS, blank)
    if {"9", "a", "b"} <= set(signs) and len("".join(signs)) <= len(_HEX_DIGITS):
        names |= {sign: str(value) for value, sign in enumerate(_HEX_DIGITS)}
    numbers = [names.get(sign, sign) for sign in signs]
    stand_ins = [sign for sign in numbers if sign in STAND_INS]
    if len(stand_ins) == 1 and blank not in numbers and BLANK not in map(whole_number, numbers):
        numbers[numbers.index(stand_ins[0])] = blank
    return numbers


def _tiles(rows: Sequence[Line]) -> Grid:
    def tile(word: str, row: Line) -> int:
        if (value := whole_number(word)) is None:
            raise row.word_fault(word, NOT_A_TILE)
        return value

    signs = _signs(rows)
    numbers = iter(_numbers([*chain(*signs)]))
    return [[tile(next(numbers), row) for _ in own] for row, own in zip(rows, signs, strict=True)]


def _board(tiles: Grid, rows: Sequence[Line]) -> Rows:
    """The blank may also be the highest number, or a gap."""
    cells = len(tiles) * max(map(len, tiles))
    written = sorted(flatten(tiles))
    if written == list(range(1, cells + 1)):
        tiles = [[tile % cells for tile in row] for row in tiles]
    elif written in (list(range(1, cells)), list(range(2, cells + 1))):
        tiles = _with_gap(tiles, rows)
    for row, own in zip(rows, tiles, strict=True):
        if len(own) != len(tiles[0]):
            raise row.fault(
                f"the rows are ragged: the first has {len(tiles[0])} tiles, "
                f"but {quoted(row.text.strip())} has {len(own)}"
            )
    try:
        return checked_rows(tiles)
    except InputError as error:
        raise InputError(f"{error}{_surplus(tiles, rows)}") from error


def _surplus(tiles: Grid, rows: Sequence[Line]) -> str:
    """Where the first tile that is repeated or out of range stands, to add to a message."""
    seen, most = set(), sum(map(len, tiles))
    for row, own in zip(rows, tiles, strict=True):
        for tile in own:
            if tile in seen or not 0 <= tile <= most:
                return f"; see {tile} on line {row.number}"
            seen.add(tile)
    return ""


def _with_gap(tiles: Grid, rows: Sequence[Line]) -> Grid:
    """Put the blank into the short row, where the way that the rows are written shows its place."""
    index = min(range(len(tiles)), key=lambda index: len(tiles[index]))
    short, full = rows[index], [*rows[:index], *rows[index + 1 :]]
    for find in (_empty_field, _uncovered_column, _wide_gap):
        if len(columns := find(short, full)) == 1:
            filled = [*tiles[index][: columns[0]], BLANK, *tiles[index][columns[0] :]]
            return [*tiles[:index], filled, *tiles[index + 1 :]]
    raise short.fault("the blank is in this row, but where is not clear; write 0 for it")


def _empty_field(short: Line, full: Sequence[Line]) -> list[int]:
    """`4,,5` or `| 4 |   | 5 |`."""
    own, model = (re.split(r"[,;|\t]", row.text) for row in (short, full[0]))
    if len(own) != len(model) or len(model) < len(full[0].words):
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
    # A row that just ends early may have lost its spaces, or never had any.
    is_padded = any(_WIDE_GAP.search(row.text) for row in [short, *full])
    in_view = len(columns) - (short.text[-1].isalnum() and not is_padded)
    return [index for index in range(in_view) if [index] not in covered]


def _wide_gap(short: Line, full: Sequence[Line]) -> list[int]:
    """Single spaces part the tiles everywhere else."""
    if any(_WIDE_GAP.search(row.text) for row in full):
        return []
    return [len(_TILE.findall(short.text[: gap.start()])) for gap in _WIDE_GAP.finditer(short.text)]


def _spans(row: Line) -> list[range]:
    return [range(*tile.span()) for tile in _TILE.finditer(row.text.expandtabs())]
