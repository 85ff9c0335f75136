"""Find the table at any size and place, by its large structure alone.

The stripes under the header give the place and scale down the picture, the free cell's frame gives
those across it, and then far-apart edges refine both to a fraction of a pixel. Words and buttons
are no anchor, since they are translated and light up.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from more_itertools import take
from numpy.lib.stride_tricks import sliding_window_view

from exabot.errors import NotFoundError
from exabot.geometry import Box, Image, Point, Transform
from exabot.puzzles.solitaire.layout import BOTTOM_BAR, CELL_FRAME, HEADER, PLAY_AREA, STRIPES
from exabot.puzzles.solitaire.reader.sampling import Levels, cut_grey, grey, typical

STRIPE_THRESHOLDS = (0.77, 0.59, 0.88, 0.96)
"""Shares of the paper's brightness that may part gold from paper; first for true colours."""
STRETCHES = (0.45, 2.2)
"""The least and the most that the scale across can be, over the scale down."""
SMALLEST_SCALE = 0.3
PROBE_PITCH = 24
"""The stripes are looked for in every so-manieth column of pixels."""
MOST_CANDIDATES = 6
LEAST_LIKENESS, CLEAR_LIKENESS = 0.75, 0.95
"""Of the stripes. Scan lines can stand in for every edge at a wrong scale, but not for these."""
LEAST_STEP = 8
"""An edge fainter than this many grey levels is hidden or out of the picture."""
SMOOTHING = np.array([1, 2, 2, 2, 1]) / 8
"""Evens out scan lines, grain and the halos of sharpening, and leaves an edge where it is."""

# The fifth stripe is too thin to count on in a small picture.
STRIPE_EDGES = np.array([edge for box in STRIPES[:4] for edge in (box.y, box.bottom)][1:])
STRIPE_BAND = Box.between(PLAY_AREA.x + 30, HEADER.bottom + 4, CELL_FRAME.x - 10, 368)


class Edge(NamedTuple):
    """A straight edge of the layout, where the picture turns lighter (+1) or darker (-1)."""

    upright: bool
    place: float
    span: tuple[float, float]
    change: int
    reach: int = 3
    """How far from its predicted place it may be."""


Upright, Level = partial(Edge, True), partial(Edge, False)
BESIDE_HEADER = (230, 290)
BELOW_STRIPES = (370, 400)
OVER_CELL = (CELL_FRAME.x + 20, CELL_FRAME.x + 70)
CELL_SIDES = (
    Upright(CELL_FRAME.x, BESIDE_HEADER, +1),
    Upright(CELL_FRAME.x, BELOW_STRIPES, -1),
    Upright(CELL_FRAME.right, BESIDE_HEADER, -1),
    Upright(CELL_FRAME.right, BELOW_STRIPES, +1),
)
# Each of these is looked for where those before it predict it.
DOWN_EDGES = (
    Level(HEADER.bottom, (900, 1300), +1, reach=5),
    Level(CELL_FRAME.bottom, OVER_CELL, +1, reach=7),
    Level(CELL_FRAME.y, OVER_CELL, +1, reach=6),
    Level(BOTTOM_BAR.y, (700, 1300), -1, reach=8),
)
ACROSS_EDGES = (
    Upright(CELL_FRAME.x, BESIDE_HEADER, +1, reach=5),
    Upright(CELL_FRAME.right, BELOW_STRIPES, +1, reach=5),
    Upright(PLAY_AREA.right, BELOW_STRIPES, -1, reach=8),
    Upright(PLAY_AREA.x, BELOW_STRIPES, +1, reach=16),
)
ALL_EDGES = {edge._replace(reach=3) for edge in (*CELL_SIDES, *DOWN_EDGES, *ACROSS_EDGES)}


def locate_table(image: Image) -> Transform:
    """The candidate that explains the most edges. Raises `NotFoundError` if there is none."""
    best, most = None, 0.0
    for transform in _candidates(image):
        in_view = {edge for edge in ALL_EDGES if _pixel(image, transform, edge, edge.place)}
        count = _count_edges(image, transform, in_view)
        likeness = _stripe_likeness(image, transform)
        if count == len(in_view) and in_view.issuperset(CELL_SIDES) and likeness > CLEAR_LIKENESS:
            return transform
        if count + likeness > most:
            best, most = transform, count + likeness
    if best is None:
        raise NotFoundError("found no solitaire table: its header, stripes and free cell must show")
    return best


def is_in_place(image: Image, transform: Transform) -> bool:
    """Whether the stripes and the cell's frame are where the transform says."""
    has_stripes = _stripe_likeness(image, transform) >= LEAST_LIKENESS
    # A flying card or the picture's border may hide some of the frame.
    sides = (_measure(image, transform, side) for side in CELL_SIDES)
    return has_stripes and len(take(2, filter(None, sides))) == 2


def _candidates(image: Image) -> Iterator[Transform]:
    probes = grey(np.ascontiguousarray(image[:, ::PROBE_PITCH]))
    # The paper is the lightest level nearby, and "nearby" must span the thickest stripe.
    spans = (61, 181) if len(image) > 4320 else (61,)
    papers = [cv2.dilate(probes, np.ones((span, 1), np.uint8)) for span in spans]
    for threshold, paper in product(STRIPE_THRESHOLDS, papers):
        for down in _stripe_candidates(np.asarray(probes - paper * threshold)):
            for guess in _cell_candidates(image, down):
                if is_in_place(image, guess) and is_in_place(image, fit := _refine(image, guess)):
                    yield fit


