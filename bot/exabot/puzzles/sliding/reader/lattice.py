"""Finds words, such as short numbers, that stand in evenly spaced rows and columns."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image

Boxes = NDArray[np.float64]
"""One box a row: left, top, right, bottom."""
Indices = NDArray[np.intp]

_LIKE_HEIGHT = 1.55
"""Digits of one font differ in height by less than this factor, even old-style ones."""

_LEAST_HEIGHT, _LARGE_HEIGHT = 7, 24
_WIDEST = 3.2
"""Width over height of a number of three digits."""
_SECOND_LOOK_PIXELS = 1_500_000


class _Spacing(NamedTuple):
    gap: float
    """The widest gap inside a number, over its height."""
    slimmest: float
    """Height over width of the slimmest digit."""


_ROOMY = _Spacing(gap=0.55, slimmest=14)
_CRAMPED = _Spacing(gap=0.35, slimmest=5)
"""For numbers that nearly fill their cells, or stand between the bars of a table in text."""
_LARGE = _Spacing(gap=0.22, slimmest=8)
"""For print so large that the next number is nearer than its own height."""


class Cell(NamedTuple):
    row: int
    column: int


Lattice = dict[Cell, Box]

_STEPS = (Cell(0, 1), Cell(1, 0), Cell(0, -1), Cell(-1, 0))
_NOBODY = -1
_FEW = 7
_MOST_SEEDS = 300
"""A speckled picture offers thousands; the most regular are tried."""
_LONGEST_STEP = 16
"""From one word to the next, over their height."""
_MOST_OBLONG = 4.3
_STEP_TOLERANCE = 0.33


def find_words(image: Image) -> Iterator[Boxes]:
    """Several looks at the picture, since no one look suits every style; the likeliest first."""
    colour = image if image.shape[2] == 3 else cv2.cvtColor(image, cv2.COLOR_BGRA2BGR)
    grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    yield _words(_outlined(_steps(grey) > 36), _ROOMY)

    shrink = int(np.ceil(np.sqrt(grey.size / _SECOND_LOOK_PIXELS)))
    if shrink > 1 and min(grey.shape) >= shrink:
        colour = cv2.resize(
            colour, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
    steps = _colour_steps(colour)
    for least in (16, 40, 80):
        yield shrink * _words(_outlined(steps > least), _ROOMY)
    # Print that all but touches the tile's edge is told from it only by being darker or lighter.
    for window, spacing in ((15, _ROOMY), (61, _CRAMPED)):
        around = cv2.blur(grey, (window, window))
        for contrast in (cv2.subtract(around, grey), cv2.subtract(grey, around)):
            yield shrink * _words(_blots(contrast > 24), spacing)
    # From further off, large print loses its blur and its grain.
    for factor in (1, 3):
        size = max(1, colour.shape[1] // factor), max(1, len(colour) // factor)
        glyphs = _outlined(
            _colour_steps(cv2.resize(colour, size, interpolation=cv2.INTER_AREA)) > 28
        )
        large = glyphs[(glyphs[:, 3] - glyphs[:, 1]) * factor * shrink >= _LARGE_HEIGHT]
        yield shrink * _words(large, _LARGE) * (np.array(grey.shape[::-1] * 2) / (size * 2))


def _pairs_within(
    values: NDArray[np.float64], lows: NDArray[np.float64], highs: NDArray[np.float64]
) -> tuple[Indices, Indices]:
    """Every i and j with lows[i] <= values[j] <= highs[i], without trying all pairs."""
    order = np.argsort(values)
    starts = np.searchsorted(values[order], lows)
    counts = np.searchsorted(values[order], highs, side="right") - starts
    asking = np.repeat(np.arange(len(lows)), counts)
    return asking, order[np.arange(len(asking)) + (starts - counts.cumsum() + counts)[asking]]


def _of_like_height(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(np.maximum(first, second) < _LIKE_HEIGHT * np.minimum(first, second))


def _steps(picture: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """How sharply the picture changes at the top left corner of each pixel."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))


def _colour_steps(picture: cv2.typing.MatLike) -> cv2.typing.MatLike:
    blue, green, red = cv2.split(_steps(picture))
    return cv2.max(cv2.max(blue, green), red)


def _blots(marked: NDArray[np.bool_]) -> Boxes:
    stats = cv2.connectedComponentsWithStats(marked.view(np.uint8))[2][1:]
    return np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(np.float64)


def _outlined(steps: NDArray[np.bool_]) -> Boxes:
    """An outline is one pixel larger than what it goes round."""
    return _blots(steps) - (0, 0, 1, 1)


def _words(glyphs: Boxes, spacing: _Spacing) -> Boxes:
    width, height = (glyphs[:, 2:] - glyphs[:, :2]).T
    shaped = (width < _WIDEST * height) & (height < spacing.slimmest * width)
    words = _joined(glyphs[shaped & (height >= _LEAST_HEIGHT - 1)], spacing.gap)
    width, height = (words[:, 2:] - words[:, :2]).T
    return np.asarray(words[(width < _WIDEST * height) & (height >= _LEAST_HEIGHT)])


def _joined(glyphs: Boxes, gap: float) -> Boxes:
    """The boxes round runs of glyphs that stand side by side."""
    left, top, right, bottom = glyphs.T
    height, middle = bottom - top, (top + bottom) / 2
    one, other = _pairs_within(left, right - 0.25 * height, right + gap * height)
    level = np.abs(middle[one] - middle[other]) < 0.35 * height[one]
    one, other = one[level], other[level]
    linked = _of_like_height(height[one], height[other]) & (left[other] > left[one])
    first = np.arange(len(glyphs))
    first[other[linked]] = one[linked]
    while (first != first[first]).any():
        first = first[first]
    words = glyphs.copy()
    np.minimum.at(words[:, :2], first, glyphs[:, :2])
    np.maximum.at(words[:, 2:], first, glyphs[:, 2:])
    return np.asarray(words[np.unique(first)])


