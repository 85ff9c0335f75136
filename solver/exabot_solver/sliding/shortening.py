"""Short plans for grids of over 16 cells, by beams that grow wider while there is time."""

import math
import time
from collections.abc import Iterator
from itertools import cycle

from exabot_solver.search import Budget, Space, beam, ida_star
from exabot_solver.search.budget import Best
from exabot_solver.search.tree_search import widest_beam
from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.guided import GuidedSpace
from exabot_solver.sliding.guided_mover import GuidedMover
from exabot_solver.sliding.line_by_line import finish_lines, line_by_line_plan
from exabot_solver.sliding.proving import FIRST_BEAM, STRIDE
from exabot_solver.sliding.shortcuts import take_shortcuts
from exabot_solver.sliding.space import SlidingSpace
from exabot_solver.sliding.squares import squares_space
from exabot_solver.sliding.trail import TrailSpace

# An effort is a multiple of a beam's usual width.
TRIAL_EFFORT, MOST_EFFORT = 1 / 16, 32
GROWTH = 16
SAFE_SHARE = 0.8
"""Of the time left, for the last round: a wider beam is a little slower for each position."""

SQUARES_SHAPES = {Shape(5, 4), Shape(6, 4), Shape(5, 5)}
WHOLE_SIDE = 7
"""Up to here, one beam finds its way across the whole board."""
WHOLE_WIDTH = 16_000

STIRRED_DISTANCE = 400
STIRRED_SHARE = 0.5
"""Of the Manhattan distance of a shuffled board."""
TRAIL_WIDTH = 2048
TRAIL_LENGTH = 3
"""Times the Manhattan distance. A beam that goes on for longer has lost the trail."""

ENDING_POSITIONS = 8_000_000
"""The width of the beam that ends a plan, times the length of the plan line by line."""
WIDEST_ENDING = 30_000
ENDING_LINES = (16, 13, 10)
"""The most rows and columns, counted together, left to that beam. If it is lost, it gets fewer."""

PROOF_GAP = 14
"""A plan this close to the Manhattan distance may yet be proved."""
STRETCHES = (40, 150, 70)
SHORTCUT_WIDTHS = [2**power for power in range(6, 18)]


def shorten(grid: Grid, best: Best, budget: Budget, seconds_by_lines: float) -> None:
    """Beat the plan that was made line by line, in so many seconds."""
    if grid.shape in SQUARES_SHAPES:
        # Building the tables may take all the time there is.
        best.improve(beam, GuidedSpace(grid), budget, width=FIRST_BEAM)
        _search_whole(squares_space(grid, budget) or GuidedSpace(grid), WHOLE_WIDTH, best, budget)
    elif grid.shape.height <= WHOLE_SIDE:
        _search_whole(GuidedSpace(grid), WHOLE_WIDTH, best, budget)
    elif not _follow_trail(grid, best, budget):
        # When the time ends, the rest is done line by line, so that much is kept back.
        _lines_then_beam(grid, best, budget.part(seconds=budget.seconds_left - seconds_by_lines))
    if budget.has_deadline:
        _use_time_left(grid, best, budget)


def _search_whole(space: Space, usual_width: int, best: Best, budget: Budget) -> None:
    for width in _widths(space, usual_width, best, budget):
        best.improve(beam, space, budget, width=width)


def _follow_trail(grid: Grid, best: Best, budget: Budget) -> bool:
    """If the board looks only stirred, try to undo that. Says whether the plan is short now."""
    distance = SlidingSpace(grid).least_moves
    shuffled = grid.shape.cells * grid.shape.distances().mean()
    if distance > min(STIRRED_DISTANCE, STIRRED_SHARE * shuffled):
        return False
    part, cells = grid.unsolved_part()
    space, too_long = TrailSpace(part), TRAIL_LENGTH * distance
    # Time is kept back for the other ways, in case the trail is lost.
    share = budget.part(seconds=budget.seconds_left * SAFE_SHARE)
    for width in _widths(space, TRAIL_WIDTH, best, share):
        if plan := beam(space, share, width=width, below=min(best.to_beat, too_long)).moves:
            best.offer([cells[cell] for cell in plan])
    if best.to_beat < too_long and not best.proved:
        take_shortcuts(grid, best, budget, stretch=STRETCHES[-1], width=TRAIL_WIDTH)
    return best.to_beat < too_long


def _lines_then_beam(grid: Grid, best: Best, budget: Budget) -> None:
    """Finish the far lines one tile at a time, and leave the rest to a beam."""
    if not budget.seconds_left:
        return
    width = min(WIDEST_ENDING, ENDING_POSITIONS // best.to_beat)
    cornered, way_home = grid.cornered()
    mover = GuidedMover(cornered, budget)
    for lines in ENDING_LINES:
        finish_lines(mover, leaving=lines)
        rest, cells = mover.remainder()
        plain_plan, space = line_by_line_plan(rest), GuidedSpace(rest)
        ending = Best(plain_plan, space.least_moves)
        for effort in (TRIAL_EFFORT, 1):
            ending.improve(beam, space, budget, width=math.ceil(effort * width))
            best.offer([*mover.plan, *(cells[cell] for cell in ending.moves or []), *way_home])
        if ending.proved or ending.moves != plain_plan or not budget.seconds_left:
            break
        width //= 2


def _use_time_left(grid: Grid, best: Best, budget: Budget) -> None:
    """Look for shortcuts with ever wider beams, and for a proof once there is hope of one."""
    for width, stretch in zip(SHORTCUT_WIDTHS, cycle(STRETCHES)):
        if not near_proof(best):
            take_shortcuts(grid, best, budget, stretch=stretch, width=width)
    best.improve(ida_star, SlidingSpace(grid), budget, at_least=best.lower_bound, stride=STRIDE)


def near_proof(best: Best) -> bool:
    return best.to_beat - best.lower_bound <= PROOF_GAP


def _widths(space: Space, usual: int, best: Best, budget: Budget) -> Iterator[int]:
    """A trial and the usual width. With a deadline, each is sized by how long the last one took."""
    effort = TRIAL_EFFORT
    while budget.seconds_left and not best.proved:
        started = time.perf_counter()
        yield math.ceil(effort * usual)
        most = min(MOST_EFFORT, widest_beam(space, budget, best.to_beat) / usual)
        if effort >= most or (effort >= 1 and (near_proof(best) or not budget.has_deadline)):
            return
        room = SAFE_SHARE * budget.seconds_left / (time.perf_counter() - started)
        if room < 1:
            return
        effort = min(most, effort * min(room, GROWTH))
