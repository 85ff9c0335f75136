"""Reads a board of numbered tiles: fits a grid to a lattice of words, and hands out the tiles."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from statistics import median

import numpy as np
from numpy.typing import NDArray

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Box, Image
from exabot.puzzles.sliding.reader.lattice import (
    Cell,
    Lattice,
    find_lattices,
    find_words,
    same_place,
)
from exabot.vision.assignment import MismatchError, TieError, assign
from exabot.vision.numbers import Number, read_numbers
from exabot.vision.observation import Label, Observation, around, choose_board
from exabot_solver.sliding.rules import BLANK, SIDES, Sliding

MAX_CAPTION_LINES = 2
"""How many rows or columns of captions may happen to line up with one side of a board."""
ALIGNMENTS = (0, -0.5, 0.5)
"""Numbers may be centred, flush left or flush right."""
MIN_BOARD_SHARE = 0.55
"""Of a lattice's numbers, the board holds at least this share."""

MAX_LATTICES = 10
"""Of one look at the picture, only this many are read; the fullest."""
MAX_WORDS = 250
"""After this many words, a picture in which some board was seen gets no further look."""

Numbers = dict[Cell, Number]

SAMPLE_WORDS = 5
MAX_GRIDS = 3
MIN_MULTICOLOURED_NUMBERS = 5
"""With fewer numbers than this, all must be printed alike."""
SINGLE_DIGIT_CELLS = 10
"""A board of up to this many cells shows only single digits, as any part of a sudoku does."""
MAX_CAPTION_HEIGHT_RATIO = 0.7
"""Print beside the board that is lower than this share of the tiles' is not a tile's."""
MIN_TILES_FOR_MARKED_BLANK = 8
"""With this many tiles, counted from 1, a cell with some other mark, such as X, is the blank."""
MAX_OFFSET_CELLS = 0.16
"""A number further from its place than this share of a cell is on a tile in motion."""
NEAR_TIE_DISTANCE = 0.05
CLEAR_LEAD_DISTANCE = 0.06


@dataclass(frozen=True)
class NumberGrid:
    """A rectangle of a lattice's cells, and its place in the picture."""

    rows: range
    columns: range
    area: Box
    print_size: tuple[float, float]
    """The width and height that hold any of its numbers."""
    offsets: dict[Cell, float]
    """How far each number is from its proper place, in cells."""

    @property
    def cells(self) -> list[Cell]:
        return _cells_of(self.rows, self.columns)

    def cells_within(self, reach: int) -> list[Cell]:
        """Its own cells, and those round it."""
        spans = (self.rows, self.columns)
        return _cells_of(*(range(span.start - reach, span.stop + reach) for span in spans))

    def box(self, cell: Cell) -> Box:
        width, height = self.area.width / len(self.columns), self.area.height / len(self.rows)
        return Box(self.area.x, self.area.y, width, height).moved(
            (cell.column - self.columns.start) * width, (cell.row - self.rows.start) * height
        )

    def place(self, cell: Cell) -> Box:
        """Where the cell's number would be printed."""
        width, height = self.print_size
        return Box(*self.box(cell).centre, width, height).moved(-width / 2, -height / 2)

    def name(self, cell: Cell) -> str:
        row, column = self.rows.index(cell.row) + 1, self.columns.index(cell.column) + 1
        return f"row {row}, column {column}"


class DoubtfulBoardError(Exception):
    """This grid is like a board, but which board is not certain."""

    def __init__(self, grid: NumberGrid, reason: str, cell: Cell | None = None) -> None:
        super().__init__(reason)
        self.grid = grid
        self.place = grid.area if cell is None else grid.box(cell)


class FragmentError(DoubtfulBoardError):
    """This grid is only part of a table of digits, and so is any board no larger found there."""


def read_sliding(image: Image) -> Observation[Sliding]:
    """The board, with the grid as its area and each tile's cell as a label."""
    observations: list[Observation[Sliding]] = []
    doubts: list[DoubtfulBoardError] = []
    fragments: list[NumberGrid] = []
    tried: list[Lattice] = []
    for words in find_words(image):
        for lattice in heapq.nlargest(MAX_LATTICES, find_lattices(words), key=len):
            if any(same_place(lattice, other) for other in tried):
                continue
            tried.append(lattice)
            try:
                if observation := _read_board(image, lattice):
                    observations.append(observation)
            except FragmentError as fragment:
                fragments.append(fragment.grid)
            except DoubtfulBoardError as doubt:
                doubts.append(doubt)
        observations = [
            observation for observation in observations if not _is_among(observation, fragments)
        ]
        doubts = [doubt for doubt in doubts if _stands(doubt, observations)]
        # A won board may be a picture of the goal, beside one that takes another look to find.
        settled = not doubts and not all(observation.board.won for observation in observations)
        if settled or ((observations or doubts) and sum(map(len, tried)) > MAX_WORDS):
            break
    if doubts:
        fullest = max(doubts, key=lambda doubt: len(doubt.grid.offsets))
        raise UnreadableError(
            f"the sliding board {around(fullest.grid.area)} is not certain: {fullest}",
            fullest.place,
        )
    if not observations:
        raise NotFoundError("no sliding board was found: a grid of numbers with one blank")
    return choose_board(observations)


