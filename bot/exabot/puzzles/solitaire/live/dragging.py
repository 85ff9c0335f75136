"""One drag of cards: by the clock where that is known to work, or else by the picture."""

from enum import Enum, auto

import cv2
import numpy as np

from exabot.geometry import Box, Point
from exabot.play.controls import Controls
from exabot.play.devices import Frame
from exabot.play.pace import FRAME
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.table import Table
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.puzzles.solitaire.reader.sampling import Levels, cut_grey

CREEP = (12, 24, 36)
"""Steps along the card's own strip, where however late a press can grab no other card."""
STILL = 0.12
"""A picture that has not changed for this long has come to rest."""
LONGEST_GLIDE = 2.5
# Parts of a held card, from the pointer. They keep clear of a pointer that the game draws.
LEFT_SIDE = Box(-layout.GRIP.x - 10, -layout.GRIP.y, 50, 160)
RIGHT_SIDE = Box(20, 66, 50, 104)
REACH = 112
"""How far to either side of the pointer a held card may show, with its creep and its shadow."""
MARK = Box(4, 0, layout.MARK_WIDTH, layout.MARK_HEIGHT)
CHANGED_LEVEL, CHANGED_PIXELS = 0.22, 24
"""Ink that moves changes a patch by this much. Grain or a highlight does not."""


class Outcome(Enum):
    """What a watched drag showed. Whether the cards then landed is for the next look to say."""

    NOT_LIFTED = auto()
    LANDED_BEFORE = auto()
    """The picture was late: an earlier try has made the move, so these cards were put back."""
    ARRIVED = auto()
    """The way was too short to tell how."""
    JUMPED = auto()
    GLIDED = auto()
    """The cards trailed the pointer. Let go early, they could land on a column in between."""


class Drag:
    """Carries the cards under the pointer, at `source`, to where the pointer is at `drop`."""

    def __init__(self, controls: Controls, table: Table, source: Place, drop: Point) -> None:
        self._controls, self._pointer, self._pace = controls, controls.pointer, controls.pace
        self._table, self._grip, self._drop = table, layout.grip(*source), drop
        self._cards = len(table.piles[source.pile]) - source.row

    def by_the_clock(self) -> None:
        """A game that misses an event leaves the cards where they were, or lifts none."""
        with self._pointer.pressing():
            if self._pace.gap:
                self._creep(CREEP[0])
            self._move(self._drop)
            self._pointer.pause(self._pace.gap)

    def by_the_picture(self, earlier_landing: Place | None = None) -> Outcome:
        """Jump only once the cards have lifted, and let go only once they have arrived.

        `earlier_landing` is where they lie if an earlier try has worked without showing it yet.
        """
        with self._pointer.pressing():
            if not self._lift():
                self._put_back()
                return Outcome.NOT_LIFTED
            if earlier_landing is not None and self._shows_landing(earlier_landing):
                self._put_back()
                return Outcome.LANDED_BEFORE
            outcome = self._carry()
            self._pointer.pause(self._pace.hold)
            return outcome

    def lift_and_put_back(self) -> bool:
        """Returns whether the cards lifted."""
        with self._pointer.pressing():
            lifted = self._lift()
            self._put_back()
        return lifted

    def _put_back(self) -> None:
        self._move(self._grip)
        self._pointer.pause(self._pace.hold)

    def _lift(self) -> bool:
        """A grabbed card looks like any other until it moves, so creep until it follows."""
        self._pointer.pause(self._pace.hold - FRAME)
        side = _Patch(self._table, LEFT_SIDE.moved(*self._grip), self._controls.tracker.grab())
        for distance in CREEP:
            self._creep(distance)
            if any(map(side.has_changed, self._controls.frames(self._answer_time))):
                return True
        return False

    def _shows_landing(self, place: Place) -> bool:
        """The picture is moving again, so all that was hidden shows within its lag."""
        mark = _Patch(self._table, MARK.moved(*place.corner), self._table.frame)
        return any(map(mark.has_changed, self._controls.frames(self._answer_time)))

    def _carry(self) -> Outcome:
        before, clock = self._controls.tracker.frame or self._table.frame, self._controls.clock
        target = _Patch(self._table, self._far_side().moved(*self._drop), before)
        way = self._way()
        on_the_way = way and _Patch(self._table, way, before)
        self._move(self._drop)
        arrived_at, glided = None, False
        for frame in self._controls.frames(LONGEST_GLIDE):
            glided = glided or bool(on_the_way and on_the_way.has_changed(frame))
            if target.has_changed(frame):
                glided = glided or arrived_at is not None
                arrived_at = clock.now()
            # Cards that glide soon show it, while those that seem to rest may be between frames.
            still = STILL if glided else min(STILL, self._pace.lag + FRAME)
            if arrived_at is not None and clock.now() - arrived_at >= still:
                break
        if arrived_at is None:
            # If any cards are held after all, they have had time to come.
            return Outcome.NOT_LIFTED
        if glided:
            return Outcome.GLIDED
        return Outcome.JUMPED if way else Outcome.ARRIVED

    def _far_side(self) -> Box:
        """The side of the cards that arrives last: by then they lie on no other column."""
        if self._drop.x < self._grip.x:
            return LEFT_SIDE
        # On the right only the last card of a run is sure to show any ink.
        return RIGHT_SIDE._replace(height=RIGHT_SIDE.height + layout.ROW_PITCH * (self._cards - 1))

    def _way(self) -> Box | None:
        """The table between the cards' two places, if they are far enough apart to leave any."""
        (left, right), (top, bottom) = map(sorted, zip(self._grip, self._drop, strict=True))
        way = Box.between(left + REACH, top, right - REACH, bottom + LEFT_SIDE.bottom)
        return way if way.width > layout.MARK_WIDTH else None

    @property
    def _answer_time(self) -> float:
        return 1.5 * self._pace.lag + self._pace.hold

    def _creep(self, distance: float) -> None:
        # Leftwards: a card that creeps to the right would hide the next column's marks.
        self._move(Point(self._grip.x - distance, self._grip.y))

    def _move(self, point: Point) -> None:
        self._pointer.pause(self._pace.hold)
        self._pointer.move(self._table.on_desktop(point))


class _Patch:
    """A part of the table, remembered as it looked when it last changed."""

    def __init__(self, table: Table, box: Box, frame: Frame) -> None:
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
