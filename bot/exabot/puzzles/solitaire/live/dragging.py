"""One drag of cards, paced by the picture instead of the clock.

A card that has been grabbed looks like one that has not, until the pointer moves. So the pointer
creeps along the card's own strip until the picture shows the card coming with it, and only then
jumps to the target. However late the game samples the press, it can grab no other card.
"""

import math
from bisect import bisect

import cv2
import numpy as np

from exabot.devices import Screen
from exabot.play.eyes import TableSight
from exabot.play.hand import Hand
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.reader.placement import grey
from exabot.shapes import Box, Point

Place = tuple[int, int]
"""A pile and a row."""

CREEP_TIMES = (0.01, 0.022, 0.036, 0.054, 0.08, 0.12, 0.18, 0.27, 0.4, 0.55, 0.75, 1.0)
"""When each step along the strip is due: quickly at first, yet with steps left after a stall."""
CREEP_STEP = 5
"""Enough for the reader to refuse a held card. The creep never turns back, for the same reason."""
CREEP_START = -20
DROP_BELOW = 10
"""Held exactly over an empty slot, a card would look as if it had landed."""
CORNER = Box(0, 0, layout.MARK_WIDTH, layout.MARK_HEIGHT)
LANDING = Box.between(CREEP_STEP * len(CREEP_TIMES), 0, layout.CARD_WIDTH, 2 * layout.ROW_PITCH)
"""Where a drop shows on the target, out of reach of a card creeping in from the next column."""
CHANGED_LEVELS, CHANGED_SHARE = 50, 0.01
"""Ink moving changes a patch by this much; a highlight under the pointer does not."""


class Drag:
    """From the card under the pointer, at `source`, onto the card or slot at `target`."""

    def __init__(
        self, screen: Screen, hand: Hand, sight: TableSight, source: Place, target: Place
    ) -> None:
        self._hand, self._pace, self._sight = hand, hand.pace, sight
        self._source, self._target = source, target
        self._corner = _Patch(screen, sight, source, CORNER)
        self._landing = _Patch(screen, sight, target, LANDING)
        self._steps = 0

    def make(self, *, watch_lift: bool) -> bool:
        """Returns False if the card would not lift. Whether it has landed is for a look to say."""
        hand, lag = self._hand, self._pace.lag
        with hand.pressing():
            hand.pause()
            grabbed_at = self._lift(math.inf if watch_lift else self._pace.sure_hold)
            if grabbed_at is None:
                return False
            # If the picture had only frozen, the last try may yet land. Then this is another card.
            if self._pace.has_just_failed and hand.wait(2 * lag, self._landing.has_changed):
                return True
            hand.pause()
            hand.move(grip(self._sight, self._target, grabbed_at, DROP_BELOW))
            if self._pace.gap:
                hand.wait(CREEP_TIMES[-1], self._landing.has_changed)
        # Until this patch changes, reading the whole table would only take time from the game.
        hand.wait(2 * lag, self._landing.has_changed)
        return True

    def _lift(self, sure_hold: float) -> int | None:
        """Creep until the card follows, or surely has. Returns the step at which it was grabbed."""
        clock, started = self._hand.clock, self._hand.clock.now()
        patience = CREEP_TIMES[-1] + 2 * self._pace.lag
        if self._hand.wait(min(patience, sure_hold), lambda: self._creep(clock.now() - started)):
            self._pace.saw_lift(clock.now() - started)
        elif patience < sure_hold:
            return None
        step_shown = bisect(CREEP_TIMES, clock.now() - started - self._pace.lag)
        return max(0, min(self._steps, step_shown) - 1)

    def _creep(self, seconds_held: float) -> bool:
        if self._steps < bisect(CREEP_TIMES, seconds_held):
            self._steps += 1
            self._hand.move(grip(self._sight, self._source, self._steps))
        return self._steps > 0 and self._corner.has_changed()


def grip(sight: TableSight, place: Place, steps: int = 0, below: int = 0) -> Point:
    """The desktop point on a card's strip, that many steps into the creep."""
    x, y = layout.grip(*place)
    return sight.on_desktop(Point(x + CREEP_START + CREEP_STEP * steps, y + below))


class _Patch:
    """Part of a card's place on screen, remembered as it first looked."""

    def __init__(self, screen: Screen, sight: TableSight, place: Place, part: Box) -> None:
        self._screen = screen
        self._region = sight.box_on_desktop(part.moved(*layout.card_box(*place).corner))
        self._first = grey(screen.grab(self._region).image)

    def has_changed(self) -> bool:
        change = cv2.absdiff(grey(self._screen.grab(self._region).image), self._first)
        return bool(np.mean(change > CHANGED_LEVELS) > CHANGED_SHARE)
