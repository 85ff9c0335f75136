import random
from statistics import mean

import pytest

from exabot.play.pace import Pace


def gaps_and_failures(fails, moves=3000):
    pace, gaps, failures = Pace(), [], 0
    for _ in range(moves):
        gaps.append(pace.gap)
        if fails(pace.gap):
            pace.failed()
            failures += 1
        else:
            pace.succeeded(0.03)
    return gaps, failures


@pytest.mark.parametrize(("share", "most"), [(0, 0.0001), (0.05, 0.001), (0.2, 0.01)])
def test_drops_lost_by_chance_do_not_slow_the_game(share, most):
    chance = random.Random(1)
    gaps, _ = gaps_and_failures(lambda _: chance.random() < share)
    assert mean(gaps) < most


@pytest.mark.parametrize("needed", [0.017, 0.034, 0.1])
def test_a_gap_that_the_game_needs_is_found_and_kept(needed):
    gaps, failures = gaps_and_failures(lambda gap: gap < needed)
    assert failures < 0.01 * len(gaps)
    assert mean(gaps) <= 2 * needed
