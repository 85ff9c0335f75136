"""Where a board's cells are, worked out from where its numbers are printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box
from exabot.puzzles.sliding.reader.lattice import Cell, Lattice
from exabot_solver.sliding.rules import SIDES

_STRAY_LINES = 2
"""How many rows or columns of captions may happen to line up with one side of a board."""
_FLUSH = (0, -0.5, 0.5)
"""Numbers may be centred, flush left or flush right."""
_LEAST_SHARE = 0.55
"""Of a lattice's numbers, the board holds at least this share."""


@dataclass(frozen=True)
class Grid:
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
        return cells_of(self.rows, self.columns)

    def cells_within(self, reach: int) -> list[Cell]:
        """Its own cells, and those round it."""
        spans = (self.rows, self.columns)
        return cells_of(*(range(span.start - reach, span.stop + reach) for span in spans))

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


def rectangles(lattice: Lattice) -> Iterator[tuple[range, range]]:
    """The rows and columns that may be a board, if few of their cells are bare; fullest first."""
    if not lattice:
        return
    places = np.array(list(lattice))
    corner = places.min(axis=0)
    filled = np.zeros(np.ptp(places, axis=0) + 1, bool)
    filled[tuple((places - corner).T)] = True
    found = []
    for rows, columns in product(*map(_spans, filled.shape)):
        part = filled[rows.start : rows.stop, columns.start : columns.stop]
        count = int(part.sum())
        if count >= max(_LEAST_SHARE * len(lattice), 0.7 * part.size):
            found.append((part.size - count > 1, -count, part.size, rows, columns))
    for *_, rows, columns in sorted(found, key=lambda entry: entry[:3]):
        yield _shifted(rows, corner[0]), _shifted(columns, corner[1])


def fit_grid(lattice: Lattice, rows: range, columns: range) -> Grid | None:
    """The even grid nearest to the numbers, be they centred or flush; None if a line is bare."""
    cells = [cell for cell in cells_of(rows, columns) if cell in lattice]
    row, column = (np.array(cells) - (rows.start, columns.start)).T
    if len(set(row)) < len(rows) or len(set(column)) < len(columns):
        return None
    x, y, width, height = np.array([lattice[cell] for cell in cells]).T
    down, top, off_y = _fit_line(row, y + height / 2)
    across, left, off_x = min(
        (_fit_line(column, x + width / 2 + flush * (width - width.mean())) for flush in _FLUSH),
        key=lambda fit: fit[2].max(),
    )
    area = Box(left - across / 2, top - down / 2, across * len(columns), down * len(rows))
    offsets = dict(zip(cells, np.maximum(off_x, off_y).tolist(), strict=True))
    return Grid(rows, columns, area, (1.1 * width.max(), 1.05 * height.max()), offsets)


def _fit_line(
    steps: NDArray[np.int_], places: NDArray[np.float64]
) -> tuple[float, float, NDArray[np.float64]]:
    """The pitch, the place of step 0, and how many pitches each place is off."""
    pitch, origin = np.polyfit(steps, places, 1).tolist()
    return pitch, origin, np.abs(places - origin - pitch * steps) / pitch


def cells_of(rows: range, columns: range) -> list[Cell]:
    return [Cell(*place) for place in product(rows, columns)]


def _spans(length: int) -> list[range]:
    trims = product(range(_STRAY_LINES + 1), repeat=2)
    spans = [range(before, length - after) for before, after in trims]
    return [span for span in spans if len(span) in SIDES]


def _shifted(span: range, by: int) -> range:
    return range(span.start + by, span.stop + by)
