"""`exabot solve` has an answer however its search ends."""

import math

import pytest

from exabot.cli import solve as command
from exabot_solver.pancake.solving import METHODS
from exabot_solver.search.budget import Best
from tests.support.command_line import exabot

# Two needless flips, then the one that sorts it.
STACK, PLAN = "3 2 1", [2, 2, 3]


@pytest.fixture
def search(monkeypatch):
    """A default method that finds `PLAN`, notes its time, and then meets the given end."""
    seconds_given = []

    def install(end=None):
        def method(board, budget):
            seconds_given.append(budget.seconds_left)
            budget.best = Best(PLAN, 1)
            if end:
                raise end
            return budget.best.solution(budget)

        monkeypatch.setitem(METHODS, "auto", method)
        return seconds_given

    return install


@pytest.mark.parametrize(
    ("end", "code", "cause"), [(KeyboardInterrupt, 130, "user"), (MemoryError, 0, "memory")]
)
def test_the_best_plan_so_far_is_printed(search, end, code, cause):
    search(end)
    result = exabot("solve", STACK, "--json")
    assert (result.code, result.json["stopped_by"]) == (code, cause)
    assert (result.json["moves"], result.json["optimal"]) == (PLAN, False)
    in_words = exabot("solve", STACK)
    assert in_words.code == code
    assert "Solved in 3 moves, not proved shortest (lower bound 1)" in in_words.out


def test_only_a_person_who_gave_no_timeout_is_hurried_and_told_how_to_go_on(search, monkeypatch):
    seconds_given = search()
    monkeypatch.setattr(command, "TERMINAL_SECONDS", 0)
    assert exabot("solve", STACK).err == ""

    monkeypatch.setattr(command, "is_terminal", lambda stream: True)
    assert "--timeout" in exabot("solve", STACK).err
    assert exabot("solve", STACK, "--timeout", "600").err == ""
    assert seconds_given == [math.inf, 0, pytest.approx(600, abs=60)]
