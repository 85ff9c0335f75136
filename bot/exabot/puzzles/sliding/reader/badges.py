"""Reads the small numbers that some games print on picture tiles, where the picture is plain."""

import cv2
import numpy as np

from exabot.geometry import Box, Image
from exabot.vision.numbers import read_numbers

INK_LEVELS = 45
"""Print differs from the tile under it by more than this."""
MIN_PRINT_PIXELS = 5


def printed_numbers(image: Image, tiles: dict[int, Box]) -> dict[int, int]:
    """By cell, the numbers that can be read."""
    marks = {cell: mark for cell, tile in tiles.items() if (mark := _find_mark(image, tile))}
    numbers = zip(marks, read_numbers(image, list(marks.values())), strict=True)
    return {cell: number.value for cell, number in numbers if number}


def _find_mark(image: Image, tile: Box) -> Box | None:
    """The box round whatever stands out from the tile's colour, clear of its frame."""
    tile = tile.widened.overlap(Box.of(image))
    face = image[tile.slices][..., :3]
    ink = np.abs(face - np.median(face, axis=(0, 1))).max(axis=2) > INK_LEVELS
    _, blots, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    is_print = stats[:, cv2.CC_STAT_HEIGHT] >= MIN_PRINT_PIXELS
    is_print[0] = is_print[blots[[0, 1, -2, -1]]] = is_print[blots[:, [0, 1, -2, -1]]] = False
    mark = Box(*cv2.boundingRect(is_print[blots].view(np.uint8)))
    return mark.moved(tile.x, tile.y) if mark.area else None
