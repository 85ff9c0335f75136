"""Finds where a picture may be cut into a grid of tiles, from its straight edges alone."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image

Floats = NDArray[np.float64]

_SIDES = np.arange(2, 11)
"""How many rows or columns a board of picture tiles may have."""
_WORKING_PIXELS = 1_000_000
_LEAST_STEP = 4
"""Colour levels. The other lengths are in pixels of the shrunk picture."""
_SHORTEST_EDGE = 9
_GAPS = (3, 9, 25)
"""A line is followed across gaps of each of these lengths, such as those between tiles."""
_SMALLEST_BOARD, _SMALLEST_TILE = 40, 10
_MOST_LINES = 400
_MOST_OBLONG = 2.5


class Tiling(NamedTuple):
    area: Box
    rows: int
    columns: int


class Seams:
    """The straight edges of a picture, and the boxes and grids that they suggest."""

    def __init__(self, image: Image) -> None:
        height, width = image.shape[:2]
        self._shrink = min(int(np.ceil(np.sqrt(height * width / _WORKING_PIXELS))), height, width)
        whole = image[: height - height % self._shrink, : width - width % self._shrink]
        small = cv2.resize(
            whole, None, fx=1 / self._shrink, fy=1 / self._shrink, interpolation=cv2.INTER_AREA
        )
        small = cv2.cvtColor(small, cv2.COLOR_BGRA2BGR)
        self._sums = cv2.integral(small)
        level, upright = _level_edges(small), _level_edges(cv2.transpose(small))
        self._boxes = _crossings(_lines(level), _lines(upright))
        self._level, self._upright = _running_totals(level), _running_totals(upright)

    def frames(self, most: int) -> list[Box]:
        """The boxes with an edge along most of each side, largest first."""
        left, top, right, bottom = self._boxes.T
        sides = [_cover(self._level, y, left, right) for y in (top, bottom)]
        sides += [_cover(self._upright, x, top, bottom) for x in (left, right)]
        framed = np.sort(sides, axis=0)[1:].mean(axis=0) ** 4 * np.sqrt(_areas(self._boxes))
        return [self._box(index) for index in np.argsort(-framed)[:most]]

    def tilings(self, most: int) -> list[tuple[Tiling, float]]:
        """The likeliest grids, each with how much more edge runs between its tiles than in them."""
        left, top, right, bottom = self._boxes.T
        rows = _seam_contrast(self._level, top, bottom, left, right)[:, :, None]
        columns = _seam_contrast(self._upright, left, right, top, bottom)[:, None, :]
        down = ((bottom - top)[:, None] / _SIDES)[:, :, None]
        across = ((right - left)[:, None] / _SIDES)[:, None, :]
        short, long = np.minimum(across, down), np.maximum(across, down)
        cells = np.outer(_SIDES, _SIDES)
        possible = (short >= _SMALLEST_TILE) & (long < _MOST_OBLONG * short) & (cells > 4)
        contrast = (rows + columns + np.minimum(rows, columns)) / 3
        # Many seams, and long ones, are less likely to line up by chance.
        rank = (possible * contrast * (cells * short) ** 0.25).ravel()
        best = np.argpartition(-rank, min(most, len(rank) - 1))[:most]
        best = best[np.argsort(-rank[best])]
        return [
            (Tiling(self._box(box), *_SIDES[[row, column]].tolist()), contrast[box, row, column])
            for box, row, column in np.transpose(
                np.unravel_index(best[rank[best] > 0], short.shape)
            )
        ]

    def colours(self, tiling: Tiling, parts: int = 3) -> Floats:
        """For each tile, the mean colours of parts x parts patches, clear of its rim."""
        area, rows, columns = tiling
        cuts = np.linspace(0.1, 0.9, parts + 1)
        y, x = (
            np.rint((start + (np.arange(count)[:, None] + cuts) * length / count) / self._shrink)
            .astype(int)
            .clip(0, limit - 1)
            for start, length, count, limit in (
                (area.y, area.height, rows, self._sums.shape[0]),
                (area.x, area.width, columns, self._sums.shape[1]),
            )
        )
        y, x = y[:, None, :, None], x[None, :, None, :]
        sums = np.diff(np.diff(self._sums[y, x], axis=2), axis=3)
        pixels = np.maximum(np.diff(y, axis=2) * np.diff(x, axis=3), 1)
        return np.asarray(sums / pixels[..., None]).reshape(rows * columns, -1)

    def _box(self, index: int) -> Box:
        return Box.between(*(self._shrink * self._boxes[index]).tolist())


def _level_edges(image: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """1 where a straight edge runs along the top of a pixel. The picture's own edges count."""
    blue, green, red = cv2.split(cv2.absdiff(image[1:], image[:-1]))
    steps = cv2.copyMakeBorder(cv2.max(cv2.max(blue, green), red), 1, 1, 0, 0, cv2.BORDER_CONSTANT)
    # A texture has steps everywhere; an edge is one that stands out from those above or below.
    along = cv2.blur(steps, (_SHORTEST_EDGE, 1))
    around = cv2.morphologyEx(along, cv2.MORPH_OPEN, np.ones((7, 1), np.uint8))
    sharp = (cv2.subtract(along, around) > around) & (steps >= _LEAST_STEP)
    sharp &= steps >= cv2.dilate(steps, np.ones((3, 1), np.uint8)) // 2
    sharp[[0, -1]] = True
    run = np.ones((1, _SHORTEST_EDGE), np.uint8)
    return cv2.morphologyEx(sharp.view(np.uint8), cv2.MORPH_OPEN, run)


