"""A pancake stack as a picture."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import cv2
import numpy as np

from exabot.drawing.animation import Animation, eased
from exabot.drawing.canvas import CLEAR, INK, SURROUND, Canvas, Colour, text_width
from exabot.drawing.page import Cutouts
from exabot.geometry import Box, Image, Point, Transform
from exabot.vision.observation import Label, Observation, Seen
from exabot_solver.pancake.rules import Pancakes

_NARROWEST, _WIDEST = 56, 320
_THICKEST, _TALLEST_STACK = 28, 480
_SMALLEST_LABEL = 8
_MARGIN = 24
_PAGE_ZOOM = 3
_PALE, _BROWNED = np.array((250, 222, 150)), np.array((206, 122, 52))
_BACKGROUND = SURROUND[::-1]


class PancakeArt:
    """Draws the orders of one stack, with room to turn it over if asked."""

    def __init__(self, board: Pancakes, room_to_flip: bool = False) -> None:
        self._sizes = [item for item, _ in groupby(sorted(board.stack))]
        self._thickness = max(1, min(_THICKEST, _TALLEST_STACK // len(board.stack)))
        tall = self._thickness * len(board.stack)
        width, headroom = _WIDEST, 0
        if room_to_flip:
            # Turning, the whole stack reaches furthest sideways, and the top two furthest up.
            two = 2 * self._thickness
            width, headroom = round(math.hypot(width, tall)), round(math.hypot(width, two)) - two
        self._width, self._floor = width + 2 * _MARGIN, _MARGIN + headroom + tall
        self._rows = [
            Box(0, top, self._width, self._thickness)
            for top in range(self._floor - tall, self._floor, self._thickness)
        ]
        self._strips = [self.paint(rank).image() for rank in range(len(self._sizes))]
        self._blank = np.full((self._floor + _MARGIN, self._width, 3), _BACKGROUND, np.uint8)

    def draw(self, board: Pancakes, move: int = 0, progress: float = 0) -> Image:
        """The stack, with its top `move` pancakes partway through a flip."""
        resting = self._pile(board.stack[move:])
        top = self._floor - len(resting)
        picture = self._turning(board.stack[:move], top, progress) if move else self._blank.copy()
        picture[top : self._floor] = resting
        return picture

    def observe(self, board: Pancakes) -> Observation[Pancakes]:
        """Where the resting stack, and each of its pancakes, is drawn."""
        labels = tuple(
            Label(str(self._sizes[rank]), self._pancake(rank).moved(0, row.y))
            for row, rank in self.pieces(board).items()
        )
        return Observation(board, Box.of(self._blank).grown(-_MARGIN), labels)

    def pieces(self, board: Pancakes) -> dict[Box, int]:
        """The rank of the pancake in each row."""
        return dict(zip(self._rows, map(self._rank, board.stack), strict=True))

    def _turning(self, items: Sequence[Any], base: int, progress: float) -> Image:
        """The pancakes alone, rolling over on the pile whose top is at `base`."""
        degrees = 180 * eased(progress)
        if degrees > 90:
            # From here on draw them as they will land, so that the labels end upright.
            items, degrees = items[::-1], degrees - 180
        pile = self._pile(items)
        middle_x, middle_y = (self._width - 1) / 2, (len(pile) - 1) / 2
        turn = cv2.getRotationMatrix2D((middle_x, middle_y), degrees, 1)
        widest = self._pancake_width(self._rank(max(items)))
        reach = (widest * abs(turn[0, 1]) + len(pile) * abs(turn[0, 0])) / 2
        turn[1, 2] += base - reach - len(pile) / 2
        size = self._width, len(self._blank)
        return np.asarray(cv2.warpAffine(pile, turn, size, borderValue=_BACKGROUND), np.uint8)

    def _pile(self, items: Sequence[Any]) -> Image:
        strips = [self._strips[self._rank(item)] for item in items]
        return np.array(strips, np.uint8).reshape(-1, self._width, 3)

    def _rank(self, item: Any) -> int:
        return bisect_left(self._sizes, item)

    def _share(self, rank: int) -> float:
        return (rank + 1) / len(self._sizes)

    def _pancake_width(self, rank: int) -> float:
        return _NARROWEST + (_WIDEST - _NARROWEST) * self._share(rank)

    def _pancake(self, rank: int) -> Box:
        width, gap = self._pancake_width(rank), self._thickness // 6
        return Box((self._width - width) / 2, 0, width, self._thickness - gap)

    def paint(self, rank: int, zoom: int = 1, background: Colour = SURROUND) -> Canvas:
        """One pancake, centred in a row as wide as the picture."""
        width, height = self._width * zoom, self._thickness * zoom
        canvas = Canvas(width, height, Transform.uniform(zoom), background)
        pancake = self._pancake(rank)
        colour = _PALE + (_BROWNED - _PALE) * self._share(rank)
        canvas.box(pancake, tuple(map(round, colour)), radius=pancake.height // 2)
        label, size = str(self._sizes[rank]), pancake.height * 0.7
        # The font has only Latin letters.
        legible = size * zoom >= _SMALLEST_LABEL and label.isascii() and label.isprintable()
        if legible and text_width(label, size) < pancake.width:
            canvas.text(label, pancake.centre, size, INK)
        return canvas


def draw(board: Pancakes) -> Seen:
    art = PancakeArt(board)
    return art.draw(board), art.observe(board)


def outline(observation: Observation[Pancakes], move: int) -> Box:
    return Box.around(label.box for label in observation.labels[:move])


def arrow(observation: Observation[Pancakes], move: int) -> tuple[Point, Point]:
    """Where the spatula goes: in from the side, under the lowest pancake to flip."""
    lowest, area = observation.labels[move - 1].box, observation.area
    tip = Point(lowest.right - lowest.width / 4, lowest.bottom)
    return Point(area.right + area.width / 20, tip.y), tip


def animation(board: Pancakes, smooth: bool, seen: Seen | None) -> Animation:
    stack = PancakeArt(board, room_to_flip=smooth)
    return Animation(stack.draw, stack.draw, frames_a_move=18, pause_ms=400)


def cutouts(board: Pancakes, seen: Seen | None) -> Cutouts:
    stack = PancakeArt(board)
    return Cutouts(stack.pieces, lambda rank: stack.paint(rank, _PAGE_ZOOM, CLEAR), stack.observe)
