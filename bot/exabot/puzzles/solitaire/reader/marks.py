"""Look for corner marks at the places where a card can lie."""

from functools import cache
from typing import NamedTuple

import numpy as np

from exabot.geometry import Box, Image, Point, Transform
from exabot.puzzles.solitaire.layout import MOST_ROWS, ROW_PITCH, card_box
from exabot.puzzles.solitaire.reader.matching import CORNER, score_corners
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, grey
from exabot_solver.solitaire.rules import CELL, PILES, pile_name

GUTTER = 9
"""Pixels to the left of a corner that are cut out with it, for their bare paper."""
INK_ZONE = np.s_[:, 7:17, 10:17]
"""Every mark has ink in this part of its corner, and the card's border has none."""
LEAST_INK = 0.1
LEAST_SCORE = 0.8


class Place(NamedTuple):
    pile: int
    row: int

    @property
    def box(self) -> Box:
        """The strip of the card that shows when it is covered."""
        return card_box(*self)._replace(height=ROW_PITCH)

    @property
    def corner(self) -> Point:
        return card_box(*self).corner

    def __str__(self) -> str:
        return pile_name(self.pile) + ("" if self.pile == CELL else f", row {self.row + 1}")


PLACES_OF_PILE = [
    [Place(pile, row) for row in range(1 if pile == CELL else MOST_ROWS)] for pile in PILES
]


class Match(NamedTuple):
    scores: Levels
    """The correlation with the template of each of `MARKS`."""
    blackness: float
    """How much red light the ink absorbs: near 1 if it is black, near 0 if it is red."""


class Strip(NamedTuple):
    """The left edge of a pile, where its marks are."""

    pile: int
    transform: Transform
    pixels: bytes


Memory = dict[Strip, dict[Place, Match]]
"""The marks in each strip of the last picture. A move changes only a few of the strips."""


def match_marks(image: Image, transform: Transform, memory: Memory) -> dict[Place, Match]:
    """Every place that shows a mark, pile by pile and row by row."""
    strips = [
        Strip(pile, transform, _raw(image, transform.box(_strip_box(pile)))) for pile in PILES
    ]
    for gone in memory.keys() - strips:
        del memory[gone]
    if new := [strip for strip in strips if strip not in memory]:
        corners = np.concatenate([_cut_corners(image, transform, strip.pile) for strip in new])
        matches = iter(_match(corners))
        for strip in new:
            in_pile = zip(PLACES_OF_PILE[strip.pile], matches, strict=False)
            memory[strip] = {place: match for place, match in in_pile if match}
    return {place: match for strip in strips for place, match in memory[strip].items()}


@cache
def _strip_box(pile: int) -> Box:
    x, y, width, _ = CORNER.moved(*card_box(pile, 0).corner)
    return Box(x - GUTTER, y, GUTTER + width, ROW_PITCH * len(PLACES_OF_PILE[pile]))


def _raw(image: Image, box: Box) -> bytes:
    left, top, width, height = map(round, box.grown(2))
    return image[max(0, top) : max(0, top + height), max(0, left) : max(0, left + width)].tobytes()


def _cut_corners(image: Image, transform: Transform, pile: int) -> Image:
    strip = cut(image, transform, _strip_box(pile))
    return strip.reshape(-1, ROW_PITCH, *strip.shape[1:])[:, : int(CORNER.height)]


def _match(corners: Image) -> list[Match | None]:
    matches: list[Match | None] = [None] * len(corners)
    darkness = _darkness(grey(corners.reshape(-1, *corners.shape[2:])).reshape(corners.shape[:3]))
    inked = np.flatnonzero(darkness[INK_ZONE].max(axis=(1, 2)) > LEAST_INK)
    if len(inked):
        scores, ink = score_corners(darkness[inked])
        blackness = _blackness(corners[inked], ink)
        for index in np.flatnonzero(scores.max(axis=1) >= LEAST_SCORE):
            matches[inked[index]] = Match(scores[index], float(blackness[index]))
    return matches


def _darkness(corners: Levels) -> Levels:
    """Against each row's own paper, since scan lines and rolling bars darken whole rows."""
    paper = ((corners[..., :-2] + corners[..., 1:-1] + corners[..., 2:]) / 3).max(axis=-1)
    return np.asarray(1 - corners[..., GUTTER:] / paper.clip(1)[..., None], np.float32)


def _blackness(corners: Image, ink: Levels) -> Levels:
    absorbed = _darkness(corners[..., 2].astype(np.float32)).reshape(ink.shape)
    absorbed -= np.where(ink > 0, absorbed, 1).min(axis=1, keepdims=True)
    return np.asarray((absorbed * ink).sum(axis=1) / (ink**2).sum(axis=1))
