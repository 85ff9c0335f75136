import io
from functools import partial
from unittest.mock import Mock

import numpy as np
import PIL.Image
import pytest
from PIL import ImageSequence

from exabot.drawing.animation import solution_gif
from exabot.drawing.gif import encode_gif
from exabot.puzzles import frontend_of
from exabot.puzzles.pancake.drawing import PancakeArt
from exabot_solver import InputError, Pancakes, Sliding, solve
from exabot_solver.solitaire.rules import shuffled_deals
from tests.support.drawings import picture_of


def gif_of(board, moves):
    frontend = frontend_of(board)
    return solution_gif(
        board, moves, partial(frontend.drawing().animation, seen=None), frontend.describe_move
    )


def decode(gif):
    """Each frame, with its milliseconds."""
    with PIL.Image.open(io.BytesIO(gif)) as picture:
        assert picture.info["loop"] == 0
        for frame in ImageSequence.Iterator(picture):
            yield np.asarray(frame.convert("RGB"))[..., ::-1], frame.info["duration"]


def shows(frame, picture):
    """Whether the frame, above its caption, is the picture as nearly as a palette allows."""
    return np.abs(frame[: len(picture)] - picture.astype(int)).max() < 64


def test_frames_and_their_times_survive_encoding():
    colours = np.array([(0, 0, 0), (255, 0, 0), (0, 255, 0), (255, 255, 255)], np.uint8)
    first, second = colours[np.random.default_rng(0).integers(len(colours), size=(2, 20, 30))]
    dotted = second.copy()
    dotted[5:7, 9:12] = colours[1]
    frames = [(first, 100), (second, 40), (second, 60), (dotted, 2000)]
    np.testing.assert_equal(list(decode(encode_gif(frames, [first]))), frames)


def test_a_sliding_gif_glides_from_the_board_to_its_goal():
    board = Sliding([[1, 2, 3], [0, 4, 5]])
    frames = [frame for frame, _ in decode(gif_of(board, [4, 5]))]
    assert shows(frames[0], picture_of(board))
    assert shows(frames[-1], picture_of(Sliding([[1, 2, 3], [4, 5, 0]])))
    assert len({frame.tobytes() for frame in frames}) == len(frames) > 8


def test_a_pancake_gif_ends_sorted():
    board = Pancakes("cab")
    *_, (last, _) = decode(gif_of(board, [3, 2]))
    assert shows(last, PancakeArt(board, room_to_flip=True).draw(Pancakes("abc")))


def test_a_solitaire_gif_is_smooth_and_fits_a_readme():
    board = next(shuffled_deals(seed=0))
    moves = solve(board).moves
    gif = gif_of(board, moves)
    assert len(gif) < 1_500_000
    with PIL.Image.open(io.BytesIO(gif)) as picture:
        assert picture.n_frames > 5 * len(moves)


@pytest.mark.parametrize("length", [127, 30_001])
def test_a_long_plan_takes_few_frames_and_still_ends_right(length):
    frames = list(decode(gif_of(Pancakes([2, 1]), [2] * length)))
    assert 100 < len(frames) <= 501
    assert shows(frames[-1][0], picture_of(Pancakes([1, 2])))


def test_no_moves_make_one_frame():
    assert len(list(decode(gif_of(Pancakes([1]), [])))) == 1


def test_an_illegal_move_is_refused():
    with pytest.raises(InputError, match="not beside the blank"):
        gif_of(Sliding([[1, 2], [3, 0]]), [1])


def test_each_caption_names_its_move(monkeypatch):
    written = Mock()
    monkeypatch.setattr("exabot.drawing.canvas.Canvas.text", written)
    gif_of(Sliding([[1, 2, 3], [0, 4, 5]]), [4, 5])
    captions = [call.args[0] for call in written.call_args_list if " of " in call.args[0]]
    assert captions == ["1 of 2: slide 4 left", "2 of 2: slide 5 left"]
