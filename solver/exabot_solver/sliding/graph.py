"""Sliding boards one at a time, with the heuristics that the textbook searches may use."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from operator import getitem
from random import Random
from typing import Any, ClassVar, Self

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE
from exabot_solver.search.state_graph import Estimate, PackedGraph, State
from exabot_solver.sliding.grid import Shape, tile_numbers, to_grid, turned_cells
from exabot_solver.sliding.optimal.placings import CELL_BITS, MOST_CELLS
from exabot_solver.sliding.optimal.tables import TINY, pattern_tables
from exabot_solver.sliding.rules import BLANK, Sliding, neighbours
from exabot_solver.sliding.solving import alike_tiles, is_solvable, why_unsolvable
from exabot_solver.sliding.space import must_leave

USUAL_SIZE = "3x3"
MOST_MOVES = {(2, 5): 55, (2, 6): 80, (3, 4): 53, (4, 4): 80}
"""With the blank's home in a corner. `stats` counts the first three; the last is published."""
REMEMBERED_GOALS = 8
REMEMBERED_LINES = 2**14
_SWAPS = [bytes.maketrans(bytes([BLANK, tile]), bytes([tile, BLANK])) for tile in range(256)]
"""By tile: the translation that exchanges it with the blank."""


def misplaced(graph: "SlidingGraph", _: Budget) -> Estimate:
    """The tiles that are not at home."""
    return _sum_over_tiles(_is_away, graph.shape, graph.goal)


def manhattan(graph: "SlidingGraph", _: Budget) -> Estimate:
    """The rows and columns between each tile and its home."""
    return _sum_over_tiles(Shape.steps_between, graph.shape, graph.goal)


def _is_away(_: Shape, cell: int, home: int) -> int:
    return cell != home


@lru_cache(REMEMBERED_GOALS)
def _sum_over_tiles(cost: Callable[[Shape, int, int], int], shape: Shape, goal: State) -> Estimate:
    """From the cost of a tile in one cell whose home is another."""
    homes = {tile: home for home, tile in enumerate(goal) if tile != BLANK}
    cells, tiles = shape.cells, max(homes) + 1
    costs = [
        [cost(shape, cell, homes[tile]) if tile in homes else 0 for tile in range(tiles)]
        for cell in range(cells)
    ]
    if cells * tiles > 256:
        return lambda state: sum(map(getitem, costs, state))
    # A byte can name a cell and its tile together, so one translation looks up every cost.
    table = bytes(chain.from_iterable(costs)).ljust(256)
    offsets, number = int.from_bytes(range(0, cells * tiles, tiles)), int.from_bytes
    return lambda state: sum((number(state) + offsets).to_bytes(cells).translate(table))


def linear_conflict(graph: "SlidingGraph", budget: Budget) -> Estimate:
    """Manhattan, and two moves for each tile that must leave its home line to let others pass."""
    distance, width = manhattan(graph, budget), graph.shape.width
    lines = [slice(first, first + width) for first in range(0, graph.shape.cells, width)]
    lines += [slice(first, None, width) for first in range(width)]
    counters = [
        (line, lru_cache(REMEMBERED_LINES)(partial(_conflicts, graph.goal[line]))) for line in lines
    ]
    return lambda state: distance(state) + 2 * sum([count(state[at]) for at, count in counters])


def _conflicts(wanted: Sequence[int], tiles: Sequence[int]) -> int:
    return must_leave([wanted.index(tile) for tile in tiles if tile != BLANK and tile in wanted])


def patterns(graph: "SlidingGraph", budget: Budget) -> Estimate:
    """Additive pattern tables of up to five tiles each."""
    board = graph.board(graph.start)
    # There are none only if the time is up, and then the search ends before its first step.
    tables = pattern_tables(to_grid(board), TINY, budget) or []
    numbers, shifts, lookups = tile_numbers(board), dict[int, int](), []
    for pattern, moves in tables:
        lookups.append((moves.data, CELL_BITS * len(shifts), MOST_CELLS ** len(pattern) - 1))
        for tile in pattern:
            shifts[numbers[tile]] = CELL_BITS * len(shifts)
    grid_cells = map(turned_cells(board).index, range(graph.shape.cells))
    bits = [
        {tile: cell << shifts[tile] if tile in shifts else 0 for tile in numbers}
        for cell in grid_cells
    ]

    def estimate(state: State) -> int:
        placing = sum(map(getitem, bits, state))
        return sum([moves[placing >> shift & mask] for moves, shift, mask in lookups])

    return estimate


class SlidingGraph(PackedGraph):
    """A state is the tiles, row by row. The blank goes up, left, right and down, in that order."""

    HEURISTICS: ClassVar = {
        "manhattan": manhattan,
        "misplaced": misplaced,
        "linear-conflict": linear_conflict,
        "patterns": patterns,
    }

    def __init__(self, board: Sliding) -> None:
        super().__init__(board.tiles, board.goal_tiles)
        self._board = board
        self.shape = Shape(board.height, board.width)
        self.count = math.factorial(self.shape.cells) // 2
        self.remark = alike_tiles(board)
        self.why_unsolvable = "" if is_solvable(board) else why_unsolvable(board)
        if BLANK in (board.goal_tiles[0], board.goal_tiles[-1]):
            sides = min(board.height, board.width), max(board.height, board.width)
            self.most_moves = MOST_MOVES.get(sides, UNREACHABLE)
        self._neighbours = neighbours(self.shape.cells, self.shape.width)

    @classmethod
    def of_size(cls, size: str | None, goal: Any) -> Self:
        shape = Shape.named(USUAL_SIZE if size is None else size)
        return cls(Sliding(shape.numbers().tolist(), goal))

    def successors(self, state: State) -> list[State]:
        if self.pack is tuple:
            board = self.board(state)
            return [board.apply(move).tiles for move in board.legal_moves()]
        successors = []
        for cell in self._neighbours[state.index(BLANK)]:  # Quicker than a comprehension.
            successors.append(state.translate(_SWAPS[state[cell]]))
        return successors

    def board(self, state: State) -> Sliding:
        return self._board.with_tiles(state)

    def move(self, state: State, successor: State) -> int:
        return int(successor[state.index(BLANK)])

    def shuffled(self, chance: Random) -> Sliding:
        while not is_solvable(board := self.board(chance.sample(self.goal, len(self.goal)))):
            pass
        return board

    def fitting_heuristics(self) -> list[str]:
        has_tables = self.shape.cells <= MOST_CELLS
        return [name for name in self.HEURISTICS if has_tables or name != "patterns"]


GRAPH = SlidingGraph
