"""Corner marks: correlating corners with the templates, at the places where a card can lie."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import exabot_templates
from exabot.geometry import Box, Image, Point, Transform
from exabot.puzzles.solitaire.layout import MARK_HEIGHT, MARK_WIDTH, MOST_ROWS, ROW_PITCH, card_box
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, grey
from exabot_solver.solitaire.cards import DECK, mark_of
from exabot_solver.solitaire.rules import CELL, PILES, pile_name

MARKS = tuple(dict.fromkeys(map(mark_of, DECK)))

REACH = 3
"""A mark this many pixels off its place belongs to a card that is not at rest there."""
SHIFTS = 2 * REACH + 1
CORNER = Box.between(0, 1, MARK_WIDTH + 1, MARK_HEIGHT)
"""The part of a card in which any mark lies, even when shifted."""
TEMPLATE_ERROR = 0.02
"""How far short of a perfect score our templates fall on the game's own marks."""
TEMPLATE_BLUR = 1.0
"""Hides how a machine happens to draw edges. The picture keeps what parts a 6 from an 8."""


class Templates(NamedTuple):
    """Every mark at every shift, so that matching is a product of matrices.

    Artwork touches the marks, so only a window round each is compared.
    """

    ink: Levels
    """By mark and shift: a whole corner, flattened."""
    pattern: Levels
    """The ink less its mean in the window, scaled so that a product with it is a covariance."""
    rows: Levels
    """By mark and by shift down: the weights that take the mean down the window."""
    columns: Levels


def _score_corners(darkness: Levels) -> tuple[Levels, Levels]:
    """For each corner: its score for each of `MARKS`, and the ink of the best where it fits."""
    correlations = _correlate(darkness)
    scores = _peaks(correlations.reshape(-1, SHIFTS, SHIFTS)).reshape(len(darkness), -1)
    return scores, _templates().ink[correlations.argmax(axis=1)]


def load_ink(path: Path, zoom: int = 1) -> Levels:
    """A template from 0 to 1, with `zoom` samples to a pixel of the layout."""
    # Decoded from bytes, since `imread` fails on Windows paths that are not ASCII.
    drawn = cv2.imdecode(np.frombuffer(path.read_bytes(), np.uint8), cv2.IMREAD_GRAYSCALE)
    ink, shrink = np.asarray(drawn, np.float32) / 255, zoom / exabot_templates.MARK_ZOOM
    return np.asarray(cv2.resize(ink, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA))


def _correlate(darkness: Levels) -> Levels:
    """By corner, and by mark and shift."""
    variance = _window_means(darkness**2) - _window_means(darkness) ** 2
    covariance = darkness.reshape(len(darkness), -1) @ _templates().pattern.T
    # Rounding errors alone must not let a flat patch score.
    return np.asarray(covariance / np.sqrt(variance.clip(1e-4)), np.float32)


def _window_means(corners: Levels) -> Levels:
    """By corner, and by mark and shift."""
    templates = _templates()
    count, height, width = corners.shape
    across = templates.columns.reshape(-1, width) @ corners.reshape(-1, width).T
    means = across.reshape(len(MARKS), -1, height) @ templates.rows.swapaxes(1, 2)
    by_corner = means.reshape(len(MARKS), SHIFTS, count, SHIFTS).transpose(2, 0, 3, 1)
    return np.asarray(by_corner.reshape(count, -1))


def _peaks(squares: Levels) -> Levels:
    """The top of each square of scores, between pixels too; zero if it lies on the border."""
    each = np.arange(len(squares))
    y, x = np.divmod(squares[:, 1:-1, 1:-1].reshape(len(squares), -1).argmax(axis=1), SHIFTS - 2)
    middle = squares[each, y + 1, x + 1]
    peak = middle.copy()
    for before, after in (
        (squares[each, y, x + 1], squares[each, y + 2, x + 1]),
        (squares[each, y + 1, x], squares[each, y + 1, x + 2]),
    ):
        peak += (after - before) ** 2 / (8 * np.maximum(2 * middle - before - after, 1e-3))
    return np.where(middle < squares.max(axis=(1, 2)), 0, peak.clip(max=1)).astype(np.float32)


