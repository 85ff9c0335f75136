"""Cuts a silhouette into the slabs that lie across an upright axis."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.shapes import Box
from exabot.vision.pancake.silhouettes import Silhouette

_MOST_AXES = 6
_LEAST_ROWS = 9
_LEAST_WIDTH = 12
_DEEPEST_DENT = 1.5
"""A pancake is convex, so a dent of more pixels than this is where two of them meet."""


def find_piles(silhouette: Silhouette) -> Iterator[list[Box]]:
    """For each axis that many rows are centred on, the slabs across it from the top down."""
    mask = silhouette.mask
    padded = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    rows, edges = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    rows, lefts, rights = rows[::2], edges[::2], edges[1::2]
    enclosed = (lefts > 0) & (rights < mask.shape[1]) & (rights - lefts >= _LEAST_WIDTH)
    for axis in _axes(lefts[enclosed], rights[enclosed]):
        across = (lefts <= axis) & (axis < rights)
        slabs = _slabs(rows[across], lefts[across], rights[across])
        yield [slab.moved(silhouette.left, silhouette.top) for slab in slabs]


def _axes(lefts: NDArray[np.intp], rights: NDArray[np.intp]) -> Iterator[int]:
    """The centres that most runs share, if those runs have several widths."""
    centres, widths = (lefts + rights) // 2, rights - lefts
    votes = np.convolve(np.bincount(centres, np.sqrt(widths), 5), [1, 2, 3, 2, 1], "same")
    for _ in range(_MOST_AXES):
        axis = int(votes.argmax())
        shared = widths[np.abs(centres - axis) <= 3]
        if not votes[axis]:
            return
        if len(shared) >= _LEAST_ROWS and np.count_nonzero(np.bincount(shared // 3)) >= 3:
            yield axis
        votes[max(0, axis - 8) : axis + 9] = 0


def _slabs(rows: NDArray[np.intp], lefts: NDArray[np.intp], rights: NDArray[np.intp]) -> list[Box]:
    breaks = [0, *(1 + np.flatnonzero(np.diff(rows) > 1)).tolist(), len(rows)]
    slabs = []
    for block in pairwise(breaks):
        for start, stop in _convex_parts((rights - lefts) / 2, *block):
            # Not quite the widest row, which may be a neighbour's blur.
            widest = start + np.argsort(rights[start:stop] - lefts[start:stop])
            row = widest[int(0.8 * (stop - start - 1))]
            edges = (lefts[row], rows[start], rights[row], rows[stop - 1] + 1)
            slabs.append(Box.between(*map(float, edges)))
    return slabs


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
    if len(reach) < 3:
        return None
    rows = np.arange(len(reach))
    outline = np.column_stack([rows, reach]).astype(np.float32)
    closed = np.vstack([outline, np.float32([[len(reach) - 1, -1], [0, -1]])])
    corners = np.sort(cv2.convexHull(closed, returnPoints=False).ravel())[:-2]
    hull = np.interp(rows, corners, reach[corners])
    depths = (hull - reach) / np.hypot(1, np.diff(hull, append=hull[-1]))
    row = int(depths.argmax())
    if depths[row] <= _DEEPEST_DENT:
        return None
    # The dent's own row goes with the side that it is more like.
    return row + int(reach[row + 1] > reach[row - 1])
