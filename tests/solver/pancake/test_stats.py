from collections import Counter

import pytest

from exabot_solver import InputError, Pancakes, solve
from exabot_solver.pancake.solving import STRATEGIES
from exabot_solver.pancake.stats import Excess, PancakeStats, count_flips, pancake_stats
from tests.support.exhaustive import true_distances


def stats_of(size, jobs=2):
    return pancake_stats(size, lambda _: None, jobs)


@pytest.mark.parametrize(
    ("size", "naive", "two_sided"),
    [
        (4, (4, 6), (2, 2)),
        (5, (45, 73), (25, 29)),
        (6, (423, 773), (278, 377)),
        (7, (3771, 8116), (2847, 4540)),
        (8, (34587, 88977), (28924, 54765)),
        (9, (335658, 1034045), (301170, 681653)),
    ],
)
def test_the_strategies_waste_the_published_flips(size, naive, two_sided):
    expected = {"naive": Excess(*naive), "two-sided": Excess(*two_sided)}
    assert stats_of(size).strategies == expected


def test_ten_pancakes_have_the_published_distances():
    published = (1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232)
    assert PancakeStats(10, count_flips(10, None), {}).distances == published


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_figures_are_those_of_solving_each_stack(size):
    truth = true_distances(Pancakes(range(size)))
    stats = stats_of(size, jobs=1)
    assert dict(enumerate(stats.distances)) == Counter(truth.values())
    for method, excess in stats.strategies.items():
        extra = [len(solve(board, method=method).moves) - truth[board] for board in truth]
        assert excess == Excess(sum(map(bool, extra)), sum(extra))


@pytest.mark.parametrize("size", [0, 11])
def test_a_size_out_of_range_is_named(size):
    with pytest.raises(InputError, match=f"1 to 10 pancakes, not {size}"):
        stats_of(size)


def test_the_lists_are_those_of_solving_each_stack():
    truth, stats = true_distances(Pancakes(range(1, 6))), stats_of(5)
    listed = enumerate(stats.stacks_by_distance())
    assert {Pancakes(stack): flips for flips, stacks in listed for stack in stacks} == truth
    for method in STRATEGIES:
        flips = {board: len(solve(board, method=method).moves) for board in truth}
        assert stats.wasteful(method) == sorted(
            (list(board.stack), flips[board], fewest)
            for board, fewest in truth.items()
            if flips[board] > fewest
        )
