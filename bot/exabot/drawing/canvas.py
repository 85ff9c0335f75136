"""Smooth shapes and text, placed on fractions of a pixel."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Self

import numpy as np
import PIL.Image
from PIL import ImageChops, ImageDraw, ImageFont

from exabot.geometry import Box, Image, Point, Transform
from exabot_templates import CARD_FONT

Colour = tuple[int, ...]
"""Red, green, blue, and opacity if it is not full."""
Shape = tuple[Sequence[Point], Colour]
"""A filled polygon."""

CLEAR = (0, 0, 0, 0)
SURROUND, PAPER, INK = (38, 42, 52), (237, 230, 224), (3, 0, 15)
_OVERSAMPLING = 4
_CAPITAL_HEIGHT = 0.69
_MEASURING_SIZE = 200
_WEBP_QUALITY = 90


class Canvas:
    """A picture to paint on, in units that the transform turns into pixels."""

    def __init__(
        self, width: int, height: int, transform: Transform, background: Colour = CLEAR
    ) -> None:
        self._transform = transform
        self._picture = PIL.Image.new("RGBA", (width, height), background)

    @classmethod
    def over(cls, image: Image) -> Self:
        """A copy of the image to paint on, in pixels."""
        canvas = cls(image.shape[1], image.shape[0], Transform())
        canvas._picture.paste(PIL.Image.fromarray(image[..., 2::-1]))
        return canvas

    @classmethod
    def showing(cls, bounds: Box, zoom: float) -> Self:
        """A clear canvas of just those bounds, with about `zoom` pixels to a unit."""
        width, height = round(bounds.width * zoom), round(bounds.height * zoom)
        return cls(width, height, Transform.between(bounds, Box(0, 0, width, height)))

    def box(self, box: Box, colour: Colour, radius: float = 0) -> None:
        with self._stencil(box, colour) as (stencil, transform):
            fine = transform.box(box)
            left, top, right, bottom = map(round, (fine.x, fine.y, fine.right, fine.bottom))
            if left < right and top < bottom:
                ImageDraw.Draw(stencil).rounded_rectangle(
                    (left, top, right - 1, bottom - 1), round(radius * transform.scale), fill=255
                )

    def outline(self, box: Box, colour: Colour, thickness: float) -> None:
        """Draw a line just inside the box."""
        across, down = box._replace(height=thickness), box._replace(width=thickness)
        far = across.moved(0, box.height - thickness), down.moved(box.width - thickness, 0)
        for side in (across, down, *far):
            self.box(side, colour)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        across, down = zip(*corners, strict=True)
        bounds = Box.between(min(across), min(down), max(across), max(down))
        with self._stencil(bounds, colour) as (stencil, transform):
            ImageDraw.Draw(stencil).polygon([transform.point(each) for each in corners], fill=255)

    def shapes(self, shapes: Iterable[Shape]) -> None:
        for corners, colour in shapes:
            self.polygon(corners, colour)

    def hatch(self, box: Box, colour: Colour, pitch: int, thickness: float) -> None:
        """Fill the box with diagonal lines."""
        with self._stencil(box, colour) as (stencil, transform):
            pen = ImageDraw.Draw(stencil)
            for left in range(round(box.x - box.height), round(box.right), pitch):
                ends = Point(left, box.y), Point(left + box.height, box.bottom)
                pen.line(
                    [transform.point(end) for end in ends], 255, round(thickness * transform.scale)
                )

    def stamp(self, shape: PIL.Image.Image, box: Box, colour: Colour) -> None:
        """Paint through a grey picture, stretched over the box."""
        with self._stencil(box, colour) as (stencil, transform):
            left, top, width, height = map(round, transform.box(box))
            stencil.paste(shape.resize((max(1, width), max(1, height))), (left, top))

    def text(self, text: str, at: Point, size: float, colour: Colour, align: float = 0.5) -> None:
        """Write one line centred on `at`; with `align` 0 it starts there, and with 1 it ends."""
        width = text_width(text, size)
        left = at.x - align * width
        baseline = Point(left, at.y + size * _CAPITAL_HEIGHT / 2)
        # Hinting makes small text a little wider than it was measured.
        bounds = Box(left, at.y - size, 1.05 * width, 2 * size)
        with self._stencil(bounds, colour) as (stencil, transform):
            font = _font(max(1, size * transform.scale))
            ImageDraw.Draw(stencil).text(transform.point(baseline), text, 255, font, anchor="ls")

    def image(self) -> Image:
        pixels = np.frombuffer(bytearray(self._picture.tobytes("raw", "BGR")), np.uint8)
        return pixels.reshape(self._picture.height, self._picture.width, 3)

    def layer(self) -> Image:
        """Blue, green and red, each multiplied by the opacity, and then the opacity."""
        return np.take(np.asarray(self._picture.convert("RGBa")), (2, 1, 0, 3), axis=2)

    def webp(self) -> bytes:
        file = io.BytesIO()
        self._picture.save(file, "WebP", quality=_WEBP_QUALITY)
        return file.getvalue()

    @contextmanager
    def _stencil(self, bounds: Box, colour: Colour) -> Iterator[tuple[PIL.Image.Image, Transform]]:
        """Lend a finer grey picture of the bounds, then paint through what was drawn on it."""
        left, top, width, height = map(int, self._transform.box(bounds).widened)
        stencil = PIL.Image.new(
            "L", (max(1, width) * _OVERSAMPLING, max(1, height) * _OVERSAMPLING)
        )
        in_stencil = self._transform.then(Transform(x=-left, y=-top))
        yield stencil, in_stencil.then(Transform.uniform(_OVERSAMPLING))
        coverage = stencil.reduce(_OVERSAMPLING)
        paint = PIL.Image.new("RGBA", coverage.size, colour)
        paint.putalpha(ImageChops.multiply(coverage, paint.getchannel("A")))
        self._picture.alpha_composite(paint, (left, top))


def text_width(text: str, size: float) -> float:
    return _font(_MEASURING_SIZE).getlength(text) * size / _MEASURING_SIZE


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont:
    # From memory, since FreeType cannot open every Windows path. The basic layout is the only
    # one that Pillow has on every system.
    return ImageFont.truetype(
        io.BytesIO(CARD_FONT.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )
