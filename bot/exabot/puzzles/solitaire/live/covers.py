"""Is a place that the mouse is about to touch really the game's, and not another window?

Only that place is looked at: whatever lies elsewhere on a readable table does no harm. Each place
is compared with parts of the same picture, so that colour casts and tone curves drop out.
"""

import numpy as np

from exabot.errors import OffScreenError, UnreadableError
from exabot.geometry import Box, Point
from exabot.puzzles.solitaire.layout import (
    CARD_WIDTH,
    CELL_FRAME,
    GRIP,
    NEW_GAME,
    ROW_PITCH,
    STRIPES,
)
from exabot.puzzles.solitaire.live.table import Table
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, cut_grey
from exabot.puzzles.solitaire.reader.surfaces import Surfaces
from exabot_solver.solitaire.cards import SUITS
from exabot_solver.solitaire.rules import CELL, pile_name

# These boxes are from a card's corner.
PAPER_SAMPLE = (-12, 24)
"""From the gutter to the end of the corner mark, which was read and so is not covered."""
EDGE_AT_MARK = Box(12, -3, 14, 7)
EDGE_AT_GRIP = Box(GRIP.x - 10, -3, 20, 8)
RIGHT_EDGE = Box(CARD_WIDTH - 5, GRIP.y - 3, 10, 10)
GRIP_PATCH = Box(GRIP.x - 8, GRIP.y - 5, 16, 10)
SLOT_PATCH = GRIP_PATCH.moved(0, ROW_PITCH / 2)
HOVER_LIFT = 14
"""How far a card may rise under the pointer."""

NEW_GAME_POINT = Point(NEW_GAME.centre.x, NEW_GAME.y + 9)
"""Above the button's words, where it is plain gold in any language."""
BUTTON_PATCH = Box(NEW_GAME_POINT.x - 10, NEW_GAME.y + 3, 20, 8)
ABOVE_BUTTON = BUTTON_PATCH.moved(0, -14)
GOLD_SAMPLE = STRIPES[0].grown(-4)._replace(width=900)
BARE_PAPER = GOLD_SAMPLE._replace(y=STRIPES[-1].bottom + 6)
CLIPPED = 245

# Brightness, as a share of the paper's.
PAPER_LIKE, BUTTON_LIKE = (0.85, 1.07), (0.3, 0.93)
ANY_PAPER = (0.6, 1.3)
"""Lit or shaded, hatched or tinted, and however far from the paper that it is compared with."""
FAINTEST = 0.03
"""Any smaller difference may be noise."""
SHARE_KEPT = 0.25
"""Compression leaves at least this much of an edge's contrast, or of gold's warmth."""


def check_card(table: Table, place: Place) -> None:
    """A window on the grip that spares the corner mark cuts the card's outline, or is tiny."""
    patch = _brightness(table, place, GRIP_PATCH)
    is_artwork = table.card(place) in SUITS and np.ptp(patch) > FAINTEST
    top = _contrast(_brightness(table, place, EDGE_AT_GRIP))
    right = _contrast(_brightness(table, place, RIGHT_EDGE).T[::-1])
    if min(top, right) < _least_contrast(table, place) or not (
        is_artwork or _is_within(patch.mean(), PAPER_LIKE)
    ):
        what = f"the card in {pile_name(place.pile)}"
        raise _covered(table, what, GRIP_PATCH.moved(*place.corner))


def check_target(table: Table, pile: int) -> None:
    if table.piles[pile]:
        check_card(table, Place(pile, len(table.piles[pile]) - 1))
        return
    image, corner = table.frame.image, Place(pile, 0).corner
    patch = SLOT_PATCH.moved(*corner)
    tone = Surfaces(image, table.transform).tones(patch, (1, 1)).mean()
    # A light window is blank where the slot's edge should be. So is a table that HDR has clipped.
    left = CELL_FRAME.x if pile == CELL else corner.x
    across_edge = Box.between(left - 6, patch.y, patch.right, patch.bottom)
    is_blank = np.ptp(cut_grey(image, table.transform, across_edge).mean(axis=0)) < 1
    is_clipped = np.median(cut_grey(image, table.transform, BARE_PAPER, (20, 4))) > CLIPPED
    if not _is_within(tone, ANY_PAPER) or (is_blank and not is_clipped):
        raise _covered(table, pile_name(pile), patch)


def check_new_game(table: Table) -> None:
    height, width = table.frame.image.shape[:2]
    patch = table.transform.box(BUTTON_PATCH)
    if patch.overlap(Box(0, 0, width, height)).area < 0.99 * patch.area:
        raise OffScreenError("the NEW GAME button is off the screen", patch)
    least_warmth = SHARE_KEPT * _warmth(table, GOLD_SAMPLE) - FAINTEST
    if not shows_button(table) or _warmth(table, BUTTON_PATCH) < least_warmth:
        raise _covered(table, "the NEW GAME button", BUTTON_PATCH)


def shows_button(table: Table) -> bool:
    """The part of `check_new_game` that the pointer on the button does not spoil."""
    surfaces = Surfaces(table.frame.image, table.transform)
    button, paper = (
        float(surfaces.tones(box, (1, 1)).mean()) for box in (BUTTON_PATCH, ABOVE_BUTTON)
    )
    return BUTTON_LIKE[0] * paper < button < BUTTON_LIKE[1] * paper


def shows_hovered_card(table: Table, later: Table, place: Place) -> bool:
    """The part of `check_card` that the pointer on the card, in a later frame, does not spoil."""
    left, top, width, height = EDGE_AT_GRIP
    edge = Box(left, top - HOVER_LIFT, width, height + HOVER_LIFT)
    return _contrast(_brightness(later, place, edge)) >= _least_contrast(table, place)


def _least_contrast(table: Table, place: Place) -> float:
    """What the outline must show further along. On an HDR desktop it may not show at all."""
    at_mark = _contrast(_brightness(table, place, EDGE_AT_MARK))
    return FAINTEST if SHARE_KEPT * at_mark > FAINTEST else 0


def _contrast(levels: Levels) -> float:
    """The greatest rise, going down the rows, from something darker to the card's paper."""
    profile = levels.mean(axis=1)
    rise = profile - np.minimum.accumulate(profile)
    return float(rise.max(initial=0, where=profile > ANY_PAPER[0]))


def _brightness(table: Table, place: Place, box: Box) -> Levels:
    """Against the paper in the same rows, which scan lines and rolling bars darken alike."""
    left, right = PAPER_SAMPLE
    levels, beside = (
        cut_grey(table.frame.image, table.transform, part.moved(*place.corner))
        for part in (box, Box.between(left, box.y, right, box.bottom))
    )
    paper = np.sort(beside, axis=1)[:, -5, None]
    return np.asarray(levels / np.maximum(paper, 1))


def _warmth(table: Table, box: Box) -> float:
    blue, _, red = cut(table.frame.image, table.transform, box, (4, 1)).mean(axis=(0, 1))[:3]
    return float((red - blue) / max(red, 1))


def _is_within(value: float, limits: tuple[float, float]) -> bool:
    return bool(limits[0] < value < limits[1])


def _covered(table: Table, what: str, box: Box) -> UnreadableError:
    return UnreadableError(f"something covers {what}", table.transform.box(box.grown(10)))
