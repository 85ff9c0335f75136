"""The table in one frame: its cards, its places on the desktop, and whether they are clear.

The mouse refuses to press on another window. What the game itself draws over the table, such as
Steam's pop-ups, shows only in the picture. Just the places that a move touches are looked at, each
against other parts of the same picture, so that colour casts and tone curves drop out.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from exabot.errors import OffScreenError, UnreadableError
from exabot.geometry import Box, Point, Transform
from exabot.play.devices import Frame
from exabot.play.game import Snapshot
from exabot.puzzles.solitaire.layout import (
    CARD_WIDTH,
    GRIP,
    NEW_GAME,
    ROW_PITCH,
    STRIPES,
)
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.puzzles.solitaire.reader.sampling import Levels, Surfaces, cut, cut_grey
from exabot.vision.observation import Observation, WinBanner
from exabot_solver.solitaire.cards import SUITS, Card
from exabot_solver.solitaire.rules import Piles, Solitaire, pile_name, settle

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

# Brightness, as a share of the paper's.
PAPER_LIKE, BUTTON_LIKE = (0.85, 1.07), (0.3, 0.93)
ANY_PAPER = (0.6, 1.3)
"""Lit or shaded, hatched or tinted, and however far from the paper that it is compared with."""
FAINTEST = 0.03
"""Any smaller difference may be noise."""
SHARE_KEPT = 0.25
"""Compression leaves at least this much of an edge's contrast, or of gold's warmth."""
CHANGED_LEVEL, CHANGED_PIXELS = 0.22, 24
"""Ink that moves changes a patch by this much. Grain or a highlight does not."""


@dataclass(frozen=True, kw_only=True)
class TableObservation(Observation[Solitaire | WinBanner]):
    transform: Transform
    """From the layout to the picture."""
    piles: Piles
    """As they show: four of a suit lie face up until the game locks them. None under the banner."""


class TableView(NamedTuple):
    frame: Frame
    transform: Transform
    piles: Piles

    @classmethod
    def of(cls, snapshot: Snapshot) -> "TableView":
        observation = snapshot.observation
        assert isinstance(observation, TableObservation)
        return cls(snapshot.frame, observation.transform, observation.piles)

    @property
    def face_up_stacks(self) -> list[int]:
        """The columns that the rules call locked, but that the game has not turned over."""
        return [pile for pile, cards in enumerate(self.piles) if settle(cards) != cards]

    def card(self, place: Place) -> Card:
        return self.piles[place.pile][place.row]

    def next_place(self, pile: int) -> Place:
        """Where a card dropped on the pile would lie."""
        return Place(pile, len(self.piles[pile]))

    def tone(self, box: Box, step: float = 1) -> float:
        """The mean, from 0 for the header's black to 1 for paper."""
        return float(Surfaces(self.frame.image, self.transform).tones(box, (step, step)).mean())

    def on_desktop(self, point: Point) -> Point:
        return self.frame.to_desktop.point(self.transform.point(point))


class Patch:
    """A part of the table, remembered as it looked when it last changed."""

    def __init__(self, table: TableView, box: Box, frame: Frame) -> None:
        self._transform, self._box = table.transform, box
        self._frame, self._last = frame, self._ink(frame)

    def has_changed(self, frame: Frame) -> bool:
        if frame is self._frame:
            return False
        self._frame, ink = frame, self._ink(frame)
        if np.count_nonzero(cv2.absdiff(ink, self._last) > CHANGED_LEVEL) < CHANGED_PIXELS:
            return False
        self._last = ink
        return True

    def _ink(self, frame: Frame) -> Levels:
        """Each row against its own brightest, so that scan lines, flicker and tints drop out."""
        levels = cv2.blur(cut_grey(frame.image, self._transform, self._box), (2, 3))
        return np.asarray(levels / np.maximum(levels.max(axis=1, keepdims=True), 1))


