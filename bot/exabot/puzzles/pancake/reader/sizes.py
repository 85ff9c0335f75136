"""Ranks pancakes by the sizes printed on them, or else by their widths."""

from itertools import combinations

import cv2
import numpy as np

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader.faces import EDGE, INK, crop
from exabot.puzzles.pancake.reader.stacks import BLUR, DoubtError, Stack
from exabot.vision.numbers import read_numbers


def rank_pancakes(image: Image, stack: Stack) -> list[int]:
    """Ranks from 1, top first."""
    printed = printed_sizes(image, stack)
    sizes = printed or [slab.width for slab in stack]
    if not printed:
        _check_widths(stack)
    ascending = sorted(set(sizes))
    return [1 + ascending.index(size) for size in sizes]


def printed_sizes(image: Image, stack: Stack) -> list[float] | None:
    """Numbers are sizes only if every pancake has one, and no wider pancake has a lower one."""
    places = [place for slab in stack if (place := _find_print(image, slab))]
    sizes: list[float] = [number.value for number in read_numbers(image, places) if number]
    if len(sizes) < len(stack):
        return None
    by_size = sorted(zip(sizes, (slab.width for slab in stack), strict=True))
    for (small, narrow), (large, wide) in combinations(by_size, 2):
        if narrow - wide > BLUR or (small == large and wide - narrow > BLUR):
            return None
    return sizes


def _find_print(image: Image, slab: Box) -> Box | None:
    """The box round what is printed on a slab, clear of its rim."""
    face = crop(image, slab).astype(np.int16)
    height, width, _ = face.shape
    bare = np.median(face[:, width // 6 : width - width // 6], axis=1, keepdims=True)
    ink = np.abs(face - bare).max(axis=2) > INK
    _, marks, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    glyphs = stats[:, cv2.CC_STAT_HEIGHT] > height / 4
    rim = np.concatenate([marks[[0, -1]], marks[:, : EDGE + 1], marks[:, -1 - EDGE :]], axis=None)
    glyphs[0] = glyphs[rim] = False
    printed = Box(*cv2.boundingRect(glyphs[marks].view(np.uint8)))
    return printed.moved(int(slab.x), int(slab.y)) if printed.area else None


def _check_widths(stack: Stack) -> None:
    for (upper, one), (lower, other) in combinations(enumerate(stack, 1), 2):
        overhangs_both_ends = (one.x - other.x) * (one.right - other.right) < 0
        if abs(one.width - other.width) <= BLUR or not overhangs_both_ends:
            reason = f"pancakes {upper} and {lower} from the top are too alike in width"
            raise DoubtError(reason, other)
