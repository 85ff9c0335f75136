"""Reads the number in a box: lifts its ink out, cuts it into digits and matches those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.geometry import Box, Image
from exabot.vision.digits import Ink, trimmed, unlikeness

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
    inks = [list(_inks(image, box)) for box in boxes]
    pieces = [[_pieces(ink, _SOLID) for ink in each] for each in inks]
    numbers = _match([[cut for cut in cuts if _may_be_whole(cut)] for cuts in pieces])
    poor = [i for i, number in enumerate(numbers) if not number or number.unlikeness > _CLEAR]
    for i in poor:
        pieces[i] += [_pieces(ink, _HAIRLINE) for ink in inks[i]]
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
    distances = iter(unlikeness(glyphs) if glyphs else ())

    def number(cut: list[Ink]) -> Number:
        return Number(np.array([next(distances) for _ in cut]), max(map(len, cut)) / _HEIGHT)

    return [_best([number(cut) for cut in cuts]) for cuts in ways]


def _best(readings: list[Number]) -> Number | None:
    legible = [number for number in readings if number.unlikeness < _LEGIBLE]
    return min(legible, key=lambda number: number.unlikeness, default=None)


def _inks(image: Image, box: Box) -> Iterator[Ink]:
    """What stands out from the colour round the box. Outlined or shadowed print does so twice."""
    patch = _patch(image, box)
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    difference = (patch - np.sort(rim, axis=0)[len(rim) // 2]) @ _WEIGHTS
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
        pieces.append(trimmed(ink * cv2.dilate(own, np.ones((3, 3), np.uint8))))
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
        yield [trimmed(piece[:, left:right]) for left, right in pairwise([0, *necks, width])]
