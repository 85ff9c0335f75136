from collections import Counter

import numpy as np
import pytest

from exabot_solver import Sliding
from exabot_solver.sliding.grid import Shape
from exabot_solver.sliding.stats import sliding_stats
from tests.support.exhaustive import true_distances


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (3, 2)])
def test_the_figures_are_those_of_the_plain_rules(height, width):
    won = np.roll(np.arange(height * width), -1).reshape(height, width).tolist()
    truth = true_distances(Sliding(won))
    stats = sliding_stats(Shape(height, width))
    assert dict(enumerate(stats.distances)) == Counter(truth.values())
    most = max(truth.values())
    assert set(map(Sliding, stats.hardest)) == {board for board in truth if truth[board] == most}


@pytest.mark.parametrize(
    ("height", "width", "solvable", "most"),
    [(2, 4, 20_160, 36), (3, 3, 181_440, 31), (2, 5, 1_814_400, 55)],
)
def test_the_hardest_boards_take_the_published_moves(height, width, solvable, most):
    distances = sliding_stats(Shape(height, width)).distances
    assert (sum(distances), len(distances) - 1) == (solvable, most)
