"""A pancake is convex, so what is drawn is cut into slabs wherever its outline is dented."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from exabot.shapes import Box, Image

Silhouette = NDArray[np.intp]
"""The level spans that are drawn, as three arrays: their rows, left ends and right ends."""

_COMMON_COLOURS = 4
_LEAST_BACKGROUND, _HALF_BACKGROUND = 0.015, 0.06
"""The share of the picture that a background covers at least; and each part of a cut one."""
_COLOUR_TOLERANCES = (14, 40)
_STEP_TOLERANCES = (5, 14)
_HAIRLINE = np.ones((5, 5), np.uint8)
_NARROWEST = 10
"""A narrower span is a peg, a rule or a stroke of a letter."""
_MOST_AXES = 6
_AXIS_SPREAD = 4
_DEEPEST_DENT = 1.5
"""A shallower dent is only the grain of the pixels."""


def find_silhouettes(image: Image) -> Iterator[Silhouette]:
    """For each large region that may be the background, what lies in it, hollows included."""
    seen = set()
    for plain in _backgrounds(image):
        _, regions, stats, _ = cv2.connectedComponentsWithStats(plain, connectivity=4)
        shares = np.append(0, stats[1:, cv2.CC_STAT_AREA] / plain.size)
        for region in np.flatnonzero(shares > _LEAST_BACKGROUND):
            x, y, width, height, _ = extent = tuple(stats[region])
            if extent not in seen:
                seen.add(extent)
                yield _spans(regions[y : y + height, x : x + width] != int(region), x, y)
        # A spatula or a horizon can cut the background in two.
        if (halves := shares > _HALF_BACKGROUND).sum() > 1:
            yield _spans(~halves[np.asarray(regions, np.intp)], 0, 0)


def _spans(drawn: NDArray[np.bool_], x: int, y: int) -> Silhouette:
    """Those with background on both sides."""
    width = drawn.shape[1]
    rows, ends = np.divmod(np.flatnonzero(np.diff(drawn, prepend=False, append=False)), width + 1)
    lefts, rights = ends[::2], ends[1::2]
    kept = (lefts > 0) & (rights < width) & (rights - lefts >= _NARROWEST)
    return np.stack([rows[::2] + y, lefts + x, rights + x])[:, kept]


def _backgrounds(image: Image) -> Iterator[MatLike]:
    """Several guesses, since no one guess suits every style."""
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


def slabs_across(silhouette: Silhouette, axis: float) -> list[Box]:
    """Those that an upright line runs through, top first."""
    _, lefts, rights = silhouette
    spans = silhouette[:, (lefts <= axis) & (axis < rights)]
    blocks = np.split(spans, 1 + np.flatnonzero(np.diff(spans[0]) > 1), axis=1)
    return [slab for block in blocks if block.size for slab in _cut(block, axis)]


def find_axes(silhouette: Silhouette) -> Iterator[float]:
    """The upright lines that the most spans are centred on, if those have several widths."""
    _, lefts, rights = silhouette
    centres, widths = (lefts + rights) / 2, rights - lefts
    votes = np.bincount(centres.astype(int), np.sqrt(widths), 5)
    votes = np.convolve(votes, [1, 2, 3, 2, 1], "same")
    for _ in range(_MOST_AXES):
        peak = int(votes.argmax())
        near = np.abs(centres - peak) <= _AXIS_SPREAD + widths / 50
        if votes[peak] and (np.bincount(widths[near] // 3) > 1).sum() >= 3:
            yield float(np.median(centres[near]))
        votes[max(0, peak - 2 * _AXIS_SPREAD) : peak + 2 * _AXIS_SPREAD + 1] = 0


def _cut(spans: Silhouette, axis: float) -> Iterator[Box]:
    """Only the nearer end of a row counts, since a handle or a pointer sticks out on one side."""
    _, lefts, rights = spans
    cuts = _dents(np.minimum(axis - lefts, rights - axis))
    for start, stop in pairwise([0, *cuts, len(lefts)]):
        rows, left, right = spans[:, start:stop]
        centre = float(np.sort(left + right)[len(rows) // 2]) / 2
        reaches = np.minimum(centre - left, right - centre)
        # Not quite the widest row, which may be a neighbour's blur.
        reach = float(np.sort(reaches)[(len(rows) - 1) * 4 // 5])
        widest = rows[reaches >= reach - 1]
        # However pancakes overlap, each is widest at its middle.
        middle = float(widest[0] + widest[-1] + 1) / 2
        yield Box(centre - reach, middle - len(rows) / 2, 2 * reach, len(rows))


def _dents(reach: NDArray[np.float64]) -> list[int]:
    """The rows to cut before, so that each part is convex."""
    if len(reach) < 3 or reach.max() - reach.min() <= _DEEPEST_DENT:
        return []
    rows = np.arange(len(reach))
    outline = np.column_stack([[*rows, rows[-1], 0], [*reach, -1, -1]]).astype(np.float32)
    corners = np.sort(cv2.convexHull(outline, returnPoints=False).ravel().astype(int))[:-2]
    hull = np.interp(rows, corners, reach[corners])
    depths = (hull - reach) / np.hypot(1, np.gradient(hull))
    row = int(depths.argmax())
    if depths[row] <= _DEEPEST_DENT:
        return []
    # The dent's own row goes with the side that it is more like.
    cut = row + int(reach[row + 1] > reach[row - 1])
    return [*_dents(reach[:cut]), cut, *(cut + dent for dent in _dents(reach[cut:]))]
