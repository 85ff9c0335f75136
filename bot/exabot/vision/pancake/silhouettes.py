"""Tells what is drawn from the background that it is drawn on."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.shapes import Image

Mask = NDArray[np.uint8]

_COMMON_COLOURS = 3
_LEAST_BACKGROUND = 0.02
"""The share of the picture that a background covers, at least."""
_COLOUR_TOLERANCES = (14, 40)
_STEP_TOLERANCES = (5, 14)
_HAIRLINE = np.ones((5, 5), np.uint8)


class Silhouette(NamedTuple):
    """Everything but one background, in the part of the picture that this background spans."""

    mask: Mask
    left: int
    top: int


def find_silhouettes(image: Image) -> Iterator[Silhouette]:
    """Several looks at the picture, since no one look suits every style."""
    for colour in _common_colours(image):
        for tolerance in _COLOUR_TOLERANCES:
            plain = cv2.inRange(image, colour - tolerance, colour + tolerance)
            yield from _against(plain)
        # Grid lines cut a background to pieces, unless they are counted as part of it.
        yield from _against(cv2.morphologyEx(plain, cv2.MORPH_CLOSE, _HAIRLINE))
    # A shaded background has no one colour, but it has no sharp steps either.
    steps = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for tolerance in _STEP_TOLERANCES:
        yield from _against(cv2.inRange(steps, np.zeros(3), np.full(3, float(tolerance))))


def _common_colours(image: Image) -> Iterator[NDArray[np.float64]]:
    pixels = image[::7, ::7].reshape(-1, 3)
    least = _LEAST_BACKGROUND * len(pixels)
    for _ in range(_COMMON_COLOURS):
        if len(pixels) <= least:
            return
        bins = (pixels >> 4) @ np.array([256, 16, 1])
        colour = np.median(pixels[bins == np.bincount(bins).argmax()], axis=0)
        alike = np.abs(pixels - colour).max(axis=1) <= _COLOUR_TOLERANCES[0]
        if alike.sum() > least:
            yield colour
        pixels = pixels[~alike]


def _against(plain: cv2.typing.MatLike) -> Iterator[Silhouette]:
    """Takes each large plain region for the background. What it cannot reach counts as drawn."""
    _, regions, stats, _ = cv2.connectedComponentsWithStats(plain, connectivity=4)
    large = stats[1:, cv2.CC_STAT_AREA] > _LEAST_BACKGROUND * plain.size
    for region in 1 + np.flatnonzero(large):
        x, y, width, height, _ = stats[region].tolist()
        yield Silhouette(
            (regions[y : y + height, x : x + width] != int(region)).view(np.uint8), x, y
        )
