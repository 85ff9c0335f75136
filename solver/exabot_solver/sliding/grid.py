"""A sliding board in the one form that the solvers know, and whether it can be solved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from exabot_solver.search.space import Integers
from exabot_solver.sliding.rules import BLANK, Sliding

NO_CELL = -1


@dataclass(frozen=True)
class Shape:
    """A rectangle of cells, numbered row by row."""

    height: int
    width: int

    @property
    def cells(self) -> int:
        return self.height * self.width

    def neighbours(self) -> Integers:
        """For each cell, the cells above, left, right and below, or `NO_CELL`."""
        cells = np.arange(self.cells).reshape(self.height, self.width)
        framed = np.pad(cells, 1, constant_values=NO_CELL)
        sides = [framed[:-2, 1:-1], framed[1:-1, :-2], framed[1:-1, 2:], framed[2:, 1:-1]]
        return np.stack(sides, axis=-1).reshape(self.cells, len(sides))

    def offsets(self) -> tuple[Integers, Integers]:
        """For each two cells, the rows and the columns between them."""
        rows, columns = np.divmod(np.arange(self.cells), self.width)
        return np.abs(rows[:, None] - rows), np.abs(columns[:, None] - columns)

    def distances(self) -> Integers:
        """For each two cells, the steps between them."""
        rows, columns = self.offsets()
        return (rows + columns).astype(np.int16)


@dataclass(frozen=True)
class Grid:
    """A board turned so that the blank belongs in cell 0.

    Each tile is named after the cell where it belongs, and a move after the cell that the blank
    goes to. So the goal, the numbering and the way round that a board lies make no difference.
    """

    shape: Shape
    tiles: tuple[int, ...]


def to_grid(board: Sliding) -> Grid:
    """The board's grid, which is never wider than it is tall."""
    homes = {tile: cell for cell, tile in enumerate(_turned(board, board.goal_tiles))}
    shape = Shape(max(board.height, board.width), min(board.height, board.width))
    return Grid(shape, tuple(homes[tile] for tile in _turned(board, board.tiles)))


def tiles_moved(board: Sliding, path: Iterable[int]) -> tuple[int, ...]:
    """Turn a plan for the board's grid into moves of the plain rules."""
    tiles = _turned(board, board.tiles)
    blank, moves = tiles.index(BLANK), []
    for cell in path:
        moves.append(tiles[cell])
        tiles[blank], blank = tiles[cell], cell
    return tuple(moves)


def _turned(board: Sliding, tiles: Sequence[int]) -> list[int]:
    rows = np.reshape(tiles if board.goal == "blank-first" else tiles[::-1], (-1, board.width))
    turned: list[int] = (rows.T if board.width > board.height else rows).ravel().tolist()
    return turned
