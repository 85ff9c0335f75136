"""Read the table's broad surfaces: the banner, card backs, empty slots and the bare paper."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

import cv2
import numpy as np

from exabot.puzzles.solitaire.layout import (
    BANNER,
    BOTTOM_BAR,
    CELL_FRAME,
    LOCKED_RISE,
    NEW_GAME,
    PLAY_AREA,
    ROW_PITCH,
    STRIPES,
    card_box,
)
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, cut_grey, typical
from exabot.shapes import Box, Image, Point, Transform
from exabot_solver.solitaire.rules import CELL, COLUMNS

# Brightness, as a share of the paper's.
DARK, GOLD, LIGHT = (0.0, 0.3), (0.35, 0.75), (0.75, 1.1)
NOT_DARK = (GOLD[0], LIGHT[1])
BANNER_BANDS = (
    (BANNER.y + 6, BANNER.y + 20, DARK),
    (BANNER.y + 100, BANNER.y + 120, DARK),
    (BANNER.y + 138, BANNER.bottom - 10, GOLD),
    (BANNER.y - 14, BANNER.y - 4, NOT_DARK),
    (BANNER.bottom + 6, BANNER.bottom + 16, LIGHT),
)
FELT = Box.between(PLAY_AREA.x + 25, STRIPES[-1].bottom + 5, PLAY_AREA.right - 24, BOTTOM_BAR.y - 4)
"""The paper that the columns lie on, clear of the shading at its sides."""
FELT_STEP = 3
LEAST_STRAY = 5
POINTER_SHARE = 0.04
"""How much of a card a pointer in a recording can darken."""


class Slot(Enum):
    """What lies at the foot of a pile where no mark shows."""

    EMPTY = auto()
    CARD_BACK = auto()
    UNKNOWN = auto()


class Surfaces:
    """One picture of the table, with brightness measured against its own paper."""

    def __init__(self, image: Image, transform: Transform) -> None:
        self._image, self._transform = image, transform
        above_columns = Box.between(FELT.x, FELT.y, CELL_FRAME.x, card_box(0, 0).y - 15)
        paper = cut_grey(image, transform, above_columns, (32, 12))
        self._paper = max(1.0, float(typical(paper.ravel())))

    def shows_banner(self) -> bool:
        """Any third of it will do, since it slides in."""
        third = BANNER.width / 3
        return any(
            all(
                self._is(brightness, Box(BANNER.x + part * third, top, third, bottom - top))
                for top, bottom, brightness in BANNER_BANDS
            )
            for part in range(3)
        )

    def shows_new_game(self) -> bool:
        """Whether the button is bare: gold round its words, lit or not, with paper above."""
        x, y, width, height = NEW_GAME.moved(20, 0)
        margins = [Box(x, top, width - 40, 5) for top in (y + 3, y + height - 8)]
        colours = np.vstack([cut(self._image, self._transform, box, (5, 5)) for box in margins])
        blue, green, red = colours.reshape(-1, colours.shape[2]).T[:3].astype(int)
        golden = (np.minimum(red, green) > blue) & (red > 0.4 * self._paper)
        edged = self._levels(margins[0], (5, 5)) < self._levels(margins[0].moved(0, -10), (5, 5))
        return bool(golden.mean() > 0.8 and edged.mean() > 0.8)

    def slot(self, pile: int) -> Slot:
        card = card_box(pile, 0)
        face = self._levels(card.grown(-10), (4, 4))
        if np.mean(face < GOLD[0]) > POINTER_SHARE:
            return Slot.UNKNOWN
        if typical(face.ravel()) > LIGHT[0]:
            return Slot.EMPTY
        gutters = [Box(x, card.y, 4, card.height) for x in (card.x - 10, card.right + 4)]
        stands_alone = pile == CELL or all(self._is(LIGHT, gutter) for gutter in gutters)
        return Slot.CARD_BACK if stands_alone else Slot.UNKNOWN

    def find_stray(
        self, heights: Sequence[int], tolerance: int, ignore: Iterable[Box] = ()
    ) -> Point | None:
        """Where the paper round columns of these heights is off by `tolerance` colour levels."""
        felt = cut(self._image, self._transform, FELT, (FELT_STEP, FELT_STEP))
        felt = np.asarray(cv2.cvtColor(felt, cv2.COLOR_BGRA2BGR))
        bare = np.ones(felt.shape[:2], bool)
        for box in (*ignore, CELL_FRAME.grown(4), *map(_footprint, range(COLUMNS), heights)):
            left, top, width, height = box.overlap(FELT).moved(-FELT.x, -FELT.y)
            rows = slice(round(top / FELT_STEP), round((top + height) / FELT_STEP))
            bare[rows, round(left / FELT_STEP) : round((left + width) / FELT_STEP)] = False
        paper = np.median(felt[::8, ::8][bare[::8, ::8]], axis=0)
        like_paper = cv2.inRange(felt, paper - tolerance, paper + tolerance)
        stray = np.flatnonzero(bare & (like_paper == 0))
        if len(stray) < LEAST_STRAY:
            return None
        y, x = divmod(int(stray[len(stray) // 2]), felt.shape[1])
        return Point(FELT.x + x * FELT_STEP, FELT.y + y * FELT_STEP)

    def shows_outlines(self, pile: int, cards: int) -> bool:
        """Whether each card's top edge shows along its width. A cover may spare the marks."""
        x, y, width, _ = card_box(pile, 0)
        strips = self._levels(Box(x + 12, y - 2, width - 24, ROW_PITCH * cards), (4, 1))
        strips = strips.reshape(cards, ROW_PITCH, -1)
        outlined = strips[:, :3].min(axis=1) < strips[:, 3:6].max(axis=1) - 0.06
        return bool(outlined.mean(axis=1).min() > 0.6)

    def _is(self, brightness: tuple[float, float], box: Box) -> bool:
        low, high = brightness
        return low <= float(typical(self._levels(box, (4, 2)).ravel())) < high

    def _levels(self, box: Box, step: tuple[float, float]) -> Levels:
        return cut_grey(self._image, self._transform, box, step) / np.float32(self._paper)


def _footprint(column: int, cards: int) -> Box:
    """The paper that a column can take up, with its shadow."""
    foot, last = card_box(column, 0), card_box(column, max(0, cards - 1))
    return Box.between(foot.x - 7, foot.y - LOCKED_RISE - 4, foot.right + 3, last.bottom + 8)