def _is_among(observation: Observation[Sliding], fragments: list[NumberGrid]) -> bool:
    return any(
        len(observation.board.tiles) <= len(grid.cells)
        and grid.area.contains(observation.area.centre)
        for grid in fragments
    )


def _stands(doubt: DoubtfulBoardError, observations: list[Observation[Sliding]]) -> bool:
    """Whether nothing has been read but, elsewhere, what may be a preview of this board."""
    area, cells = doubt.grid.area, len(doubt.grid.cells)
    return all(
        len(observation.board.tiles) == cells
        and observation.area.area < 1.2 * area.area
        and not observation.area.contains(area.centre)
        for observation in observations
    )


def _read_board(image: Image, lattice: Lattice) -> Observation[Sliding] | None:
    """None if it is nothing like a board."""
    if not any(_rectangles(lattice)) or not _starts_like_a_board(image, lattice):
        return None
    if len(lattice) < MIN_MULTICOLOURED_NUMBERS and not _printed_alike(image, lattice):
        return None
    numbers = _read(image, lattice)
    doubts = []
    for grid in _grids(lattice, numbers):
        try:
            _check_nothing_between(image, grid)
            return _observation(
                grid, _tiles(grid, lattice, numbers | _second_look(image, grid, numbers))
            )
        except DoubtfulBoardError as doubt:
            doubts.append(doubt)
    if doubts and isinstance(doubts[0], FragmentError):
        raise doubts[0]
    # A part of the board has faults of its own, and counts its rows and columns differently.
    if doubts := [doubt for doubt in doubts if _is_surely_a_board(doubt.grid, numbers)]:
        raise max(doubts, key=lambda doubt: _fullness(doubt.grid.cells, numbers))
    return None


def _check_nothing_between(image: Image, grid: NumberGrid) -> None:
    """Every second row or column of a sudoku may make a board too."""
    if len(grid.cells) <= SINGLE_DIGIT_CELLS:
        _, _, width, height = grid.box(grid.cells[0])
        steps = (width / 2, 0), (0, height / 2)
        between = [grid.place(cell).moved(*step) for cell in grid.cells for step in steps]
        # A ruled line may pass for a 1, but not for several different digits.
        if len({number.value for number in read_numbers(image, between) if number}) >= 3:
            raise FragmentError(grid, "there are more numbers between its tiles")


def _fullness(cells: list[Cell], numbers: Numbers) -> float:
    """Highest for the whole board: a row of tiles adds to it, and a row of captions takes away."""
    return len(_tiles_shown(cells, numbers) - {BLANK}) - 0.3 * len(cells)


def _tiles_shown(cells: list[Cell], numbers: Numbers) -> set[int]:
    """The numbers in these cells that a board of their size could have."""
    shown = {numbers[cell].value for cell in cells if cell in numbers}
    return {value for value in shown if value <= len(cells)}


def _read(image: Image, places: Lattice) -> Numbers:
    read = zip(places, read_numbers(image, list(places.values())), strict=True)
    return {cell: number for cell, number in read if number}


def _is_surely_a_board(grid: NumberGrid, numbers: Numbers) -> bool:
    """Whether the grid is no keypad, and no list beside another puzzle."""
    values = {numbers[cell].value for cell in grid.offsets}
    return (
        min(len(grid.rows), len(grid.columns)) >= 3
        and median(grid.offsets.values()) < MAX_OFFSET_CELLS / 3
        and (BLANK in values or len(grid.offsets) < len(grid.cells))
    )


def _second_look(image: Image, grid: NumberGrid, numbers: Numbers) -> Numbers:
    """Reads where numbers should be but none was found, or perhaps only a part of one.

    It reads round the board too: with a column overlooked, it could pass for a smaller one.
    """
    copies = Counter(number.value for number in numbers.values())
    nearby = grid.cells_within(2 if len(grid.cells) <= SINGLE_DIGIT_CELLS else 1)
    unsure = [cell for cell in nearby if cell not in numbers or copies[numbers[cell].value] > 1]
    seen = _read(image, {cell: grid.place(cell) for cell in unsure})
    return {
        cell: number
        for cell, number in seen.items()
        if (cell not in numbers or len(number.distances) > len(numbers[cell].distances))
        and (cell in grid.cells or number.height > MAX_CAPTION_HEIGHT_RATIO)
    }