def check_card(table: TableView, place: Place) -> None:
    """A cover on the grip that spares the corner mark cuts the card's outline, or is tiny."""
    patch = _brightness(table, place, GRIP_PATCH)
    is_artwork = table.card(place) in SUITS and np.ptp(patch) > FAINTEST
    top = _contrast(_brightness(table, place, EDGE_AT_GRIP))
    right = _contrast(_brightness(table, place, RIGHT_EDGE).T[::-1])
    if min(top, right) < _least_contrast(table, place) or not (
        is_artwork or _is_within(patch.mean(), PAPER_LIKE)
    ):
        what = f"the card in {pile_name(place.pile)}"
        raise _covered(table, what, GRIP_PATCH.moved(*place.corner))


def check_target(table: TableView, pile: int) -> None:
    if table.piles[pile]:
        check_card(table, Place(pile, len(table.piles[pile]) - 1))
        return
    patch = SLOT_PATCH.moved(*Place(pile, 0).corner)
    if not _is_within(table.tone(patch), ANY_PAPER):
        raise _covered(table, pile_name(pile), patch)


def check_new_game(table: TableView) -> None:
    patch = table.transform.box(BUTTON_PATCH)
    if not Box.of(table.frame.image).holds(patch, 0.99):
        raise OffScreenError("the NEW GAME button is off the screen", patch)
    least_warmth = SHARE_KEPT * _warmth(table, GOLD_SAMPLE) - FAINTEST
    if not shows_button(table) or _warmth(table, BUTTON_PATCH) < least_warmth:
        raise _covered(table, "the NEW GAME button", BUTTON_PATCH)


def shows_button(table: TableView) -> bool:
    """The part of `check_new_game` that the pointer on the button does not spoil."""
    button, paper = table.tone(BUTTON_PATCH), table.tone(ABOVE_BUTTON)
    return BUTTON_LIKE[0] * paper < button < BUTTON_LIKE[1] * paper


def shows_hovered_card(table: TableView, later: TableView, place: Place) -> bool:
    """The part of `check_card` that the pointer on the card, in a later frame, does not spoil."""
    left, top, width, height = EDGE_AT_GRIP
    edge = Box(left, top - HOVER_LIFT, width, height + HOVER_LIFT)
    return _contrast(_brightness(later, place, edge)) >= _least_contrast(table, place)


def _least_contrast(table: TableView, place: Place) -> float:
    """What the outline must show further along. On an HDR desktop it may not show at all."""
    at_mark = _contrast(_brightness(table, place, EDGE_AT_MARK))
    return FAINTEST if SHARE_KEPT * at_mark > FAINTEST else 0


def _contrast(levels: Levels) -> float:
    """The greatest rise, going down the rows, from something darker to the card's paper."""
    profile = levels.mean(axis=1)
    rise = profile - np.minimum.accumulate(profile)
    return float(rise.max(initial=0, where=profile > ANY_PAPER[0]))


def _brightness(table: TableView, place: Place, box: Box) -> Levels:
    """Against the paper in the same rows, which scan lines and rolling bars darken alike."""
    left, right = PAPER_SAMPLE
    levels, beside = (
        cut_grey(table.frame.image, table.transform, part.moved(*place.corner))
        for part in (box, Box.between(left, box.y, right, box.bottom))
    )
    paper = np.sort(beside, axis=1)[:, -5, None]
    return np.asarray(levels / np.maximum(paper, 1))


def _warmth(table: TableView, box: Box) -> float:
    blue, _, red = cut(table.frame.image, table.transform, box, (4, 1)).mean(axis=(0, 1))[:3]
    return float((red - blue) / max(red, 1))


def _is_within(value: float, limits: tuple[float, float]) -> bool:
    return bool(limits[0] < value < limits[1])


def _covered(table: TableView, what: str, box: Box) -> UnreadableError:
    return UnreadableError(f"something covers {what}", table.transform.box(box.grown(10)))
