"""The forms in which the tiles of a sliding board are laid out, on a board or in its goal."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.sliding.tiles import BLANK, SIDES, Rows, checked_rows, flatten, in_rows
from exabot_solver.text.fields import counts_up
from exabot_solver.text.lines import (
    Line,
    all_words,
    is_permutation,
    is_set_apart,
    separators_of,
    split_rows,
    whole_number,
)
from exabot_solver.text.readings import Reading, Text, shown

Size = tuple[int, int]
"""Height and width."""

NOT_A_TILE = "is not a tile: write whole numbers, and 0 for the blank"
BLANKS = ("_", "__", ".", "..", "-", "--", "*")
SIZE = re.compile(
    r"(?<![\w.])(\d\d?)[x×](\d\d?)(?![\w.])|^\D*(\d\d?) [x×] (\d\d?)\D*$|\b(\d+)-puzzle\b",
    re.IGNORECASE,
)
_STAND_INS = ("x", "b", "e", "-1", "none", "null", "nan", "?", "□")
"""These could be slips, so one is the blank only on a board that has no other."""
_BESIDE_TILE_ZERO = ("-1", "none", "null")
"""The blanks of programs whose tiles count from 0. Any other sign beside a 0 may be a slip."""
_MIN_LABELLED_CELLS = 6
_HEXADECIMAL = {f"{value:x}": str(value) for value in range(16)}
_PACKED = re.compile(r"[\dxbe_.*]{4,10}|(?=.*[a-f].*[a-f])[\da-fx_.*]{12,16}")
_TILES = re.compile(r"\W*([\d_]|[xbe]\b|none|null).*\d.*", re.IGNORECASE)
_TILE = re.compile(r"\w+")
_DELIMITER = re.compile(r"[,;|\t]")


def _below_size(text: Text) -> Reading | None:
    """`3x4`, `3 4`, the side or the number of tiles, and then the tiles."""
    numbers, rest = _split_off_size(text)
    if not numbers:
        return None
    head, rows = text.lines[0], tile_rows(rest)
    if not rows:
        raise head.fault("this is a size, with no tiles; write them after it, as in 2x2:1,2,3,0")
    height, width = len(rows), max(len(row.words) for row in rows)
    cells, is_flat = height * width, 1 in (height, width)
    is_count = numbers in ([cells], [cells - 1])
    if is_flat and numbers[0] * numbers[-1] == cells:
        return _reading(read_tiles(rows, (numbers[0], numbers[-1])))
    if is_flat and len(numbers) == 1 and not text.is_meant and (width == 1 or is_count):
        return _if_whole(rows) if height == 1 else None  # A count above a stack looks the same.
    if is_count or {numbers[0], numbers[-1]} == {height, width}:
        return _reading(read_tiles(rows))
    if not SIZE.search(head.text) and len(head.words) >= width - 1 and height > 1:
        return None  # It may as well be a row.
    found = f"{cells} numbers" if is_flat else f"{height} rows of {width}"
    raise head.fault(
        f"{quoted(head.text.strip())} is not the size or the count of the {found} that follow; "
        "correct it, or leave it out"
    )


def _tiles_alone(text: Text) -> Reading | None:
    """A row for each row of the board, or all the tiles of a square on one line or in a column."""
    rows = tile_rows(text.rows)
    if len(rows) == 1 and not (text.is_meant or is_square(rows[0].words)):
        return None
    between = separators_of(rows[0].text)[1:-1] if len(rows) == 1 else []
    if is_set_apart(between) or is_set_apart(between[::-1]):
        raise rows[0].fault("the first or last number is set apart, so it may be no tile")
    if not text.is_meant and len(text.rows) == 1:
        return _if_whole(rows)
    if not text.is_meant and len(all_words(rows)) == len(rows):
        return None
    board = read_tiles(rows)
    # The first rows of a larger board can be 1 to n as well.
    height, width, words = len(board), len(board[0]), all_words(rows)
    if height < width and len(words) == height * width and is_permutation(words, [1]):
        whole = Choice(f"the board {shown(board)}", "write 0 for its blank")
        larger = Choice("a larger board", "add the missing row")
        raise ChoiceError(f"there is no blank, and only {height} rows of {width}", [whole, larger])
    return _reading(board)


def _in_labelled_table(text: Text) -> Reading | None:
    """A whole board below the labels of its columns, or beside those of its rows, or both."""
    if len(text.lines) < 2:
        return None
    rows = text.lines[1:] if counts_up(text.lines[0].words) else text.lines
    tables = [rows] if rows != text.lines else []
    if counts_up([word for row in rows for word in row.words[:1]]):
        tables.append([row._replace(words=row.words[1:]) for row in rows])
    for table in tables:
        is_grid = len(table) > 1 and len({len(row.words) for row in table}) == 1
        is_large = is_grid and table[0].words[1:] and len(all_words(table)) >= _MIN_LABELLED_CELLS
        if is_large and (reading := _if_whole(tile_rows(table))):
            return reading._replace(edit="leave out the labels")
    return None


def _among_numbers(text: Text) -> Reading | None:
    """A whole board with an index or an answer beside it. No one can say which is which."""
    words = text.rows[0].words
    if len(text.rows) > 1 or text.is_meant or len(words) < 2:
        return None
    runs = [[*word] for word in words if len(word) in (9, 16)]
    if len(words) > 9 and not is_permutation(words):
        sides = range(3, math.isqrt(len(words) - 1) + 1)[-2:]
        runs += [words[start : start + side**2] for side in sides for start in range(3)]
    for run in runs:
        if is_square(run) and is_permutation(_respelt(run, "0"), [BLANK]):
            meaning = f"the sliding board {shown(in_rows(run, math.isqrt(len(run))))}"
            return Reading(None, meaning, "leave out the rest, or put it in a batch's columns")
    return None


LAYOUTS = (_below_size, _tiles_alone, _in_labelled_table, _among_numbers)


def tile_rows(rows: Sequence[Line]) -> list[Line]:
    """The rows, with a word for each tile: a decimal number, or `_` for any sign of the blank."""
    rows = _rows_within(rows[0]) if len(rows) == 1 else rows
    if _is_packed(rows):
        rows = [row._replace(words=[*row.words[0]]) for row in rows]
    if "".join(signs := all_words(rows)).isdecimal():
        return list(rows)
    words = iter(_respelt(signs, "_"))
    return [row._replace(words=[next(words) for _ in row.words]) for row in rows]


def read_tiles(rows: Sequence[Line], size: Size | None = None) -> Rows:
    """The board of some `tile_rows`. One line or column is cut to the size, or into a square."""
    tiles = [[_tile(word, row) for word in row.words] for row in rows]
    cells = len(tiles) * max(map(len, tiles))
    if cells in (len(tiles), len(tiles[0])):
        height, width = size or (math.isqrt(cells),) * 2
        if height * width != cells:
            raise rows[0].fault(
                f"{cells:,} tiles do not make a square; "
                "put '/' between the rows, and leave out any index or answer"
            )
        tiles, rows = list(map(list, in_rows(flatten(tiles), width))), [rows[0]] * height

    # The blank may also be the highest number, or a gap.
    written = sorted(flatten(tiles))
    if written == list(range(1, cells + 1)):
        tiles = [[tile % cells for tile in row] for row in tiles]
    elif written in (list(range(1, cells)), list(range(2, cells + 1))):
        short = min(rows, key=lambda row: len(row.words))
        tiles[rows.index(short)].insert(_gap(short, [r for r in rows if r is not short]), BLANK)
    return _checked(tiles, rows)


def is_square(signs: Sequence[str]) -> bool:
    return math.isqrt(len(signs)) ** 2 == len(signs) > 1


def _reading(board: Rows) -> Reading:
    return Reading(board, f"the sliding board {shown(board)}", "write only its rows, with 0")


def _if_whole(rows: Sequence[Line]) -> Reading | None:
    """Where a stack may be meant, only a whole board with a blank counts."""
    words = all_words(rows)
    with suppress(InputError):
        if "_" in words or BLANK in map(whole_number, words):
            return _reading(read_tiles(rows))
    return None


def _split_off_size(text: Text) -> tuple[list[int], Sequence[Line]]:
    """The one or two numbers that may be a size, and the rows after them."""
    first, *others = text.lines
    if size := SIZE.search(first.text):
        numbers, rest = [int(side) for side in size.groups() if side], first.text[size.end() :]
        if not _TILES.fullmatch(rest):
            return numbers, split_rows(others)
        # The game IDs of Simon Tatham's Fifteen give the width first.
        tiles = split_rows([Line.of(first.number, rest.lstrip(":")), *others])
        return numbers[::-1] if rest.startswith(":") else numbers, tiles
    rows = text.rows
    count = 2 if len(rows) > 2 and len(all_words(rows[:2])) == 2 <= len(rows[2].words) else 1
    numbers = [whole_number(word) or 0 for word in all_words(rows[:count])]
    is_row = len(numbers) > 2 or re.search(r"^\s*,|,\s*,\s*\d", rows[0].text) or _is_packed(rows)
    return [] if len(rows) == 1 or is_row or min(numbers) < SIDES[0] else numbers, rows[count:]


def _rows_within(line: Line) -> Sequence[Line]:
    """The rows of a line such as `1 2; 3 0` or `123 405 786`, or else the line itself."""
    if all(len(word) == len(line.words) > 2 for word in line.words):
        rows = [Line.of(line.number, word) for word in line.words]
        return rows if _is_packed(rows) else [line]
    parts = line.text.split(";" if ";" in line.text else "|")
    rows = [Line.of(line.number, part) for part in parts if len(parts) > 1]
    rows = [row for row in rows if row.words]
    return rows if len({len(row.words) for row in rows}) == 1 < len(rows[0].words) else [line]


def _is_packed(rows: Sequence[Line]) -> bool:
    """Small boards are often written without spaces: `123/405/786`."""
    words = all_words(rows)
    is_one_a_row = len(words) == len(rows) and all(len(word) > 1 for word in words)
    return is_one_a_row and bool(_PACKED.fullmatch("".join(words)))


def _respelt(signs: Sequence[str], blank: str) -> list[str]:
    """With decimal numbers for hexadecimal digits, and one spelling for every sign of the blank."""
    is_hexadecimal = {"9", "a", "b"} <= set(signs) and len("".join(signs)) <= len(_HEXADECIMAL)
    names = dict.fromkeys(BLANKS, blank) | (_HEXADECIMAL if is_hexadecimal else {})
    words = [names.get(sign, sign) for sign in signs]
    stand_ins = [word for word in words if word in _STAND_INS]
    if len(stand_ins) == 1 and blank not in words and BLANK not in map(whole_number, words):
        words[words.index(stand_ins[0])] = blank
    elif len(stand_ins) == 1 and stand_ins[0] in _BESIDE_TILE_ZERO:
        tiles = [word for word in words if word not in stand_ins]
        if is_permutation(tiles, [0]):
            # A board's blank is 0, so its tiles are numbered again from 1.
            return [blank if word in stand_ins else str(int(float(word)) + 1) for word in words]
    return words


def _tile(word: str, row: Line) -> int:
    if (tile := BLANK if word == "_" else whole_number(word)) is None:
        raise row.word_fault(word, NOT_A_TILE)
    return tile


def _checked(tiles: Sequence[Sequence[int]], rows: Sequence[Line]) -> Rows:
    """The board, or its fault with the line where it shows."""
    seen, place, most = set[int](), "", sum(map(len, tiles))
    # The usual board is passed at once, which speeds up a batch.
    is_grid = len(tiles) in SIDES and len(tiles[0]) in SIDES and len({*map(len, tiles)}) == 1
    if is_grid and seen.union(*tiles) == {*range(most)}:
        return tuple(map(tuple, tiles))
    for row, own in zip(rows, tiles, strict=True):
        if len(own) != len(tiles[0]):
            raise row.fault(
                f"the rows are ragged: the first has {len(tiles[0])} tiles, "
                f"but {quoted(row.text.strip())} has {len(own)}"
            )
        for tile in own:
            if tile in seen or not 0 <= tile <= most:
                place = place or f"; see {tile} on line {row.number}"
            seen.add(tile)
    try:
        return checked_rows(tiles)
    except InputError as error:
        raise InputError(f"{error}{place}") from error


def _gap(short: Line, full: Sequence[Line]) -> int:
    """The blank's place in the short row: its one gap that is wider than the full rows have."""
    has_fields = _DELIMITER.search("".join(_TILE.split(full[0].text)[1:-1]))
    has_own_line = all(row.number != short.number for row in full)

    def gaps(row: Line) -> list[int]:
        text = re.sub(r"^.*[\[({]|[\])}].*", "", row.text)
        parts = _TILE.split(text if has_own_line else text.strip(" "))
        return [len(_DELIMITER.findall(part) if has_fields else part) for part in parts]

    others = list(map(gaps, full))
    between = [gap for row in others for gap in row[1:-1]] or [0]
    padding = max(between) - min(between)
    first, last = (max(padding, *(row[edge] for row in others)) for edge in (0, -1))
    widest = [first, *[max(between)] * (len(short.words) - 1), last]
    wide = [place for place, gap in enumerate(gaps(short)[: len(widest)]) if gap > widest[place]]
    # Spaces at the end of a line get lost. Then the tiles must stand in padded, straight columns.
    spans = zip(_TILE.finditer(short.text), _TILE.finditer(full[0].text), strict=False)
    is_straight = all(own.start() == tile.start() or own.end() == tile.end() for own, tile in spans)
    if not wide and has_own_line and is_straight and (max(between) > 1 or first) and not has_fields:
        return len(short.words)
    if not wide or wide[1:] not in ([], [len(short.words)]):
        raise short.fault("the blank is in this row, but where is not clear; write 0 for it")
    return wide[0]
