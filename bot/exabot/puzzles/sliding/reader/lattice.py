"""Finds words that stand in evenly spaced rows and columns."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box
from exabot.puzzles.sliding.reader.words import Boxes, Indices, of_like_height, pairs_within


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
    one, other = pairs_within(line, line - slack, line + slack)
    gap = rear[other] - front[one]
    near = (gap > 0) & (gap < _LONGEST_STEP * heights[one])
    one, other, gap = one[near], other[near], gap[near]
    alike = np.flatnonzero(of_like_height(heights[one], heights[other]))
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
