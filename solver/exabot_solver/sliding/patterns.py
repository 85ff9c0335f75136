"""Pattern tables: for a few tiles, the moves they need among themselves from every placing.

Only the pattern's own tiles' moves count, so the tables of patterns that share no tile add up to
a lower bound. A placing is packed into an integer, four bits for the cell of each tile.
"""

import math
from functools import partial

import numpy as np

from exabot_solver.search import Budget, distance_table
from exabot_solver.search.space import Children, Integers, Space, States
from exabot_solver.sliding.grid import NO_CELL, Shape
from exabot_solver.sliding.packed import CELL_BITS, MOST_CELLS, pack, place_of
from exabot_solver.sliding.rules import BLANK
from exabot_solver.sliding.table_cache import Table, cached_table

Pattern = tuple[int, ...]

WALL = -1
PATTERN_SIZE = 6
FIFTEEN_PUZZLE = Shape(4, 4)
FIFTEEN_PUZZLE_PATTERNS = [(13, 14, 15), (1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11)]


def patterns_for(shape: Shape) -> list[Pattern]:
    """Share out the tiles in compact groups, with the smallest group beside the blank's home."""
    if shape == FIFTEEN_PUZZLE:
        return FIFTEEN_PUZZLE_PATTERNS
    ends = range(shape.cells, 1, -PATTERN_SIZE)
    return [tuple(range(max(1, end - PATTERN_SIZE), end)) for end in reversed(ends)]


def pattern_tables(shape: Shape, budget: Budget) -> list[Table] | None:
    """A table for each of the shape's patterns, or `None` if the budget ends while building."""
    patterns, tables = patterns_for(shape), []
    for number, pattern in enumerate(patterns, 1):
        name = f"sliding-{shape.height}x{shape.width}-{''.join(f'{tile:x}' for tile in pattern)}"
        activity = f"building pattern table {number} of {len(patterns)} (first use only)"
        table = cached_table(name, partial(build_table, shape, pattern, budget, activity))
        if table is None:
            return None
        tables.append(table)
    return tables


def build_table(shape: Shape, pattern: Pattern, budget: Budget, activity: str) -> Table | None:
    """Search outwards from the goal, and keep for each placing the best place for the blank."""
    space = _PatternSpace(shape, pattern)
    table = distance_table(space, budget, keys=space.keys, states=space.states, activity=activity)
    return None if table is None else table.reshape(-1, MOST_CELLS ** len(pattern)).min(axis=0)


class _PatternSpace(Space):
    """The pattern's tiles wall off rooms, and within its room the blank roams for free.

    A scene is a set of walls and one of its rooms. Scenes are few, so their moves are listed once.
    A state packs the placing, then the number of the room, then the number of the scene.
    """

    def __init__(self, shape: Shape, pattern: Pattern) -> None:
        room_shift = CELL_BITS * len(pattern)
        self._scene_shift = room_shift + CELL_BITS
        self._ones = pack([1] * len(pattern))

        walls, rooms = _floor_plans(shape, len(pattern))
        room_counts = rooms.max(axis=1) + 1
        first_scenes = np.cumsum(room_counts) - room_counts
        # By floor plan and by the blank's cell: the scene, and all of a state but its placing.
        scenes = first_scenes[:, None] + rooms
        labels = scenes << self._scene_shift | rooms << room_shift

        # A move takes a wall from its source to a target in the room, and leaves the blank behind.
        neighbours = shape.neighbours()
        is_wall = rooms == WALL
        plans, targets, sides = np.nonzero(
            ~is_wall[:, :, None] & is_wall[:, neighbours] & (neighbours != NO_CELL)
        )
        sources = neighbours[targets, sides]
        plans_after = walls.searchsorted(walls[plans] ^ 1 << sources ^ 1 << targets)
        by_scene = scenes[plans, targets].argsort(kind="stable")
        self._sources = sources[by_scene]
        self._steps = (sources ^ targets)[by_scene]
        self._relabel = (labels[plans, targets] ^ labels[plans_after, sources])[by_scene]
        self._move_counts = np.bincount(scenes[plans, targets])
        self._move_ends = np.cumsum(self._move_counts)

        goal = walls.searchsorted(sum(1 << cell for cell in pattern))
        self.start = np.array([pack(pattern) | labels[goal, BLANK]])
        self.keys = int(room_counts.max()) << room_shift
        self.states = int(room_counts.sum()) * math.factorial(len(pattern))

    def expand(self, states: States, limit: int) -> Children:
        scenes = states >> self._scene_shift
        counts = self._move_counts.take(scenes)
        parents = np.arange(len(states)).repeat(counts)
        moves = (self._move_ends.take(scenes) - counts.cumsum()).repeat(counts)
        moves += np.arange(len(moves))
        children = states.take(parents)
        children ^= place_of(self._sources.take(moves), children, self._ones) * self._steps.take(
            moves
        )
        children ^= self._relabel.take(moves)
        return Children(children, parents, moves)

    def bound(self, states: States) -> Integers:
        return np.where(states == self.start, 0, 1)

    def key(self, states: States) -> Integers:
        return states & (1 << self._scene_shift) - 1


def _floor_plans(shape: Shape, tiles: int) -> tuple[Integers, Integers]:
    """Every set of so many walls, as bits in ascending order, and each cell's room or `WALL`."""
    cells = np.arange(shape.cells)
    walls = np.flatnonzero(np.bitwise_count(np.arange(2**shape.cells)) == tiles)
    is_wall = (walls[:, None] >> cells & 1).astype(bool)
    neighbours = shape.neighbours()
    neighbours = np.where(neighbours == NO_CELL, cells[:, None], neighbours)
    # Each room takes the name of its lowest cell, which spreads one step in each round.
    names = np.where(is_wall, shape.cells, cells)
    for _ in range(shape.cells - tiles):
        names = np.where(is_wall, names, np.minimum(names, names[:, neighbours].min(axis=2)))
    numbers = np.cumsum(names == cells, axis=1) - 1
    return walls, np.where(is_wall, WALL, np.take_along_axis(numbers, names % shape.cells, axis=1))
