import pytest

from exabot_solver import Solitaire, solve
from exabot_solver.board import replay
from exabot_solver.search import Budget
from exabot_solver.solitaire.solving import advise, shortest_win
from tests.support.exhaustive import CountedBudget
from tests.support.positions import known_positions
from tests.support.solitaires import NEEDS_A_SPLIT, UNWINNABLE, deal, endgame, played


def splits_in(board, moves):
    return sum(map(Solitaire.splits_run, [board, *replay(board, moves)], moves))


def needs_a_second_search(board):
    return len(solve(board).moves) == solve(board, timeout=0).lower_bound + 2


def wins_within(board, moves):
    """Exhaustive search on the plain rules."""
    layer = {board}
    for _ in range(moves):
        layer = {old.apply(move) for old in layer for move in old.legal_moves()}
        if any(position.won for position in layer):
            return True
    return False


@pytest.mark.parametrize("name", ["solitaire-special.txt", "solitaire-1000.txt"])
def test_every_known_length_is_matched(reference_data, name):
    for text, length in known_positions(reference_data / "positions" / name):
        solution = solve(Solitaire.dealt(text.split()))
        assert (len(solution.moves) if solution.optimal else solution.status) == (
            length or "unsolvable"
        ), text


@pytest.mark.parametrize("seed", range(3))
def test_no_shorter_win_exists_under_the_plain_rules(seed):
    board = endgame(seed, 4)
    moves = solve(board).moves
    assert played(board, moves).won
    assert not wins_within(board, len(moves) - 1)


def test_a_run_is_split_only_when_it_pays():
    assert not any(splits_in(deal(seed), solve(deal(seed)).moves) for seed in range(30))
    assert splits_in(NEEDS_A_SPLIT, solve(NEEDS_A_SPLIT).moves)
    assert shortest_win(NEEDS_A_SPLIT, Budget(), split_runs=False).status == "unsolvable"


def test_running_out_of_budget_is_not_a_proof():
    assert solve(UNWINNABLE).status == "unsolvable"
    assert solve(UNWINNABLE, timeout=0).status == "unknown"
    assert shortest_win(deal(1), Budget(memory=1000)).status == "unknown"


def test_a_won_board_needs_no_moves():
    solution = solve(played(deal(1), solve(deal(1)).moves))
    assert (solution.moves, solution.optimal) == ((), True)


def test_advice_judges_every_move():
    advice = advise(NEEDS_A_SPLIT, Budget())
    assert sorted([*advice.safe, *advice.losing]) == sorted(NEEDS_A_SPLIT.legal_moves())
    assert next(iter(advice.safe.items())) == (advice.solution.moves[0], 36)
    assert solve(NEEDS_A_SPLIT.apply(advice.losing[0])).status == "unsolvable"


def test_depth_first_wins_without_claiming_the_shortest():
    first, shortest = solve(deal(1), method="depth-first"), solve(deal(1))
    assert played(deal(1), first.moves).won
    assert first.lower_bound <= len(shortest.moves) < len(first.moves)
    assert (first.optimal, first.stopped_by) == (False, None)


def test_depth_first_tells_a_lost_game_from_a_lack_of_time():
    assert solve(UNWINNABLE, method="depth-first").status == "unsolvable"
    hurried = solve(deal(1), method="depth-first", timeout=0)
    assert (hurried.status, hurried.stopped_by) == ("unknown", "time")


def test_a_search_that_is_cut_short_claims_only_what_is_true():
    board = next(board for board in map(deal, range(99)) if needs_a_second_search(board))
    whole = CountedBudget(10**9)
    shortest = len(shortest_win(board, whole).moves)
    cut_short = [shortest_win(board, CountedBudget(n)) for n in range(1, len(whole.reports), 4)]
    assert all(solution.lower_bound <= shortest for solution in cut_short)
    assert {(solution.status, solution.stopped_by) for solution in cut_short} == {
        ("unknown", "time"),
        ("solved", "time"),
    }