def find_lattices(words: Boxes) -> Iterator[Lattice]:
    """Each lattice grows from a word, and the steps to one neighbour across and one up or down."""
    centres = (words[:, :2] + words[:, 2:]) / 2
    neighbours = np.column_stack([_nearest(words, step) for step in _STEPS])
    lengths = np.abs(centres[neighbours, [0, 1, 0, 1]] - centres[:, [0, 1, 0, 1]])
    lengths[neighbours == _NOBODY] = np.inf
    pitches = np.minimum(lengths[:, :2], lengths[:, 2:])
    across, down = pitches.T
    seeds = np.flatnonzero((across < _MOST_OBLONG * down) & (down < 2 * across))

    links = (neighbours.tolist(), lengths.tolist())
    grown_at: dict[int, list[float]] = {}
    irregularity = _irregularity(words, neighbours, lengths)[seeds]
    for seed in seeds[np.argsort(irregularity, kind="stable")[:_MOST_SEEDS]].tolist():
        pitch = pitches[seed].tolist()
        if seed in grown_at and math.dist(grown_at[seed], pitch) < _STEP_TOLERANCE * min(pitch):
            continue
        members = _grow(seed, pitch, *links)
        grown_at.update(dict.fromkeys(members.values(), pitch))
        found = list(members.values())
        if _is_no_accident(words[found], pitch) and _stand_clear(words, found):
            yield {cell: Box.between(*words[word].tolist()) for cell, word in members.items()}


def same_place(first: Lattice, second: Lattice) -> bool:
    """Whether both hold the same words, to a pixel or two."""
    return len(first) == len(second) and all(
        math.dist(one, other) <= 2
        for one, other in zip(_in_order(first), _in_order(second), strict=True)
    )


def _in_order(lattice: Lattice) -> list[Box]:
    return [lattice[cell] for cell in sorted(lattice)]


def _is_no_accident(own: Boxes, pitch: list[float]) -> bool:
    """A few words often line up by chance, so a few must look just like a small board's."""
    if len(own) >= _FEW:
        return True
    widths, heights = (own[:, 2:] - own[:, :2]).T
    return bool(
        len(own) >= 3
        and np.ptp(heights) <= 1 + 0.1 * heights.min()
        and (widths < 1.1 * heights).all()
        and max(pitch) < 1.7 * min(pitch)
    )


def _stand_clear(words: Boxes, members: list[int]) -> bool:
    """Whether few other words of their size lie among them. In prose and patterns, many do."""
    own = words[members]
    inside = (words[:, :2] >= own[:, :2].min(axis=0)) & (words[:, 2:] <= own[:, 2:].max(axis=0))
    among = words[inside.all(axis=1)]
    height = (own[:, 3] - own[:, 1]).mean()
    alike = np.abs(among[:, 3] - among[:, 1] - height) < 0.15 * height
    in_a_row = np.abs(among[:, 1, None] - own[:, 1]).min(axis=1) < height
    return bool((alike & in_a_row).sum() <= 1.3 * len(members))


def _nearest(words: Boxes, step: Cell) -> Indices:
    """For each word, the next of like height in this direction."""
    along, beside = (0, 1) if step.column else (1, 0)
    sign = step.row + step.column
    rear, front = np.sort(sign * words[:, [along, along + 2]], axis=1).T
    line = (words[:, beside] + words[:, beside + 2]) / 2
    heights = words[:, 3] - words[:, 1]
    # Numbers of different lengths that are flush left or right have their centres out of line.
    slack = heights * (0.4 if step.column else 0.9)
    one, other = _pairs_within(line, line - slack, line + slack)
    gap = rear[other] - front[one]
    near = (gap > 0) & (gap < _LONGEST_STEP * heights[one])
    one, other, gap = one[near], other[near], gap[near]
    alike = np.flatnonzero(_of_like_height(heights[one], heights[other]))
    furthest_first = alike[np.argsort(-gap[alike])]
    nearest = np.full(len(words), _NOBODY)
    nearest[one[furthest_first]] = other[furthest_first]
    return nearest


def _irregularity(
    words: Boxes, neighbours: Indices, lengths: NDArray[np.float64]
) -> NDArray[np.float64]:
    """How much each word's neighbours differ from it in height, and from each other in distance."""
    heights = words[:, 3] - words[:, 1]
    unlike = np.abs(heights[neighbours] / heights[:, None] - 1) * (neighbours != _NOBODY)
    with np.errstate(invalid="ignore"):
        uneven = np.abs(lengths[:, :2] - lengths[:, 2:]) / (lengths[:, :2] + lengths[:, 2:])
    return np.asarray(unlike.max(axis=1) + np.fmin(uneven, 0.1).sum(axis=1))


def _grow(
    seed: int, pitch: list[float], neighbours: list[list[int]], lengths: list[list[float]]
) -> dict[Cell, int]:
    members = {Cell(0, 0): seed}
    taken = {seed}
    reached = list(members)
    for cell in reached:
        word = members[cell]
        for step, other, length, usual in zip(
            _STEPS, neighbours[word], lengths[word], pitch * 2, strict=True
        ):
            if other in taken or abs(length - usual) > _STEP_TOLERANCE * usual:
                continue
            there = Cell(cell.row + step.row, cell.column + step.column)
            if there not in members:
                members[there] = other
                taken.add(other)
                reached.append(there)
    return members
