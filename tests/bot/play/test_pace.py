import math
import random
from statistics import mean

import pytest

from exabot.play.pace import FRAME, Gaps, Pace

FASTEST = Gaps(hover=0, hold=FRAME, carry=0, rest=0, again=0)


def play(lands, moves, least=0, lag=0.035):
    """The gaps of each move's first try, and how many tries failed."""
    pace, firsts, failures = Pace(least), [], 0
    for _ in range(moves):
        firsts.append(gaps := pace.gaps)
        while not lands(gaps := gaps._replace(again=math.inf)):
            pace.failed(gaps)
            failures += 1
            # Noticing a failure takes time, in which the game rests.
            gaps = pace.gaps._replace(rest=max(pace.gaps.rest, 0.12))
        pace.landed(gaps, lag)
    return firsts, failures


@pytest.mark.parametrize("share", [0, 0.05, 0.2])
def test_drops_lost_by_chance_slow_the_game_by_little_more_than_their_retries(share):
    chance = random.Random(1)
    firsts, _ = play(lambda _: chance.random() >= share, 600)
    seconds_a_move = 0.05 + 0.5 * share / (1 - share)
    assert mean(map(sum, firsts)) - sum(FASTEST) <= 0.1 * seconds_a_move


@pytest.mark.parametrize(
    "needs",
    [
        {"hover": 0.017},
        {"hover": 0.05},
        {"hold": 0.034},
        {"hold": 0.08},
        {"carry": 0.017},
        {"rest": 0.1},
        {"rest": 0.25},
        {"rest": 0.5},
        {"hover": 0.017, "rest": 0.2},
    ],
    ids=str,
)
def test_a_gap_that_the_game_needs_is_found_in_one_game_and_the_others_stay_short(needs):
    def lands(gaps):
        return all(getattr(gaps, name) >= seconds for name, seconds in needs.items())

    firsts, failures = play(lands, 600)
    assert lands(firsts[30])
    assert mean(map(sum, firsts[30:])) <= 1.25 * sum(FASTEST._replace(**needs))
    assert failures < 0.05 * len(firsts)


def test_a_pause_that_is_short_of_a_frame_but_mostly_works_is_not_taken_for_chance():
    def failures(seed):
        # As on the replica at 30 frames a second.
        chance, share = random.Random(seed), {FRAME: 0.17, 0.024: 0.05}
        return play(lambda gaps: chance.random() >= share.get(gaps.hold, 0), 300, lag=0.058)[1]

    assert mean(map(failures, range(8))) <= 0.08 * 300


def test_it_speeds_up_again_after_bad_luck_at_the_start():
    tries = iter([False, False, True, False, True])
    firsts, _ = play(lambda _: next(tries, True), 200)
    assert set(firsts) != {FASTEST}
    assert firsts[-1] == FASTEST


def test_the_users_own_pace_is_the_least():
    firsts, _ = play(lambda _: True, 50, least=0.7)
    assert {gap for gaps in firsts for gap in gaps} == {0.7}
