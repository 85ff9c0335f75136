"""Where the table lies in a picture, and cutting parts of it out in the layout's own pixels."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.shapes import Box, Image, Point

Levels = NDArray[np.float32]
"""Brightness, or a measure made from it."""


class Axis(NamedTuple):
    """Turns a layout coordinate into a picture coordinate."""

    scale: float
    origin: float

    def __call__(self, place: float) -> float:
        return self.origin + self.scale * place

    def layout_place(self, pixel: float) -> float:
        return (pixel - self.origin) / self.scale


class Placement(NamedTuple):
    across: Axis
    down: Axis

    def point(self, point: Point) -> Point:
        return Point(self.across(point.x), self.down(point.y))

    def layout_point(self, pixel: Point) -> Point:
        return Point(self.across.layout_place(pixel.x), self.down.layout_place(pixel.y))

    def box(self, box: Box) -> Box:
        return Box.between(*self.point(box.corner), *self.point(Point(box.right, box.bottom)))

    def cut(self, image: Image, box: Box, step: tuple[float, float] = (1, 1)) -> Image:
        """Resample a box of the layout, a pixel every `step`. Beyond the picture it is black."""
        # OpenCV puts a pixel's centre, not its corner, on whole coordinates.
        left, top = self.point(Point(box.x + step[0] / 2, box.y + step[1] / 2))
        matrix = np.array(
            [
                [self.across.scale * step[0], 0, left - 0.5],
                [0, self.down.scale * step[1], top - 0.5],
            ]
        )
        size = round(box.width / step[0]), round(box.height / step[1])
        patch = cv2.warpAffine(image, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        return np.asarray(patch, np.uint8)

    def cut_grey(self, image: Image, box: Box, step: tuple[float, float] = (1, 1)) -> Levels:
        return grey(self.cut(image, box, step))


def grey(image: Image) -> Levels:
    """Luma, which JPEG and video keep sharp while they smear the colours."""
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)


def typical(levels: Levels) -> Levels:
    """The median down the first axis. On patches this small, `np.median` is mostly overhead."""
    return np.asarray(np.sort(levels, axis=0)[len(levels) // 2])
