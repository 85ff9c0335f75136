"""Reads the number in a box: lifts its ink out, cuts it into digits and matches those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image

_MOST_DIGITS = 3
_CLEAR = 0.11
"""A glyph further than this from every template may be digits that touch, or half of one."""
_SOLID, _HAIRLINE = 0.4, 0.2
"""How much ink holds a glyph together."""
_LEGIBLE = 0.25
"""A glyph further than this from every template is no digit."""

_HEIGHT = 32
"""Every number is scaled to this many pixels before it is cut up."""
_MARGIN = 4
_LEAST_CONTRAST = 16
_BRIGHTNESS = np.array([0.11, 0.59, 0.30], np.float32)
_WEIGHTS = 0.3 * np.eye(3, dtype=np.float32) + 0.7 * _BRIGHTNESS[:, None]
"""JPEG smears colour but keeps brightness, so a difference in brightness counts for more."""
_WIDEST_DIGIT = 1.3
_SLIMMEST_TOUCHING = 0.4
"""Width over height, for one digit's share of several that touch."""

Ink = NDArray[np.float32]
"""A patch of a picture: 0 where it is bare, up to 1 where it is inked."""

_INKED = 0.5
_SIDE = 24
"""Digits are compared in a square of this many pixels."""
_DIRECTIONS = 8
_ZONES = 6
_SMALL_PRINT = 0.27
"""Templates are also kept as they look when shrunk by this much, to about ten pixels."""


