"""Cuts a picture into slabs: level, convex shapes, any of which may be a pancake."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from exabot.geometry import Box, Image

Silhouette = NDArray[np.intp]
"""The level spans that are drawn, as three arrays: their rows, left ends and right ends."""

_COMMON_COLOURS, _MOST_PARTS = 4, 4
_LEAST_BACKGROUND = 0.015
"""The share of the picture that a background covers at least."""
_COLOUR_TOLERANCES, _STEP_TOLERANCES = (14, 25, 40), (5, 14, 28)
_HAIRLINE = np.ones((5, 5), np.uint8)
_NARROWEST = 10
"""A narrower span is a peg, a rule or a stroke of a letter."""
_MOST_AXES, _AXIS_SPREAD = 6, 4
_GRAIN = 1.5
"""A shallower dent is only the grain of the pixels."""
_FULL_WIDTH = 0.8
"""The quantile of a slab's rows that gives its width. The widest may be a neighbour's blur."""
_WITNESSES, _DRIFT = 3, (0.04, 0.125)
"""So many guesses show a steady slab, its sides within these shares of its width and height."""


class Survey:
    """The slabs that each guess at the background shows, in a pile for each likely axis."""

    def __init__(self, image: Image) -> None:
        found = [
            (guess, _pile(silhouette, axis))
            for guess, silhouette in _silhouettes(image)
            for axis in _axes(silhouette)
        ]
        self.piles = list(dict.fromkeys(tuple(pile) for _, pile in found))
        seen = [(guess, *slab) for guess, pile in found for slab, bulges in pile.items() if bulges]
        self._seen = np.reshape(seen, (-1, 5)).T

    def is_steady(self, slab: Box) -> bool:
        """Noise shifts from guess to guess, and a slice of a slope is widest at one side."""
        guesses, x, y, width, height = self._seen
        across, down = _GRAIN + np.multiply(_DRIFT, (slab.width, slab.height))
        same = (abs(x - slab.x) <= across) & (abs(x + width - slab.right) <= across)
        same &= (abs(y - slab.y) <= down) & (abs(y + height - slab.bottom) <= down)
        return len(set(guesses[same])) >= _WITNESSES


def _silhouettes(image: Image) -> Iterator[tuple[int, Silhouette]]:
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


def _axes(silhouette: Silhouette) -> Iterator[float]:
    """The upright lines that the most spans are centred on."""
    _, lefts, rights = silhouette
    centres, weights = (lefts + rights) / 2, np.sqrt(rights - lefts)
    for _ in range(_MOST_AXES):
        if centres.size:
            votes = np.convolve(np.bincount(centres.astype(int), weights), [1, 2, 3, 2, 1])[2:]
            offsets = abs(centres - votes.argmax())
            yield float(np.median(centres[offsets <= _AXIS_SPREAD]))
            centres, weights = (each[offsets > 2 * _AXIS_SPREAD] for each in (centres, weights))


def _pile(silhouette: Silhouette, axis: float) -> dict[Box, bool]:
    """The slabs that an upright line runs through, top first, and whether each bulges midway."""
    _, lefts, rights = silhouette
    spans = silhouette[:, (lefts <= axis) & (axis < rights)]
    blocks = np.split(spans, 1 + np.flatnonzero(np.diff(spans[0]) > 1), axis=1)
    return dict(slab for block in blocks if block.shape[1] > 1 for slab in _cut(block, axis))


def _cut(spans: Silhouette, axis: float) -> Iterator[tuple[Box, bool]]:
    """Only the nearer end of a row counts, since a handle or a pointer sticks out on one side."""
    _, lefts, rights = spans
    cuts = _dents(tuple(np.minimum(axis - lefts, rights - axis).tolist()))
    for start, stop in pairwise([0, *cuts, len(lefts)]):
        rows, left, right = spans[:, start:stop]
        centre = float(np.sort(left + right)[len(rows) // 2]) / 2
        reaches = np.minimum(centre - left, right - centre)
        reach = float(np.sort(reaches)[int((len(rows) - 1) * _FULL_WIDTH)])
        widest = rows[reaches >= reach - 1]
        # However pancakes overlap, each is widest at its middle.
        middle = float(widest[0] + widest[-1] + 1) / 2
        slab = Box(centre - reach, middle - len(rows) / 2, 2 * reach, len(rows))
        yield slab, abs(slab.y - rows[0]) <= slab.height / 4


@lru_cache(maxsize=1024)
def _dents(outline: tuple[float, ...]) -> list[int]:
    """The rows to cut before, so that each part is convex. Most shapes recur in every guess."""
    if len(outline) < 3 or max(outline) - min(outline) <= _GRAIN:
        return []
    rows, reach = np.arange(len(outline)), np.array(outline)
    points = np.array([(*range(len(rows)), rows[-1], 0), (*outline, -1, -1)], np.float32).T
    corners = np.sort(cv2.convexHull(points, returnPoints=False).ravel().astype(int))[:-2]
    hull = np.interp(rows, corners, reach[corners])
    depths = (hull - reach)[1:-1] / np.hypot(1, (hull[2:] - hull[:-2]) / 2)
    if depths.max() <= _GRAIN:
        return []
    row = 1 + int(depths.argmax())
    # The dent's own row goes with the side that it is more like.
    cut = row + (outline[row + 1] > outline[row - 1])
    return [*_dents(outline[:cut]), cut, *(cut + dent for dent in _dents(outline[cut:]))]
