import random
from statistics import mean

import pytest

from exabot.play.pace import GAPS_IN_A_MOVE, Pace


def play(lands, moves, least_gap=0):
    """The gap of each move's first try, and how many tries failed."""
    pace, gaps, failures = Pace(least_gap), [], 0
    for _ in range(moves):
        gaps.append(pace.gap)
        while not lands(pace):
            pace.failed()
            failures += 1
        pace.landed(0.03)
    return gaps, failures


@pytest.mark.parametrize("share", [0, 0.05, 0.2])
def test_drops_lost_by_chance_slow_the_game_by_little_more_than_their_retries(share):
    chance = random.Random(1)
    gaps, _ = play(lambda _: chance.random() >= share, 3000)
    seconds_a_move = 0.05 + 0.5 * share / (1 - share)
    assert GAPS_IN_A_MOVE * mean(gaps) <= 0.3 * seconds_a_move


@pytest.mark.parametrize("needed", [0.017, 0.034, 0.05, 0.1, 0.19])
def test_a_gap_that_the_game_needs_is_found_in_one_game_and_kept(needed):
    gaps, failures = play(lambda pace: pace.gap >= needed, 3000)
    assert needed <= gaps[30] <= 1.3 * needed
    assert failures < 0.02 * len(gaps)


def test_failures_that_alternate_with_successes_teach_it_too():
    gaps, _ = play(lambda pace: pace.failures_in_a_row or pace.gap >= 0.05, 60)
    assert sorted(gaps[30:])[15] == 0.052


def test_it_speeds_up_again_after_bad_luck_at_the_start():
    tries = iter([False, True, False, True])
    gaps, _ = play(lambda _: next(tries, True), 200)
    assert max(gaps) > 0
    assert gaps[-1] == 0


def test_the_users_own_pace_is_the_least():
    gaps, _ = play(lambda _: True, 50, least_gap=0.7)
    assert set(gaps) == {0.7}
