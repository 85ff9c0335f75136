"""Why the cards that show are not the deck. This only words a refusal, and never causes one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from exabot.geometry import Box, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.layout import card_box
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.puzzles.solitaire.reader.surfaces import Surfaces
from exabot_solver.solitaire.rules import CELL, COLUMNS, PILES, pile_name

PAPER = Box.between(
    layout.PLAY_AREA.x + 24,
    layout.STRIPES[-1].bottom + 6,
    layout.PLAY_AREA.right - 20,
    layout.BOTTOM_BAR.y - 4,
)
"""The paper that the columns lie on, clear of the shading at its sides."""
STEP = 2, 9
LEAST_EDGE = 0.2
"""The change of tone at a card's side. Compression and uneven light change it by less."""
LEAST_EDGE_SAMPLES = 3


class Cause(NamedTuple):
    reason: str
    place: Box
    """In the layout."""


def find_cause(
    surfaces: Surfaces,
    in_view: Box,
    marked: Collection[Place],
    heights: Sequence[int],
    locked: Collection[int],
) -> Cause | None:
    """`heights` counts each pile's marks as far as its first place without one."""
    next_places = [Place(pile, heights[pile]) for pile in PILES if pile not in locked]
    for place in next_places:
        if place.row < layout.MOST_ROWS and not _is_within(layout.mark_box(*place), in_view):
            return Cause(f"the picture's edge cuts off {pile_name(place.pile)}", place.box)
    if surfaces.shows_card_back(CELL):
        reason = "the cards are still being dealt: the deck lies on the cell"
        return Cause(reason, card_box(CELL, 0))
    for place in next_places:
        if any(other.pile == place.pile and other.row > place.row for other in marked):
            return _hidden(place)
    taken = [_footprint(pile, heights[pile] or int(pile in locked)) for pile in range(COLUMNS)]
    if stray := _find_stray(surfaces, in_view, taken):
        return _stray_cause(stray, heights)
    return None


def _hidden(place: Place) -> Cause:
    return Cause(f"the card at {place} is hidden or on the move", place.box)


def _stray_cause(stray: Box, heights: Sequence[int]) -> Cause:
    column = min(range(COLUMNS), key=lambda pile: abs(card_box(pile, 0).centre.x - stray.centre.x))
    place = Place(column, heights[column])
    # What shows of a card whose mark is hidden lies where the column would go on.
    if _is_within(stray, _footprint(column, place.row + 1).grown(STEP[1])):
        return _hidden(place)
    return Cause(f"a moving card or a window lies over the table at {pile_name(column)}", stray)


def _find_stray(surfaces: Surfaces, in_view: Box, taken: list[Box]) -> Box | None:
    """The box round the upright edges on what should be bare paper.

    Level edges do not count, since scan lines and rolling bars make those too.
    """
    area = PAPER.overlap(in_view.grown(-4))
    tones = surfaces.tones(area, STEP)
    edges = (np.abs(tones[:, 2:] - tones[:, :-2]) > LEAST_EDGE).astype(np.uint8)
    to_layout = Transform(*STEP, area.x + STEP[0], area.y)
    for box in (*taken, layout.CELL_FRAME.grown(6)):
        left, top, width, height = map(round, to_layout.inverse.box(box))
        cv2.rectangle(edges, (left, top, width, height), 0, cv2.FILLED)
    upright = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((2, 1), np.uint8))
    if cv2.countNonZero(upright) < LEAST_EDGE_SAMPLES:
        return None
    return to_layout.box(Box(*cv2.boundingRect(upright)))


def _footprint(column: int, cards: int) -> Box:
    """The paper that so many cards take up, with their shadow."""
    first, last = card_box(column, 0), card_box(column, cards - 1)
    if not cards:
        return first._replace(width=0, height=0)
    return Box.between(
        first.x - 8, first.y - layout.LOCKED_RISE - 4, first.right + 4, last.bottom + 6
    )


def _is_within(inner: Box, outer: Box) -> bool:
    return (
        outer.contains(inner.corner) and inner.right <= outer.right and inner.bottom <= outer.bottom
    )
