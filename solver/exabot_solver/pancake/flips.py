"""Stacks as rows of sizes, top first, and flipping many of them at once."""

from itertools import pairwise

import numpy as np

from exabot_solver.pancake.rules import Pancakes
from exabot_solver.search.space import Integers, States


def sizes_of(board: Pancakes) -> list[int]:
    """Number the items from 0 in ascending order, equal ones alike. They need not be hashable."""
    stack = board.stack
    order = sorted(range(len(stack)), key=stack.__getitem__)
    sizes = [0] * len(stack)
    for smaller, larger in pairwise(order):
        sizes[larger] = sizes[smaller] + bool(stack[smaller] < stack[larger])
    return sizes


def flip_orders(counts: Integers, length: int) -> Integers:
    """For each count, the places of a row in their order after so many are flipped."""
    places, count = np.arange(length), counts[:, None]
    return np.where(places < count, count - 1 - places, places)


def reordered(stacks: States, which: Integers, orders: Integers) -> States:
    """Stack `which[i]` in the order `orders[i]`, for each i."""
    places: Integers = orders + (which * stacks.shape[1])[:, None]
    return stacks.take(places)
