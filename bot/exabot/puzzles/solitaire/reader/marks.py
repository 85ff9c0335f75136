"""Match the corner marks against the templates, at the places where a card can lie."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

import exabot_templates
from exabot.puzzles.solitaire.layout import MARK_HEIGHT, MARK_WIDTH, MOST_ROWS, ROW_PITCH, card_box
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, grey
from exabot.shapes import Box, Image, Transform
from exabot_solver.solitaire.cards import DECK, mark_of
from exabot_solver.solitaire.rules import CELL, PILES

MARKS = tuple(dict.fromkeys(map(mark_of, DECK)))
ROWS_OF_PILE = [range(1 if pile == CELL else MOST_ROWS) for pile in PILES]
PLACES = [(pile, row) for pile in PILES for row in ROWS_OF_PILE[pile]]

REACH = 3
"""A mark this many pixels off its place belongs to a card that is not at rest there."""
SHIFTS = 2 * REACH + 1
CORNER_WIDTH, CORNER_HEIGHT = MARK_WIDTH + 2 * REACH, MARK_HEIGHT + 2 * REACH
INK_ZONE = np.s_[:, REACH + 8 : REACH + 18, REACH + 10 : REACH + 17]
"""Every mark has ink here, and the card's border has none."""
LEAST_INK = 0.15
LEAST_SCORE = 0.8
# Blur hides how a machine happens to draw edges. A screenshot has had some already.
PICTURE_BLUR, TEMPLATE_BLUR = 0.7, 1.0


class Template(NamedTuple):
    ink: Levels
    x: int
    y: int


class Marks(NamedTuple):
    """Every place that shows a mark, pile by pile and row by row."""

    places: list[tuple[int, int]]
    scores: Levels
    """By place and by mark: the correlation with the template."""
    blackness: Levels
    """By place: how much red light the best mark's ink absorbs. Near 1 if black, 0 if red."""


class Match(NamedTuple):
    scores: Levels
    blackness: float


Memory = dict[bytes, Match]
"""The corners of the last picture, by their pixels. A move changes only a few of them."""


def match_marks(image: Image, transform: Transform, memory: Memory) -> Marks:
    corners = _cut_corners(image, transform)
    green = corners[..., 1]
    inked = green[INK_ZONE].min(axis=(1, 2)) < green.max(axis=(1, 2)) * (1 - LEAST_INK)
    pixels = {place: corners[place].tobytes() for place in np.flatnonzero(inked)}
    for gone in memory.keys() - pixels.values():
        del memory[gone]
    if new := [place for place in pixels if pixels[place] not in memory]:
        memory.update(zip([pixels[place] for place in new], _match(corners[new]), strict=True))

    matches = {PLACES[place]: memory[corner] for place, corner in pixels.items()}
    clear = {place: match for place, match in matches.items() if match.scores.max() >= LEAST_SCORE}
    return Marks(
        list(clear),
        np.array([match.scores for match in clear.values()]),
        np.array([match.blackness for match in clear.values()]),
    )


def _match(corners: Image) -> list[Match]:
    return [
        Match(scores, _blackness(corner[..., 2], _templates()[scores.argmax()]))
        for corner, scores in zip(corners, _score(corners), strict=True)
    ]


def _cut_corners(image: Image, transform: Transform) -> Image:
    """The top left corner of every place, cut a pile at a time."""
    corners = []
    for pile, rows in enumerate(ROWS_OF_PILE):
        x, y, _, _ = card_box(pile, 0)
        height = ROW_PITCH * rows[-1] + CORNER_HEIGHT
        edge = cut(image, transform, Box(x - REACH, y - REACH, CORNER_WIDTH, height))
        corners += [edge[ROW_PITCH * row :][:CORNER_HEIGHT] for row in rows]
    return np.array(corners)


def _score(corners: Image) -> Levels:
    # Side by side in one strip, since one match is several times faster than one for each corner.
    strip = cv2.GaussianBlur(-grey(np.hstack(list(corners))), (0, 0), PICTURE_BLUR)
    # A flat patch can score a perfect match by rounding alone, so none is left quite flat.
    strip[::2] += 1
    side_by_side = np.asarray(strip, np.float32).reshape(CORNER_HEIGHT, -1, CORNER_WIDTH)
    squares = np.concatenate([_correlate(side_by_side, template) for template in _templates()])
    return _peaks(squares).reshape(len(MARKS), -1).T


def _correlate(side_by_side: Levels, template: Template) -> Levels:
    """For each corner, the square of scores of the template within reach of its place."""
    height, width = np.add(template.ink.shape, 2 * REACH)
    windows = side_by_side[template.y :, :, template.x :][:height, :, :width]
    scores = cv2.matchTemplate(windows.reshape(height, -1), template.ink, cv2.TM_CCOEFF_NORMED)
    starts = np.arange(windows.shape[1]) * width
    return np.asarray(scores[:, starts[:, None] + np.arange(SHIFTS)], np.float32).swapaxes(0, 1)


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


def _blackness(red: Image, template: Template) -> float:
    height, width = template.ink.shape
    under = red[REACH + template.y :, REACH + template.x :][:height, :width]
    absorbed = 1 - under / max(1, int(under.max()))
    return float(np.vdot(absorbed, template.ink) / np.vdot(template.ink, template.ink))


@cache
def _templates() -> list[Template]:
    return [_load_template(mark) for mark in MARKS]


def _load_template(mark: str) -> Template:
    """The mark at the layout's size, with one pixel of paper round it."""
    # Decoded from bytes, since `imread` fails on Windows paths that are not ASCII.
    data = np.frombuffer(exabot_templates.card_mark(mark).read_bytes(), np.uint8)
    drawn = np.asarray(cv2.imdecode(data, cv2.IMREAD_GRAYSCALE), np.float32) / 255
    shrink = 1 / exabot_templates.MARK_ZOOM
    ink = cv2.resize(drawn, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    x, y, width, height = cv2.boundingRect((ink > 0.3).astype(np.uint8))
    blurred = np.asarray(cv2.GaussianBlur(ink, (0, 0), TEMPLATE_BLUR), np.float32)
    return Template(blurred[y - 1 : y + height + 1, x - 1 : x + width + 1].copy(), x - 1, y - 1)
