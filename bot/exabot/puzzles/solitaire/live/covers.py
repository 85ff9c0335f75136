"""Is a place that the mouse is about to touch really the game's, and not another window?

Only that place is looked at. Whatever lies elsewhere on a readable table does no harm.
"""

import numpy as np

from exabot.errors import OffScreenError, UnreadableError
from exabot.puzzles.solitaire.layout import CARD_WIDTH, GRIP, NEW_GAME, ROW_PITCH
from exabot.puzzles.solitaire.live.table import Place, Table
from exabot.puzzles.solitaire.reader.sampling import Levels, cut, cut_grey
from exabot.shapes import Box, Point
from exabot_solver.solitaire.cards import SUITS
from exabot_solver.solitaire.rules import pile_name

# Boxes are from a card's corner, and brightness is a share of the paper's.
PAPER_SAMPLE = (-12, 24)
"""From the gutter to the end of the corner mark, which was read and so is not covered."""
TOP_EDGE = Box(GRIP.x - 10, -3, 20, 9)
HOVER_LIFT = 14
"""How far a card may rise under the pointer."""
RIGHT_EDGE = Box(CARD_WIDTH - 5, GRIP.y - 3, 10, 10)
GRIP_PATCH = Box(GRIP.x - 8, GRIP.y - 5, 16, 10)
SLOT_PATCH = GRIP_PATCH.moved(0, ROW_PITCH / 2)
EDGE_CONTRAST = 0.03
PAPER_LIKE, SLOT_LIKE = (0.85, 1.07), (0.7, 1.07)
FLAT = 0.04
"""Artwork varies by more than this, however it is compressed."""

NEW_GAME_POINT = Point(NEW_GAME.centre.x, NEW_GAME.y + 9)
"""Above the button's words, where it is plain gold in any language."""
BUTTON_PATCH = Box(NEW_GAME_POINT.x - 10, NEW_GAME.y + 4, 20, 7)
ABOVE_BUTTON = BUTTON_PATCH.moved(0, -14)
BUTTON_LIKE = (0.25, 0.93)
WARMTH = 0.04
"""Gold has this much more red than blue, even when lit or washed out."""


def check_card(table: Table, place: Place) -> None:
    """A window that lies on the grip but spares the corner mark hides an edge, or is tiny."""
    patch = _brightness(table, place, GRIP_PATCH)
    is_artwork = table.card(place) in SUITS and np.ptp(patch) > FLAT
    if not (
        _has_dark_line(_brightness(table, place, TOP_EDGE).mean(axis=1))
        and _has_dark_line(_brightness(table, place, RIGHT_EDGE).mean(axis=0)[::-1])
        and (is_artwork or _is_within(patch.mean(), PAPER_LIKE))
    ):
        raise _covered(
            table, f"the card at {pile_name(place.pile)}", GRIP_PATCH.moved(*place.corner)
        )


def check_target(table: Table, pile: int) -> None:
    if table.piles[pile]:
        check_card(table, Place(pile, len(table.piles[pile]) - 1))
    elif not _is_within(_brightness(table, slot := Place(pile, 0), SLOT_PATCH).mean(), SLOT_LIKE):
        raise _covered(table, pile_name(pile), SLOT_PATCH.moved(*slot.corner))


def check_new_game(table: Table) -> None:
    height, width = table.frame.image.shape[:2]
    patch = table.transform.box(BUTTON_PATCH)
    if patch.overlap(Box(0, 0, width, height)).area < 0.99 * patch.area:
        raise OffScreenError("the NEW GAME button is off the screen", patch)
    blue, _, red = cut(table.frame.image, table.transform, BUTTON_PATCH).mean(axis=(0, 1))[:3]
    if not (shows_button(table) and red > blue * (1 + WARMTH)):
        raise _covered(table, "the NEW GAME button", BUTTON_PATCH)


def shows_button(table: Table) -> bool:
    """The part of `check_new_game` that the pointer on the button does not spoil."""
    button, paper = (
        float(np.median(cut_grey(table.frame.image, table.transform, box)))
        for box in (BUTTON_PATCH, ABOVE_BUTTON)
    )
    return _is_within(button / max(paper, 1), BUTTON_LIKE)


def shows_hovered_card(table: Table, place: Place) -> bool:
    """The part of `check_card` that the pointer on the card does not spoil."""
    edge = Box.between(TOP_EDGE.x, TOP_EDGE.y - HOVER_LIFT, TOP_EDGE.right, TOP_EDGE.bottom)
    return _has_dark_line(_brightness(table, place, edge).mean(axis=1))


def _brightness(table: Table, place: Place, box: Box) -> Levels:
    """Against the paper in the same rows, so that scan lines, flicker and shading drop out."""
    left, right = PAPER_SAMPLE
    beside = Box.between(left, box.y, right, box.bottom)
    levels, paper = (
        cut_grey(table.frame.image, table.transform, part.moved(*place.corner))
        for part in (box, beside)
    )
    return np.asarray(levels / np.maximum(np.percentile(paper, 85, axis=1, keepdims=True), 1))


def _has_dark_line(profile: Levels) -> bool:
    """Whether, going into the card, something darker is followed by its paper."""
    darkest_so_far = np.minimum.accumulate(profile)
    return bool(((profile - darkest_so_far > EDGE_CONTRAST) & (profile > SLOT_LIKE[0])).any())


def _is_within(value: float, limits: tuple[float, float]) -> bool:
    return bool(limits[0] < value < limits[1])


def _covered(table: Table, what: str, box: Box) -> UnreadableError:
    return UnreadableError(f"something covers {what}", table.transform.box(box.grown(10)))
