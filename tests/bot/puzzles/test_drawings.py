import numpy as np
import pytest

from exabot.puzzles import recognize_image
from exabot.puzzles.pancake.drawing import PancakeArt
from exabot.puzzles.sliding.drawing import SlidingArt
from exabot_solver import Pancakes, Sliding
from tests.support.drawings import picture_of

SLIDING = Sliding([[5, 1, 11, 3], [9, 0, 2, 4], [10, 6, 7, 8]])
STACK = Pancakes([3, 6, 1, 5, 2, 4])


def differs_from_corner(picture):
    return (picture != picture[0, 0]).any(axis=2)


@pytest.mark.parametrize(("draw", "board"), [(picture_of, SLIDING), (picture_of, STACK)])
def test_a_drawn_board_reads_back(draw, board):
    assert recognize_image(draw(board)).board == board


def test_a_slide_ends_on_the_next_board():
    art = SlidingArt(SLIDING)
    assert np.array_equal(art.draw(SLIDING, 9, 1), art.draw(SLIDING.apply(9)))


@pytest.mark.parametrize("move", STACK.legal_moves())
def test_a_flip_runs_from_one_stack_to_the_next(move):
    art = PancakeArt(STACK, room_to_flip=True)
    assert np.array_equal(art.draw(STACK, move, 0), art.draw(STACK))
    assert np.array_equal(art.draw(STACK, move, 1), art.draw(STACK.apply(move)))


@pytest.mark.parametrize("move", [2, 40])
def test_a_flip_stays_within_the_picture(move):
    stack = Pancakes([1] * 40)
    art = PancakeArt(stack, room_to_flip=True)
    for progress in np.linspace(0, 1, 15):
        drawn = differs_from_corner(art.draw(stack, move, progress))
        assert drawn.sum() == drawn[1:-1, 1:-1].sum() > 0


@pytest.mark.parametrize("items", ["яая", [[2], [1], [2]], ["b" * 500, "a\nb", "b" * 500]])
def test_any_items_are_drawn_by_rank(items):
    widths = differs_from_corner(picture_of(Pancakes(items))).sum(axis=1)
    top, middle, bottom = (np.median(part) for part in np.array_split(np.trim_zeros(widths), 3))
    assert min(top, bottom) > 1.5 * middle
    assert top == pytest.approx(bottom, abs=4)
