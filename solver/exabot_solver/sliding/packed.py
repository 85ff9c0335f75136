"""Up to 16 cells in one integer, four bits each, and arithmetic on arrays of such integers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Packed = NDArray[np.int64]

CELL_BITS = 4
MOST_CELLS = 2**CELL_BITS
CELL_MASK = MOST_CELLS - 1


def pack(cells: Iterable[int]) -> np.int64:
    """The first cell takes the lowest bits."""
    bits = sum(cell << CELL_BITS * place for place, cell in enumerate(cells))
    return np.uint64(bits).view(np.int64)


def place_of(cells: Packed, packed: Packed, ones: np.int64) -> Packed:
    """A 1 in the place where each cell is packed, among the places where `ones` has a 1."""
    different = packed ^ cells * ones
    different |= different >> 2
    different |= different >> 1
    return ~different & ones