def _starts_like_a_board(image: Image, lattice: Lattice) -> bool:
    """A quick look at a few words: are they different numbers, small enough for a board?"""
    sample = _read(image, dict(islice(lattice.items(), SAMPLE_WORDS)))
    return len({each.value for each in sample.values() if each.value <= 2 * len(lattice)}) >= 3


def _grids(lattice: Lattice, numbers: Numbers) -> list[NumberGrid]:
    """Those in which most cells hold a number of their own that a board of that size has.

    First come a few with one bare cell at most, and then the one with most such numbers.
    """
    legible = {cell: lattice[cell] for cell in numbers}
    found = []
    for rows, columns in _rectangles(legible):
        cells = _cells_of(rows, columns)
        own, legible_cells = _tiles_shown(cells, numbers), len(numbers.keys() & cells)
        if len(own) >= 0.7 * len(cells):
            rank = len(cells) - legible_cells > 1, -legible_cells, len(cells)
            found.append((rank, len(own - {BLANK}), rows, columns))
    found.sort(key=lambda entry: entry[0])
    grids = [(own, grid) for _, own, *spans in found if (grid := _fit_grid(legible, *spans))]
    tried = grids[:MAX_GRIDS]
    fullest = max(grids, key=lambda entry: entry[0], default=None)
    return [grid for _, grid in tried + ([fullest] if fullest and fullest not in tried else [])]


def _printed_alike(image: Image, lattice: Lattice) -> bool:
    """Whether the words have one ink and one paper. Few words that do not are chance."""
    tones = []
    for box in lattice.values():
        x, y, width, height = (max(0, round(side)) for side in box.grown(box.height / 4))
        grey = image[y : y + height, x : x + width, :3].mean(axis=2)
        tones.append([grey.min(), np.median(grey), grey.max()])
    return bool((np.ptp(tones, axis=0) < (60, 30, 60)).all())


def _tiles(grid: NumberGrid, lattice: Lattice, numbers: Numbers) -> list[int]:
    """The tiles row by row."""
    moving = max(grid.offsets, key=grid.offsets.__getitem__)
    if grid.offsets[moving] > MAX_OFFSET_CELLS:
        raise DoubtfulBoardError(grid, f"the tile in {grid.name(moving)} is out of line", moving)
    blank = _blank(grid, numbers)
    cells = [cell for cell in grid.cells if cell != blank]
    values = {numbers[cell].value for cell in cells}
    marked = blank in lattice and blank not in numbers
    if marked and (1 not in values or len(cells) < MIN_TILES_FOR_MARKED_BLANK):
        raise DoubtfulBoardError(
            grid, f"the tile in {grid.name(blank)} shows no legible number", blank
        )

    first = 2 if 1 not in values and len(cells) + 1 in values else 1
    tiles = _choose_tiles(grid, {cell: numbers[cell] for cell in cells}, first)
    _check_surroundings(grid, numbers, tiles)
    tiles.insert(grid.cells.index(blank), BLANK)
    return tiles


def _choose_tiles(grid: NumberGrid, numbers: Numbers, first: int) -> list[int]:
    """Give each number its own value, counting from `first`."""
    cells, values = list(numbers), np.arange(first, first + len(numbers))
    costs = np.array([number.doubts(values) for number in numbers.values()])
    try:
        kinds = assign(
            costs, values - first, near_tie=NEAR_TIE_DISTANCE, clear_lead=CLEAR_LEAD_DISTANCE
        )
    except MismatchError as error:
        cell, fault = _misfit(grid, numbers, values.tolist(), cells[error.place])
    except TieError as error:
        cell, fault = cells[error.place], f"may be {values[error.kind]} or {values[error.rival]}"
    else:
        return [int(value) for value in values[kinds]]
    raise DoubtfulBoardError(grid, f"the tile in {grid.name(cell)} {fault}", cell)


def _misfit(grid: NumberGrid, numbers: Numbers, tiles: list[int], worst: Cell) -> tuple[Cell, str]:
    """The cell whose number is repeated or is no tile, and that fault in words.

    The assignment's `worst` cell may be a sound one, which only made room for the cell at fault.
    """
    shown = {cell: number.value for cell, number in numbers.items()}
    copies = Counter(shown.values())
    suspects = [cell for cell, value in shown.items() if copies[value] > 1 or value not in tiles]
    cell = max(suspects, key=lambda cell: (cell == worst, numbers[cell].unlikeness))
    if shown[cell] == BLANK:
        return next(each for each in grid.cells if each not in shown), "shows no legible number"
    twins = [grid.name(each) for each in shown if each != cell and shown[each] == shown[cell]]
    also = f"; {twins[0]} reads the same" if twins else ""
    missing = min(set(tiles) - copies.keys())
    return cell, f"reads as {shown[cell]}, but the tile missing is {missing}{also}"


