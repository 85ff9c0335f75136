import numpy as np
import pytest
from hypothesis import given

from exabot_solver import solve
from exabot_solver.search import UNREACHABLE, Budget, Space
from exabot_solver.search.graph_search import astar
from exabot_solver.solitaire.space import CoarseSpace, PileTables, SolitaireSpace, card_moves
from tests.support.solitaires import deal, endgame, positions


class Unaided(Space):
    """The same moves and bound, with none of the shortcuts that a partial space allows."""

    def __init__(self, space):
        self.start, self.key, self._space = space.start, space.key, space

    def expand(self, states, limit):
        return self._space.expand(states, limit)

    def won(self, states):
        return self._space.won(states)

    def bound(self, states):
        return self._space.bound(states)


def space_of(board, split_runs=True):
    return SolitaireSpace(PileTables(board), split_runs=split_runs)


def bound_of(board):
    space = space_of(board)
    return space.bound(space.start)[0]


def moves_of(board, numbers):
    return [card_moves(board, [number])[0] for number in numbers]


@given(positions)
def test_the_fast_rules_allow_the_plain_moves_all_along_a_game(board):
    space = space_of(board)
    state, plain = space.start, board
    for turn in range(12):
        children = space.expand(state, UNREACHABLE)
        moves = moves_of(plain, children.moves)
        assert sorted(moves) == sorted(plain.legal_moves())
        if not moves:
            break
        chosen = 7 * turn % len(moves)
        state, plain = children.states[chosen, None], plain.apply(moves[chosen])
        assert space.bound(state)[0] == bound_of(plain)


@given(positions)
def test_without_splits_only_whole_runs_move(board):
    space = space_of(board, split_runs=False)
    moves = moves_of(board, space.expand(space.start, UNREACHABLE).moves)
    assert sorted(moves) == sorted(m for m in board.legal_moves() if not board.splits_run(m))


@given(positions)
def test_the_bound_is_consistent_and_never_too_high(board):
    space = space_of(board)
    bound = bound_of(board)
    assert (space.bound(space.expand(space.start, UNREACHABLE).states) >= bound - 1).all()
    assert (bound == 0) == board.won
    solution = solve(board)
    assert solution.status == "unsolvable" or bound <= len(solution.moves)


@given(positions)
def test_descending_makes_exactly_the_moves_that_lower_the_bound(board):
    space = space_of(board)
    states = np.concatenate([space.start, space.expand(space.start, UNREACHABLE).states])
    every = space.expand(states, UNREACHABLE)
    lower = space.bound(every.states) < space.bound(states)[every.parents]
    for found, expected in zip(space.descend(states), every.take(lower.nonzero()[0]), strict=True):
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("seed", range(8))
def test_states_with_one_descent_key_descend_to_the_same_keys(seed):
    space = space_of(endgame(seed, 16))
    states = space.start
    for _ in range(3):
        states = np.unique(space.expand(states, UNREACHABLE).states, axis=0)[:400]
    futures = {}
    for state, key in zip(states, space.descent_key(states).tolist(), strict=True):
        future = set(space.descent_key(space.descend(state[None]).states).tolist())
        assert futures.setdefault(key, future) == future
    assert len(futures) < len(set(space.key(states).tolist()))


@given(positions)
def test_the_shortcuts_change_no_length(board):
    plain = astar(Unaided(space_of(board)), Budget())
    solution = solve(board)
    assert (len(solution.moves) if solution.optimal else UNREACHABLE) == plain.lower_bound


def test_the_coarse_search_knows_whether_the_bound_can_be_met():
    verdicts = set()
    for board in map(deal, range(15)):
        just_the_bound = {"budget": Budget(), "below": bound_of(board) + 1}
        met = astar(Unaided(space_of(board)), **just_the_bound).moves is not None
        assert (astar(CoarseSpace(PileTables(board)), **just_the_bound).moves is not None) == met
        verdicts.add(met)
    assert verdicts == {True, False}
