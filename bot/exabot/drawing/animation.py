"""A solution as an animated GIF."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from exabot.drawing.canvas import PAPER, SURROUND, Canvas, text_width
from exabot.drawing.gif import encode_gif
from exabot.geometry import Image, Point, Transform
from exabot.terminal.console import count
from exabot_solver.board import Board

_FRAME_MS, _START_MS, _END_MS = 40, 1000, 2500
_MOST_FRAMES = 500
_LONGEST_SMOOTH_PLAN = _MOST_FRAMES // 4
"""Motion in fewer than four frames only flickers, so longer plans jump from board to board."""
_CAPTION_HEIGHT, _CAPTION_SIZE = 36, 15

_Frames = Iterator[tuple[Image, int]]
_Wording = Callable[[Any, Any], str]


class Animation(NamedTuple):
    at_rest: Callable[[Any], Image]
    in_motion: Callable[[Any, Any, float], Image]
    """Takes a board, a move, and how far the move has got."""
    frames_a_move: int
    pause_ms: int


class _Shot(NamedTuple):
    before: Board[Any]
    move: Any
    after: Board[Any]
    caption: str


def solution_gif(
    board: Board[Any],
    moves: Sequence[Any],
    animate: Callable[[Any, bool], Animation],
    describe_move: _Wording,
) -> bytes:
    """Raises `InputError` if a move breaks the rules.

    `animate` takes the board, and whether its moves will be shown in motion.
    """
    smooth = len(moves) <= _LONGEST_SMOOTH_PLAN
    style = animate(board, smooth)
    end = reduce(lambda position, move: position.apply(move), moves, board)
    title = count(len(moves), "move")
    samples = [_captioned(style.at_rest(each), title) for each in (board, end)]
    start = samples[0], _START_MS
    film = _smooth_frames if smooth else _jumping_frames
    frames = film(style, _shots(board, moves, describe_move), len(moves))
    return encode_gif(chain([start], frames), samples)


def _shots(board: Board[Any], moves: Sequence[Any], describe_move: _Wording) -> Iterator[_Shot]:
    for number, move in enumerate(moves, 1):
        caption = f"{number:,} of {len(moves):,}: {describe_move(board, move)}"
        before, board = board, board.apply(move)
        yield _Shot(before, move, board, caption)


def _smooth_frames(style: Animation, shots: Iterable[_Shot], total: int) -> _Frames:
    for number, (before, move, after, caption) in enumerate(shots, 1):
        frames = min(style.frames_a_move, _MOST_FRAMES // total)
        for frame in range(1, frames):
            yield _captioned(style.in_motion(before, move, frame / frames), caption), _FRAME_MS
        pause_ms = _END_MS if number == total else style.pause_ms
        yield _captioned(style.at_rest(after), caption), pause_ms


def _jumping_frames(style: Animation, shots: Iterable[_Shot], total: int) -> _Frames:
    stride = math.ceil(total / _MOST_FRAMES)
    pause_ms = _FRAME_MS * max(1, _MOST_FRAMES // total)
    for number, shot in enumerate(shots, 1):
        if number == total or number % stride == 0:
            picture = _captioned(style.at_rest(shot.after), shot.caption)
            yield picture, _END_MS if number == total else pause_ms


def _captioned(picture: Image, caption: str) -> Image:
    return np.vstack([picture, _caption(caption, picture.shape[1])])


@lru_cache(maxsize=1)
def _caption(text: str, width: int) -> Image:
    canvas = Canvas(width, _CAPTION_HEIGHT, Transform(), SURROUND)
    size = min(_CAPTION_SIZE, 0.9 * width / text_width(text, 1))
    canvas.text(text, Point(width / 2, _CAPTION_HEIGHT / 3), size, PAPER)
    return canvas.image()


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def partway(start: Point, goal: Point, progress: float) -> Point:
    share = eased(progress)
    return Point(start.x + (goal.x - start.x) * share, start.y + (goal.y - start.y) * share)
