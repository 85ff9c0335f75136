"""`exabot stats`."""

import re
from collections import Counter
from itertools import islice

import pytest

from exabot.puzzles.solitaire.statistics import DealStats
from exabot_solver import parse_board, solve
from exabot_solver.solitaire.rules import shuffled_deals
from tests.support.command_line import exabot

DEALS = ["stats", "solitaire", "--deals", "8", "--seed", "1"]


def lengths_by(method):
    return Counter(
        str(len(solve(deal, method=method).moves)) for deal in islice(shuffled_deals(1), 8)
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_seed_gives_the_same_deals_on_any_number_of_cores(jobs):
    stats = exabot(*DEALS, "--jobs", jobs, "--json").json
    assert stats["lengths"] == lengths_by("auto")
    assert stats["interval"][0] < stats["share"] == stats["winnable"] / 8
    assert "trial" not in stats


def test_a_method_is_tried_beside_the_truth():
    stats = exabot(*DEALS, "--method", "depth-first", "--timeout", "600", "--json").json
    assert stats["lengths"] == lengths_by("auto")
    assert stats["trial"]["lengths"] == lengths_by("depth-first")
    assert stats["trial"]["mean_length"] > stats["mean_length"]


def test_the_timeout_binds_the_method_and_not_the_truth():
    text = exabot(*DEALS, "--method", "depth-first", "--timeout", "0").out
    assert "8 of 8 random deals can be won: 100.0%" in text
    assert "depth-first method, with 0 s for each, wins 0: 0.0%" in text


def test_pancake_statistics():
    stats = exabot("stats", "pancake", "4", "--json").json
    assert stats["distances"] == [1, 3, 6, 11, 3]
    assert stats["strategies"]["naive"] == {"stacks": 4, "flips": 6}
    assert re.search(r"naive +4 +6\ntwo-sided +2 +2\n", exabot("stats", "pancake", "4").out)


def test_pancake_lists():
    stats = exabot("stats", "pancake", "5", "--list", "--json").json
    assert [len(stacks) for stacks in stats["stacks"]] == stats["distances"]
    wasteful = stats["strategies"]["naive"]["wasteful"]
    assert len(wasteful) == 45
    assert {"stack": [1, 2, 4, 3, 5], "flips": 4, "fewest": 3} in wasteful
    text = exabot("stats", "pancake", "5", "--list").out
    assert "# 1 flip: 4 stacks\n2 1 3 4 5\n" in text
    assert "wastes flips on 45 stacks\n" in text
    assert "\n1 2 4 3 5  # 4 flips for 3\n" in text


def test_sliding_statistics():
    stats = exabot("stats", "sliding", "3x3", "--json").json
    assert (stats["solvable"], stats["most_moves"], stats["distances"][-1]) == (181_440, 31, 2)
    lines = exabot("stats", "sliding", "3X3").out.splitlines()
    assert lines[0].startswith("181,440 of the 362,880 boards of 3x3 are solvable, in 31 moves")
    assert len(solve(parse_board(lines[-1])).moves) == 31


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("pancake", "say how many pancakes"),
        ("pancake 3x3", "not '3x3'"),
        ("pancake 11", "1 to 10 pancakes"),
        ("pancake 10 --list", "up to 9 pancakes"),
        ("pancake 5 --timeout 0", "--timeout does not apply"),
        ("pancake 5 --seed 1", "--seed does not apply"),
        ("sliding 2x2 --deals 1000", "--deals does not apply"),
        ("solitaire 5 --deals 6", "give only one"),
        ("sliding", "stats sliding 3x3"),
        ("sliding 8", "rows and columns"),
        ("sliding 1x5", "2 to 20 rows"),
        ("sliding 4x4", "do not fit in memory"),
        ("solitaire 0", "at least one deal"),
        ("solitaire --list", "--list does not apply"),
        ("solitaire --method naive", "choose from: auto, breadth-first"),
        ("solitaire --jobs 0", "--jobs"),
    ],
)
def test_a_refusal_names_its_cause(arguments, words):
    result = exabot("stats", *arguments.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_the_interval_is_wilsons():
    assert DealStats(100, {30: 50}).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert DealStats(10, {30: 10}).interval == pytest.approx((0.7225, 1), abs=1e-4)
