"""Decides whether a lattice of words is a sliding board, and which."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median

import numpy as np

from exabot.geometry import Image
from exabot.puzzles.sliding.reader.grid import Grid, cells_of, fit_grid, rectangles
from exabot.puzzles.sliding.reader.lattice import Cell, Lattice
from exabot.vision.assignment import MismatchError, TieError, assign
from exabot.vision.numbers import Number, read_numbers
from exabot.vision.observation import Label, Observation
from exabot_solver.sliding.rules import BLANK, Sliding

Numbers = dict[Cell, Number]

_SAMPLE = 5
_MOST_GRIDS = 3
_ALL_DIGITS = 10
"""A board of up to this many cells shows only single digits, as any part of a sudoku does."""
_TALLEST_CAPTION = 0.7
"""Print beside the board that is lower than this share of the tiles' is not a tile's."""
_MARKABLE = 8
"""With this many tiles, counted from 1, a cell with some other mark, such as X, is the blank."""
_FURTHEST_OFF = 0.16
"""A number further from its place than this share of a cell is on a tile in motion."""
_NEAR_TIE, _CLEAR_LEAD = 0.05, 0.06


class DoubtfulBoardError(Exception):
    """This grid is like a board, but which board is not certain."""

    def __init__(self, grid: Grid, reason: str, cell: Cell | None = None) -> None:
        super().__init__(reason)
        self.grid = grid
        self.place = grid.area if cell is None else grid.box(cell)


class FragmentError(DoubtfulBoardError):
    """This grid is only part of a table of digits, and so is any board no larger found there."""


def read_board(image: Image, lattice: Lattice) -> Observation[Sliding] | None:
    """None if it is nothing like a board."""
    if not any(rectangles(lattice)) or not _starts_like_a_board(image, lattice):
        return None
    numbers = _read(image, lattice)
    doubts = []
    for grid in islice(_grids(lattice, numbers), _MOST_GRIDS):
        try:
            return _observation(
                grid, _tiles(grid, lattice, numbers | _second_look(image, grid, numbers))
            )
        except DoubtfulBoardError as doubt:
            doubts.append(doubt)
    if doubts and (
        isinstance(doubts[0], FragmentError) or _is_unmistakable(doubts[0].grid, numbers)
    ):
        raise doubts[0]
    return None


def _read(image: Image, places: Lattice) -> Numbers:
    read = zip(places, read_numbers(image, list(places.values())), strict=True)
    return {cell: number for cell, number in read if number}


def _is_unmistakable(grid: Grid, numbers: Numbers) -> bool:
    """Whether it is surely meant for a board, and is no keypad or list beside another puzzle."""
    values = {numbers[cell].value for cell in grid.offsets}
    return (
        min(len(grid.rows), len(grid.columns)) >= 3
        and median(grid.offsets.values()) < _FURTHEST_OFF / 3
        and (BLANK in values or len(grid.offsets) < len(grid.cells))
    )


def _second_look(image: Image, grid: Grid, numbers: Numbers) -> Numbers:
    """Reads where numbers should be but none was found, or perhaps only a part of one.

    It reads round the board too: with a column overlooked, it could pass for a smaller one.
    """
    copies = Counter(number.value for number in numbers.values())
    nearby = grid.cells_within(2 if len(grid.cells) <= _ALL_DIGITS else 1)
    unsure = [cell for cell in nearby if cell not in numbers or copies[numbers[cell].value] > 1]
    seen = _read(image, {cell: grid.place(cell) for cell in unsure})
    return {
        cell: number
        for cell, number in seen.items()
        if (cell not in numbers or len(number.distances) > len(numbers[cell].distances))
        and (cell in grid.cells or number.height > _TALLEST_CAPTION)
    }


def _starts_like_a_board(image: Image, lattice: Lattice) -> bool:
    """A quick look at a few words: are they different numbers, small enough for a board?"""
    sample = _read(image, dict(islice(lattice.items(), _SAMPLE)))
    return len({each.value for each in sample.values() if each.value <= 2 * len(lattice)}) >= 3


def _grids(lattice: Lattice, numbers: Numbers) -> Iterator[Grid]:
    """Those in which most cells hold a number of their own that a board of that size has."""
    legible = {cell: lattice[cell] for cell in numbers}
    for rows, columns in rectangles(legible):
        cells = cells_of(rows, columns)
        values = {numbers[cell].value for cell in cells if cell in numbers}
        counts_up = sum(value <= len(cells) for value in values) >= 0.7 * len(cells)
        if counts_up and (grid := fit_grid(legible, rows, columns)):
            yield grid


def _tiles(grid: Grid, lattice: Lattice, numbers: Numbers) -> list[int]:
    """The tiles row by row."""
    moving = max(grid.offsets, key=grid.offsets.__getitem__)
    if grid.offsets[moving] > _FURTHEST_OFF:
        raise DoubtfulBoardError(grid, f"the tile in {grid.name(moving)} is out of line", moving)
    blank = _blank(grid, numbers)
    cells = [cell for cell in grid.cells if cell != blank]
    values = {numbers[cell].value for cell in cells}
    marked = blank in lattice and blank not in numbers
    if marked and (1 not in values or len(cells) < _MARKABLE):
        raise DoubtfulBoardError(
            grid, f"the tile in {grid.name(blank)} shows no legible number", blank
        )

    first = 2 if 1 not in values and len(cells) + 1 in values else 1
    tiles = _choose_tiles(grid, {cell: numbers[cell] for cell in cells}, first)
    _check_surroundings(grid, numbers, tiles)
    tiles.insert(grid.cells.index(blank), BLANK)
    return tiles


def _choose_tiles(grid: Grid, numbers: Numbers, first: int) -> list[int]:
    """Give each number its own value, counting from `first`."""
    cells, values = list(numbers), np.arange(first, first + len(numbers))
    costs = np.array([number.doubts(values) for number in numbers.values()])
    try:
        kinds = assign(costs, values - first, near_tie=_NEAR_TIE, clear_lead=_CLEAR_LEAD)
    except MismatchError as error:
        cell = cells[error.place]
        fault = f"reads as {numbers[cell].value}, but the tile missing is {values[error.kind]}"
    except TieError as error:
        cell, fault = cells[error.place], f"may be {values[error.kind]} or {values[error.rival]}"
    else:
        return [int(value) for value in values[kinds]]
    raise DoubtfulBoardError(grid, f"the tile in {grid.name(cell)} {fault}", cell)


def _check_surroundings(grid: Grid, numbers: Numbers, tiles: list[int]) -> None:
    strays = [numbers[cell].value for cell in numbers.keys() - grid.cells]
    next_line = range(max(tiles) + 1, max(tiles) + 2 + max(len(grid.rows), len(grid.columns)))
    if any(0 < stray < min(tiles) or stray in next_line for stray in strays):
        raise DoubtfulBoardError(grid, "its numbers go on past its edge; part of it may be hidden")
    if len(grid.cells) <= _ALL_DIGITS and sum(2 <= stray <= 9 for stray in strays) > 2:
        raise FragmentError(grid, "it seems to be part of a larger table of digits")


def _blank(grid: Grid, numbers: Numbers) -> Cell:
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


def _observation(grid: Grid, tiles: list[int]) -> Observation[Sliding]:
    width = len(grid.columns)
    board = Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))
    placed = zip(tiles, grid.cells, strict=True)
    labels = tuple(Label(str(tile), grid.box(cell)) for tile, cell in placed if tile != BLANK)
    return Observation(board, grid.area, labels)
