"""`exabot play`."""

import re

import pytest

from exabot_solver import parse_board, solve
from tests.support.command_line import exabot


def play(*answers):
    result = exabot("play", "pancake", "--seed", "1", stdin=b"".join(a + b"\n" for a in answers))
    assert (result.code, result.err) == (0, "")
    return result.out


def test_the_game_counts_flips_and_not_typing_errors():
    stack = parse_board(re.search(r"(\d ){8}\d", play())[0])
    best = [b"%d" % flip for flip in solve(stack).moves]
    assert f"Sorted in {len(best)} flips. The shortest is {len(best)} too" in play(*best)
    clumsy = play(b"", b"10", b"\xff", b"1", b"2", b"2", b"H", *best)
    assert clumsy.count("Please type") == 4
    assert f"Hint: reverse {int(best[0])}." in clumsy
    assert f"Sorted in {len(best) + 2} flips. The shortest is {len(best)}:" in clumsy


@pytest.mark.parametrize("ending", [[], [b"q", b"3"]])
def test_the_game_ends_on_quit_or_the_end_of_input(ending):
    assert "gave up after 1 flip." in play(b"2", *ending)
