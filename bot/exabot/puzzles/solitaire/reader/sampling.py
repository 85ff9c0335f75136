"""Cut parts of the table out of a picture, in the layout's own pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image, Point, Transform

Levels = NDArray[np.float32]
"""Brightness, or a measure made from it."""
Step = tuple[float, float]
"""The distance between samples, across and down."""


def cut(image: Image, transform: Transform, box: Box, step: Step = (1, 1)) -> Image:
    """Resample a box of the layout, a pixel every `step`. Beyond the picture it is black."""
    across, down = step
    # OpenCV puts a pixel's centre, not its corner, on whole coordinates.
    left, top = transform.point(Point(box.x + across / 2, box.y + down / 2))
    matrix = np.array(
        [[transform.scale_x * across, 0, left - 0.5], [0, transform.scale_y * down, top - 0.5]]
    )
    size = round(box.width / across), round(box.height / down)
    patch = cv2.warpAffine(image, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return np.asarray(patch, np.uint8)


def cut_grey(image: Image, transform: Transform, box: Box, step: Step = (1, 1)) -> Levels:
    return grey(cut(image, transform, box, step))


def grey(image: Image) -> Levels:
    """Luma, which JPEG and video keep sharp while they smear the colours."""
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)


def typical(levels: Levels) -> Levels:
    """The median down the first axis. On patches this small, `np.median` is mostly overhead."""
    return np.asarray(np.sort(levels, axis=0)[len(levels) // 2])
