import pandas as pd
import pytest

from exabot_solver import InputError, compare, generate, solve, workers
from exabot_solver.comparing import COLUMNS, effective_branching
from tests.support.plain_search import manhattan
from tests.support.sliding import KORFS_FIRST

BOARDS = generate("sliding", "2x3", count=3, depth=15, seed=1)


def test_the_rows_go_into_a_data_frame_and_agree_with_solve():
    frame = pd.DataFrame(compare(BOARDS, ["bfs", "a*:misplaced", ("astar", manhattan)]))
    assert tuple(frame.columns) == COLUMNS
    assert frame.line.tolist() == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert frame.heuristic.tolist()[:3] == ["none", "misplaced", "manhattan"]
    assert frame.optimal.tolist()[:3] == [True, True, False]
    assert frame.expanded[4] == solve(BOARDS[1], method="astar", heuristic="misplaced").expanded


def test_the_shortest_length_is_proved_though_no_method_proves_it():
    rows = compare(BOARDS, "depth-first")
    assert [row["shortest"] for row in rows] == [15] * 3
    (summary,) = rows.summary
    assert summary["length_ratio"] == pytest.approx(summary["length"] / 15)
    assert summary["length_ratio"] > 1


def test_a_method_is_run_once_and_functions_of_one_name_are_kept_apart():
    methods = ["astar", "a*:manhattan", ("astar", lambda _: 0), ("astar", lambda _: 1)]
    labels = list(compare(BOARDS[:1], methods).by_method)
    assert labels == ["astar:manhattan", "astar:<lambda>", "astar:<lambda>'"]


def test_the_usual_methods_leave_out_blind_searches_of_a_large_space():
    assert "breadth-first" in compare(BOARDS[:1]).by_method
    large = compare(generate("pancake", 12, depth=3))
    assert list(large.by_method) == ["greedy:gap", "astar:gap", "ida-star:gap", "beam:gap"]


def test_running_out_of_memory_is_a_row_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(workers._answer, "__defaults__", (10**5,))
    blind, guided = compare([KORFS_FIRST, BOARDS[0]], ["bfs", "astar"]).summary
    assert (blind["solved"], blind["out_of_memory"], guided["solved"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("boards", "methods", "fault"),
    [
        ([], None, "no board"),
        ([BOARDS[0], "3 1 2"], None, "one puzzle"),
        (BOARDS, ["astar:gap"], "does not fit this sliding board"),
        (BOARDS, ["naive"], "does not fit a sliding board"),
    ],
)
def test_a_senseless_comparison_is_refused(boards, methods, fault):
    with pytest.raises(InputError, match=fault):
        compare(boards, methods)


@pytest.mark.parametrize(
    ("generated", "depth", "factor"), [(14, 3, 2), (52, 5, 1.92), (1, 1, 1), (10**5, 10**5, 1)]
)
def test_the_effective_branching_factor(generated, depth, factor):
    assert effective_branching(generated, depth) == pytest.approx(factor, abs=0.005)
