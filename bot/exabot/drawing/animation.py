"""A solution as an animated GIF."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from exabot.drawing.canvas import PAPER, SURROUND, Canvas, text_width
from exabot.drawing.gif import encode_gif
from exabot.shapes import Image, Point, Transform
from exabot_solver.board import Board, replay

_FRAME_MS, _START_MS, _END_MS = 40, 1000, 2500
_MOST_FRAMES = 500
_LONGEST_SMOOTH_PLAN = _MOST_FRAMES // 4
"""Motion in fewer than four frames only flickers, so longer plans jump from board to board."""
_CAPTION_HEIGHT, _CAPTION_SIZE = 36, 15

_Frames = Iterator[tuple[Image, int]]


class Animation(NamedTuple):
    at_rest: Callable[[Any], Image]
    in_motion: Callable[[Any, Any, float], Image]
    """Takes a board, a move, and how far the move has got."""
    frames_a_move: int
    pause_ms: int


def solution_gif(
    board: Board[Any], moves: Sequence[Any], animate: Callable[[Any, bool], Animation]
) -> bytes:
    """Animate the moves from the board. Raises `InputError` if one breaks the rules."""
    smooth = len(moves) <= _LONGEST_SMOOTH_PLAN
    style = animate(board, smooth)
    end = reduce(lambda position, move: position.apply(move), moves, board)
    samples = [_captioned(style.at_rest(each), 0, len(moves)) for each in (board, end)]
    start = samples[0], _START_MS
    frames = _smooth_frames if smooth else _jumping_frames
    return encode_gif(chain([start], frames(style, board, moves)), samples)


def _smooth_frames(style: Animation, board: Board[Any], moves: Sequence[Any]) -> _Frames:
    total = len(moves)
    for number, move in enumerate(moves, 1):
        frames = min(style.frames_a_move, _MOST_FRAMES // total)
        for frame in range(1, frames):
            yield _captioned(style.in_motion(board, move, frame / frames), number, total), _FRAME_MS
        board = board.apply(move)
        pause_ms = _END_MS if number == total else style.pause_ms
        yield _captioned(style.at_rest(board), number, total), pause_ms


def _jumping_frames(style: Animation, board: Board[Any], moves: Sequence[Any]) -> _Frames:
    total = len(moves)
    stride = math.ceil(total / _MOST_FRAMES)
    pause_ms = _FRAME_MS * max(1, _MOST_FRAMES // total)
    for number, after in enumerate(replay(board, moves), 1):
        if number == total or number % stride == 0:
            picture = _captioned(style.at_rest(after), number, total)
            yield picture, _END_MS if number == total else pause_ms


def _captioned(picture: Image, number: int, total: int) -> Image:
    return np.vstack([picture, _caption(f"MOVE {number:,} OF {total:,}", picture.shape[1])])


@lru_cache(maxsize=1)
def _caption(text: str, width: int) -> Image:
    canvas = Canvas(width, _CAPTION_HEIGHT, Transform(), SURROUND)
    size = min(_CAPTION_SIZE, 0.9 * width / text_width(text, 1))
    canvas.text(text, Point(width / 2, _CAPTION_HEIGHT / 3), size, PAPER)
    return canvas.image()
