"""Small pictures that are painted once and then laid on many frames."""

import math
from collections.abc import Callable

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from exabot.drawing.canvas import Canvas
from exabot.geometry import Box, Image, Point, Transform

_DETAIL = 2
"""A sprite is painted this much finer than it is shown, to stay sharp between pixels."""
_PHASES = 4
"""It can start at this many places within a pixel, each way."""
_UNMOVED = Point(0, 0)
Shares = NDArray[np.uint16]
"""In 256ths, so that a shift can stand in for a division."""


class Sprite:
    """What `paint` draws within the bounds, ready for pictures with this transform."""

    def __init__(self, transform: Transform, bounds: Box, paint: Callable[[Canvas], None]) -> None:
        self._transform, self._corner = transform, bounds.corner
        pixels, scale = transform.box(bounds), transform.scale * _DETAIL
        width, height = math.ceil(pixels.width) + 1, math.ceil(pixels.height) + 1
        fine_transform = Transform.uniform(scale, -bounds.x * scale, -bounds.y * scale)
        canvas = Canvas(width * _DETAIL, height * _DETAIL, fine_transform)
        paint(canvas)
        self._size = width, height
        self._fine = PIL.Image.frombytes(
            "RGBa", (width * _DETAIL, height * _DETAIL), canvas.layer()
        )
        self._phases: dict[tuple[int, int], tuple[Image, Shares]] = {}

    def lay_on(self, picture: Image, moved: Point = _UNMOVED) -> None:
        at = self._transform.point(Point(self._corner.x + moved.x, self._corner.y + moved.y))
        left, phase_x = divmod(round(at.x * _PHASES), _PHASES)
        top, phase_y = divmod(round(at.y * _PHASES), _PHASES)
        phase = phase_x, phase_y
        if phase not in self._phases:
            self._phases[phase] = self._shifted(*phase)
        colour, clearness = self._phases[phase]
        shared = Box.of(colour).moved(left, top).overlap(Box.of(picture))
        beneath, on_sprite = picture[shared.slices], shared.moved(-left, -top).slices
        if beneath.size:
            beneath[:] = (beneath * clearness[on_sprite] >> 8) + colour[on_sprite]

    def _shifted(self, phase_x: int, phase_y: int) -> tuple[Image, Shares]:
        """The colour to add, and how much shows through, in each channel."""
        width, height = (length * _PHASES for length in self._size)
        finest = self._fine.resize((width, height), PIL.Image.Resampling.NEAREST)
        shifted = finest.crop((-phase_x, -phase_y, width - phase_x, height - phase_y))
        layer = np.asarray(shifted.reduce(_PHASES))
        clearness = 256 - layer[..., 3:].astype(np.uint16)
        return layer[..., :3].copy(), np.repeat(clearness, 3, axis=2)
