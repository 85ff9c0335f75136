"""Read the win counter in the bottom bar. No deck checks these digits, so each must be clear."""

from functools import cache

import cv2
import numpy as np

import exabot_templates
from exabot.geometry import Box, Image, Transform
from exabot.puzzles.solitaire.layout import COUNTER_DIGIT_HEIGHT, COUNTER_DIGIT_PITCH, WIN_COUNTER
from exabot.puzzles.solitaire.reader.marks import TEMPLATE_ERROR, load_ink
from exabot.puzzles.solitaire.reader.sampling import Levels, cut_grey

FIELD = Box.between(
    WIN_COUNTER.x + 12, WIN_COUNTER.y + 3, WIN_COUNTER.right - 11, WIN_COUNTER.bottom - 2
)
"""The counter's paper, clear of its slanted ends."""
ZOOM = 4
"""Samples to a pixel of the layout."""
CELL = Box(0, 0, COUNTER_DIGIT_PITCH, COUNTER_DIGIT_HEIGHT + 2)
REACH = 2
"""How far a digit may be from where even spacing puts it."""
TEMPLATE_BLUR = 0.85
LEAST_SCORE = 0.9
CLEAR_LEAD = 0.4


def read_win_count(image: Image, transform: Transform) -> int | None:
    """None unless every digit is certain."""
    cells = _find_cells(_darkness(image, transform, FIELD))
    digits = [_read_digit(_darkness(image, transform, cell.grown(REACH))) for cell in cells]
    return int("".join(map(str, digits))) if digits and None not in digits else None


def _darkness(image: Image, transform: Transform, box: Box) -> Levels:
    """Measured row by row against the field's paper, since scan lines darken rows."""
    step = 1 / ZOOM, 1 / ZOOM
    row = cut_grey(image, transform, box._replace(x=FIELD.x, width=FIELD.width), (2, 1 / ZOOM))
    paper = np.quantile(row, 0.75, axis=1, keepdims=True).clip(1)
    return np.asarray(1 - cut_grey(image, transform, box, step) / paper, np.float32)


def _find_cells(field: Levels) -> list[Box]:
    """A cell for each digit, centred on the counter: with one digit hidden, the rest fit none."""
    inked = Box(*cv2.boundingRect((field > field.max() / 2).astype(np.uint8)))
    ink = Transform.uniform(1 / ZOOM, *FIELD.corner).box(inked)
    length = round(ink.width / CELL.width)
    left = WIN_COUNTER.centre.x - length * CELL.width / 2
    top = ink.centre.y - CELL.height / 2
    return [CELL.moved(left + index * CELL.width, top) for index in range(length)]


def _read_digit(darkness: Levels) -> int | None:
    templates = _templates()
    scores = np.array([_correlation(darkness, template) for template in templates])
    digit = int(scores.argmax())
    if scores[digit] < LEAST_SCORE:
        return None
    # Noise shifts a lead the more, the noisier the picture and the less alike the two digits.
    noise = np.sqrt((1 + TEMPLATE_ERROR - scores[digit]) * _unlikeness()[digit])
    is_clear = np.delete(scores[digit] - scores - CLEAR_LEAD * noise, digit).min() > 0
    return digit if is_clear else None


def _correlation(patch: Levels, template: Levels) -> float:
    return float(cv2.matchTemplate(patch, template, cv2.TM_CCOEFF_NORMED).max())


@cache
def _unlikeness() -> Levels:
    """For each pair of digits."""
    likeness = np.corrcoef([template.ravel() for template in _templates()])
    return np.asarray(1 - likeness, np.float32).clip(0)


@cache
def _templates() -> list[Levels]:
    sheet = load_ink(exabot_templates.COUNTER_DIGITS, ZOOM)
    squares = np.hsplit(cv2.GaussianBlur(sheet, (0, 0), TEMPLATE_BLUR * ZOOM), 10)
    size, middle = (round(CELL.width * ZOOM), round(CELL.height * ZOOM)), (len(sheet) - 1) / 2
    return [np.asarray(cv2.getRectSubPix(square, size, (middle, middle))) for square in squares]
