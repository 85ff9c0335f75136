"""Find the table at any size and place, by its large structure alone.

The stripes under the header give the height and a first scale, the free cell's frame gives the
place across, and then far-apart edges refine both to a fraction of a pixel.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from exabot.errors import NotFoundError
from exabot.puzzles.solitaire.layout import BOTTOM_BAR, CELL_FRAME, HEADER, PLAY_AREA, STRIPES
from exabot.puzzles.solitaire.reader.sampling import Levels, cut_grey, grey, typical
from exabot.shapes import Box, Image, Point, Transform

GOLD_LEVEL = 0.54
"""Gold's brightness as a share of the paper's, which no tint changes much."""
SMALLEST_SCALE = 0.3
PROBE_PITCH = 24
"""The stripes are looked for in every so-manieth column of pixels."""
MOST_CANDIDATES = 6
LEAST_LIKENESS = 0.9
LEAST_STEP = 20
"""An edge fainter than this many grey levels is hidden or out of the picture."""

# The fifth stripe is too thin to count on in a small picture.
STRIPE_EDGES = np.array([edge for box in STRIPES[:4] for edge in (box.y, box.bottom)][1:])
STRIPE_BAND = Box.between(PLAY_AREA.x + 30, HEADER.bottom - 12, CELL_FRAME.x - 10, 375)


class Landmark(NamedTuple):
    """A straight edge of the layout, where the picture turns lighter (+1) or darker (-1)."""

    place: float
    span: tuple[float, float]
    change: int
    reach: int
    """How far from its predicted place it may be, given the landmarks before it."""


BESIDE_HEADER = (230, 290)
BELOW_STRIPES = (370, 400)
OVER_CELL = (CELL_FRAME.x + 20, CELL_FRAME.x + 70)
CELL_SIDES = (
    Landmark(CELL_FRAME.x, BESIDE_HEADER, +1, 3),
    Landmark(CELL_FRAME.x, BELOW_STRIPES, -1, 3),
    Landmark(CELL_FRAME.right, BESIDE_HEADER, -1, 3),
    Landmark(CELL_FRAME.right, BELOW_STRIPES, +1, 3),
)
DOWN_LANDMARKS = (
    Landmark(HEADER.bottom, (900, 1300), +1, 5),
    Landmark(CELL_FRAME.bottom, OVER_CELL, +1, 7),
    Landmark(CELL_FRAME.y, OVER_CELL, +1, 6),
    Landmark(BOTTOM_BAR.y, (700, 1300), -1, 8),
)
ACROSS_LANDMARKS = (
    Landmark(CELL_FRAME.x, BESIDE_HEADER, +1, 5),
    Landmark(CELL_FRAME.right, BELOW_STRIPES, +1, 5),
    Landmark(PLAY_AREA.right, BELOW_STRIPES, -1, 8),
    Landmark(PLAY_AREA.x, BELOW_STRIPES, +1, 16),
)


def locate_table(image: Image) -> Transform:
    """Raises `NotFoundError` if the picture shows no table."""
    for down in _stripe_candidates(image):
        for guess in _cell_candidates(image, down):
            transform = _refine(image, guess)
            if is_in_place(image, transform):
                return transform
    raise NotFoundError("found no solitaire table: its header, stripes and free cell must show")


def is_in_place(image: Image, transform: Transform) -> bool:
    """Whether the stripes and the cell's frame are where the transform says."""
    profile = typical(cut_grey(image, transform, STRIPE_BAND, (32, 1)).T)
    if _likeness(profile, _stripe_profile()) < LEAST_LIKENESS:
        return False
    # A flying card or the picture's border may hide some of the frame.
    return (
        sum(_measure(image, transform, side, vertical=True) is not None for side in CELL_SIDES) >= 2
    )


def _stripe_candidates(image: Image) -> Iterator[Transform]:
    """Runs of dark and light, down a column of pixels, that are spaced like the stripes."""
    probes = grey(np.ascontiguousarray(image[:, ::PROBE_PITCH]))
    paper = cv2.dilate(probes, np.ones((61, 1), np.uint8))
    contrast = np.ravel((probes - paper * (1 + GOLD_LEVEL) / 2).T)
    before = np.flatnonzero((contrast[:-1] < 0) != (contrast[1:] < 0))
    if len(before) < len(STRIPE_EDGES):
        return
    crossings = before + 0.5 + contrast[before] / (contrast[before] - contrast[before + 1])
    runs = sliding_window_view(crossings, len(STRIPE_EDGES))
    runs = runs[contrast[before[: len(runs)]] < 0]

    model = STRIPE_EDGES - STRIPE_EDGES.mean()
    middles = runs.mean(axis=1)
    scales = runs @ model / (model @ model)
    misfit = np.abs(runs - middles[:, None] - scales[:, None] * model).max(axis=1)
    plausible = (scales > SMALLEST_SCALE) & (misfit < 0.4 + 0.7 * scales)
    scales, middles = scales[plausible], middles[plausible] % len(probes)

    # The real stripes cross many probes at one height, and chance look-alikes do not.
    heights = np.round(middles).astype(int)
    votes = np.convolve(np.bincount(heights, minlength=len(probes)), np.ones(3), "same")
    for _ in range(MOST_CANDIDATES):
        height = int(votes.argmax())
        if votes[height] < 3:
            return
        votes[max(0, height - 3) : height + 4] = 0
        voters = np.abs(heights - height) <= 1
        scale = float(np.median(scales[voters]))
        yield Transform.uniform(
            scale, y=float(np.median(middles[voters])) - scale * STRIPE_EDGES.mean()
        )


