"""A solve that is cut short keeps what it had."""

import pytest

from exabot_solver import solve
from exabot_solver.search import UNREACHABLE, Budget
from exabot_solver.search.budget import Best, run_any_time
from exabot_solver.solution import Interrupted
from tests.support.exhaustive import wins
from tests.support.sliding import shuffled_board

BOARD = shuffled_board(2, 6, seed=3)


def raising(error, *, at_report):
    reports = []

    def on_progress(progress):
        reports.append(progress)
        if len(reports) == at_report:
            raise error

    return on_progress


def test_progress_shows_the_plan_and_the_bound_closing_in():
    reports = []
    solution = solve(BOARD, on_progress=reports.append)
    lengths, bounds = [r.length for r in reports], [r.lower_bound for r in reports]
    assert lengths == sorted(lengths, reverse=True)
    assert bounds == sorted(bounds)
    assert bounds[0] < bounds[-1]
    assert bounds[-1] <= len(solution.moves) <= lengths[-1]
    assert solution.stopped_by is None


def test_ctrl_c_is_still_an_interrupt_and_carries_the_best_plan():
    with pytest.raises(KeyboardInterrupt) as caught:
        solve(BOARD, on_progress=raising(KeyboardInterrupt, at_report=5))
    assert isinstance(caught.value, Interrupted)
    solution = caught.value.solution
    assert (solution.status, solution.optimal, solution.stopped_by) == ("solved", False, "user")
    assert wins(BOARD, solution.moves)


def test_running_out_of_memory_returns_the_best_plan():
    solution = solve(shuffled_board(5, 5, seed=0), on_progress=raising(MemoryError, at_report=5))
    assert (solution.status, solution.stopped_by) == ("solved", "memory")
    assert "memory ran out" in solution.explanation


def test_a_method_that_keeps_no_best_plan_ends_unknown():
    def method():
        raise MemoryError

    solution = run_any_time(method, Budget())
    assert (solution.status, solution.stopped_by) == ("unknown", "memory")


def test_no_plan_and_no_bound_left_to_try_is_unsolvable():
    assert Best(None, UNREACHABLE).solution(Budget()).status == "unsolvable"


def test_a_part_ends_on_its_own_clock_and_leaves_the_whole_running():
    whole = Budget(seconds=1e6)
    assert not whole.part(seconds=0).spend(1, "working")
    assert whole.spend(1, "working")
    assert whole.expanded == 2
