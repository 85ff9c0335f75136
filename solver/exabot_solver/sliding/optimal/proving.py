"""The shortest plan for a grid of up to 16 cells, by pattern tables as large as it needs."""

import time
from contextlib import suppress
from functools import cache
from itertools import chain, groupby

import numpy as np

from exabot_solver.search.budget import Best, Budget
from exabot_solver.search.space import Children, Flags, Integers, Space, States
from exabot_solver.search.tree_search import beam, branch_and_bound, ida_star
from exabot_solver.sliding.grid import NO_CELL, Grid, Shape
from exabot_solver.sliding.optimal.building import Table
from exabot_solver.sliding.optimal.placings import (
    CELL_BITS,
    CELL_MASK,
    MOST_CELLS,
    Packed,
    pack,
    place_of,
)
from exabot_solver.sliding.optimal.tables import (
    FIFTEEN_PUZZLE,
    LARGE,
    SMALL,
    TINY,
    PatternTable,
    pattern_tables,
    table_index,
    tables_are_saved,
)
from exabot_solver.sliding.space import BeamSpace

STRIDE = 2
"""On a chessboard the blank would change colour with each move, so lengths go up in twos."""
BATCH = 4096
FIRST_BEAM = 256
BEAMS_FOR_GAPS = ((12, 1024), (16, 8192))
"""With a plan this far above the bound, the proof is worth a wider beam first."""
QUICK_GAP = 14
"""A plan this close to the bound is usually proved in a moment."""
LONG_GAP = 6
"""Each stride takes some eight times the work, so with this much left, large tables pay."""
SPARE_TIME = 2.5
"""They are built only if so many times their building time is left."""
SECONDS_THAT_ASK = 60
"""And only for a user who asks for a long proof, by a timeout of this much or more."""

# Efforts, in positions.
QUICK_EFFORT = 2_000_000
BUILDING_EFFORT = 50_000_000
"""Building the large tables takes about as long as this."""
PROOF_EFFORT = 300_000_000

SIDES = 4
VIEW, REFLECTED_VIEW, STEP, BOUND = COLUMNS = range(4)
"""A state's columns.

A view packs the cell of each tile: the blank's first, then one pattern after another. The second
view is of the board's reflection in its diagonal. `STEP` packs the blank's cell with the one that
it came from, so that it never goes straight back.
"""


class TableSpace(Space):
    """The sliding rules with the pattern tables as their bound.

    If the goal is its own reflection, a board and its reflection are equally far from won.
    Most batches are small, so views and patterns are handled together, to save calls to NumPy.
    """

    def __init__(self, grid: Grid, tables: list[PatternTable]) -> None:
        order = (grid.blank, *chain.from_iterable(table.pattern for table in tables))
        self._ones = pack([1] * len(order))
        self._next_steps = _next_steps(grid.shape)
        self._groups = [
            _SameSize(grid.shape, order, list(group))
            for _, group in groupby(tables, lambda table: len(table.pattern))
        ]
        views = _symmetries(grid)
        self._views = slice(len(views))
        self._targets = views.take(np.arange(MOST_CELLS**2) & CELL_MASK, axis=1, mode="clip")

        cell_of = np.argsort(grid.tiles)
        packed = np.array([[pack(view[cell_of[view]].take(order).tolist())] for view in views])
        self.start = self._states(packed, np.array([pack([grid.blank_cell] * 2)]))

    def expand(self, states: States, limit: int) -> Children:
        around = self._next_steps.take(states[:, STEP], axis=0).ravel()
        ways = (around != 0).nonzero()[0]
        parents, steps = ways // SIDES, around.take(ways)
        views = states.T[self._views].take(parents, axis=1)
        targets = self._targets.take(steps, axis=1)
        # The blank swaps cells with the tile on the target.
        views ^= (place_of(targets, views, self._ones) | 1) * (views & CELL_MASK ^ targets)
        return Children(self._states(views, steps), parents, targets[0])

    def won(self, states: States) -> Flags:
        return np.equal(states[:, BOUND], 0)

    def bound(self, states: States) -> Integers:
        return states[:, BOUND].astype(np.uint8)

    def key(self, states: States) -> Integers:
        return states[:, VIEW]

    def _states(self, views: Packed, steps: Integers) -> States:
        first, *others = [moves for group in self._groups for moves in group.look_up(views)]
        bounds = sum(others, first)
        columns = np.empty((len(steps), len(COLUMNS)), np.int64).T
        columns[VIEW], columns[REFLECTED_VIEW] = views[0], views[-1]
        columns[STEP], columns[BOUND] = steps, np.maximum(bounds[0], bounds[-1])
        return columns.T


