from hypothesis import given

from exabot_solver import solve
from exabot_solver.search import UNREACHABLE
from exabot_solver.solitaire.space import PileTables, SolitaireSpace, card_moves
from tests.support.solitaires import positions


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
