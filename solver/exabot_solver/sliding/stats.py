"""Every board of one size, by its distance from the goal: a breadth-first frontier search.

Only one layer is kept. Each board remembers the sides that its blank came from, and never goes
back that way; no other move leads to an earlier layer, or to its own.

A board is an integer: four bits for those sides, then four for the tile in each cell.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.errors import InputError
from exabot_solver.search.budget import OnProgress, Progress
from exabot_solver.sliding.grid import NO_CELL, Shape

MOST_CELLS = 12
"""The widest layer of 3x4 has 22 million boards. The next size, 2x7, has billions."""
BITS, MASK = 4, 0b1111
SIDES = 4

Boards = NDArray[np.int64]
Layer = list[Boards]
"""By the cell of the blank."""


@dataclass(frozen=True)
class SlidingStats:
    distances: tuple[int, ...]
    """How many boards need no move, one move, and so on."""
    hardest: list[list[list[int]]]
    """The rows of each board at the greatest distance."""


def sliding_stats(
    shape: Shape,
    on_progress: OnProgress = lambda _: None,
    map_cells: Callable[..., Iterable[Any]] = map,
) -> SlidingStats:
    """Go through all boards that reach the blank-last goal. `map_cells` may use threads."""
    _check(shape)
    layer = [np.zeros(0, np.int64)] * shape.cells
    layer[-1] = np.array([sum(tile << BITS * tile for tile in range(shape.cells))], np.int64)
    solvable, distances = math.factorial(shape.cells) // 2, [1]
    while (done := sum(distances)) < solvable:
        on_progress(Progress(f"counting boards of {len(distances)} moves", done, done / solvable))
        step = partial(_arrivals, layer)
        layer = list(map_cells(step, range(shape.cells), shape.neighbours().tolist()))
        distances.append(sum(map(len, layer)))
    tiles = np.concatenate(layer)[:, None] >> _shift(np.arange(shape.cells)) & MASK
    hardest = tiles.reshape(-1, shape.height, shape.width).tolist()
    return SlidingStats(tuple(distances), sorted(hardest))


def _check(shape: Shape) -> None:
    name = f"{shape.height}x{shape.width}"
    if shape.cells > MOST_CELLS:
        raise InputError(
            f"the boards of {name} do not fit in memory; "
            f"statistics cover up to {MOST_CELLS} cells, as in 3x3, 3x4 or 2x6"
        )


def _arrivals(layer: Layer, cell: int, neighbours: list[int]) -> Boards:
    """The boards of the next layer whose blank is in this cell."""
    boards = np.concatenate(
        [
            _slide(layer[origin], origin, cell, side)
            for side, origin in enumerate(neighbours)
            if origin != NO_CELL
        ]
    )
    boards.sort()
    is_first = np.ones(len(boards), bool)
    is_first[1:] = (boards[1:] ^ boards[:-1]) > MASK
    merged: Boards = np.bitwise_or.reduceat(boards, np.flatnonzero(is_first))
    return merged


def _slide(boards: Boards, origin: int, cell: int, side: int) -> Boards:
    """Move the blank from `origin`, which is on that side of `cell`, unless it came from there."""
    opposite = SIDES - 1 - side
    boards = boards.compress((boards & 1 << opposite) == 0)
    boards &= ~MASK
    boards += (boards >> _shift(cell) & MASK) * ((1 << _shift(origin)) - (1 << _shift(cell)))
    boards |= 1 << side
    return boards


def _shift(cell: Any) -> Any:
    return BITS * (cell + 1)
