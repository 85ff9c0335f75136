"""Cuts a picture into slabs: level, convex shapes, any of which may be a pancake."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from exabot.geometry import Box, Image

Silhouette = NDArray[np.intp]
"""The level spans that are drawn, as three arrays: their rows, left ends and right ends."""

MAX_BACKGROUND_COLOURS = 4
MAX_BACKGROUND_PARTS = 4
MIN_BACKGROUND_SHARE = 0.015
COLOUR_TOLERANCE_LEVELS = (14, 25, 40)
FAINT_TOLERANCE_LEVELS = (3, 5, 12)
GRADIENT_TOLERANCE_LEVELS = (5, 14, 28)
MIN_SPAN_PIXELS = 10
"""A narrower span is a peg, a rule or a stroke of a letter."""
MAX_AXES = 6
AXIS_TOLERANCE_PIXELS = 4
GRAIN_PIXELS = 1.5
"""An outline is this uneven from its pixels alone."""
MIN_STABLE_GUESSES = 3


class Segmentation:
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

    def is_stable(self, slab: Box) -> bool:
        """Whether several guesses show the slab in the same place. Noise shifts between them."""
        guesses, x, y, width, height = self._seen
        across, down = GRAIN_PIXELS + slab.width / 25, GRAIN_PIXELS + slab.height / 8
        same = (abs(x - slab.x) <= across) & (abs(x + width - slab.right) <= across)
        same &= (abs(y - slab.y) <= down) & (abs(y + height - slab.bottom) <= down)
        return len(set(guesses[same])) >= MIN_STABLE_GUESSES


def mirrored_piles(image: Image) -> Iterator[list[Box]]:
    """Piles of slabs that are flush left, each slab joined to its mirror image about that side."""
    for _, (rows, lefts, rights) in _silhouettes(image):
        for side in np.argsort(-np.bincount(lefts))[:2]:
            mirrored = np.stack([rows, 2 * side - rights, rights])[:, abs(lefts - side) <= 2]
            yield list(_pile(mirrored, float(side)))


def _silhouettes(image: Image) -> Iterator[tuple[int, Silhouette]]:
    """For each large region that may be the background, what lies in it, hollows included."""
    for guess, plain in enumerate(_backgrounds(image)):
        changes = np.flatnonzero(np.diff(plain > 0, prepend=False, append=False))
        rows, ends = np.divmod(changes, image.shape[1] + 1)
        rows, lefts, rights = spans = np.stack([rows[::2], ends[::2], ends[1::2]])
        regions = cv2.connectedComponents(plain, connectivity=4)[1][rows, lefts].astype(int)
        shares = np.bincount(regions, rights - lefts) / plain.size
        large = np.argsort(-shares)[
            : min(MAX_BACKGROUND_PARTS, (shares > MIN_BACKGROUND_SHARE).sum())
        ]
        # A spatula or a horizon can cut the background into parts.
        for parts in *large[:, None], *(large[:count] for count in range(2, len(large) + 1)):
            yield guess, _between(spans[:, np.isin(regions, parts)])


def _between(background: Silhouette) -> Silhouette:
    rows, lefts, rights = background
    kept = (rows[1:] == rows[:-1]) & (lefts[1:] - rights[:-1] >= MIN_SPAN_PIXELS)
    return np.stack([rows[1:], rights[:-1], lefts[1:]])[:, kept]


def _backgrounds(image: Image) -> Iterator[MatLike]:
    colours = list(_common_colours(image))
    for colour in colours:
        for tolerance in COLOUR_TOLERANCE_LEVELS:
            yield (alike := cv2.inRange(image, colour - tolerance, colour + tolerance))
        # Grid lines cut a background to pieces, unless they are bridged.
        yield cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    # Without grid lines and noise, even a very pale pancake stands out.
    smooth = cv2.medianBlur(image, 5)
    for colour, tolerance in product(colours[:2], FAINT_TOLERANCE_LEVELS):
        yield cv2.inRange(smooth, colour - tolerance, colour + tolerance)
    # A shaded background has no one colour, but it has no sharp steps either.
    steps = cv2.morphologyEx(image, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    for tolerance in GRADIENT_TOLERANCE_LEVELS:
        yield cv2.inRange(steps, np.zeros(3), np.full(3, float(tolerance)))


def _common_colours(image: Image) -> Iterator[NDArray[np.float64]]:
    pixels = image[::7, ::7].reshape(-1, 3)
    least = MIN_BACKGROUND_SHARE * len(pixels)
    for _ in range(MAX_BACKGROUND_COLOURS):
        if len(pixels) > least:
            bins = (pixels >> 4) @ np.array([256, 16, 1])
            yield (colour := np.median(pixels[bins == np.bincount(bins).argmax()], axis=0))
            pixels = pixels[np.abs(pixels - colour).max(axis=1) > COLOUR_TOLERANCE_LEVELS[0]]


def _axes(silhouette: Silhouette) -> Iterator[float]:
    """The upright lines that the most spans are centred on."""
    _, lefts, rights = silhouette
    centres, weights = (lefts + rights) / 2, np.sqrt(rights - lefts)
    for _ in range(MAX_AXES):
        if centres.size:
            votes = np.convolve(np.bincount(centres.astype(int), weights), [1, 2, 3, 2, 1])[2:]
            offsets = abs(centres - votes.argmax())
            yield float(np.median(centres[offsets <= AXIS_TOLERANCE_PIXELS]))
            centres, weights = (
                each[offsets > 2 * AXIS_TOLERANCE_PIXELS] for each in (centres, weights)
            )


def _pile(silhouette: Silhouette, axis: float) -> dict[Box, bool]:
    """The slabs that an upright line runs through, top first, and whether each bulges midway."""
    _, lefts, rights = silhouette
    spans = silhouette[:, (lefts <= axis) & (axis < rights)]
    blocks = np.split(spans, 1 + np.flatnonzero(np.diff(spans[0]) > 1), axis=1)
    return dict(slab for block in blocks if block.shape[1] > 1 for slab in _cut(block, axis))


def _cut(spans: Silhouette, axis: float) -> Iterator[tuple[Box, bool]]:
    """The convex parts of a shape, each with whether it is widest near its middle."""
    # Only the nearer end of a row counts, since a handle or a pointer sticks out on one side.
    _, lefts, rights = spans
    cuts = _dents(tuple(np.minimum(axis - lefts, rights - axis).tolist()))
    for start, stop in pairwise([0, *cuts, len(lefts)]):
        rows, left, right = spans[:, start:stop]
        centre = float(np.sort(left + right)[len(rows) // 2]) / 2
        reaches = np.minimum(centre - left, right - centre)
        # The very widest rows may be the blur of a neighbour.
        reach = float(np.sort(reaches)[int((len(rows) - 1) * 0.8)])
        widest = rows[reaches >= reach - 1]
        # However pancakes overlap, each is widest at its middle.
        middle = float(widest[0] + widest[-1] + 1) / 2
        slab = Box(centre - reach, middle - len(rows) / 2, 2 * reach, len(rows))
        yield slab, abs(slab.y - rows[0]) <= slab.height / 4


@lru_cache(maxsize=1024)
def _dents(outline: tuple[float, ...]) -> list[int]:
    """The rows to cut before, so that each part is convex. Cached, as guesses share most shapes."""
    if len(outline) < 3 or max(outline) - min(outline) <= GRAIN_PIXELS:
        return []
    rows, reach = np.arange(len(outline)), np.array(outline)
    points = np.array([(*range(len(rows)), rows[-1], 0), (*outline, -1, -1)], np.float32).T
    corners = np.sort(cv2.convexHull(points, returnPoints=False).ravel().astype(int))[:-2]
    hull = np.interp(rows, corners, reach[corners])
    depths = (hull - reach)[1:-1] / np.hypot(1, (hull[2:] - hull[:-2]) / 2)
    if depths.max() <= GRAIN_PIXELS:
        return []
    row = 1 + int(depths.argmax())
    # The dent's own row goes with the side that it is more like.
    cut = row + (outline[row + 1] > outline[row - 1])
    return [*_dents(outline[:cut]), cut, *(cut + dent for dent in _dents(outline[cut:]))]