def _lines(edges: cv2.typing.MatLike) -> NDArray[np.intp]:
    """The longest level lines, one a row: its height, its start and its end."""
    width = edges.shape[1] + 1
    marked = cv2.copyMakeBorder(edges, 0, 0, 1, 0, cv2.BORDER_CONSTANT).view(bool).ravel()
    starts, ends = np.flatnonzero(np.diff(marked, append=False)).reshape(-1, 2).T
    y = starts // width
    found = []
    for gap in _GAPS:
        apart = (starts[1:] - ends[:-1] > gap) | (y[1:] != y[:-1])
        first, last = np.r_[True, apart], np.r_[apart, True]
        found.append(np.column_stack([y[first], starts[first], ends[last]]))
    lines = np.unique(np.vstack(found), axis=0)
    lines[:, 1:] -= lines[:, :1] * width
    lengths = lines[:, 2] - lines[:, 1]
    return lines[np.argsort(-lengths)[: min(_MOST_LINES, (lengths >= _SMALLEST_BOARD).sum())]]


def _crossings(level: NDArray[np.intp], upright: NDArray[np.intp]) -> NDArray[np.intp]:
    """Left, top, right and bottom of the boxes that two lines span which cross or nearly meet.

    Any seam or side of a board is as long as the board, so one whole line each way finds it.
    """
    y, left, right = level.T[:, :, None]
    x, top, bottom = upright.T[:, None, :]
    reach = _GAPS[1]
    meet = (left - reach <= x) & (x <= right + reach) & (top - reach <= y) & (y <= bottom + reach)
    one, other = np.nonzero(meet)
    boxes = np.column_stack([level[one, 1], upright[other, 1], level[one, 2], upright[other, 2]])
    alike = (boxes // 3) @ (4096 ** np.arange(4))
    return np.asarray(boxes[np.unique(alike, return_index=True)[1]])


def _areas(boxes: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.asarray((boxes[:, 2:] - boxes[:, :2]).prod(axis=1))


def _running_totals(edges: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """Sums from which `_cover` tells how much of any stretch has an edge on it or close by."""
    return cv2.integral(cv2.dilate(edges, np.ones((7, 1), np.uint8)))


def _cover(
    totals: cv2.typing.MatLike, y: NDArray[np.intp], left: NDArray[np.intp], right: NDArray[np.intp]
) -> Floats:
    edge = totals[y + 1, right] - totals[y, right] - totals[y + 1, left] + totals[y, left]
    return np.asarray(edge / (right - left))


def _seam_contrast(totals: cv2.typing.MatLike, *box: NDArray[np.intp]) -> Floats:
    """By box and by number of rows: the edge along the seams, less that midway between them."""
    top, bottom, left, right = (side[:, None] for side in box)
    contrasts = []
    for count in _SIDES:
        y = np.rint(top + (bottom - top) * np.linspace(0, 1, 2 * count + 1)).astype(np.intp)
        cover = _cover(totals, y, left, right)
        contrasts.append(cover[:, ::2].mean(axis=1) - cover[:, 1::2].mean(axis=1))
    return np.column_stack(contrasts)
