"""Numbering the ways in which a few tiles can be placed on a grid.

A placing is a set of cells, and the order in which the tiles stand on them, read row by row. A
tile's rank is its place in that order. The last four tiles are the tail, and the others the head.
Packed, a placing is one integer with four bits for the cell of each tile.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Integers
from exabot_solver.sliding.grid import Shape

Packed = NDArray[np.int64]

CELL_BITS = 4
MOST_CELLS = 2**CELL_BITS
CELL_MASK = MOST_CELLS - 1

TAIL = 4
ORDER_BITS = 10
"""Enough to number the orders of a head and a tail together."""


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


@cache
def cell_sets(shape: Shape, tiles: int) -> Integers:
    """Every set of so many cells, as bits, in ascending order."""
    return np.sort(
        [sum(bits) for bits in combinations([1 << n for n in range(shape.cells)], tiles)]
    )


@cache
def orders(tiles: int) -> Integers:
    """Every order, as each tile's rank: by the head's ranks, the head's order, the tail's order."""
    ranks: Integers = np.array(list(permutations(range(tiles))))
    head_ranks: Integers = (1 << ranks[:, :-TAIL]).sum(axis=1)
    return ranks[head_ranks.argsort(kind="stable")]


def placings(shape: Shape, ranks: Integers, base: int = MOST_CELLS) -> Packed:
    """By cell set and by each of these orders: the cell of each tile, as the digits of a number."""
    tiles = ranks.shape[1]
    members = cell_sets(shape, tiles)[:, None] >> np.arange(shape.cells) & 1
    cells = members.nonzero()[1].reshape(-1, tiles)
    packed: Packed = cells @ (base ** ranks.argsort(axis=1)).T
    return packed


@cache
def placing_index(shape: Shape, tiles: int) -> Callable[[Packed], Integers]:
    """From packed placings to their places in a table by cell set and order.

    The cells of the head and of the tail choose a block, and their orders the place within it.
    """
    head = tiles - TAIL
    head_sets, head_orders = _sets_and_orders(shape, head)
    tail_sets, tail_orders = _sets_and_orders(shape, TAIL)
    head_sets *= math.comb(shape.cells, TAIL)
    head_parts = head_sets << ORDER_BITS | head_orders * math.factorial(TAIL)
    tail_parts = tail_sets << ORDER_BITS | tail_orders

    block = math.factorial(head) * math.factorial(TAIL)
    tails, heads = np.divmod(placings(shape, orders(tiles)[::block]).ravel(), len(head_parts))
    blocks = np.zeros(head_sets.max() + tail_sets.max() + 1, np.int32)
    blocks[head_sets[heads] + tail_sets[tails]] = np.arange(len(heads)) * block

    def index(packed: Packed) -> Integers:
        parts = head_parts.take(packed & len(head_parts) - 1)
        parts += tail_parts.take(packed >> CELL_BITS * head)
        places: Integers = blocks.take(parts >> ORDER_BITS) + (parts & 2**ORDER_BITS - 1)
        return places

    return index


def _sets_and_orders(shape: Shape, tiles: int) -> tuple[Integers, Integers]:
    """By packed placing: the number of its cell set, and of its order."""
    every = placings(shape, orders(tiles))
    numbers = np.zeros((2, MOST_CELLS**tiles), np.int64)
    numbers[:, every] = np.indices(every.shape)
    return numbers[0], numbers[1]
