import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exabot_solver import Interrupted, Pancakes, solve
from exabot_solver.pancake import solving
from tests.support.exhaustive import CountedBudget, true_distances, wins
from tests.support.positions import known_positions


def numbers(text):
    return Pancakes(map(int, text.split()))


def shuffled(height):
    return Pancakes(random.Random(0).sample(range(height), height))


@pytest.mark.parametrize(
    ("board", "flips"),
    [
        (numbers("6 7 2 1 8 9 5 3 4"), 5),
        (Pancakes("helloworld"), 7),
        (Pancakes("769248135"), 9),
        (numbers("0 4 6 1 8 7 2 5 3 9"), 9),
        (numbers("1 7 5 3 6 4 2 8 14 12 10 13 11 9 15 17 19 16 18"), 22),
        (Pancakes([0.5, -1]), 1),
        (Pancakes("a"), 0),
    ],
    ids=str,
)
def test_known_answers(board, flips):
    solution = solve(board)
    assert (len(solution.moves), solution.optimal) == (flips, True)


def test_published_lengths_are_matched(reference_data):
    for text, flips in known_positions(reference_data / "positions" / "pancake-random.txt")[::4]:
        solution = solve(numbers(text))
        assert (len(solution.moves), solution.optimal) == (flips, True)


@pytest.mark.parametrize("height", [*range(1, 7), 12, solving.SHORT_STACK])
def test_the_plain_search_of_short_stacks_agrees_with_the_core(height, monkeypatch):
    boards = [Pancakes(random.Random(seed).sample(range(height), height)) for seed in range(30)]
    plain = list(map(solve, boards))
    assert all(solution.optimal for solution in plain)
    monkeypatch.setattr(solving, "SHORT_STACK", 0)
    assert [len(solve(board).moves) for board in boards] == [len(found.moves) for found in plain]


@pytest.mark.parametrize("beam_width", [1, solving.NARROW_BEAM])
@pytest.mark.parametrize("word", ["abcde", "aabbcc", "abbbcd"])
def test_every_small_stack_gets_its_fewest_flips(word, beam_width, monkeypatch):
    monkeypatch.setattr(solving, "NARROW_BEAM", beam_width)
    monkeypatch.setattr(solving, "SHORT_STACK", 0)
    for board, distance in true_distances(Pancakes(word)).items():
        solution = solve(board)
        assert (len(solution.moves), solution.optimal) == (distance, True)


def test_a_tall_stack_comes_within_a_twentieth_of_its_bound():
    solution = solve(shuffled(200))
    assert len(solution.moves) <= 1.05 * solution.lower_bound


def test_a_tall_stack_with_equals_gets_about_one_flip_for_each_pancake():
    board = Pancakes(random.Random(0).choices(range(100), k=200))
    assert len(solving.fewest_flips(board, CountedBudget(500)).moves) <= 210


def test_a_tall_stack_with_few_gaps_is_proved_beyond_its_bound():
    solution = solve(Pancakes([7, 6, 9, 2, 4, 8, 1, 3, 5, *range(10, 300)]))
    assert (len(solution.moves), solution.optimal) == (9, True)


def test_with_no_time_the_tallest_stack_still_gets_a_plan():
    solution = solve(shuffled(1000), timeout=0)
    assert 990 <= solution.lower_bound < len(solution.moves) < 2000
    assert "in time" in solution.explanation


@pytest.mark.parametrize("reports", [2, 10, 30, 60])
def test_whenever_time_ends_the_plan_wins_and_the_bound_is_true(reports):
    board = numbers("1 7 5 3 6 4 2 8 14 12 10 13 11 9 15 17 19 16 18")
    budget = CountedBudget(reports)
    solution = solving.fewest_flips(board, budget)
    assert wins(board, solution.moves)
    assert solution.lower_bound < 22 <= len(solution.moves)
    assert len(budget.reports) <= reports + 4


@pytest.mark.parametrize(
    ("method", "stack", "flips"),
    [
        ("naive", [2, 4, 3, 1], (2, 4, 2, 3, 2)),
        ("two-sided", [2, 4, 3, 1], (3, 2, 4)),
        ("two-sided", [3, 1, 2], (3, 2)),
    ],
)
def test_a_strategy_makes_the_flips_of_its_definition(method, stack, flips):
    assert solve(Pancakes(stack), method=method).moves == flips


@pytest.mark.parametrize("method", ["naive", "two-sided"])
@given(stack=st.lists(st.integers(0, 9), min_size=1, max_size=25))
def test_a_strategy_sorts_any_stack_in_two_flips_a_pancake(method, stack):
    moves = solve(Pancakes(stack), method=method).moves
    assert wins(Pancakes(stack), moves)
    assert len(moves) < 2 * len(stack)


def test_ctrl_c_leaves_the_best_plan_so_far():
    def press_once_shortened(progress):
        if progress.length < 130:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        solve(shuffled(100), on_progress=press_once_shortened)
    assert wins(shuffled(100), stop.value.solution.moves)
    assert len(stop.value.solution.moves) < 130


def test_a_stack_too_tall_to_prove_still_uses_the_time_given(monkeypatch):
    monkeypatch.setattr(solving, "NARROW_BEAM", 1)
    monkeypatch.setattr(solving, "WIDE_BEAM", 2)
    fixed_effort = solve(shuffled(150))
    given_time = solving.fewest_flips(shuffled(150), CountedBudget(1500))
    assert (fixed_effort.stopped_by, given_time.stopped_by) == ("effort", "time")
    assert len(given_time.moves) < len(fixed_effort.moves)
