"""Every search on every puzzle, with counts that plain searches confirm."""

import math
import random
from functools import cache

import pytest

from exabot_solver import InputError, Pancakes, Sliding, generate, parse_board, solve
from exabot_solver.search import textbook
from exabot_solver.search.textbook import ALIASES, SEARCHES
from tests.support.exhaustive import true_distances, wins
from tests.support.plain_search import manhattan, plain_astar, plain_ida_star
from tests.support.sliding import KORFS_FIRST, any_goal, shuffled_board, stirred_board, won_board
from tests.support.solitaires import UNWINNABLE

EXAMPLE = parse_board("7 2 4/5 0 6/8 3 1")
EXACT = {"breadth-first", "iterative-deepening", "astar", "ida-star"}
SLIDING_HEURISTICS = ["none", "misplaced", "manhattan", "linear-conflict", "patterns"]


@cache
def easy_boards():
    return [
        shuffled_board(2, 3, seed=1),
        stirred_board(3, 2, 9, seed=2, goal="snail"),
        Sliding([[2, 0], [3, 4]]),
        Pancakes([4, 6, 2, 5, 1, 3]),
        Pancakes("banana"),
        *generate("solitaire", depth=3, seed=1),
    ]


@pytest.mark.parametrize("method", SEARCHES)
def test_every_search_serves_every_puzzle(method):
    for board in easy_boards():
        found, shortest = solve(board, method=method), len(solve(board).moves)
        assert wins(board, found.moves)
        assert found.lower_bound <= shortest
        assert found.optimal or method not in EXACT
        assert found.generated >= found.expanded >= len(found.moves) < found.stored


@pytest.mark.parametrize("alias", [*ALIASES, "BFS", "IDA_star"])
def test_other_names_are_accepted(alias):
    assert solve("3 1 2", method=alias).status == "solved"


def test_astar_counts_what_a_plain_one_does():
    for board in [EXAMPLE, *(stirred_board(3, 3, 24, seed) for seed in range(8))]:
        found = solve(board, method="astar")
        assert (len(found.moves), found.expanded, found.generated) == plain_astar(board, manhattan)


@pytest.mark.parametrize(
    ("method", "heuristic", "moves"),
    [("ida-star", manhattan, 20), ("iterative-deepening", lambda _: 0, 8)],
)
def test_deepening_counts_what_a_recursive_search_does(method, heuristic, moves):
    for board in (stirred_board(3, 3, moves, seed) for seed in range(4)):
        found = solve(board, method=method)
        assert (len(found.moves), found.expanded, found.generated) == plain_ida_star(
            board, heuristic
        )
        assert found.stored <= 3 * moves


def test_breadth_first_stores_each_state_once():
    won = won_board(2, 3)
    farthest = list(true_distances(won))[-1]
    found = solve(farthest, method="bfs")
    assert (found.expanded, found.stored) == (359, 360)


@pytest.mark.parametrize("method", ["astar", "ida-star"])
def test_each_stronger_heuristic_saves_work_and_keeps_the_proof(method):
    board = stirred_board(3, 3, 16, seed=0, goal=any_goal(3, 3, seed=4))
    found = [solve(board, method=method, heuristic=name) for name in SLIDING_HEURISTICS]
    assert {(len(each.moves), each.optimal) for each in found} == {(len(solve(board).moves), True)}
    assert found[0].expanded > found[1].expanded > found[2].expanded >= found[4].expanded


def test_a_board_too_large_for_bytes_is_searched_too():
    board = stirred_board(17, 16, 6, seed=0)
    assert len(solve(board, method="astar", heuristic="linear-conflict").moves) == 6
    assert solve(Pancakes([*range(9, -1, -1), *range(10, 300)]), method="ida-star").moves == (10,)


@pytest.mark.parametrize("method", ["greedy", "astar", "ida-star", "beam"])
@pytest.mark.parametrize("factor", [0.9, 1, 2])
def test_a_users_function_guides_the_search_and_proves_nothing(method, factor):
    reports = []
    found = solve(
        EXAMPLE,
        method=method,
        heuristic=lambda board: factor * manhattan(board),
        on_progress=reports.append,
    )
    assert (found.status, found.optimal, found.lower_bound) == ("solved", False, 0)
    assert {report.lower_bound for report in reports} == {0}
    assert len(found.moves) == 20 or factor > 1 or method not in EXACT


def test_astar_finds_a_shortest_plan_with_an_inconsistent_function():
    truth = true_distances(won_board(2, 3))
    chance = random.Random(0)
    estimates = {board: chance.uniform(0, distance) for board, distance in truth.items()}
    for board in list(truth)[::9]:
        assert len(solve(board, method="astar", heuristic=estimates.get).moves) == truth[board]


@pytest.mark.parametrize("method", ["astar", "ida-star"])
def test_an_infinite_estimate_does_not_make_a_board_unsolvable(method):
    assert solve("3 1 2", method=method, heuristic=lambda _: math.inf).status == "solved"


@pytest.mark.parametrize("board", [Pancakes("cab"), *easy_boards()[-1:]], ids=["stack", "cards"])
def test_a_function_is_given_boards_as_the_user_knows_them(board):
    seen = []
    solve(board, method="greedy", heuristic=lambda each: seen.append(each) or 0)
    assert seen[0] == board
    assert seen[1] in map(board.apply, board.legal_moves())


@pytest.mark.parametrize(
    ("board", "method", "heuristic", "fault"),
    [
        (EXAMPLE, "astar", "gap", "choose from: manhattan, misplaced"),
        (won_board(5, 5), "astar", "patterns", "linear-conflict, none"),
        (EXAMPLE, "bfs", "manhattan", "breadth-first takes no heuristic"),
        (EXAMPLE, "auto", manhattan, "auto takes no heuristic"),
        (EXAMPLE, "astar", lambda _: None, "gave None for 7 2 4 / 5 0 6"),
        (EXAMPLE, "astar", lambda _: math.nan, "gave nan"),
    ],
)
def test_a_heuristic_that_does_not_fit_is_named(board, method, heuristic, fault):
    with pytest.raises(InputError, match=fault):
        solve(board, method=method, heuristic=heuristic)


@pytest.mark.parametrize("method", SEARCHES)
def test_a_search_that_is_cut_short_says_why(method):
    assert solve(KORFS_FIRST, method=method, timeout=0).stopped_by == "time"
    assert solve(KORFS_FIRST, method=method, memory=2000).stopped_by == "memory"
    assert solve([[2, 1], [3, 0]], method=method).status == "unsolvable"


def test_deepening_ends_without_a_timeout(monkeypatch):
    monkeypatch.setattr(textbook, "DEEPENING_EFFORT_STATES", 1000)
    found = solve(KORFS_FIRST, method="ida-star")
    assert (found.status, found.stopped_by) == ("unknown", "effort")
    assert manhattan(KORFS_FIRST) <= found.lower_bound <= 57


def test_a_beam_that_dies_out_proves_nothing():
    assert solve(UNWINNABLE, method="beam").status == "unknown"
