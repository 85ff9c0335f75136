"""What stands out from a picture's background. No one guess at that suits every style."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from exabot.geometry import Image

Silhouette = NDArray[np.intp]
"""The level spans that are drawn, as three arrays: their rows, left ends and right ends."""

_COMMON_COLOURS = 4
_LEAST_BACKGROUND = 0.015
"""The share of the picture that a background covers at least."""
_MOST_PARTS = 4
_COLOUR_TOLERANCES = (14, 25, 40)
_STEP_TOLERANCES = (5, 14, 28)
_HAIRLINE = np.ones((5, 5), np.uint8)
_NARROWEST = 10
"""A narrower span is a peg, a rule or a stroke of a letter."""


def find_silhouettes(image: Image) -> Iterator[tuple[int, Silhouette]]:
    """For each large region that may be the background, what lies in it, hollows included."""
    for guess, plain in enumerate(_backgrounds(image)):
        changes = np.flatnonzero(np.diff(plain > 0, prepend=False, append=False))
        rows, ends = np.divmod(changes, image.shape[1] + 1)
        rows, lefts, rights = spans = np.stack([rows[::2], ends[::2], ends[1::2]])
        regions = cv2.connectedComponents(plain, connectivity=4)[1][rows, lefts].astype(int)
        shares = np.bincount(regions, rights - lefts) / plain.size
        large = np.argsort(-shares)[: min(_MOST_PARTS, (shares > _LEAST_BACKGROUND).sum())]
        # A spatula or a horizon can cut the background into parts.
        for parts in *large[:, None], *(large[:count] for count in range(2, len(large) + 1)):
            yield guess, _between(spans[:, np.isin(regions, parts)])


def _between(background: Silhouette) -> Silhouette:
    rows, lefts, rights = background
    kept = (rows[1:] == rows[:-1]) & (lefts[1:] - rights[:-1] >= _NARROWEST)
    return np.stack([rows[1:], rights[:-1], lefts[1:]])[:, kept]


def _backgrounds(image: Image) -> Iterator[MatLike]:
    for colour in _common_colours(image):
        for tolerance in _COLOUR_TOLERANCES:
            yield (alike := cv2.inRange(image, colour - tolerance, colour + tolerance))
        # Grid lines cut a background to pieces, unless they are bridged.
        yield cv2.morphologyEx(alike, cv2.MORPH_CLOSE, _HAIRLINE)
    # A shaded background has no one colour, but it has no sharp steps either.
    steps = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for tolerance in _STEP_TOLERANCES:
        yield cv2.inRange(steps, np.zeros(3), np.full(3, float(tolerance)))


def _common_colours(image: Image) -> Iterator[NDArray[np.float64]]:
    pixels = image[::7, ::7].reshape(-1, 3)
    least = _LEAST_BACKGROUND * len(pixels)
    for _ in range(_COMMON_COLOURS):
        if len(pixels) > least:
            bins = (pixels >> 4) @ np.array([256, 16, 1])
            yield (colour := np.median(pixels[bins == np.bincount(bins).argmax()], axis=0))
            pixels = pixels[np.abs(pixels - colour).max(axis=1) > _COLOUR_TOLERANCES[0]]
