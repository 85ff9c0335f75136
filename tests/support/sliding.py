"""Sliding boards for tests and benchmarks."""

import math
import random

from hypothesis import strategies as st

from exabot_solver import Sliding
from exabot_solver.sliding.solving import is_solvable


def board_of(tiles, width, goal="blank-last"):
    return Sliding([tiles[first : first + width] for first in range(0, len(tiles), width)], goal)


def won_board(height, width, goal="blank-last"):
    return board_of(board_of(range(height * width), width, goal).goal_tiles, width, goal)


def square_board(text):
    """A board as the files of known positions list it."""
    tiles = [int(word) for word in text.split()]
    return board_of(tiles, math.isqrt(len(tiles)), "blank-first")


KORFS_FIRST = square_board("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3")


def shuffled_board(height, width, seed, goal="blank-last", first_tile=1):
    """Any of the solvable boards, each as likely as the next."""
    chance = random.Random(seed)
    tiles = [0, *range(first_tile, first_tile + height * width - 1)]
    while True:
        chance.shuffle(tiles)
        if is_solvable(board := board_of(tiles, width, goal)):
            return board


def stirred_board(height, width, moves, seed, goal="blank-last"):
    """A won board after some random moves, none of which undoes the one before."""
    chance = random.Random(seed)
    board, last = won_board(height, width, goal), None
    for _ in range(moves):
        last = chance.choice([move for move in board.legal_moves() if move != last])
        board = board.apply(last)
    return board


def any_goal(height, width, seed, blank_cell=None, first_tile=1):
    """Rows with the tiles in any order, and the blank anywhere unless its cell is given."""
    chance = random.Random(seed)
    tiles = chance.sample(range(first_tile, first_tile + height * width - 1), height * width - 1)
    tiles.insert(chance.randrange(height * width) if blank_cell is None else blank_cell, 0)
    return board_of(tiles, width).rows


@st.composite
def any_boards(draw, longest_side):
    """A Hypothesis strategy for solvable boards of any shape, goal and numbering."""
    height, width = (draw(st.integers(2, longest_side)) for _ in range(2))
    seed, first_tile = draw(st.integers()), draw(st.sampled_from([1, 2]))
    own_goal = any_goal(height, width, seed, first_tile=first_tile)
    goal = draw(st.sampled_from([own_goal, "blank-last", "blank-first", "snail"]))
    return shuffled_board(height, width, seed, goal, first_tile)
