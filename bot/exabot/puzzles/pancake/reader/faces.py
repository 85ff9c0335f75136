"""What the face of a slab shows: its colour, its ends and its print."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader.stacks import Stack, alike

_GREY, _SAME_COLOUR, INK = 20, 30, 45
"""Differences in a channel: at most within a grey, at most within a colour, at least for print."""
EDGE = 3
"""How many pixels an edge is spread over."""
_LONGEST_NUMBER = 1.3
"""In thicknesses of the slab that it is printed on."""
_MOST_PRINT = 0.3
"""The share of a stack's faces that print may take up."""
_CORNER = 0.04, 0.2
"""A point that a rounded slab covers and an oval does not, in shares of its width and height."""


def oddities(image: Image, slab: Box, rest: Stack) -> set[str]:
    """The ways in which a slab is drawn unlike all the rest."""
    grey, *other_greys = (np.ptp(_colour(image, each)) <= _GREY for each in (slab, *rest))
    uniform, differs = alike_in_colour(image, rest), not alike_in_colour(image, [slab, *rest])
    printed, is_wider = _kind_of_print(image, slab), slab.width > rest.area.width
    ways = {
        "colour": differs and (uniform or (grey and not any(other_greys))),
        "grey": differs and uniform and grey,  # As china and steel are, and a highlight is not.
        "thickness": not any(alike(slab.height, other.height) for other in rest),
        "shape": is_wider and _is_oval(image, slab) != _is_oval(image, rest.widest),
        printed: all(_kind_of_print(image, other) != printed for other in rest),
    }
    return {way for way, odd in ways.items() if odd}


def alike_in_colour(image: Image, slabs: Sequence[Box]) -> bool:
    return bool(np.ptp([_colour(image, slab) for slab in slabs], axis=0).max() <= _SAME_COLOUR)


def is_hollow(image: Image, slab: Box) -> bool:
    return alike_in_colour(image, [slab, slab._replace(x=slab.x - 3 * EDGE, width=EDGE)])


def are_plain(image: Image, slabs: Sequence[Box]) -> bool:
    """Whether they look the same all along, but for a label. Lines of text do not."""
    return bool(np.concatenate([_strokes(image, slab) for slab in slabs]).mean() < _MOST_PRINT)


def has_side(image: Image, slab: Box, y: float) -> bool:
    """Whether a level edge runs across the middle of the slab at about this height."""
    line = Box(slab.x + slab.width / 3, y, slab.width / 3, 0)
    band = crop(image, line.grown(EDGE + slab.height / 6))
    return bool(np.ptp(np.median(band, axis=1), axis=0).max() > _SAME_COLOUR)


def foremost(image: Image, place: Box) -> Box | None:
    """What lies in front in the middle of this place: its ends are the nearest mirrored edges."""
    x, y = map(round, place.centre)
    reach = min(int(place.width / 2), x, image.shape[1] - x)
    steps = np.median(_steps(crop(image, Box(x - reach, y - 1, 2 * reach, 3)), 2), axis=0)
    mirrored = np.minimum(steps, steps[::-1])[len(steps) // 2 :] > _SAME_COLOUR
    ends = np.flatnonzero(mirrored[:-1] & ~mirrored[1:]) - 1
    ends = ends[ends > place.height / 2]  # Print is no end.
    return Box(x - int(ends[0]), place.y, 2 * int(ends[0]), place.height) if len(ends) else None


def crop(image: Image, box: Box) -> Image:
    """At least one pixel: the nearest, if the box is outside the picture."""
    left, top = np.clip(box.corner, 0, (image.shape[1] - 1, len(image) - 1)).astype(int)
    return image[top : max(top + 1, int(box.bottom)), left : max(left + 1, int(box.right))]


def _is_oval(image: Image, slab: Box) -> bool:
    x, y = slab.corner + np.multiply(_CORNER, (slab.width, slab.height))
    return not alike_in_colour(image, [Box(x, y, 1, 1), Box(slab.x, y, slab.width, 1)])


def _kind_of_print(image: Image, slab: Box) -> str:
    length = _strokes(image, slab).sum()
    if length > _LONGEST_NUMBER * slab.height:
        return "words"
    return "number" if length > EDGE else "bare"


def _strokes(image: Image, slab: Box) -> NDArray[np.bool_]:
    """Which columns of its face a stroke runs through."""
    return np.asarray(_steps(_face(image, slab), 1).max(axis=0) > INK)


def _colour(image: Image, slab: Box) -> NDArray[np.float64]:
    return np.asarray(np.median(_face(image, slab), axis=(0, 1)))


def _steps(patch: Image, reach: int) -> Image:
    """How much the colour changes within so many pixels to the left and right of each."""
    window = np.ones((1, 2 * reach + 1), np.uint8)
    return np.asarray(cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, window).max(axis=2))


def _face(image: Image, slab: Box) -> Image:
    """Its middle, clear of outlines and round ends."""
    across, down = slab.width // 8, slab.height // 3
    inner = Box(slab.x + across, slab.y + down, slab.width - 2 * across, slab.height - 2 * down)
    return crop(image, inner)
