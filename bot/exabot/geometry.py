"""Points, boxes, transforms and pictures: the words that every part of the bot shares."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Height x width x channels, in OpenCV's order: blue, green, red. A fourth channel is ignored."""


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def of(cls, image: Image) -> "Box":
        return cls(0, 0, image.shape[1], image.shape[0])

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        edges = ((box.x, box.y, box.right, box.bottom) for box in boxes)
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def corner(self) -> Point:
        return Point(self.x, self.y)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def widened(self) -> "Box":
        """With every pixel that it touches."""
        right, bottom = math.ceil(self.right), math.ceil(self.bottom)
        return Box.between(math.floor(self.x), math.floor(self.y), right, bottom)

    @property
    def slices(self) -> tuple[slice, slice]:
        """For indexing a picture. What lies beyond that is left out."""
        rows, columns = (self.y, self.bottom), (self.x, self.right)
        return slice(*(max(0, int(y)) for y in rows)), slice(*(max(0, int(x)) for x in columns))

    def holds(self, other: "Box", share: float = 1) -> bool:
        """Whether so much of the other lies inside, rounding errors apart."""
        return self.overlap(other).area >= share * other.area - 1e-6

    def contains(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def grown(self, margin: float) -> "Box":
        return Box.between(
            self.x - margin, self.y - margin, self.right + margin, self.bottom + margin
        )

    def overlap(self, other: "Box") -> "Box":
        """The part in both boxes; its area is zero if there is none."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box.between(left, top, max(left, right), max(top, bottom))


class Transform(NamedTuple):
    """From one system of coordinates to another: scale each axis, then shift."""

    scale_x: float = 1.0
    scale_y: float = 1.0
    x: float = 0.0
    y: float = 0.0

    @classmethod
    def uniform(cls, scale: float, x: float = 0, y: float = 0) -> "Transform":
        return cls(scale, scale, x, y)

    @classmethod
    def between(cls, source: Box, target: Box) -> "Transform":
        """The transform that lays one box exactly on the other."""
        across, down = target.width / source.width, target.height / source.height
        return cls(across, down, target.x - across * source.x, target.y - down * source.y)

    @classmethod
    def fitting(cls, shown: Box, width: float, height: float) -> "Transform":
        """The transform that scales the box evenly to fit a picture, and centres it."""
        scale, middle = min(width / shown.width, height / shown.height), shown.centre
        return cls.uniform(scale, width / 2 - middle.x * scale, height / 2 - middle.y * scale)

    @property
    def scale(self) -> float:
        """The smaller of the two scales."""
        return min(self.scale_x, self.scale_y)

    @property
    def inverse(self) -> "Transform":
        across, down = 1 / self.scale_x, 1 / self.scale_y
        return Transform(across, down, -self.x * across, -self.y * down)

    def then(self, other: "Transform") -> "Transform":
        origin = other.point(Point(self.x, self.y))
        return Transform(self.scale_x * other.scale_x, self.scale_y * other.scale_y, *origin)

    def point(self, point: Point) -> Point:
        return Point(self.x + point.x * self.scale_x, self.y + point.y * self.scale_y)

    def box(self, box: Box) -> Box:
        return Box(*self.point(box.corner), box.width * self.scale_x, box.height * self.scale_y)
