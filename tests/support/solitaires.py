"""Solitaire positions for tests."""

import random

from hypothesis import strategies as st

from exabot_solver import Solitaire, solve

UNWINNABLE = Solitaire.dealt(
    "d r7 c b7 c c r6 r9 h s r7 h b8 r10 s b7 r8 s r8 b6 d r10 b8 d b9 c h r6 b9 b10 d s h b10 r9 b6".split()  # noqa: E501, SIM905
)
NEEDS_A_SPLIT = Solitaire.dealt(
    "b9 h b9 b8 b8 r6 r7 h s s c r6 r10 c c h r9 d h r9 r8 b10 d b7 d c s d b6 b7 b10 r7 r8 r10 b6 s".split()  # noqa: E501, SIM905
)


def piled(text):
    """A board from its ten piles, most covered card first, with `|` between them."""
    return Solitaire.from_piles([tuple(pile.split()) for pile in text.split("|")])


def deal(seed):
    return Solitaire.shuffled(random.Random(seed))


def played(board, moves):
    for move in moves:
        board = board.apply(move)
    return board


def endgame(seed, moves_left):
    """A position on the shortest way from a random deal to its win."""
    return played(deal(seed), solve(deal(seed)).moves[:-moves_left])


def wandered(seed):
    """Part of a shortest win, then a few random moves: locked stacks, long columns and all."""
    chance, board = random.Random(seed), deal(seed)
    board = played(board, solve(board).moves[: chance.randrange(26)])
    for _ in range(chance.randrange(6)):
        if moves := board.legal_moves():
            board = board.apply(chance.choice(moves))
    return board


positions = st.integers(0, 2**32).map(wandered)
