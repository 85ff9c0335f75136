import pytest
from hypothesis import given
from hypothesis import strategies as st

from exabot_solver import Pancakes
from exabot_solver.pancake.space import PancakeSpace, sizes_of
from exabot_solver.search import UNREACHABLE
from tests.support.exhaustive import true_distances

STACKS = st.one_of(
    st.lists(st.integers(0, 6), min_size=1, max_size=14),
    st.lists(st.integers(), min_size=1, max_size=14, unique=True),
    st.integers(126, 129).flatmap(lambda height: st.permutations(range(height))),
).map(Pancakes)


def space_of(board):
    return PancakeSpace(sizes_of(board))


@given(STACKS)
def test_each_child_and_its_gaps_match_the_plain_rules(board):
    space = space_of(board)
    states, _, moves = space.expand(space.start, UNREACHABLE)
    assert moves.tolist() == board.legal_moves()
    for state, move in list(zip(states, moves, strict=True))[-14:]:
        assert state.tolist() == space_of(board.apply(move)).start[0].tolist()


@given(STACKS, st.integers(-3, 2))
def test_a_limit_leaves_out_exactly_the_children_beyond_it(board, spare):
    space = space_of(board)
    limit = space.least_moves + spare
    every = space.expand(space.start, UNREACHABLE)
    within = every.moves[space.bound(every.states) <= limit]
    assert space.expand(space.start, limit).moves.tolist() == within.tolist()


@pytest.mark.parametrize("word", ["abcdef", "aabbccd", "aaabbbcc", "abbbcde", "aaaabbbb", "aaa"])
def test_the_bound_never_exceeds_the_truth_and_is_zero_only_when_won(word):
    for board, distance in true_distances(Pancakes(word)).items():
        assert min(1, distance) <= space_of(board).least_moves <= distance


def test_items_need_only_be_comparable():
    assert sizes_of(Pancakes([[2], [1, 5], [2], []])) == [2, 1, 2, 0]