class _SameSize:
    """Patterns of one size, which find their places in their tables in the same way."""

    def __init__(self, shape: Shape, order: tuple[int, ...], tables: list[PatternTable]) -> None:
        size = len(tables[0].pattern)
        self._tables = [table.moves for table in tables]
        self._index = table_index(shape, size)
        self._shifts = np.array([[[CELL_BITS * order.index(t.pattern[0])]] for t in tables])
        self._mask = np.int64(MOST_CELLS**size - 1)

    def look_up(self, views: Packed) -> list[Table]:
        """By pattern, view and state: the moves that the pattern needs."""
        places = self._index(views >> self._shifts & self._mask)
        return [table.take(places[number]) for number, table in enumerate(self._tables)]


def _symmetries(grid: Grid) -> Integers:
    """For each view, where it shows each cell."""
    cells = grid.shape.numbers()
    if grid.shape == FIFTEEN_PUZZLE and grid.blank in cells.diagonal():
        return np.stack([cells.ravel(), cells.T.ravel()])
    return cells.reshape(1, -1)


@cache
def _next_steps(shape: Shape) -> Table:
    """By step and by side: the step that follows, or 0 if there is none."""
    neighbours = shape.neighbours()
    steps = np.zeros((MOST_CELLS, MOST_CELLS, SIDES), np.uint8)
    for came_from, cell in np.ndindex(shape.cells, shape.cells):
        onward = (neighbours[cell] != NO_CELL) & (neighbours[cell] != came_from)
        steps[came_from, cell] = onward * (cell << CELL_BITS | neighbours[cell])
    return steps.reshape(MOST_CELLS**2, -1)


def prove(grid: Grid, best: Best, budget: Budget) -> None:
    size = TINY if budget.light else SMALL
    if not tables_are_saved(grid, size, budget):
        # Building the tables may take all the time there is.
        best.improve(beam, BeamSpace(grid), budget, width=FIRST_BEAM)
    space = _table_space(grid, size, budget)
    if space is None:
        return
    best.improve(beam, space, budget, width=FIRST_BEAM)
    for gap, width in BEAMS_FOR_GAPS:
        if best.to_beat - space.least_moves >= gap:
            best.improve(beam, space, budget, width=width)
    if best.to_beat - space.least_moves <= QUICK_GAP:
        best.improve(branch_and_bound, space, budget.part(QUICK_EFFORT), stride=STRIDE, batch=BATCH)

    if not best.proved and not budget.light and _large_tables_pay(grid, space, best, budget):
        with suppress(MemoryError):  # The small tables may still do.
            space = _table_space(grid, LARGE, budget) or space
    _deepen(space, best, budget if budget.has_deadline else budget.part(PROOF_EFFORT))


def _large_tables_pay(grid: Grid, small: TableSpace, best: Best, budget: Budget) -> bool:
    """They do if they are there already, or if the small ones take as long as building would."""
    if tables_are_saved(grid, LARGE, budget):
        return True
    if not (budget.has_deadline and budget.seconds >= SECONDS_THAT_ASK):
        return False
    started = time.monotonic()
    _deepen(small, best, budget.part(QUICK_EFFORT))
    seconds_to_build = (time.monotonic() - started) * BUILDING_EFFORT / QUICK_EFFORT
    if budget.seconds_left <= SPARE_TIME * seconds_to_build:
        return False
    if best.to_beat - best.lower_bound < LONG_GAP:
        _deepen(small, best, budget.part(BUILDING_EFFORT))
    return not best.proved


def _table_space(grid: Grid, size: int, budget: Budget) -> TableSpace | None:
    tables = pattern_tables(grid, size, budget)
    return None if tables is None else TableSpace(grid, tables)


def _deepen(space: TableSpace, best: Best, budget: Budget) -> None:
    best.improve(ida_star, space, budget, at_least=best.lower_bound, stride=STRIDE, batch=BATCH)
