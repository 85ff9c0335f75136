"""One drag of cards, paced by the picture instead of the clock.

A card that has been grabbed looks like one that has not, until the pointer moves. So the pointer
creeps along the card's own strip until the picture shows the card coming with it, and only then
jumps to the target. However late the game samples the press, it grabs the right card.
"""

from bisect import bisect

import cv2
import numpy as np

from exabot import layout
from exabot.devices import Screen
from exabot.play.eyes import TableSight
from exabot.play.hand import Hand
from exabot.shapes import Box, Point
from exabot.vision.solitaire.placement import grey

CREEP_TIMES = (0.01, 0.022, 0.036, 0.054, 0.08, 0.12, 0.18, 0.27, 0.4, 0.55, 0.75, 1.0)
"""When each step along the strip is due: quickly at first, yet with steps left after a stall."""
CREEP_STEP = 5
"""Enough for the reader to refuse a held card. The creep never turns back, for the same reason."""
CREEP_START = -20
DROP_BELOW = 10
"""Held exactly over an empty slot, a card would look as if it had landed."""
CHANGED_LEVELS, CHANGED_SHARE = 50, 0.01
"""Ink moving changes a patch by this much; a highlight under the pointer does not."""


class Dragger:
    def __init__(self, screen: Screen, hand: Hand) -> None:
        self._screen, self._hand = screen, hand

    def drag(self, sight: TableSight, source: tuple[int, int], target: tuple[int, int]) -> bool:
        """Carry the card at one (pile, row), where the pointer is, onto another. Did it lift?"""
        hand = self._hand
        corner = layout.card_box(*source)._replace(width=32, height=layout.ROW_PITCH)
        corner_patch = _Patch(self._screen, sight.box_on_desktop(corner))
        with hand.pressing():
            hand.pause()
            steps = self._lift(sight, source, corner_patch)
            if steps is not None:
                self._carry(sight, target, steps)
        return steps is not None

    def _lift(self, sight: TableSight, source: tuple[int, int], corner: "_Patch") -> int | None:
        """Creep until the card follows. Returns the step at which the game must have grabbed it."""
        hand = self._hand
        started, steps = hand.clock.now(), 0

        def creep() -> bool:
            nonlocal steps
            due = bisect(CREEP_TIMES, hand.clock.now() - started)
            if due > steps:
                steps += 1
                hand.move(grip(sight, source, steps))
            return steps > 0 and corner.has_changed()

        if not hand.wait(CREEP_TIMES[-1] + 2 * hand.pace.lag, creep):
            return None
        return max(
            0, min(steps, bisect(CREEP_TIMES, hand.clock.now() - started - hand.pace.lag)) - 1
        )

    def _carry(self, sight: TableSight, target: tuple[int, int], steps: int) -> None:
        hand = self._hand
        # At full speed the release follows the jump at once. A game that failed that is watched.
        landing = layout.card_box(*target)._replace(height=2 * layout.ROW_PITCH)
        patch = _Patch(self._screen, sight.box_on_desktop(landing)) if hand.pace.gap else None
        hand.pause()
        hand.move(grip(sight, target, steps, DROP_BELOW))
        if patch:
            hand.wait(CREEP_TIMES[-1], patch.has_changed)


def grip(sight: TableSight, place: tuple[int, int], steps: int = 0, below: int = 0) -> Point:
    """The desktop point on a card's strip, that many steps into the creep."""
    x, y = layout.grip(*place)
    return sight.on_desktop(Point(x + CREEP_START + CREEP_STEP * steps, y + below))


class _Patch:
    """A small part of the screen, remembered as it first looked."""

    def __init__(self, screen: Screen, region: Box) -> None:
        self._screen, self._region = screen, region
        self._first = grey(screen.grab(region).image)

    def has_changed(self) -> bool:
        change = cv2.absdiff(grey(self._screen.grab(self._region).image), self._first)
        return bool(np.mean(change > CHANGED_LEVELS) > CHANGED_SHARE)
