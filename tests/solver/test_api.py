import json
import math
from pathlib import Path

import numpy as np
import pytest

from exabot_solver import InputError, Pancakes, Sliding, Solution, parse_board, solve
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


@pytest.mark.parametrize("board", ["3 2 1", b"3 2 1", Pancakes([3, 2, 1]).to_json()])
def test_text_and_json_are_solved_as_their_board(board):
    assert solve(board).moves == (3,)


def test_a_method_says_which_puzzle_a_text_is():
    assert solve("1 2 0 3", method="three-cycle").status == "solved"
    with pytest.raises(InputError, match='puzzle="sliding"'):
        solve("1 2 0 3", method="astar")


@pytest.mark.parametrize("call", [solve, parse_board])
@pytest.mark.parametrize("foreign", [None, 312, Path("deal.txt")])
def test_a_foreign_object_is_a_type_error_that_names_its_type(call, foreign):
    with pytest.raises(TypeError, match=f"not {type(foreign).__name__}$"):
        call(foreign)


def test_boards_made_from_arrays_have_plain_json():
    for board in (Pancakes(np.array([2, 1])), Sliding(np.array([[1, 2], [0, 3]]))):
        assert parse_board(json.dumps(board.to_json())) == board