def _check_surroundings(grid: NumberGrid, numbers: Numbers, tiles: list[int]) -> None:
    strays = [numbers[cell].value for cell in numbers.keys() - grid.cells]
    next_line = range(max(tiles) + 1, max(tiles) + 2 + max(len(grid.rows), len(grid.columns)))
    if any(0 < stray < min(tiles) or stray in next_line for stray in strays):
        raise DoubtfulBoardError(grid, "its numbers go on past its edge; part of it may be hidden")
    if len(grid.cells) <= SINGLE_DIGIT_CELLS and sum(2 <= stray <= 9 for stray in strays) > 2:
        raise FragmentError(grid, "it seems to be part of a larger table of digits")


def _blank(grid: NumberGrid, numbers: Numbers) -> Cell:
    """The one cell that is bare, or shows 0."""
    bare = [cell for cell in grid.cells if cell not in numbers]
    blanks = bare or [cell for cell in grid.cells if numbers[cell].value == BLANK]
    if not blanks:
        raise DoubtfulBoardError(grid, "it has no blank")
    if len(blanks) > 1:
        places = " and ".join(map(grid.name, blanks[:2]))
        raise DoubtfulBoardError(
            grid, f"{places} both look blank; a tile may be hidden or sliding", blanks[1]
        )
    return blanks[0]


def _observation(grid: NumberGrid, tiles: list[int]) -> Observation[Sliding]:
    width = len(grid.columns)
    board = Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))
    placed = zip(tiles, grid.cells, strict=True)
    labels = tuple(Label(str(tile), grid.box(cell)) for tile, cell in placed if tile != BLANK)
    return Observation(board, grid.area, labels)


def _rectangles(lattice: Lattice) -> Iterator[tuple[range, range]]:
    """The rows and columns that may be a board, if few of their cells are bare."""
    if not lattice:
        return
    places = np.array(list(lattice))
    corner = places.min(axis=0)
    filled = np.zeros(np.ptp(places, axis=0) + 1, bool)
    filled[tuple((places - corner).T)] = True
    for rows, columns in product(*map(_spans, filled.shape)):
        part = filled[rows.start : rows.stop, columns.start : columns.stop]
        if part.sum() >= max(MIN_BOARD_SHARE * len(lattice), 0.7 * part.size):
            yield _shifted(rows, corner[0]), _shifted(columns, corner[1])


def _fit_grid(lattice: Lattice, rows: range, columns: range) -> NumberGrid | None:
    """The even grid nearest to the numbers, be they centred or flush; None if a line is bare."""
    cells = [cell for cell in _cells_of(rows, columns) if cell in lattice]
    row, column = (np.array(cells) - (rows.start, columns.start)).T
    if len(set(row)) < len(rows) or len(set(column)) < len(columns):
        return None
    x, y, width, height = np.array([lattice[cell] for cell in cells]).T
    down, top, off_y = _fit_line(row, y + height / 2)
    across, left, off_x = min(
        (_fit_line(column, x + width / 2 + flush * (width - width.mean())) for flush in ALIGNMENTS),
        key=lambda fit: fit[2].max(),
    )
    area = Box(left - across / 2, top - down / 2, across * len(columns), down * len(rows))
    offsets = dict(zip(cells, np.maximum(off_x, off_y).tolist(), strict=True))
    return NumberGrid(rows, columns, area, (1.1 * width.max(), 1.05 * height.max()), offsets)


def _fit_line(
    steps: NDArray[np.int_], places: NDArray[np.float64]
) -> tuple[float, float, NDArray[np.float64]]:
    """The pitch, the place of step 0, and how many pitches each place is off."""
    pitch, origin = np.polyfit(steps, places, 1).tolist()
    return pitch, origin, np.abs(places - origin - pitch * steps) / pitch


def _cells_of(rows: range, columns: range) -> list[Cell]:
    return [Cell(*place) for place in product(rows, columns)]


def _spans(length: int) -> list[range]:
    trims = product(range(MAX_CAPTION_LINES + 1), repeat=2)
    spans = [range(before, length - after) for before, after in trims]
    return [span for span in spans if len(span) in SIDES]


def _shifted(span: range, by: int) -> range:
    return range(span.start + by, span.stop + by)
