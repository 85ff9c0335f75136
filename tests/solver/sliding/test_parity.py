from itertools import permutations

import pytest

from exabot_solver import Sliding, solve
from exabot_solver.sliding.solving import METHODS, is_solvable
from tests.support.exhaustive import true_distances
from tests.support.sliding import board_of, won_board


@pytest.mark.parametrize(
    ("height", "width", "goal"),
    [
        (2, 2, "blank-last"),
        (2, 2, "blank-first"),
        (2, 3, "blank-last"),
        (2, 3, "blank-first"),
        (3, 2, "blank-last"),
        (3, 2, "blank-first"),
        (2, 4, "blank-last"),
    ],
)
def test_parity_agrees_with_exhaustive_search(height, width, goal):
    reachable = true_distances(won_board(height, width, goal))
    for tiles in permutations(range(height * width)):
        board = board_of(tiles, width, goal)
        assert is_solvable(board) == (board in reachable)


@pytest.mark.parametrize("method", METHODS)
def test_loyds_board_is_explained_with_no_search(method):
    solution = solve(board_of([*range(1, 14), 15, 14, 0], 4), method=method)
    assert (solution.status, solution.expanded) == ("unsolvable", 0)
    assert "odd number of swaps (at least 1)" in solution.explanation
    assert "even number of steps from home (0)" in solution.explanation
    assert "Another goal, blank-first, can be reached." in solution.explanation


def test_the_other_goal_is_not_offered_when_it_cannot_be_reached_either():
    solution = solve(Sliding([[2, 1, 3], [4, 5, 6], [7, 8, 0]]))
    assert solution.status == "unsolvable"
    assert "blank-first" not in solution.explanation
