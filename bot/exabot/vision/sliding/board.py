"""Decides whether a lattice of words is a sliding board, and which."""

from statistics import median

from exabot.errors import UnreadableError
from exabot.shapes import Box, Image
from exabot.vision.choice import around
from exabot.vision.reading import Label, Reading
from exabot.vision.sliding.grid import Grid, cells_of, fit_grid, rectangles
from exabot.vision.sliding.lattice import Cell, Lattice
from exabot.vision.sliding.numbers import Number, read_numbers
from exabot.vision.sliding.tiles import DoubtfulTileError, choose_tiles
from exabot_solver.sliding.rules import BLANK, Sliding

_SAMPLE = 4
_FURTHEST_OFF = 0.16
"""A number further from its place than this share of a cell is on a tile in motion."""


def read_board(image: Image, lattice: Lattice) -> Reading[Sliding] | None:
    """None if it is nothing like a board; UnreadableError if it is like one but not certain."""
    if not any(rectangles(lattice)) or not _starts_like_a_board(image, lattice):
        return None
    read = zip(lattice, read_numbers(image, list(lattice.values())), strict=True)
    numbers = {cell: number for cell, number in read if number}
    legible = {cell: lattice[cell] for cell in numbers}
    refusals = []
    for rows, columns in rectangles(legible):
        grid = _counts_up(rows, columns, numbers) and fit_grid(legible, rows, columns)
        if grid:
            try:
                return _reading(grid, _tiles(image, grid, lattice, numbers))
            except UnreadableError as refusal:
                refusals.append(refusal)
    if refusals and len(numbers) > 5:
        raise refusals[0]
    return None


def _starts_like_a_board(image: Image, lattice: Lattice) -> bool:
    """A quick look at a few words: are they different numbers, small enough for a board?"""
    sample = read_numbers(image, list(lattice.values())[:_SAMPLE])
    values = {number.value for number in sample if number and number.value <= 2 * len(lattice)}
    return len(values) >= max(3, len(sample) - 1)


def _counts_up(rows: range, columns: range, numbers: dict[Cell, Number]) -> bool:
    """Whether most cells hold a number of their own that a board of this size has."""
    size = len(rows) * len(columns)
    values = {numbers[cell].value for cell in cells_of(rows, columns) if cell in numbers}
    return sum(value <= size for value in values) >= 0.7 * size


def _tiles(image: Image, grid: Grid, lattice: Lattice, numbers: dict[Cell, Number]) -> list[int]:
    """The tiles row by row."""
    moving = max(grid.offsets, key=grid.offsets.__getitem__)
    if grid.offsets[moving] > _FURTHEST_OFF:
        raise _refusal(grid, f"the tile in {grid.name(moving)} is out of line; it may be sliding")
    blank = _blank(image, grid, lattice, numbers)
    cells = [cell for cell in grid.cells if cell != blank]
    printed = [numbers[cell] for cell in cells]
    values = {number.value for number in printed}
    first = 2 if 1 not in values and len(cells) + 1 in values else 1
    try:
        tiles = choose_tiles(printed, first)
    except DoubtfulTileError as doubt:
        raise _refusal(grid, f"the tile in {grid.name(cells[doubt.index])} {doubt}") from None

    following = range(max(tiles) + 1, max(tiles) + 2 + max(len(grid.rows), len(grid.columns)))
    if any(numbers[cell].value in following for cell in numbers.keys() - cells):
        raise _refusal(grid, "its numbers go on past its edge; part of it may be hidden")
    tiles.insert(grid.cells.index(blank), BLANK)
    return tiles


def _blank(image: Image, grid: Grid, lattice: Lattice, numbers: dict[Cell, Number]) -> Cell:
    """The one cell that is bare, or shows 0."""
    bare = [cell for cell in grid.cells if cell not in numbers]
    blanks = bare or [cell for cell in grid.cells if numbers[cell].value == BLANK]
    if not blanks:
        raise _refusal(grid, "it has no blank")
    for cell in bare:
        if cell in lattice:
            raise _refusal(grid, f"the tile in {grid.name(cell)} shows no legible number")
    if len(blanks) > 1:
        places = " and in ".join(map(grid.name, blanks[:2]))
        raise _refusal(grid, f"no number shows in {places}; a tile may be hidden or sliding")
    height = median(lattice[cell].height for cell in grid.offsets)
    x, y = grid.box(blanks[0]).centre
    [overlooked] = read_numbers(
        image, [Box(x - height, y - 0.6 * height, 2 * height, 1.2 * height)]
    )
    if overlooked and overlooked.value != BLANK:
        raise _refusal(grid, "it has no blank")
    return blanks[0]


def _reading(grid: Grid, tiles: list[int]) -> Reading[Sliding]:
    width = len(grid.columns)
    board = Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))
    placed = zip(tiles, grid.cells, strict=True)
    labels = tuple(Label(str(tile), grid.box(cell)) for tile, cell in placed if tile != BLANK)
    return Reading(board, grid.area, labels)


def _refusal(grid: Grid, reason: str) -> UnreadableError:
    return UnreadableError(f"the sliding board {around(grid.area)} is not certain: {reason}")
