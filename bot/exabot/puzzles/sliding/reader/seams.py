"""Finds where a picture may be cut into a grid of tiles, from its straight edges alone."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image

Floats = NDArray[np.float64]

_SIDES = np.arange(2, 11)
"""How many rows or columns a board of picture tiles may have."""
_SHAPES = list(product(_SIDES.tolist(), repeat=2))
_WORKING_PIXELS = 1_000_000
_LEAST_STEP = 4
"""Colour levels. The other lengths are in pixels of the shrunk picture."""
_SHORTEST_EDGE = 9
_GAPS = (3, 9, 25)
"""A line is followed across gaps of each of these lengths, such as those between tiles."""
_SMALLEST_BOARD, _SMALLEST_TILE = 40, 10
_MOST_LINES, _MOST_BOXES = 400, 8000
_MOST_OBLONG = 2.5
_SAME_GRID = 0.06
"""Grids whose sides are within this share of a tile of each other count as one."""


class Tiling(NamedTuple):
    area: Box
    rows: int
    columns: int

    @property
    def pitch(self) -> tuple[float, float]:
        return self.area.width / self.columns, self.area.height / self.rows

    def is_like(self, other: "Tiling") -> bool:
        """Whether both are the same grid, to within a part of a tile."""
        return self[1:] == other[1:] and math.dist(self.area, other.area) < min(self.pitch)

    def is_part_of(self, other: "Tiling") -> bool:
        """Whether the other grid has the same cells, and more."""
        return (
            self.rows * self.columns < other.rows * other.columns
            and other.area.holds(self.area, 0.85)
            and math.dist(self.pitch, other.pitch) < 0.07 * max(self.pitch)
        )

    def recut(self) -> list["Tiling"]:
        """The same area with any number of rows and columns."""
        cuts = [Tiling(self.area, *shape) for shape in _SHAPES if shape != (2, 2)]
        return [cut for cut in cuts if max(cut.pitch) < _MOST_OBLONG * min(cut.pitch)]


class Seams:
    """The straight edges of a picture, and the boxes and grids that they suggest."""

    def __init__(self, image: Image) -> None:
        height, width = image.shape[:2]
        self._shrink = min(int(np.ceil(np.sqrt(height * width / _WORKING_PIXELS))), height, width)
        whole = image[: height - height % self._shrink, : width - width % self._shrink]
        small = cv2.resize(
            whole, None, fx=1 / self._shrink, fy=1 / self._shrink, interpolation=cv2.INTER_AREA
        )
        self._small = cv2.cvtColor(small, cv2.COLOR_BGRA2BGR)
        self._sums = cv2.integral(self._small)

    @cached_property
    def _edges(self) -> tuple[NDArray[np.intp], cv2.typing.MatLike, cv2.typing.MatLike]:
        """The boxes, and running totals of the level and of the upright edges."""
        level, upright = _level_edges(self._small), _level_edges(cv2.transpose(self._small))
        boxes = np.vstack([_crossings(_lines(level), _lines(upright)), _clusters(level, upright)])
        _, distinct = np.unique((boxes // 3) @ (4096 ** np.arange(4)), return_index=True)
        boxes, level, upright = boxes[distinct], _running_totals(level), _running_totals(upright)
        if len(boxes) > _MOST_BOXES:
            boxes = boxes[np.argsort(-_outline(boxes, level, upright))[:_MOST_BOXES]]
        return boxes, level, upright

    def frames(self, most: int) -> list[Box]:
        """The boxes with most edge along their sides."""
        boxes, level, upright = self._edges
        left, top, right, bottom = boxes.T
        short = np.minimum(right - left, bottom - top)
        rank = _outline(boxes, level, upright) * short**0.25
        best = _best_apart(boxes, rank[:, None], short[:, None] / 5, most, 0.03)
        return [self._box(boxes[box]) for box, _ in best]

    def tilings(self, most: int) -> dict[Tiling, float]:
        """The likeliest grids, each with how much more edge runs between its tiles than in them."""
        boxes, level, upright = self._edges
        left, top, right, bottom = boxes.T
        rows = _seam_contrast(level, top, bottom, left, right)[:, :, None]
        columns = _seam_contrast(upright, left, right, top, bottom)[:, None, :]
        down = ((bottom - top)[:, None] / _SIDES)[:, :, None]
        across = ((right - left)[:, None] / _SIDES)[:, None, :]
        short, long = np.minimum(across, down), np.maximum(across, down)
        cells = np.outer(_SIDES, _SIDES)
        possible = (short >= _SMALLEST_TILE) & (long < _MOST_OBLONG * short) & (cells > 4)
        contrast = (rows + columns + np.minimum(rows, columns)) / 3
        # Many seams, and long ones, are less likely to line up by chance.
        rank = possible * contrast * (cells * short) ** 0.25
        rank, short, contrast = (each.reshape(-1, len(_SHAPES)) for each in (rank, short, contrast))
        return {
            Tiling(self._box(boxes[box]), *_SHAPES[shape]): contrast[box, shape]
            for box, shape in _best_apart(boxes, rank, short, most, 0.1)
        }

    def colours(self, tiling: Tiling, parts: int = 3) -> Floats:
        """For each tile, the mean colours of parts x parts patches, clear of its rim."""
        area, rows, columns = tiling
        cuts = 0.14 + 0.72 / parts * np.arange(parts + 1)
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

    def _box(self, sides: NDArray[np.intp]) -> Box:
        return Box.between(*(self._shrink * sides).tolist())


def _best_apart(
    boxes: NDArray[np.intp], rank: Floats, tile: Floats, most: int, crowding: float
) -> Iterator[tuple[int, int]]:
    """The best boxes and shapes, without near copies, and spread over the picture."""
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    best, damping = rank.max(axis=1), np.ones(len(boxes))
    for _ in range(most if len(boxes) else 0):
        box = int((best * damping).argmax())
        shape = int(rank[box].argmax())
        if best[box] <= 0:
            return
        yield box, shape
        copies = np.abs(boxes - boxes[box]).max(axis=1) <= _SAME_GRID * tile[box, shape]
        rank[copies, shape] = 0
        best[copies] = rank[copies].max(axis=1)
        # A spreadsheet offers hundreds of grids, which must not crowd out the board beside it.
        shared = np.minimum(boxes, boxes[box])[:, 2:] - np.maximum(boxes, boxes[box])[:, :2]
        damping *= 1 - crowding * shared.clip(0).prod(axis=1) / np.maximum(areas, areas[box])


def _level_edges(image: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """1 where a straight edge runs along the top of a pixel. The picture's own edges count."""
    padded = cv2.copyMakeBorder(image, 1, 1, 0, 0, cv2.BORDER_REPLICATE)
    blue, green, red = cv2.split(cv2.absdiff(padded[1:], padded[:-1]))
    steps = cv2.max(cv2.max(blue, green), red)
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
    drawn = np.r_[0, np.cumsum(ends - starts)]
    found = []
    for gap in _GAPS:
        apart = (starts[1:] - ends[:-1] > gap) | (y[1:] != y[:-1])
        first, last = (
            np.flatnonzero(each[: len(y)]) for each in (np.r_[1, apart], np.r_[apart, 1])
        )
        found.append([y[first], starts[first], ends[last], drawn[last + 1] - drawn[first]])
    y, start, end, solid = np.unique(np.hstack(found), axis=1)
    # A line of text has short edges all along it, and so is long but not solid.
    best = np.argsort(-(solid**3) / (end - start) ** 2)
    best = best[(end - start)[best] >= _SMALLEST_BOARD][:_MOST_LINES]
    return np.column_stack([y[best], (start - y * width)[best], (end - y * width)[best]])


