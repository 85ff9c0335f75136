"""Cuts a silhouette into the slabs that lie across an upright axis."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.puzzles.pancake.reader.silhouettes import Silhouette
from exabot.shapes import Box

_MOST_AXES = 6
_LEAST_ROWS = 15
_LEAST_TUCKED = 9
_LEAST_WIDTH = 12
_DEEPEST_TUCK = 0.8
"""If pancakes reached further than this many pitches from their waists, one could hide another."""
_DEEPEST_DENT = 1.5
"""A pancake is convex, so a dent of more pixels than this is where two of them meet."""


class Pile(NamedTuple):
    """The slabs across one axis, from the top down."""

    slabs: list[Box]
    waists: list[float]
    """How far down the picture each is at its widest."""

    def untucked(self) -> list[Box]:
        """The slabs as if they did not overlap, as pancakes do when seen from a little above."""
        steps = [
            lower_waist - upper_waist
            for (upper, upper_waist), (lower, lower_waist) in pairwise(zip(*self, strict=True))
            if upper.bottom == lower.y and min(upper.height, lower.height) > _LEAST_TUCKED
        ]
        if len(steps) < 2:
            return []
        pitch = median(steps)
        return [
            Box(slab.x, waist - pitch / 2, slab.width, pitch)
            if slab.height > pitch / 3
            and max(waist - slab.y, slab.bottom - waist) < _DEEPEST_TUCK * pitch
            else slab
            for slab, waist in zip(*self, strict=True)
        ]


def find_piles(silhouette: Silhouette) -> Iterator[Pile]:
    """One for each axis that many rows are centred on."""
    mask, left, top = silhouette
    padded = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    rows, edges = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    rows, lefts, rights = rows[::2], edges[::2], edges[1::2]
    enclosed = (lefts > 0) & (rights < mask.shape[1]) & (rights - lefts >= _LEAST_WIDTH)
    for axis in _axes(lefts[enclosed], rights[enclosed]):
        across = (lefts <= axis) & (axis < rights)
        yield _pile(rows[across] + top, lefts[across] + left, rights[across] + left)


def _axes(lefts: NDArray[np.intp], rights: NDArray[np.intp]) -> Iterator[int]:
    """The centres that most runs share, if those runs have several widths."""
    centres, widths = (lefts + rights) // 2, rights - lefts
    votes = np.convolve(np.bincount(centres, np.sqrt(widths), 5), [1, 2, 3, 2, 1], "same")
    for _ in range(_MOST_AXES):
        axis = int(votes.argmax())
        shared = widths[np.abs(centres - axis) <= 3]
        if not votes[axis]:
            return
        if len(shared) >= _LEAST_ROWS and (np.bincount(shared // 3) > 1).sum() >= 3:
            yield axis
        votes[max(0, axis - 8) : axis + 9] = 0


def _pile(rows: NDArray[np.intp], lefts: NDArray[np.intp], rights: NDArray[np.intp]) -> Pile:
    pile = Pile([], [])
    reach = (rights - lefts) / 2
    breaks = [0, *(1 + np.flatnonzero(np.diff(rows) > 1)).tolist(), len(rows)]
    for block in pairwise(breaks):
        for start, stop in _convex_parts(reach, *block):
            # Not quite the widest row, which may be a neighbour's blur.
            row = start + reach[start:stop].argsort()[int(0.8 * (stop - start - 1))]
            edges = (lefts[row], rows[start], rights[row], rows[stop - 1] + 1)
            widest = rows[start:stop][reach[start:stop] >= reach[row] - 1]
            pile.slabs.append(Box.between(*map(float, edges)))
            pile.waists.append(float(widest[0] + widest[-1] + 1) / 2)
    return pile


def _convex_parts(reach: NDArray[np.float64], start: int, stop: int) -> Iterator[tuple[int, int]]:
    pending = [(start, stop)]
    while pending:
        start, stop = pending.pop()
        cut = _deepest_dent(reach[start:stop])
        if cut:
            pending += [(start + cut, stop), (start, start + cut)]
        else:
            yield start, stop


def _deepest_dent(reach: NDArray[np.float64]) -> int | None:
    """The row to cut before, if the outline is dented."""
    if len(reach) < 3 or reach.max() - reach.min() <= _DEEPEST_DENT:
        return None
    rows = np.arange(len(reach))
    closed = np.full((len(reach) + 2, 2), -1, np.float32)
    closed[:-2, 0], closed[:-2, 1], closed[-2:, 0] = rows, reach, (rows[-1], 0)
    corners = np.sort(cv2.convexHull(closed, returnPoints=False).ravel().astype(int))[:-2]
    hull = np.interp(rows, corners, reach[corners])
    depths = (hull - reach) / np.hypot(1, hull[np.minimum(rows + 1, rows[-1])] - hull)
    row = int(depths.argmax())
    if depths[row] <= _DEEPEST_DENT:
        return None
    # The dent's own row goes with the side that it is more like.
    return row + int(reach[row + 1] > reach[row - 1])
