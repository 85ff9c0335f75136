"""How a slab is drawn: its colour, its shape and what is printed on it."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image
from exabot.vision.numbers import read_numbers

BLUR_PIXELS = 2.5
"""Lengths that differ by no more than this cannot be told apart."""
EDGE_PIXELS = 3
"""An outline or a blurred edge is up to this wide."""
SAME_LENGTH_SHARE = 0.15
SAME_COLOUR_LEVELS = 30
GREY_LEVELS = 20
"""The channels of a grey differ by no more than this."""
INK_LEVELS = 45
"""Print differs from what it is printed on by more than this."""
MAX_PRINT_SHARE = 0.3


def same_length(length: float, usual: float) -> bool:
    return abs(length - usual) <= max(BLUR_PIXELS, SAME_LENGTH_SHARE * usual)


def same_colour(image: Image, slabs: Sequence[Box]) -> bool:
    spread = np.ptp([colour_of(image, slab) for slab in slabs], axis=0)
    return bool(spread.max() <= SAME_COLOUR_LEVELS)


def colour_of(image: Image, slab: Box) -> NDArray[np.float64]:
    return np.asarray(np.median(_face(image, slab), axis=(0, 1)))


def is_grey(image: Image, slab: Box) -> bool:
    return bool(np.ptp(colour_of(image, slab)) <= GREY_LEVELS)


def is_yellow(image: Image, slab: Box) -> bool:
    blue, green, red = colour_of(image, slab)
    return bool(abs(red - green) <= SAME_COLOUR_LEVELS and green - blue > 2 * INK_LEVELS)


def is_hollow(image: Image, slab: Box, levels: float = SAME_COLOUR_LEVELS) -> bool:
    """Whether the slab has the colour of what lies beyond both its ends."""
    ends = slab.x - 3 * EDGE_PIXELS, slab.right + 2 * EDGE_PIXELS
    beyond = [colour_of(image, slab._replace(x=x, width=EDGE_PIXELS)) for x in ends]
    return bool(np.abs(beyond - colour_of(image, slab)).max() <= levels)


def is_oval(image: Image, slab: Box) -> bool:
    """A slab with rounded corners covers a point near its corner that an oval leaves bare."""
    x, y = slab.x + slab.width / 25, slab.y + slab.height / 5
    return not same_colour(image, [Box(x, y, 1, 1), Box(slab.x, y, slab.width, 1)])


def is_backdrop(image: Image, slab: Box) -> bool:
    """Whether something of another colour lies in front of the slab, and leaves its ends bare."""
    middle = slab._replace(x=slab.centre.x - slab.height, width=2 * slab.height)
    end = slab._replace(x=slab.x + EDGE_PIXELS, width=3 * EDGE_PIXELS)
    return not same_colour(image, [middle, end])


def spans_picture(image: Image, slab: Box) -> bool:
    return bool(slab.width > 0.95 * image.shape[1] - 4 * EDGE_PIXELS)


def are_plain(image: Image, slabs: Sequence[Box]) -> bool:
    """Whether the slabs look the same all along, but for a label. Lines of text do not."""
    return bool(np.concatenate([_strokes(image, slab) for slab in slabs]).mean() < MAX_PRINT_SHARE)


def has_words(image: Image, slab: Box, others: Sequence[Box]) -> bool:
    """Whether the slab bears more print than a number, and far more than any of the others."""
    length, *usual = (_strokes(image, each).sum() for each in (slab, *others))
    return bool(length > max(1.3 * slab.height, 2 * max(usual)))


def label_lengths(image: Image, slabs: Sequence[Box]) -> list[int]:
    """The pixels of print across each middle. All are equally wide, so a grid adds to all alike."""
    width = min(slab.width for slab in slabs)
    middles = (slab._replace(x=slab.centre.x - width / 2, width=width) for slab in slabs)
    return [int(_strokes(image, middle).sum()) for middle in middles]


def has_two_tones(image: Image, slab: Box) -> bool:
    """Whether its left and right thirds differ in colour, as those of a slider do."""
    left = slab._replace(width=slab.width / 3)
    return not same_colour(image, [left, left.moved(2 * left.width, 0)])


def has_odd_colour(image: Image, slab: Box, others: Sequence[Box]) -> bool:
    """Whether its colour is much further from the others' than those are from each other."""
    colours = np.array([colour_of(image, each) for each in (slab, *others)])
    own, *usual = np.sort(np.abs(colours - colours[:, None]).max(axis=2))[:, 1]
    return bool(own > max(SAME_COLOUR_LEVELS, 2 * np.median(usual)))


