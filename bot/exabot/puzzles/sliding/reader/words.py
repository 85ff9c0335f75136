"""Finds the places where a short number may be printed, in any colour on any other."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Image

Boxes = NDArray[np.float64]
"""One box a row: left, top, right, bottom."""
Indices = NDArray[np.intp]

LIKE_HEIGHT = 1.55
"""Digits of one font differ in height by less than this factor, even old-style ones."""

_LEAST_HEIGHT = 7
_WIDEST = 3.2
"""Width over height of a number of three digits."""
_SECOND_LOOK_PIXELS = 1_500_000


class _Spacing(NamedTuple):
    gap: float
    """The widest gap inside a number, over its height."""
    slimmest: float
    """Height over width of the slimmest digit."""


_ROOMY = _Spacing(gap=0.55, slimmest=14)
_CRAMPED = _Spacing(gap=0.35, slimmest=5)
"""For numbers that nearly fill their cells, or stand between the bars of a table in text."""


def find_words(image: Image) -> Iterator[Boxes]:
    """Several looks at the picture, since no one look suits every style; the likeliest first."""
    colour = image if image.shape[2] == 3 else cv2.cvtColor(image, cv2.COLOR_BGRA2BGR)
    grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    yield _words(_outlined(_steps(grey) > 36), _ROOMY)

    shrink = int(np.ceil(np.sqrt(grey.size / _SECOND_LOOK_PIXELS)))
    if shrink > 1 and min(grey.shape) >= shrink:
        colour = cv2.resize(
            colour, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    blue, green, red = cv2.split(_steps(colour))
    steps = np.maximum(np.maximum(blue, green), red)
    for least in (16, 40, 80):
        yield shrink * _words(_outlined(steps > least), _ROOMY)
    # Print that all but touches the tile's edge is told from it only by being darker or lighter.
    for window, spacing in ((15, _ROOMY), (61, _CRAMPED)):
        around = cv2.blur(grey, (window, window))
        for contrast in (cv2.subtract(around, grey), cv2.subtract(grey, around)):
            yield shrink * _words(_blots(contrast > 24), spacing)


def pairs_within(
    values: NDArray[np.float64], lows: NDArray[np.float64], highs: NDArray[np.float64]
) -> tuple[Indices, Indices]:
    """Every i and j with lows[i] <= values[j] <= highs[i], without trying all pairs."""
    order = np.argsort(values)
    starts = np.searchsorted(values[order], lows)
    counts = np.searchsorted(values[order], highs, side="right") - starts
    asking = np.repeat(np.arange(len(lows)), counts)
    return asking, order[np.arange(len(asking)) + (starts - counts.cumsum() + counts)[asking]]


def of_like_height(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(np.maximum(first, second) < LIKE_HEIGHT * np.minimum(first, second))


def _steps(picture: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """How sharply the picture changes at the top left corner of each pixel."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))


def _blots(marked: NDArray[np.bool_]) -> Boxes:
    stats = cv2.connectedComponentsWithStats(marked.view(np.uint8))[2][1:]
    return np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(np.float64)


def _outlined(steps: NDArray[np.bool_]) -> Boxes:
    """An outline is one pixel larger than what it goes round."""
    return _blots(steps) - (0, 0, 1, 1)


def _words(glyphs: Boxes, spacing: _Spacing) -> Boxes:
    width, height = (glyphs[:, 2:] - glyphs[:, :2]).T
    shaped = (width < _WIDEST * height) & (height < spacing.slimmest * width)
    words = _joined(glyphs[shaped & (height >= _LEAST_HEIGHT - 1)], spacing.gap)
    width, height = (words[:, 2:] - words[:, :2]).T
    return np.asarray(words[(width < _WIDEST * height) & (height >= _LEAST_HEIGHT)])


def _joined(glyphs: Boxes, gap: float) -> Boxes:
    """The boxes round runs of glyphs that stand side by side."""
    left, top, right, bottom = glyphs.T
    height, middle = bottom - top, (top + bottom) / 2
    one, other = pairs_within(left, right - 0.25 * height, right + gap * height)
    level = np.abs(middle[one] - middle[other]) < 0.35 * height[one]
    one, other = one[level], other[level]
    linked = of_like_height(height[one], height[other]) & (left[other] > left[one])
    first = np.arange(len(glyphs))
    first[other[linked]] = one[linked]
    while (first != first[first]).any():
        first = first[first]
    words = glyphs.copy()
    np.minimum.at(words[:, :2], first, glyphs[:, :2])
    np.maximum.at(words[:, 2:], first, glyphs[:, 2:])
    return np.asarray(words[np.unique(first)])
