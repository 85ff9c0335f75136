import math

import pytest

from exabot_solver import InputError, Pancakes, Solution, solve
from exabot_solver.pancake.solving import METHODS


def test_a_plan_that_does_not_win_is_never_returned(monkeypatch):
    monkeypatch.setitem(METHODS, "auto", lambda board, budget: Solution("solved", (2,)))
    with pytest.raises(RuntimeError, match="does not win"):
        solve(Pancakes([3, 1, 2]))


def test_a_method_of_another_puzzle_is_named():
    with pytest.raises(InputError, match="'three-cycle' does not fit a pancake"):
        solve(Pancakes([2, 1]), method="three-cycle")


@pytest.mark.parametrize("timeout", [-1, math.nan])
def test_a_senseless_timeout_is_refused(timeout):
    with pytest.raises(InputError, match="timeout"):
        solve(Pancakes([2, 1]), timeout=timeout)