@cache
def _templates() -> Templates:
    inks, windows = zip(*map(_load_mark, MARKS), strict=True)
    ink, window = (np.array([_shifted(mark) for mark in marks]) for marks in (inks, windows))
    rows, columns = window[:, :, 0].max(axis=3), window[:, 0].max(axis=2)
    ink, window = (each.reshape(len(MARKS) * SHIFTS**2, -1) for each in (ink, window))
    pattern = ink - _shares(window) * ink.sum(axis=1, keepdims=True)
    pattern /= np.sqrt((pattern**2).sum(axis=1) * window.sum(axis=1))[:, None]
    return Templates(ink, pattern, _shares(rows), _shares(columns))


def _shares(weights: Levels) -> Levels:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def _shifted(mark: Levels) -> Levels:
    """By shift down and by shift across: the corner with the mark in it."""
    x, y, width, height = map(int, CORNER)
    padded = np.pad(mark, 2 * REACH)[y + REACH :, x + REACH :]
    return np.asarray(sliding_window_view(padded, (height, width))[:SHIFTS, :SHIFTS])


def _load_mark(mark: str) -> tuple[Levels, Levels]:
    """The ink at the layout's size, and its window, which takes in one pixel of paper."""
    ink = load_ink(exabot_templates.card_mark(mark))
    x, y, width, height = cv2.boundingRect((ink > 0.3).astype(np.uint8))
    window = np.zeros(ink.shape, np.float32)
    window[y - 1 : y + height + 1, x - 1 : x + width + 1] = 1
    return np.asarray(cv2.GaussianBlur(ink, (0, 0), TEMPLATE_BLUR) * window, np.float32), window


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


class PileEdge(NamedTuple):
    """The left edge of a pile, where its marks are."""

    pile: int
    transform: Transform
    pixels: bytes


Memory = dict[PileEdge, dict[Place, Match]]
"""The marks in each edge of the last picture. A move changes only a few of the edges."""


def match_marks(image: Image, transform: Transform, memory: Memory) -> dict[Place, Match]:
    """Every place that shows a mark, pile by pile and row by row."""
    parts = (image[transform.box(_edge_box(pile)).grown(3).slices] for pile in PILES)
    edges = [PileEdge(pile, transform, part.tobytes()) for pile, part in enumerate(parts)]
    for gone in memory.keys() - edges:
        del memory[gone]
    if new := [edge for edge in edges if edge not in memory]:
        corners = np.concatenate([_cut_corners(image, transform, edge.pile) for edge in new])
        matches = iter(_match(corners))
        for edge in new:
            in_pile = zip(PLACES_OF_PILE[edge.pile], matches, strict=False)
            memory[edge] = {place: match for place, match in in_pile if match}
    return {place: match for edge in edges for place, match in memory[edge].items()}


@cache
def _edge_box(pile: int) -> Box:
    x, y, width, _ = CORNER.moved(*card_box(pile, 0).corner)
    return Box(x - GUTTER, y, GUTTER + width, ROW_PITCH * len(PLACES_OF_PILE[pile]))


def _cut_corners(image: Image, transform: Transform, pile: int) -> Image:
    edge = cut(image, transform, _edge_box(pile))
    return edge.reshape(-1, ROW_PITCH, *edge.shape[1:])[:, : int(CORNER.height)]


def _match(corners: Image) -> list[Match | None]:
    matches: list[Match | None] = [None] * len(corners)
    darkness = _darkness(grey(corners.reshape(-1, *corners.shape[2:])).reshape(corners.shape[:3]))
    inked = np.flatnonzero(darkness[INK_ZONE].max(axis=(1, 2)) > LEAST_INK)
    if len(inked):
        scores, ink = _score_corners(darkness[inked])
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
