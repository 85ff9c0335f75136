"""Large boards that are only lightly shuffled get a proof by default."""

import pytest

from exabot_solver import solve
from exabot_solver.search import Budget
from exabot_solver.sliding.graph import SlidingGraph
from exabot_solver.sliding.grid import to_grid
from exabot_solver.sliding.space import ConflictSpace
from tests.support.positions import known_positions
from tests.support.sliding import shuffled_board, stirred_board


def test_the_known_24_puzzles_are_proved(reference_data):
    for text, length in known_positions(reference_data / "positions" / "sliding-24puzzle-near.txt"):
        solution = solve(text)
        assert (len(solution.moves), solution.optimal) == (length, True)


@pytest.mark.parametrize("timeout", [None, 600])
def test_a_plan_far_above_the_manhattan_distance_is_proved(timeout):
    solution = solve(stirred_board(5, 5, 46, seed=3), timeout=timeout)
    assert (len(solution.moves), solution.optimal) == (42, True)


@pytest.mark.parametrize(("height", "width"), [(3, 3), (2, 7), (6, 4)])
def test_conflicts_on_arrays_are_those_of_one_board(height, width):
    for board in (shuffled_board(height, width, seed, "snail") for seed in range(20)):
        graph = SlidingGraph(board)
        expected = graph.estimator("linear-conflict", Budget())(graph.start)
        assert ConflictSpace(to_grid(board)).least_moves == expected
