"""How much a patch of ink looks like each digit."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.typing import NDArray

Ink = NDArray[np.float32]
"""A patch of a picture: 0 where it is bare, up to 1 where it is inked."""

_INKED = 0.5
_SIDE = 24
"""Digits are compared in a square of this many pixels."""
_DIRECTIONS = 8
_ZONES = 6
_SMALL_PRINT = 0.27
"""Templates are also kept as they look when shrunk by this much, to about ten pixels."""


def unlikeness(glyphs: Sequence[Ink]) -> NDArray[np.float32]:
    """Each glyph's distance from the nearest template of each digit: 0 is a perfect match."""
    likeness = _describe(glyphs) @ _templates().T
    return np.asarray(1 - likeness.reshape(len(glyphs), -1, 10).max(axis=1))


def trimmed(ink: Ink) -> Ink:
    x, y, width, height = cv2.boundingRect((ink > _INKED).view(np.uint8))
    return ink[y : y + height, x : x + width] if width else ink


@cache
def _templates() -> NDArray[np.float32]:
    """One description a row, for the digits 0 to 9 over and over."""
    png = files("exabot_templates").joinpath("digits.png").read_bytes()
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE))
    small = cv2.resize(sheet, None, fx=_SMALL_PRINT, fy=_SMALL_PRINT, interpolation=cv2.INTER_AREA)
    soft = cv2.resize(small, sheet.shape[::-1], interpolation=cv2.INTER_CUBIC)
    cells = [
        cell
        for row in np.vsplit(np.vstack([sheet, soft]), 20 * len(sheet) // sheet.shape[1])
        for cell in np.hsplit(row.astype(np.float32), 10)
    ]
    return _describe([trimmed(cell / cell.max()) for cell in cells])


def _describe(glyphs: Sequence[Ink]) -> NDArray[np.float32]:
    """How much outline faces each way in each zone, which changes little from font to font."""
    # Stacked into one tall picture, all the glyphs take a few calls.
    column = cv2.GaussianBlur(np.vstack([_squared(glyph) for glyph in glyphs]), (3, 3), 0)
    strength, angle = cv2.cartToPolar(
        cv2.Sobel(column, cv2.CV_32F, 1, 0), cv2.Sobel(column, cv2.CV_32F, 0, 1)
    )
    turn = angle * np.float32(_DIRECTIONS / (2 * np.pi))
    zones = _zone_weights()
    parts = []
    for direction in range(_DIRECTIONS):
        away = np.abs(turn - direction)
        facing = strength * np.maximum(0, 1 - np.minimum(away, _DIRECTIONS - away))
        parts.append(zones @ (facing @ zones.T).reshape(-1, _SIDE, _ZONES))
    described = np.sqrt(np.hstack(parts).reshape(len(glyphs), -1))
    described -= described.mean(axis=1, keepdims=True)
    return np.asarray(described / (np.linalg.norm(described, axis=1, keepdims=True) + 1e-6))


@cache
def _zone_weights() -> NDArray[np.float32]:
    """How much each pixel of a line counts in each zone. They overlap, to forgive a shift."""
    zone = _SIDE / _ZONES
    centres = (np.arange(_ZONES) + 0.5) * zone - 0.5
    offsets = (np.arange(_SIDE) - centres[:, None]) / (zone / 2)
    return np.exp(-(offsets**2) / 2).astype(np.float32)


def _squared(glyph: Ink) -> Ink:
    """Stretched to fill the square, unless it is as thin as a 1."""
    height, width = glyph.shape
    inner = _SIDE - 4
    across = max(2, round(inner * min(1, width / height / 0.55)))
    left = (_SIDE - across) // 2
    square = np.zeros((_SIDE, _SIDE), np.float32)
    square[2:-2, left : left + across] = cv2.resize(
        glyph, (across, inner), interpolation=cv2.INTER_AREA
    )
    return square