def _cell_candidates(image: Image, down: Transform) -> Iterator[Transform]:
    """Places where the header turns lighter, first those where the paper below turns darker."""
    unplaced = down
    width = image.shape[1] / down.scale
    if width < CELL_FRAME.width:
        return
    upper, lower = (
        typical(cut_grey(image, unplaced, Box.between(0, top, width, bottom), (1, 5)))
        for top, bottom in (BESIDE_HEADER, BELOW_STRIPES)
    )
    rise, fall = upper[4:] - upper[:-4], lower[:-4] - lower[4:]
    steps = rise + np.minimum(rise, fall).clip(0)
    for _ in range(MOST_CANDIDATES):
        left = int(steps.argmax())
        if steps[left] < LEAST_STEP:
            return
        steps[max(0, left - 5) : left + 6] = 0
        yield down._replace(x=down.scale * (left + 2.5 - CELL_FRAME.x))


def _refine(image: Image, transform: Transform) -> Transform:
    found: list[tuple[float, float]] = []
    for landmark in DOWN_LANDMARKS:
        if (pixel := _measure(image, transform, landmark, vertical=False)) is not None:
            found.append((landmark.place, pixel))
            scale, y = _fit(found, transform.scale_y)
            transform = transform._replace(scale_y=scale, y=y)
    found.clear()
    for landmark in ACROSS_LANDMARKS:
        if (pixel := _measure(image, transform, landmark, vertical=True)) is not None:
            found.append((landmark.place, pixel))
            scale, x = _fit(found, transform.scale_y)
            transform = transform._replace(scale_x=scale, x=x)
    return transform


def _fit(found: list[tuple[float, float]], likely_scale: float) -> tuple[float, float]:
    """The axis through the (layout place, pixel) pairs."""
    places, pixels = np.array(found).T
    scale = np.polyfit(places, pixels, 1)[0] if len(found) > 1 else likely_scale
    # Edges close together give a rough scale: the likely one stands unless they rule it out.
    if abs(scale - likely_scale) * np.ptp(places) < 0.5 and np.ptp(places) < 300:
        scale = likely_scale
    return float(scale), float(np.mean(pixels - scale * places))


def _measure(
    image: Image, transform: Transform, landmark: Landmark, *, vertical: bool
) -> float | None:
    """The edge's picture coordinate, or None if it does not show."""
    start, end = landmark.place - landmark.reach - 2, landmark.place + landmark.reach + 2
    first, last = landmark.span
    if vertical:
        patch = cut_grey(image, transform, Box.between(start, first, end, last), (1, 5))
    else:
        patch = cut_grey(image, transform, Box.between(first, start, last, end), (5, 1)).T
    slope = landmark.change * np.diff(typical(patch))
    peak = int(slope.argmax())
    if not 2 <= peak < len(slope) - 2:
        return None
    edge = slope[peak - 2 : peak + 3].clip(0)
    if edge.sum() < LEAST_STEP:
        return None
    place = start + peak + 1 + float(edge @ np.arange(-2, 3) / edge.sum())
    x, y = transform.point(Point(place, place))
    pixel, size = (x, image.shape[1]) if vertical else (y, len(image))
    # The picture's own border is an edge too.
    return pixel if 2 < pixel < size - 2 else None


@cache
def _stripe_profile() -> Levels:
    rows = np.arange(STRIPE_BAND.y, STRIPE_BAND.bottom) + 0.5
    gold = sum((np.minimum(rows - box.y, box.bottom - rows) + 0.5).clip(0, 1) for box in STRIPES)
    return np.asarray((rows > HEADER.bottom) - gold * (1 - GOLD_LEVEL), np.float32)


def _likeness(seen: Levels, model: Levels) -> float:
    return float(cv2.matchTemplate(seen[:, None], model[:, None], cv2.TM_CCOEFF_NORMED)[0, 0])