@dataclass(frozen=True)
class Number:
    """A printed number: for each of its glyphs, the distance from each digit."""

    distances: NDArray[np.float32]
    height: float
    """Of its tallest glyph, as a share of the box that it was read in."""

    @cached_property
    def value(self) -> int:
        return int("".join(map(str, self.distances.argmin(axis=1))))

    @property
    def unlikeness(self) -> float:
        """How far its worst glyph is from being any digit."""
        return float(self.distances.min(axis=1).max())

    def doubts(self, values: NDArray[np.int_]) -> NDArray[np.float64]:
        """How much worse than its best reading each of these values fits."""
        worse = self.distances - self.distances.min(axis=1, keepdims=True)
        total = sum(glyph[values // 10**place % 10] for place, glyph in enumerate(worse[::-1]))
        return np.where(values < 10 ** len(worse), total, 1.0)


def read_numbers(image: Image, boxes: Sequence[Box]) -> list[Number | None]:
    """The number in each box, or None where there is something else, or nothing."""
    differences = [_difference(image, box) for box in boxes]
    inks = [list(_inks(difference)) for difference in differences]
    pieces = [[_pieces(ink, _SOLID) for ink in each] for each in inks]
    numbers = _match([[cut for cut in cuts if _may_be_whole(cut)] for cuts in pieces])
    poor = [i for i, number in enumerate(numbers) if not number or number.unlikeness > _CLEAR]
    for i in poor:
        pieces[i] += [_pieces(ink, _HAIRLINE) for ink in inks[i]]
        # Cubing thins the strokes of print so bold or blurred that its gaps have closed up.
        styled = [*_styled_inks(differences[i]), inks[i][0] ** 3] if inks[i] else []
        pieces[i] += [_pieces(ink, _SOLID) for ink in styled]
    recut = _match([[cut for whole in pieces[i] for cut in _cuts(whole)] for i in poor])
    for i, number in zip(poor, recut, strict=True):
        numbers[i] = number
    return numbers


def _may_be_whole(pieces: list[Ink]) -> bool:
    narrow = all(piece.shape[1] <= len(piece) for piece in pieces)
    return narrow and 0 < len(pieces) <= _MOST_DIGITS


def _match(ways: list[list[list[Ink]]]) -> list[Number | None]:
    """For each number, the best of the ways to cut it into glyphs. All are matched in one go."""
    glyphs = [glyph for cuts in ways for cut in cuts for glyph in cut]
    distances = iter(_distances(glyphs) if glyphs else ())

    def number(cut: list[Ink]) -> Number:
        return Number(np.array([next(distances) for _ in cut]), max(map(len, cut)) / _HEIGHT)

    return [_best([number(cut) for cut in cuts]) for cuts in ways]


def _best(readings: list[Number]) -> Number | None:
    legible = [number for number in readings if number.unlikeness < _LEGIBLE]
    return min(legible, key=lambda number: number.unlikeness, default=None)


def _difference(image: Image, box: Box) -> NDArray[np.float32]:
    """How each pixel of the box, and of a margin, differs from the colour round it."""
    patch = _patch(image, box)
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    return np.asarray((patch - np.sort(rim, axis=0)[len(rim) // 2]) @ _WEIGHTS)


def _inks(difference: NDArray[np.float32]) -> Iterator[Ink]:
    """The one colour that stands out most. Outlined or shadowed print has a second."""
    inside = difference[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].reshape(-1, 3)
    strength = np.einsum("ij,ij->i", inside, inside)
    if strength.max() < _LEAST_CONTRAST**2:
        return
    colour = inside[inside @ inside[strength.argmax()] >= strength.max() / 2].sum(axis=0)
    axis = colour / np.linalg.norm(colour)
    levels = np.sort(inside @ axis)
    low, high = levels[len(levels) // 25], levels[-1 - len(levels) // 25]
    for full in (high, low):
        if abs(full) > max(_LEAST_CONTRAST, 0.4 * high):
            yield np.clip(difference @ (axis / full), 0, 1)


def _styled_inks(difference: NDArray[np.float32]) -> Iterator[Ink]:
    """Whatever stands out at all, in brightness or in hue: print that is shaded or bevelled."""
    hue = difference - difference.mean(axis=2, keepdims=True)
    for part, faintest in ((difference, 0.4), (hue, 0.6)):
        strength = np.linalg.norm(part, axis=2)
        full = faintest * np.sort(strength, axis=None)[-strength.size // 10]
        if full > _LEAST_CONTRAST / 2:
            yield np.minimum(strength / full, 1)


def _patch(image: Image, box: Box) -> NDArray[np.float32]:
    """The box and a margin, at the standard height. Past the picture, its edge is repeated."""
    scale = _HEIGHT / box.height
    wide = box.grown(_MARGIN / scale)
    rows, columns = (
        np.clip(round(start) + np.arange(round(length)), 0, limit - 1)
        for start, length, limit in (
            (wide.y, wide.height, len(image)),
            (wide.x, wide.width, image.shape[1]),
        )
    )
    crop = image[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1, :3]
    crop = crop.take(rows - rows[0], axis=0).take(columns - columns[0], axis=1)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    target = (max(round(wide.width * scale), 2 * _MARGIN + 1), _HEIGHT + 2 * _MARGIN)
    return np.asarray(cv2.resize(crop, target, interpolation=how), np.float32)


def _cuts(pieces: list[Ink]) -> list[list[Ink]]:
    """The ways to cut a number into glyphs."""
    cuts: list[list[Ink]] = [[]]
    for piece in pieces:
        cuts = [cut + split for cut in cuts for split in _splits(piece)]
        cuts = [cut for cut in cuts if len(cut) <= _MOST_DIGITS]
    return [cut for cut in cuts if cut]


def _pieces(ink: Ink, least: float) -> list[Ink]:
    """The separate glyphs from left to right, each with its loose parts, such as a zero's dot."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > least).view(np.uint8))
    spans: list[tuple[int, int, list[int]]] = []
    for label in 1 + np.argsort(stats[1:, cv2.CC_STAT_LEFT]):
        x, y, width, height, area = stats[label].tolist()
        at_rim = min(x, y, ink.shape[1] - x - width, ink.shape[0] - y - height) == 0
        if at_rim or area < _HEIGHT / 4:
            continue
        if spans and spans[-1][1] - x > min(width, spans[-1][1] - spans[-1][0]) / 2:
            left, right, members = spans.pop()
            spans.append((left, max(right, x + width), [*members, label]))
        else:
            spans.append((x, x + width, [label]))
    pieces = []
    for _, _, members in spans:
        own = np.isin(labels, members, kind="sort").view(np.uint8)
        pieces.append(_trimmed(ink * cv2.dilate(own, np.ones((3, 3), np.uint8))))
    return [piece for piece in pieces if len(piece) > _HEIGHT / 2]


def _splits(piece: Ink) -> Iterator[list[Ink]]:
    """The piece whole, and cut at its thinnest places in case it is digits that touch."""
    height, width = piece.shape
    thickness = piece.sum(axis=0)
    for count in range(1, _MOST_DIGITS + 1):
        share = width / count
        if share > _WIDEST_DIGIT * height or (count > 1 and share < _SLIMMEST_TOUCHING * height):
            continue
        reach = int(share / 3)
        starts = [round(share * index) - reach for index in range(1, count)]
        necks = [start + int(thickness[start : start + 2 * reach + 1].argmin()) for start in starts]
        yield [_trimmed(piece[:, left:right]) for left, right in pairwise([0, *necks, width])]


def _distances(glyphs: Sequence[Ink]) -> NDArray[np.float32]:
    """Each glyph's distance from the nearest template of each digit: 0 is a perfect match."""
    likeness = _describe(glyphs) @ _templates().T
    return np.asarray(1 - likeness.reshape(len(glyphs), -1, 10).max(axis=1))


def _trimmed(ink: Ink) -> Ink:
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
    return _describe([_trimmed(cell / cell.max()) for cell in cells])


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
