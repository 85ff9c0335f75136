"""Correlate corners with the templates of the marks, at every shift within reach."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import exabot_templates
from exabot.geometry import Box
from exabot.puzzles.solitaire.layout import MARK_HEIGHT, MARK_WIDTH
from exabot.puzzles.solitaire.reader.sampling import Levels
from exabot_solver.solitaire.cards import DECK, mark_of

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


def score_corners(darkness: Levels) -> tuple[Levels, Levels]:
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
