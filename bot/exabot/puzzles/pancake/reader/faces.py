"""What the face of a slab shows: its colour, its ends and its print."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.shapes import Box, Image

_GREY, _SAME_COLOUR, _INK = 20, 30, 45
"""Differences in a channel: at most within a grey, at most within a colour, at least for print."""
_EDGE = 3
"""How many pixels an edge is spread over."""
_LONGEST_NUMBER = 1.3
"""In thicknesses of the slab that it is printed on."""
_MOST_PRINT = 0.3
"""The share of a stack's faces that print may take up."""


def share_a_colour(image: Image, slabs: Sequence[Box]) -> bool:
    colours = np.array([_colour(image, slab) for slab in slabs])
    return bool(np.ptp(colours, axis=0).max() <= _SAME_COLOUR)


def stands_out(image: Image, slab: Box, rest: Sequence[Box]) -> bool:
    """Whether all the rest have one other colour, or it alone is grey."""
    if share_a_colour(image, rest):
        return not share_a_colour(image, [slab, *rest])
    grey, *others = (np.ptp(_colour(image, each)) <= _GREY for each in (slab, *rest))
    return bool(grey and not any(others))


def are_plain(image: Image, slabs: Sequence[Box]) -> bool:
    """Whether they look the same all along, but for a label. Lines of text do not."""
    marked = np.concatenate([_marked(image, slab) for slab in slabs])
    return bool(marked.sum() < _MOST_PRINT * len(marked))


def is_oval(image: Image, slab: Box) -> bool:
    corner = Box(slab.x + slab.width / 25, slab.y + slab.height / 5, 1, 1)
    return not share_a_colour(image, [slab, corner])


def is_hollow(image: Image, slab: Box) -> bool:
    return share_a_colour(image, [slab, slab._replace(x=slab.x - 3 * _EDGE, width=_EDGE)])


def has_side(image: Image, slab: Box, y: float) -> bool:
    """Whether a level edge runs across the middle of the slab at about this height."""
    line = Box(slab.x + slab.width / 3, y, slab.width / 3, 0)
    band = _crop(image, line.grown(_EDGE + slab.height / 6))
    return bool(np.ptp(np.median(band, axis=1), axis=0).max() > _SAME_COLOUR)


def lies_behind(image: Image, slab: Box) -> bool:
    """Whether it shows on both sides of something of another colour, by more than an outline."""
    front = slab_within(image, slab)
    if not front or front.x - slab.x < 2 * _EDGE:
        return False
    return not share_a_colour(image, [front, slab._replace(width=front.x - slab.x)])


def slab_within(image: Image, place: Box) -> Box | None:
    """What lies foremost in the middle of this place: its ends are the nearest mirrored edges."""
    x, y = map(round, place.centre)
    reach = min(int(place.width / 2), x, image.shape[1] - x)
    band = _crop(image, Box(x - reach, y - 1, 2 * reach, 3))
    steps = np.median(_steps(band, _EDGE), axis=0) > _SAME_COLOUR
    mirrored = (steps & steps[::-1])[len(steps) // 2 :]
    ends = np.flatnonzero(mirrored[:-1] & ~mirrored[1:])
    ends = ends[ends > place.height / 2]  # Print is no end.
    return Box(x - int(ends[0]), place.y, 2 * int(ends[0]), place.height) if len(ends) else None


def find_print(image: Image, slab: Box) -> Box | None:
    """The box round what is printed on a slab, clear of its rim."""
    face = _crop(image, slab).astype(np.int16)
    height, width, _ = face.shape
    bare = np.median(face[:, width // 6 : width - width // 6], axis=1, keepdims=True)
    ink = np.abs(face - bare).max(axis=2) > _INK
    _, marks, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    glyphs = stats[:, cv2.CC_STAT_HEIGHT] > height / 4
    rim = np.concatenate([marks[[0, -1]], marks[:, : _EDGE + 1], marks[:, -1 - _EDGE :]], axis=None)
    glyphs[0] = glyphs[rim] = False
    printed = Box(*cv2.boundingRect(glyphs[marks].view(np.uint8)))
    return printed.moved(int(slab.x), int(slab.y)) if printed.area else None


def kind_of_print(image: Image, slab: Box) -> str:
    length = _marked(image, slab).sum()
    if length > _LONGEST_NUMBER * slab.height:
        return "words"
    return "number" if length > _EDGE else "bare"


def _marked(image: Image, slab: Box) -> NDArray[np.bool_]:
    """Which columns of its face a stroke runs through."""
    return np.asarray(_steps(_face(image, slab), 2).max(axis=0) > _INK)


def _colour(image: Image, slab: Box) -> NDArray[np.float64]:
    return np.asarray(np.median(_face(image, slab), axis=(0, 1)))


def _steps(patch: Image, apart: int) -> NDArray[np.int16]:
    """How much the colour changes from each pixel to one further right."""
    return np.asarray(np.abs(patch[:, apart:].astype(np.int16) - patch[:, :-apart]).max(axis=2))


def _face(image: Image, slab: Box) -> Image:
    """Its middle, clear of outlines and round ends."""
    across, down = slab.width // 8, slab.height // 3
    inner = Box(slab.x + across, slab.y + down, slab.width - 2 * across, slab.height - 2 * down)
    return _crop(image, inner)


def _crop(image: Image, box: Box) -> Image:
    """At least one pixel: the nearest, if the box is outside the picture."""
    left, top = np.clip(box.corner, 0, (image.shape[1] - 1, len(image) - 1)).astype(int)
    return image[top : max(top + 1, int(box.bottom)), left : max(left + 1, int(box.right))]