def _stripe_likeness(image: Image, transform: Transform) -> float:
    seen = _smoothed(typical(cut_grey(image, transform, STRIPE_BAND, (32, 1)).T))
    likeness = cv2.matchTemplate(seen[:, None], _stripe_profile()[:, None], cv2.TM_CCOEFF_NORMED)
    return float(likeness[0, 0])


def _count_edges(image: Image, transform: Transform, edges: Iterable[Edge]) -> int:
    return sum(_measure(image, transform, edge) is not None for edge in edges)


def _stripe_candidates(lightness: Levels) -> Iterator[Transform]:
    """Runs of dark (below 0) and light, down the probes, that are spaced like the stripes."""
    contrast = np.ravel(lightness.T)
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
    scales, middles = scales[plausible], middles[plausible] % len(lightness)

    # The real stripes cross many probes at one height, and chance look-alikes do not.
    heights = np.round(middles).astype(int)
    votes = np.convolve(np.bincount(heights, minlength=len(lightness)), np.ones(3), "same")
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
    """Where the cell may be: from one of its sides if the scale is even, or else from both."""
    width = image.shape[1] / down.scale
    if width < CELL_FRAME.width:
        return
    upper, lower = (
        typical(cut_grey(image, down, Box.between(0, top, width, bottom), (1, 5)))
        for top, bottom in (BESIDE_HEADER, BELOW_STRIPES)
    )
    # The frame is lighter than the header beside it, and darker than the paper below that.
    rise, fall = upper[4:] - upper[:-4], lower[:-4] - lower[4:]
    lefts, rights = (
        [down.scale * (place + 2.5) for place in _peaks(step + np.minimum(step, below).clip(0))]
        for step, below in ((rise, fall), (-rise, -fall))
    )
    yield from (down._replace(x=left - down.scale * CELL_FRAME.x) for left in lefts)
    yield from (down._replace(x=right - down.scale * CELL_FRAME.right) for right in rights)
    for left, right in product(lefts, rights):
        scale = (right - left) / CELL_FRAME.width
        if STRETCHES[0] < scale / down.scale < STRETCHES[1]:
            yield down._replace(scale_x=scale, x=left - scale * CELL_FRAME.x)


def _peaks(steps: Levels) -> Iterator[int]:
    """The places of the highest steps, highest first."""
    for _ in range(MOST_CANDIDATES):
        place = int(steps.argmax())
        if steps[place] < LEAST_STEP:
            return
        steps[max(0, place - 5) : place + 6] = 0
        yield place


def _refine(image: Image, transform: Transform) -> Transform:
    even = transform.scale_x == transform.scale_y
    found: list[tuple[float, float]] = []
    for edge in DOWN_EDGES:
        if (pixel := _measure(image, transform, edge)) is not None:
            found.append((edge.place, pixel))
            scale, y = _fit(found, transform.scale_y, slack=1)
            transform = transform._replace(scale_y=scale, y=y)
    found.clear()
    likely_scale = transform.scale_y if even else transform.scale_x
    for edge in ACROSS_EDGES:
        if (pixel := _measure(image, transform, edge)) is not None:
            found.append((edge.place, pixel))
            scale, x = _fit(found, likely_scale, slack=1 if even else 0)
            transform = transform._replace(scale_x=scale, x=x)
    return transform


def _fit(
    found: list[tuple[float, float]], likely_scale: float, slack: float
) -> tuple[float, float]:
    """The axis through the (layout place, pixel) pairs."""
    places, pixels = np.array(found).T
    scale = np.polyfit(places, pixels, 1)[0] if len(found) > 1 else likely_scale
    # Edges close together give a rough scale: the likely one stands if within the slack.
    if abs(scale - likely_scale) * np.ptp(places) < slack * scale and np.ptp(places) < 300:
        scale = likely_scale
    return float(scale), float(np.mean(pixels - scale * places))


def _measure(image: Image, transform: Transform, edge: Edge) -> float | None:
    """The edge's picture coordinate, or None if it does not show."""
    start, end = edge.place - edge.reach - 4, edge.place + edge.reach + 4
    first, last = edge.span
    if edge.upright:
        patch = cut_grey(image, transform, Box.between(start, first, end, last), (1, 5))
    else:
        patch = cut_grey(image, transform, Box.between(first, start, last, end), (5, 1)).T
    slope = edge.change * np.diff(_smoothed(typical(patch)))
    peak = int(slope.argmax())
    if not 2 <= peak < len(slope) - 2:
        return None
    step = slope[peak - 2 : peak + 3]
    if step.sum() < LEAST_STEP:
        return None
    crest = (step - slope[peak] / 2).clip(0)
    place = start + peak + 3 + float(crest @ np.arange(-2, 3) / crest.sum())
    return _pixel(image, transform, edge, place)


def _pixel(image: Image, transform: Transform, edge: Edge, place: float) -> float | None:
    """None beyond the picture, and at its border, which looks like an edge."""
    x, y = transform.point(Point(place, place))
    pixel, size = (x, image.shape[1]) if edge.upright else (y, len(image))
    return pixel if 3 < pixel < size - 3 else None


@cache
def _stripe_profile() -> Levels:
    rows = np.arange(STRIPE_BAND.y, STRIPE_BAND.bottom) + 0.5
    gold = sum((np.minimum(rows - box.y, box.bottom - rows) + 0.5).clip(0, 1) for box in STRIPES)
    return _smoothed(-np.asarray(gold))


def _smoothed(profile: Levels) -> Levels:
    """Two samples shorter at each end."""
    return np.convolve(profile, SMOOTHING, "valid").astype(np.float32)
