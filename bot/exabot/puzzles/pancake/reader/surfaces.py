"""What the face of a slab looks like."""

import math
from collections.abc import Sequence

import numpy as np

from exabot.shapes import Box, Image

_SAME_COLOUR = 30
_GREY = 20
_EDGE = 16
_BLUR = 3
_MARKED = 40
_MOST_MARKED = 0.3
"""The share of a pancake's length that its label may take up."""


def stands_out(image: Image, slab: Box, rest: Sequence[Box]) -> bool:
    """Whether all the rest have one other colour, or it alone is grey."""
    colours = np.array([np.median(_face(image, each), axis=(0, 1)) for each in (slab, *rest)])
    alike = np.abs(colours - colours[1]).max(axis=1) <= _SAME_COLOUR
    grey = np.ptp(colours, axis=1) <= _GREY
    return bool(not alike[0] if alike[1:].all() else grey[0] and not grey[1:].any())


def is_plain(image: Image, slabs: Sequence[Box]) -> bool:
    """Whether they look the same all along, but for a label. Lines of text do not."""
    faces = [_face(image, slab).astype(np.int16) for slab in slabs]
    marked = [np.abs(face[:, 2:] - face[:, :-2]).max(axis=(0, 2)) > _MARKED for face in faces]
    columns = np.concatenate(marked)
    return bool(columns.sum() < _MOST_MARKED * len(columns))


def has_ends(image: Image, slab: Box) -> bool:
    """Whether the picture really changes colour where the slab ends, left and right."""
    tip = slab.height / 3
    ends = (Box(x, slab.y + tip, 0, tip).grown(_BLUR) for x in (slab.x, slab.right))
    return all(np.ptp(_crop(image, end), axis=1).max() > _EDGE for end in ends)


def has_level_edge(image: Image, line: Box) -> bool:
    """Whether an edge runs all along this level line."""
    band = _crop(image, line.grown(_BLUR))
    return bool(band.size and np.ptp(band, axis=0).max(axis=1).min() > _EDGE)


def shape_within(image: Image, place: Box) -> Box | None:
    """The widest thing centred in this place that has an end on either side, labels apart."""
    x, y = place.centre
    reach = int(min(0.46 * place.width - _BLUR, x - 1, image.shape[1] - x - 1))
    band = _crop(image, Box(int(x) - reach, y - 1, 2 * reach, 3)).astype(np.int16)
    if not band.size or reach < 2 * _BLUR:
        return None
    steps = np.abs(band[:, _BLUR:] - band[:, :-_BLUR]).max(axis=2).min(axis=0)
    mirrored = np.minimum(steps, steps[::-1])[: max(0, reach - int(0.6 * place.height))]
    ends = np.flatnonzero(mirrored > _SAME_COLOUR)
    if not len(ends):
        return None
    left = int(x) - reach + int(ends[0]) + _BLUR
    return Box.between(left, place.y, 2 * int(x) - left, place.bottom)


def lean(image: Image, slab: Box) -> float:
    """How much its width differs between its upper and its lower half."""
    half = slab.grown(0.1 * slab.width + 2 * _BLUR)._replace(height=slab.height / 2)
    upper, lower = (shape_within(image, half._replace(y=y)) for y in (slab.y, slab.centre.y))
    return abs(upper.width - lower.width) if upper and lower else math.inf


def _face(image: Image, slab: Box) -> Image:
    """Its middle, clear of outlines and round ends."""
    across, down = int(0.12 * slab.width), int(0.3 * slab.height)
    return _crop(
        image, Box(slab.x + across, slab.y + down, slab.width - 2 * across, slab.height - 2 * down)
    )


def _crop(image: Image, box: Box) -> Image:
    left, top, right, bottom = (max(0, int(edge)) for edge in (box.x, box.y, box.right, box.bottom))
    return image[top:bottom, left:right]