def _crossings(level: NDArray[np.intp], upright: NDArray[np.intp]) -> NDArray[np.intp]:
    """Left, top, right and bottom of the boxes that two lines span which cross or nearly meet.

    Any seam or side of a board is as long as the board, so one whole line each way finds it.
    """
    y, left, right = level.T[:, :, None]
    x, top, bottom = upright.T[:, None, :]
    reach = _GAPS[1]
    meet = (left - reach <= x) & (x <= right + reach) & (top - reach <= y) & (y <= bottom + reach)
    one, other = np.nonzero(meet)
    return np.column_stack([level[one, 1], upright[other, 1], level[one, 2], upright[other, 2]])


def _clusters(level: cv2.typing.MatLike, upright: cv2.typing.MatLike) -> NDArray[np.intp]:
    """The boxes round edges that lie close together, as those of rounded tiles do."""
    edges = cv2.max(level[:-1], cv2.transpose(upright)[:, :-1])
    edges[0] = edges[:, 0] = 0
    closed = [cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((gap, gap))) for gap in _GAPS[1:]]
    stats = np.vstack([cv2.connectedComponentsWithStats(each)[2][1:] for each in closed])
    corners, sizes = np.hsplit(stats[stats[:, 2:4].min(axis=1) >= _SMALLEST_BOARD, :4], 2)
    return np.hstack([corners, corners + sizes])


def _running_totals(edges: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """Sums from which `_cover` tells how much of any stretch has an edge on it or close by."""
    return cv2.integral(cv2.dilate(edges, np.ones((7, 1), np.uint8)))


def _cover(
    totals: cv2.typing.MatLike, y: NDArray[np.intp], left: NDArray[np.intp], right: NDArray[np.intp]
) -> Floats:
    edge = totals[y + 1, right] - totals[y, right] - totals[y + 1, left] + totals[y, left]
    return np.asarray(edge / (right - left))


def _outline(
    boxes: NDArray[np.intp], level: cv2.typing.MatLike, upright: cv2.typing.MatLike
) -> Floats:
    """The share of each box's sides that has an edge along it."""
    left, top, right, bottom = boxes.T
    sides = [_cover(level, y, left, right) for y in (top, bottom)]
    sides += [_cover(upright, x, top, bottom) for x in (left, right)]
    return np.asarray(np.mean(sides, axis=0))


def _seam_contrast(totals: cv2.typing.MatLike, *box: NDArray[np.intp]) -> Floats:
    """By box and by number of rows: the edge along the seams, less that midway between them."""
    top, bottom, left, right = (side[:, None] for side in box)
    contrasts = []
    for count in _SIDES:
        y = top + (bottom - top) * np.linspace(0, 1, 2 * count + 1)
        # Where tiles are set apart, the edges lie to either side of the seam.
        aside = 0.025 * (bottom - top) / count
        lines = (
            np.rint(y + off).astype(np.intp).clip(0, len(totals) - 2) for off in (-aside, aside)
        )
        cover = np.maximum(*(_cover(totals, line, left, right) for line in lines))
        contrasts.append(cover[:, ::2].mean(axis=1) - cover[:, 1::2].mean(axis=1))
    return np.column_stack(contrasts)