def is_within_text(image: Image, slab: Box) -> bool:
    """Whether print goes on past both ends, so that the slab is a few letters of a caption."""
    starts = slab.x - 2 * slab.height, slab.right
    flanks = (slab._replace(x=x, width=2 * slab.height) for x in starts)
    return not any(are_plain(image, [flank]) for flank in flanks)


def has_side(image: Image, slab: Box, y: float) -> bool:
    """Whether an edge runs across the middle of the slab at about this height, and not past it."""
    reach = EDGE_PIXELS + slab.height / 6
    band = Box(slab.x + slab.width / 3, y - reach, slab.width / 3, 2 * reach)
    middle, *beside = (
        np.median(crop(image, band._replace(x=x, width=width)), axis=1)
        for x, width in (
            (band.x, band.width),
            (slab.x - 4 * EDGE_PIXELS, 3 * EDGE_PIXELS),
            (slab.right + EDGE_PIXELS, 3 * EDGE_PIXELS),
        )
    )
    profiles = middle, *(middle - each for each in beside)
    return all(np.ptp(profile, axis=0).max() > SAME_COLOUR_LEVELS for profile in profiles)


def printed_sizes(image: Image, slabs: Sequence[Box]) -> list[float] | None:
    """Numbers are sizes only if every pancake has one, and no wider pancake has a lower one."""
    places = [place for slab in slabs if (place := _find_print(image, slab))]
    sizes: list[float] = [number.value for number in read_numbers(image, places) if number]
    if len(sizes) < len(slabs):
        return None
    by_size = sorted(zip(sizes, (slab.width for slab in slabs), strict=True))
    for (small, narrow), (large, wide) in combinations(by_size, 2):
        if narrow - wide > BLUR_PIXELS or (small == large and wide - narrow > BLUR_PIXELS):
            return None
    return sizes


def crop(image: Image, box: Box) -> Image:
    """At least one pixel: the nearest, if the box is outside the picture."""
    left, top = min(max(0, int(box.x)), image.shape[1] - 1), min(max(0, int(box.y)), len(image) - 1)
    return image[top : max(top + 1, int(box.bottom)), left : max(left + 1, int(box.right))]


def _find_print(image: Image, slab: Box) -> Box | None:
    """The box round what is printed on a slab, clear of its rim."""
    face = crop(image, slab).astype(np.int16)
    height, width, _ = face.shape
    bare = np.median(face[:, width // 6 : width - width // 6], axis=1, keepdims=True)
    ink = np.abs(face - bare).max(axis=2) > INK_LEVELS
    _, marks, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    glyphs = stats[:, cv2.CC_STAT_HEIGHT] > height / 4
    rim = [marks[[0, -1]], marks[:, : EDGE_PIXELS + 1], marks[:, -1 - EDGE_PIXELS :]]
    glyphs[0] = glyphs[np.concatenate(rim, axis=None)] = False
    printed = Box(*cv2.boundingRect(glyphs[marks].view(np.uint8)))
    return printed.moved(int(slab.x), int(slab.y)) if printed.area else None


def _strokes(image: Image, slab: Box) -> NDArray[np.bool_]:
    """By column of the slab's face: whether a stroke runs down it. A dashed line has none."""
    steps = cv2.morphologyEx(_face(image, slab), cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    return np.asarray((steps.max(axis=2) > INK_LEVELS).mean(axis=0) > 0.3)


def _face(image: Image, slab: Box) -> Image:
    """The slab's middle, clear of outlines and round ends."""
    across, down = slab.width // 8, slab.height // 3
    inner = Box(slab.x + across, slab.y + down, slab.width - 2 * across, slab.height - 2 * down)
    return crop(image, inner)
