import pytest

from exabot_solver import InputError, Pancakes, Sliding, check_heuristic, generate
from tests.support.exhaustive import true_distances
from tests.support.plain_search import manhattan
from tests.support.sliding import any_goal, won_board

WON = won_board(2, 3)
TRUTH = true_distances(WON)


@pytest.mark.parametrize("name", ["misplaced", "manhattan", "linear-conflict", "patterns"])
@pytest.mark.parametrize(
    "board",
    [won_board(2, 2), won_board(2, 4), won_board(3, 2, any_goal(3, 2, seed=1))],
    ids=["2x2", "2x4", "3x2"],
)
def test_the_named_sliding_heuristics_never_overestimate(name, board):
    verdict = check_heuristic(name, board)
    assert verdict.admissible
    assert verdict.consistent or name == "patterns"


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("gap", Pancakes(range(6))),
        ("gap", Pancakes("banana")),
        ("runs", *generate("solitaire", depth=3, seed=1)),
    ],
)
def test_the_other_named_heuristics_are_consistent(name, board):
    assert str(check_heuristic(name, board)).endswith("Admissible.\nConsistent.")


def test_the_nearest_overestimate_is_given():
    def squared(board):
        return manhattan(board) ** 2 / 6

    verdict = check_heuristic(squared, WON)
    board, estimate, distance = verdict.overestimate
    assert (verdict.boards, verdict.admissible, verdict.consistent) == (360, False, False)
    assert (estimate, distance) == (squared(board), TRUTH[board])
    assert distance == min(moves for each, moves in TRUTH.items() if squared(each) > moves)
    assert str(board) in str(verdict)


def test_an_admissible_function_may_be_inconsistent():
    verdict = check_heuristic(lambda board: 5 * (TRUTH[board] in (5, 9)), WON)
    board, estimate, move, after = verdict.inconsistency
    assert verdict.admissible
    assert (TRUTH[board], estimate, after) == (5, 5, 0)
    assert move in board.legal_moves()


def test_a_won_board_must_get_zero():
    verdict = check_heuristic(lambda _: 1, WON)
    assert verdict.overestimate.board == verdict.inconsistency.board == WON


def test_rounding_is_no_fault_and_an_unsolvable_board_gives_only_the_size():
    unsolvable = Sliding([[2, 1, 3], [4, 5, 0]])
    assert check_heuristic(lambda board: sum([0.1] * 10 * TRUTH[board]), unsolvable).consistent


def test_a_large_space_is_refused_before_any_work():
    with pytest.raises(InputError, match="up to 400,000 boards"):
        check_heuristic(pytest.fail, won_board(4, 4))
