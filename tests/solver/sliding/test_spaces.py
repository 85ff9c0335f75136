"""The fast forms of the rules against the plain ones, and the bounds against the truth."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exabot_solver.search import UNREACHABLE, Budget
from exabot_solver.sliding.grid import Shape, tiles_moved, to_grid
from exabot_solver.sliding.large import guesses
from exabot_solver.sliding.large.guesses import TrailSpace, squares_space
from exabot_solver.sliding.optimal.building import build_tables
from exabot_solver.sliding.optimal.proving import TableSpace
from exabot_solver.sliding.optimal.tables import LARGE, SMALL, pattern_tables, patterns_for
from exabot_solver.sliding.space import BeamSpace, SlidingSpace
from tests.support.exhaustive import true_distances
from tests.support.sliding import any_boards, any_goal, shuffled_board, stirred_board, won_board


def table_space(grid, size=SMALL):
    return TableSpace(grid, pattern_tables(grid, size, Budget()))


def children_of(board, space):
    """Each child state, with the board that the plain rules get from the same move."""
    states, _, cells = space.expand(space.start, UNREACHABLE)
    moves = [tiles_moved(board, [cell])[0] for cell in cells]
    assert sorted(moves) == sorted(board.legal_moves())
    return [(states[[place]], board.apply(move)) for place, move in enumerate(moves)]


def cost(grid):
    places = [
        (divmod(cell, grid.shape.width), divmod(tile, grid.shape.width))
        for cell, tile in enumerate(grid.tiles)
        if tile != grid.blank
    ]
    conflicts = sum(
        at[axis] == home[axis] == later_at[axis] == later_home[axis] and later_home < home
        for (at, home), (later_at, later_home) in combinations(places, 2)
        for axis in (0, 1)
    )
    distances = np.array([np.hypot(*np.subtract(at, home)) for at, home in places])
    strays = (BeamSpace.STEP_COST * distances**BeamSpace.EXPONENT).round().sum()
    return strays + BeamSpace.CONFLICT_COST * conflicts


@given(any_boards(longest_side=20))
def test_rows_of_tiles_move_by_the_plain_rules(board):
    for state, child in children_of(board, SlidingSpace(to_grid(board))):
        assert tuple(state[0]) == to_grid(child).tiles


@given(any_boards(longest_side=6))
def test_records_are_kept_up_to_date(board):
    space = BeamSpace(to_grid(board))
    for state, child in children_of(board, space):
        grid = to_grid(child)
        assert tuple(state["tiles"][0]) == grid.tiles
        assert space.bound(state) == SlidingSpace(grid).least_moves
        assert state["cost"] - space.start["cost"] == cost(grid) - cost(to_grid(board))


@pytest.mark.parametrize(("height", "width"), [(2, 4), (4, 4)])
@given(seed=st.integers())
def test_packed_states_move_by_the_plain_rules(height, width, seed):
    board = shuffled_board(height, width, seed)
    for state, child in children_of(board, table_space(to_grid(board))):
        afresh = table_space(to_grid(child))
        assert afresh.key(state) == afresh.key(afresh.start)
        assert afresh.bound(state) == afresh.least_moves


@pytest.mark.parametrize(
    ("height", "width", "farthest"), [(2, 3, 99), (2, 4, 99), (3, 3, 14), (4, 4, 10)]
)
def test_the_tables_lie_between_the_manhattan_distance_and_the_truth(height, width, farthest):
    truth = true_distances(won_board(height, width), farthest)
    gains = set()
    for board in list(truth)[:: len(truth) // 2000 + 1]:
        grid = to_grid(board)
        manhattan, tables = SlidingSpace(grid).least_moves, table_space(grid).least_moves
        assert min(1, truth[board]) <= manhattan <= tables <= truth[board]
        gains.add((tables - manhattan) % 2 or tables - manhattan)
    assert 2 in gains
    assert 1 not in gains, "IDA* goes up in twos from the bound"


@pytest.mark.parametrize(("height", "width", "blank_cell"), [(2, 4, 0), (2, 4, 1), (3, 3, 4)])
def test_one_pattern_of_all_the_tiles_holds_the_true_distances(height, width, blank_cell):
    won = won_board(height, width, any_goal(height, width, 0, blank_cell))
    truth = true_distances(won, farthest=99 if height == 2 else 16)
    for board in list(truth)[:: len(truth) // 300]:
        assert table_space(to_grid(board), LARGE).least_moves == truth[board]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_patterns_share_out_every_tile_once(size):
    for height in range(2, 9):
        for width in range(2, min(height, 16 // height) + 1):
            won = won_board(height, width, "snail")
            grid = to_grid(won)
            tiles = [tile for pattern in patterns_for(grid, size) for tile in pattern]
            assert sorted([grid.blank, *tiles]) == list(range(height * width))


@given(st.integers(), st.sampled_from(["blank-last", "snail"]))
def test_the_squares_placings_are_kept_up_to_date(seed, goal):
    board = shuffled_board(4, 5, seed, goal)
    for state, child in children_of(board, squares_space(to_grid(board), Budget())):
        assert (state["places"] == squares_space(to_grid(child), Budget()).start["places"]).all()


def test_patterns_that_share_a_search_get_the_tables_they_would_get_alone():
    shape, patterns = Shape(4, 3), [(1, 2, 4, 5), (1, 2, 3, 4), (7, 8, 10, 11)]
    alone = [build_tables(shape, 0, [pattern], Budget(), "") for pattern in patterns]
    assert (build_tables(shape, 0, patterns, Budget(), "") == np.hstack(alone)).all()


@given(st.integers(), st.integers(1, 30), st.sampled_from(["blank-last", "snail"]))
def test_the_trail_is_kept_up_to_date(seed, moves, goal):
    board = stirred_board(5, 6, moves, seed, goal)
    for state, child in children_of(board, TrailSpace(to_grid(board))):
        assert (state["trail"] == TrailSpace(to_grid(child)).start["trail"]).all()


@pytest.mark.parametrize(
    ("rows", "pieces", "gaps"),
    [
        ([0b00111, 0b00100, 0b11100], 1, 0),
        ([0b11011, 0b11000, 0b00000], 2, 1),
        ([0b00001, 0b00000, 0b00110], 2, 2),
        ([0b10101, 0b00000, 0b00000], 3, 2),
    ],
)
def test_a_broken_trail_has_pieces_and_gaps(rows, pieces, gaps):
    cells, blank = np.array(rows, np.uint32)[:, None], np.array([[1], [0], [0]], np.uint32)
    assert (guesses._pieces(cells), guesses._gaps(cells, blank)) == (pieces, gaps)
