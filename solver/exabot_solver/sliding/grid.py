"""A sliding board in the one form that the searches know, whatever its goal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from exabot_solver.errors import InputError, quoted
from exabot_solver.search.space import Integers
from exabot_solver.sliding.rules import BLANK, SIDES, Sliding

NO_CELL = -1


@dataclass(frozen=True)
class Shape:
    """A rectangle of cells, numbered row by row."""

    height: int
    width: int

    @staticmethod
    def named(size: str) -> "Shape":
        """From rows and columns, as in `3x4`."""
        if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", size)):
            raise InputError(f"the size is rows and columns, as in 3x3, not {quoted(size)}")
        shape = Shape(int(sides[1]), int(sides[2]))
        if shape.height not in SIDES or shape.width not in SIDES:
            raise InputError(
                f"a sliding board has {SIDES[0]} to {SIDES[-1]} rows and columns, not {sides[0]}"
            )
        return shape

    @property
    def cells(self) -> int:
        return self.height * self.width

    def numbers(self) -> Integers:
        """The cells in their rows."""
        return np.arange(self.cells).reshape(self.height, self.width)

    def neighbours(self) -> Integers:
        """For each cell, the cells above, left, right and below, or `NO_CELL`."""
        framed = np.full((self.height + 2, self.width + 2), NO_CELL)
        framed[1:-1, 1:-1] = self.numbers()
        sides = [framed[:-2, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:], framed[2:, 1:-1]]
        return np.stack(sides, axis=-1).reshape(self.cells, len(sides))

    def offsets(self) -> tuple[Integers, Integers]:
        """For each two cells, the rows and the columns between them."""
        rows, columns = np.divmod(np.arange(self.cells), self.width)
        return np.abs(rows[:, None] - rows), np.abs(columns[:, None] - columns)

    def steps_between(self, cell: int, other: int) -> int:
        width = self.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    def distances(self) -> Integers:
        """For each two cells, the steps between them."""
        rows, columns = self.offsets()
        return (rows + columns).astype(np.int16)


@dataclass(frozen=True)
class Grid:
    """Each tile is named after the cell where it belongs, the blank too.

    A move is named after the cell that the blank goes to.
    """

    shape: Shape
    tiles: tuple[int, ...]
    blank: int = 0
    """The blank's name, and so its home."""

    @property
    def blank_cell(self) -> int:
        return self.tiles.index(self.blank)

    def after(self, moves: Iterable[int]) -> "Grid":
        tiles, blank = list(self.tiles), self.blank_cell
        for cell in moves:
            tiles[blank], tiles[cell], blank = tiles[cell], self.blank, cell
        return Grid(self.shape, tuple(tiles), self.blank)

    def part(self, rows: slice, columns: slice) -> tuple["Grid", list[int]]:
        """A rectangle that holds its own tiles, as a grid, and the cell here of each cell there."""
        block = self.shape.numbers()[rows, columns]
        cells: list[int] = block.ravel().tolist()
        names = {cell: name for name, cell in enumerate(cells)}
        tiles = tuple(names[self.tiles[cell]] for cell in cells)
        return Grid(Shape(*block.shape), tiles, names[self.blank]), cells

    def unsolved_part(self) -> tuple["Grid", list[int]]:
        """The `part` with the blank's home and all misplaced tiles, and one cell round them."""
        cells = [self.blank, *(cell for cell, tile in enumerate(self.tiles) if tile != cell)]
        rows, columns = np.divmod(cells, self.shape.width)
        return self.part(*(slice(max(0, at.min() - 1), at.max() + 2) for at in (rows, columns)))

    def cornered(self) -> tuple["Grid", list[int]]:
        """The grid for this goal with its blank walked to cell 0, and the moves back from there."""
        column = self.blank % self.shape.width
        way = [*range(column), *range(column, self.blank + 1, self.shape.width)]
        names = dict(zip(way, [*way[1:], 0], strict=True))
        return Grid(self.shape, tuple(names.get(tile, tile) for tile in self.tiles)), way[1:]


def to_grid(board: Sliding) -> Grid:
    """The board's grid. Goals that only rename or mirror the tiles get the same shape and blank."""
    shape = Shape(max(board.height, board.width), min(board.height, board.width))
    homes = {tile: home for home, tile in enumerate(tile_numbers(board))}
    tiles = tuple(homes[board.tiles[cell]] for cell in turned_cells(board))
    return Grid(shape, tiles, homes[BLANK])


def tiles_moved(board: Sliding, path: Iterable[int]) -> tuple[int, ...]:
    """Turn a plan for the board's grid into moves of the plain rules."""
    tiles = [board.tiles[cell] for cell in turned_cells(board)]
    blank, moves = tiles.index(BLANK), []
    for cell in path:
        moves.append(tiles[cell])
        tiles[blank], blank = tiles[cell], cell
    return tuple(moves)


def tile_numbers(board: Sliding) -> list[int]:
    """The number on each tile, by its name in the board's grid."""
    return [board.goal_tiles[cell] for cell in turned_cells(board)]


def turned_cells(board: Sliding) -> tuple[int, ...]:
    """The board's cell for each cell of its grid."""
    return _best_view(Shape(board.height, board.width), board.goal_tiles.index(BLANK))


@cache
def _best_view(shape: Shape, home: int) -> tuple[int, ...]:
    """No wider than tall, and with the blank's home as early as can be."""
    views = _mirror_images(shape.numbers())
    best = min(views, key=lambda cells: (cells.shape[1], int((cells == home).argmax())))
    return tuple(best.ravel().tolist())


def _mirror_images(cells: Integers) -> Iterator[Integers]:
    for view in (cells, cells.T):
        yield from (view, view[::-1], view[:, ::-1], view[::-1, ::-1])
