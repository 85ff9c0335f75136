import pytest
from hypothesis import given

from exabot_solver import Sliding, solve
from exabot_solver.search import Budget
from exabot_solver.search.budget import Best
from exabot_solver.sliding import solving
from exabot_solver.sliding.constructions import line_by_line_plan, three_cycle_groups
from exabot_solver.sliding.grid import Shape, tiles_moved, to_grid
from exabot_solver.sliding.large import beams
from exabot_solver.sliding.large.beams import take_shortcuts
from exabot_solver.sliding.optimal import proving
from exabot_solver.sliding.solving import METHODS
from tests.support.exhaustive import CountedBudget, true_distances, wins
from tests.support.positions import known_positions
from tests.support.sliding import (
    KORFS_FIRST,
    any_boards,
    any_goal,
    shuffled_board,
    square_board,
    stirred_board,
    won_board,
)

HARDEST_EIGHT = Sliding([[8, 6, 7], [2, 5, 4], [3, 0, 1]])


def three_cycle_plan(grid):
    return [move for group in three_cycle_groups(grid) for move in group.moves]


each_construction = pytest.mark.parametrize("construct", [line_by_line_plan, three_cycle_plan])


def line_by_line(board):
    return len(line_by_line_plan(to_grid(board)))


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
@pytest.mark.parametrize(
    "won", [won_board(2, 2), won_board(2, 3, "blank-first"), won_board(3, 2)], ids=repr
)
def test_small_boards_get_their_shortest_plans(won, method):
    truth = true_distances(won)
    for board in list(truth)[:: len(truth) // 50 + 1]:
        solution = solve(board, method=method)
        assert (len(solution.moves), solution.optimal) == (truth[board], True)


def test_the_textbook_searches_agree_and_the_bound_saves_work():
    blind, guided = (solve(HARDEST_EIGHT, method=method) for method in ("dijkstra", "astar"))
    assert len(blind.moves) == len(guided.moves) == 31
    assert 181_440 >= blind.expanded > 10 * guided.expanded > 0


@pytest.mark.parametrize("goal", ["blank-last", "blank-first"])
@pytest.mark.parametrize(("height", "width"), [(2, 5), (5, 2), (3, 4)])
def test_tables_and_astar_agree_on_rectangles(height, width, goal, monkeypatch):
    monkeypatch.setattr(solving, "EASY_DISTANCE", 0)
    board = shuffled_board(height, width, seed=1, goal=goal, first_tile=2)
    solution = solve(board)
    assert solution.optimal
    assert len(solution.moves) == len(solve(board, method="astar").moves)


@pytest.mark.parametrize("beam_width", [1, proving.FIRST_BEAM])
def test_a_hard_fifteen_puzzle_is_proved_however_good_the_first_plan(beam_width, monkeypatch):
    monkeypatch.setattr(proving, "FIRST_BEAM", beam_width)
    monkeypatch.setattr(proving, "BEAMS_FOR_GAPS", ())
    solution = solve(KORFS_FIRST)
    assert (len(solution.moves), solution.optimal) == (57, True)


def test_korfs_boards_get_their_published_lengths(reference_data):
    for text, length in known_positions(reference_data / "positions" / "sliding-korf100.txt")[::7]:
        solution = solve(square_board(text))
        assert (len(solution.moves), solution.optimal) == (length, True)


def test_a_proof_that_takes_too_much_effort_leaves_a_plan_and_a_true_bound(monkeypatch):
    monkeypatch.setattr(proving, "_large_tables_pay", lambda *_: False)
    for effort in ("QUICK_EFFORT", "PROOF_EFFORT"):
        monkeypatch.setattr(proving, effort, 100)
    solution = solve(KORFS_FIRST)
    assert 45 <= solution.lower_bound < 57 <= len(solution.moves)
    assert "out of reach" in solution.explanation
    assert solve(KORFS_FIRST, timeout=1e6).optimal, "time that is offered is used"


def test_a_twenty_four_puzzle_comes_within_a_twentieth_of_its_shortest():
    board = square_board("16 5 1 12 6 24 17 9 2 22 4 10 13 18 19 20 0 23 7 21 15 11 8 3 14")
    solution = solve(board)
    assert solution.lower_bound <= 96 <= len(solution.moves) <= 100


@pytest.mark.parametrize(("height", "width"), [(10, 11), (2, 20), (17, 3)])
def test_large_boards_get_shorter_plans_than_line_by_line(height, width, monkeypatch):
    monkeypatch.setattr(beams, "ENDING_POSITIONS", 500_000)
    board = shuffled_board(height, width, seed=0, goal="snail")
    assert len(solve(board).moves) < 0.9 * line_by_line(board)


def test_a_lightly_stirred_large_board_is_proved():
    solution = solve(stirred_board(20, 20, moves=30, seed=0))
    assert solution.optimal
    assert len(solution.moves) <= 30


@pytest.mark.parametrize(("side", "goal"), [(10, "blank-last"), (20, "snail")])
def test_a_stirred_large_board_gets_no_plan_longer_than_the_stirring(side, goal):
    assert len(solve(stirred_board(side, side, moves=100, seed=1, goal=goal)).moves) <= 100


@pytest.mark.parametrize("side", [5, 8])
def test_all_the_time_that_is_given_is_used(side, monkeypatch):
    monkeypatch.setattr(beams, "WHOLE_WIDTH", 2)
    monkeypatch.setattr(beams, "WIDEST_ENDING", 16)
    board, budget = shuffled_board(side, side, seed=0), CountedBudget(2000)
    solution = METHODS["auto"](board, budget)
    assert solution.stopped_by == "time"
    assert wins(board, solution.moves)


def test_shortcuts_shorten_a_plan_that_still_wins():
    board = shuffled_board(6, 7, seed=0, goal="snail")
    grid = to_grid(board)
    best = Best(line_by_line_plan(grid), 0)
    take_shortcuts(grid, best, Budget(), stretch=40, width=64)
    assert wins(board, tiles_moved(board, best.moves))
    assert best.length < 0.9 * line_by_line(board)


@pytest.mark.parametrize("side", [3, 4, 5, 20])
def test_with_no_time_there_is_still_a_plan(side):
    solution = solve(shuffled_board(side, side, seed=0), timeout=0)
    assert (solution.status, solution.optimal) == ("solved", False)
    assert "in time" in solution.explanation


@pytest.mark.parametrize("reports", [100, 600, 1100])
def test_time_can_end_at_any_stage_of_a_large_board(reports):
    board, budget = shuffled_board(9, 9, seed=0), CountedBudget(reports)
    moves = METHODS["auto"](board, budget).moves
    assert wins(board, moves)
    assert len(moves) <= line_by_line(board)
    assert reports <= len(budget.reports) < reports + 10


@pytest.mark.parametrize("method", ["dijkstra", "astar"])
@pytest.mark.parametrize(
    ("allowance", "cause"), [({"timeout": 0}, "out of time"), ({"memory": 10**6}, "out of memory")]
)
def test_a_textbook_search_says_why_it_gave_up(method, allowance, cause):
    solution = solve(KORFS_FIRST, method=method, **allowance)
    assert solution.status == "unknown"
    assert 0 < solution.lower_bound < 57
    assert cause in solution.explanation


@each_construction
@pytest.mark.parametrize("won", [won_board(2, 2), won_board(2, 3), won_board(3, 3)], ids=repr)
def test_a_construction_solves_every_small_board(construct, won):
    farthest = 12 if len(won.tiles) == 9 else 99
    for board in true_distances(won, farthest):
        assert wins(board, tiles_moved(board, construct(to_grid(board))))


@each_construction
@given(board=any_boards(longest_side=8))
def test_a_construction_solves_any_board(construct, board):
    assert wins(board, tiles_moved(board, construct(to_grid(board))))


@pytest.mark.parametrize(("height", "width"), [(2, 20), (20, 3), (20, 20)])
def test_three_cycles_solve_the_largest_boards_with_no_search(height, width):
    solution = solve(shuffled_board(height, width, seed=0), method="three-cycle")
    assert (solution.status, solution.expanded) == ("solved", 0)


def test_three_cycles_give_up_on_a_large_board_when_time_ends():
    assert (
        solve(shuffled_board(20, 20, seed=0), method="three-cycle", timeout=0).status == "unknown"
    )
    assert solve(KORFS_FIRST, method="three-cycle", timeout=0).status == "solved"


@pytest.mark.parametrize("method", METHODS)
def test_a_won_board_needs_no_moves(method):
    solution = solve(won_board(4, 4), method=method)
    assert (solution.moves, solution.optimal) == ((), True)


def test_both_goals_and_both_ways_round_share_one_grid():
    boards = [won_board(2, 8), won_board(8, 2), won_board(2, 8, "blank-first")]
    assert {to_grid(board).shape for board in boards} == {Shape(8, 2)}
    assert {to_grid(board).tiles for board in boards} == {tuple(range(16))}


def test_the_textbook_board_takes_five_moves_to_the_snail():
    solution = solve(Sliding([[2, 8, 3], [1, 6, 4], [7, 0, 5]], "snail"))
    assert (solution.moves, solution.optimal) == ((6, 8, 2, 1, 8), True)


@pytest.mark.parametrize(("height", "width", "kinds"), [(4, 4, 3), (3, 5, 6), (2, 8, 4)])
def test_goals_that_rename_or_mirror_the_tiles_share_their_tables(height, width, kinds):
    grids = [
        to_grid(won_board(*sides, any_goal(*sides, seed=cell, blank_cell=cell)))
        for sides in [(height, width), (width, height)]
        for cell in range(height * width)
    ]
    assert len({(grid.shape, grid.blank) for grid in grids}) == kinds


@pytest.mark.parametrize(("height", "width", "blank_cell"), [(2, 5, 2), (3, 4, 6), (4, 3, 1)])
def test_any_goal_gets_its_shortest_plan(height, width, blank_cell, monkeypatch):
    monkeypatch.setattr(solving, "EASY_DISTANCE", 0)
    monkeypatch.setattr(proving, "FIRST_BEAM", 2)
    for seed in range(4):
        board = stirred_board(height, width, 44, seed, any_goal(height, width, seed, blank_cell))
        solution = solve(board)
        assert solution.optimal
        assert len(solution.moves) == len(solve(board, method="astar").moves)


def test_large_tables_are_built_only_for_a_long_proof_that_needs_them(monkeypatch, tmp_path):
    monkeypatch.setenv("EXABOT_CACHE_DIR", str(tmp_path))
    board, reports = shuffled_board(2, 5, seed=1), []
    monkeypatch.setattr(solving, "EASY_DISTANCE", 0)
    monkeypatch.setattr(proving, "FIRST_BEAM", 1)
    shortest = len(solve(board, timeout=1e6, on_progress=reports.append).moves)
    assert not any("large" in report.activity for report in reports)

    for effort in ("QUICK_EFFORT", "BUILDING_EFFORT"):
        monkeypatch.setattr(proving, effort, 1)
    for unasked in ({}, {"timeout": 59}, {"timeout": 1e6, "light": True}):
        solve(board, on_progress=reports.append, **unasked)
    assert not any("large" in report.activity for report in reports)

    solution = solve(board, timeout=1e6, on_progress=reports.append)
    assert any("large" in report.activity for report in reports)
    assert (len(solution.moves), solution.optimal) == (shortest, True)
