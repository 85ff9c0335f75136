"""Sliding boards for tests and benchmarks."""

import math
import random

from hypothesis import strategies as st

from exabot_solver import Sliding
from exabot_solver.sliding.parity import is_solvable


def board_of(tiles, width, goal="blank-last"):
    return Sliding([tiles[first : first + width] for first in range(0, len(tiles), width)], goal)


def won_board(height, width, goal="blank-last"):
    return board_of(board_of(range(height * width), width, goal).goal_tiles, width, goal)


def square_board(text):
    """A board as the files of known positions list it."""
    tiles = [int(word) for word in text.split()]
    return board_of(tiles, math.isqrt(len(tiles)), "blank-first")


def shuffled_board(height, width, seed, goal="blank-last", first_tile=1):
    """Any of the solvable boards, each as likely as the next."""
    chance = random.Random(seed)
    tiles = [0, *range(first_tile, first_tile + height * width - 1)]
    while True:
        chance.shuffle(tiles)
        if is_solvable(board := board_of(tiles, width, goal)):
            return board


def stirred_board(height, width, moves, seed):
    """A won board after some random moves, none of which undoes the one before."""
    chance = random.Random(seed)
    board, last = won_board(height, width), None
    for _ in range(moves):
        last = chance.choice([move for move in board.legal_moves() if move != last])
        board = board.apply(last)
    return board


def any_boards(longest_side):
    """A Hypothesis strategy for solvable boards of any shape, goal and numbering."""
    side, goal = st.integers(2, longest_side), st.sampled_from(["blank-last", "blank-first"])
    return st.builds(shuffled_board, side, side, st.integers(), goal, st.sampled_from([1, 2]))
