"""Numbering the ways in which a few tiles can be placed on a grid.

A placing is a set of cells, and the order in which the tiles stand on them, read row by row. A
tile's rank is its place in that order. The last four tiles are the tail, and the others the head.
"""

import math
from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations

import numpy as np

from exabot_solver.search.space import Integers
from exabot_solver.sliding.grid import Shape
from exabot_solver.sliding.packed import CELL_BITS, MOST_CELLS, Packed

TAIL = 4
ORDER_BITS = 10
"""Enough to number the orders of a head and a tail together."""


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
