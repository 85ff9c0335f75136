"""A pancake is convex, so what is drawn is cut into slabs wherever its outline is dented."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader.silhouettes import Silhouette, find_silhouettes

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
            for guess, silhouette in find_silhouettes(image)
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
