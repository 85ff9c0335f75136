"""Measuring parts of the table, in the layout's own pixels and in the picture's own tones.

Screens change colours a great deal, so none is taken for granted. The header and the stripes show
what black, gold and paper look like in this picture, and each surface is then compared with one
close by, which lies in the same light.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image, Point, Transform
from exabot.puzzles.solitaire.layout import BANNER, CELL_FRAME, HEADER, STRIPES, card_box

Levels = NDArray[np.float32]
"""Brightness, or a measure made from it."""
Spacing = tuple[float, float]
"""The distance between samples, across and down."""


def cut(image: Image, transform: Transform, box: Box, step: Spacing = (1, 1)) -> Image:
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


def cut_grey(image: Image, transform: Transform, box: Box, step: Spacing = (1, 1)) -> Levels:
    return grey(cut(image, transform, box, step))


def grey(image: Image) -> Levels:
    """Luma, which JPEG and video keep sharp while they smear the colours."""
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)


def typical(levels: Levels) -> Levels:
    """The median down the first axis. On patches this small, `np.median` is mostly overhead."""
    return np.asarray(np.sort(levels, axis=0)[len(levels) // 2])


GOLD_TONE = 0.5
"""Tones run from 0 for the header's black to 1 for paper."""
GOLDEN = (0.25, 0.83)
"""The tone of a card back or of the banner's band, over that of the paper beside it."""
DARK = 0.5
"""The most that the banner's black can be, over the tone next to it."""
LEAST_BACK_SHARE = 0.7
"""This much of a card back is plain gold, whatever its pattern and with the pointer on it."""

SWATCH = Box.between(card_box(0, 0).x, HEADER.bottom - 16, CELL_FRAME.x, STRIPES[-1].y)
"""The table is found by its stripes, so they are the one part that surely shows."""
# In the swatch: the header, the first stripe, and the middle of each gap between stripes.
SWATCH_ROWS = [
    np.array(rows, int) - int(SWATCH.y)
    for rows in (
        np.arange(SWATCH.y, HEADER.bottom - 4),
        np.arange(STRIPES[0].y + 3, STRIPES[0].bottom - 2),
        [stripe.y - above for stripe in STRIPES[1:] for above in (2.5, 3.5)],
    )
]
# Above the banner, the top and the bottom of its black part, the same of its gold, and below it.
# The lower edge of any dark window is golden on average, but not in two places.
BANNER_BANDS = [
    BANNER._replace(y=BANNER.y + down, height=12) for down in (-16, 6, 106, 139, 163, 197)
]


class Surfaces:
    """One picture of the table, in tones measured against its own black, gold and paper."""

    def __init__(self, image: Image, transform: Transform) -> None:
        self._image, self._transform = image, transform
        swatch = cut(image, transform, SWATCH, (32, 1)).astype(np.float32)
        black, gold, paper = (_usual(swatch[rows]) for rows in SWATCH_ROWS)
        # Where bright colours clip, only blue still tells gold from paper.
        weights = (paper - gold).clip(1)
        weights[3:] = 0
        self._weights = weights / weights.sum()
        levels = np.array([black, gold, 2 * paper - gold]) @ self._weights
        curve = np.interp(np.arange(256), levels, (0, GOLD_TONE, 2 - GOLD_TONE))
        self._tone_of_level = curve.astype(np.float32)

    def tones(self, box: Box, step: Spacing) -> Levels:
        levels = cv2.transform(cut(self._image, self._transform, box, step), self._weights[None])
        return np.asarray(cv2.LUT(levels, self._tone_of_level), np.float32)

    def shows_banner(self) -> bool:
        """Any third of it will do, since it slides in."""
        bands = np.array([self.tones(band, (BANNER.width / 60, 1)) for band in BANNER_BANDS])
        thirds = bands.reshape(len(bands), -1, 3, 20).transpose(1, 3, 0, 2)
        above, black_top, black_bottom, *gold, below = _usual(thirds)
        is_black = (black_top < DARK * above) & (black_bottom < DARK * np.minimum(*gold))
        return bool(np.any(is_black & _is_golden(np.array(gold), below).all(axis=0)))

    def shows_card_back(self, pile: int) -> bool:
        """Whether gold of a card's size lies there, with paper to both sides."""
        card = card_box(pile, 0)
        inside = card.grown(-14)
        sides = [inside._replace(x=x, width=3) for x in (card.x - 9, card.right + 4)]
        # Row by row, since scan lines and rolling bars darken whole rows.
        paper = np.minimum(*(self.tones(side, (3, 5)) for side in sides))
        return bool(_is_golden(self.tones(inside, (5, 5)), paper).mean() > LEAST_BACK_SHARE)


def _is_golden(tones: Levels, paper: Levels) -> NDArray[np.bool_]:
    return (tones > GOLDEN[0] * paper) & (tones < GOLDEN[1] * paper)


def _usual(band: Levels) -> Levels:
    """The median along a band ignores what lies on it, and the mean across evens out scan lines."""
    return np.asarray(typical(band.mean(axis=0)))
