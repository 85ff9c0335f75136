"""Tells what is drawn from the background that it is drawn on."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.shapes import Image

Mask = NDArray[np.uint8]

_COMMON_COLOURS = 4
_LEAST_BACKGROUND = 0.02
"""The share of the picture that a background covers, at least."""
_COLOUR_TOLERANCES = (14, 40)
_STEP_TOLERANCES = (5, 14)
_MARGIN = 15
_MARGIN_TOLERANCE = 28
_HAIRLINE = np.ones((5, 5), np.uint8)


class Silhouette(NamedTuple):
    """Everything but one background, in the part of the picture that this background spans."""

    mask: Mask
    left: int
    top: int


def find_silhouettes(image: Image) -> Iterator[Silhouette]:
    seen = set()
    for silhouette in _looks(image):
        mask, *corner = silhouette
        fingerprint = (*corner, mask.shape, cv2.countNonZero(mask))
        if fingerprint not in seen:
            seen.add(fingerprint)
            yield silhouette


def _looks(image: Image) -> Iterator[Silhouette]:
    """Several looks at the picture, since no one look suits every style."""
    for colour in _common_colours(image):
        for tolerance in _COLOUR_TOLERANCES:
            alike = cv2.inRange(image, colour - tolerance, colour + tolerance)
            yield from _against(alike)
        # Grid lines cut a background to pieces, and outlines a stack, unless they are bridged.
        bridged = cv2.morphologyEx(alike, cv2.MORPH_CLOSE, _HAIRLINE)
        yield from _against(bridged)
        # The colour may be the pancakes' own, which parts them from a plate behind them.
        if cv2.countNonZero(bridged) < bridged.size / 2:
            yield from _against(cv2.bitwise_not(bridged))
    # A wall above a table is two backgrounds, but each row has only one.
    margin = np.median(image[:, :_MARGIN], axis=1, keepdims=True).astype(np.uint8)
    backdrop = cv2.resize(margin, image.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    yield from _against(_faint(cv2.absdiff(image, backdrop), _MARGIN_TOLERANCE))
    # A shaded background has no one colour, but it has no sharp steps either.
    steps = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for tolerance in _STEP_TOLERANCES:
        yield from _against(_faint(steps, tolerance))


def _faint(differences: cv2.typing.MatLike, tolerance: float) -> cv2.typing.MatLike:
    return cv2.inRange(differences, np.zeros(3), np.full(3, float(tolerance)))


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
