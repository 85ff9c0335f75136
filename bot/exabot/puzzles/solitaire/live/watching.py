"""A gesture that is watched: the cards are seen to lift, and may be seen to arrive."""

import math
from enum import Enum, auto
from typing import NamedTuple

from exabot.geometry import Box, Point
from exabot.play.pace import FRAME
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.gestures import Gesture
from exabot.puzzles.solitaire.live.hand import Hand, UnsafeError
from exabot.puzzles.solitaire.live.possibilities import Possibility
from exabot.puzzles.solitaire.live.view import Patch, TableView
from exabot_solver.solitaire.rules import CardMove

CREEP_PIXELS = (12, 24, 36)
"""Steps to the left along the card's own strip. To the right it would hide the next column."""
STILL_SECONDS = 0.12
"""A picture that has not changed for this long has come to rest."""
LONGEST_GLIDE_SECONDS = 2.5
# These two parts of a held card are measured from the pointer, and keep clear of a drawn pointer.
LEFT_SIDE = Box(-layout.GRIP.x - 10, -layout.GRIP.y, 50, 160)
RIGHT_SIDE = Box(20, 66, 50, 104)
REACH_PIXELS = 112
"""How far to either side of the pointer a held card may show, with its creep and its shadow."""


class Sighting(Enum):
    """What the picture showed of a gesture. The next look says whether the cards landed."""

    UNWATCHED = auto()
    NOT_LIFTED = auto()
    PUT_BACK = auto()
    """Cards lifted, and were let go where they could not land."""
    LIFTED = auto()
    """The rest of the way was not watched."""
    ARRIVED = auto()
    """The way was too short to tell whether the cards jumped or glided."""
    JUMPED = auto()
    GLIDED = auto()


CARRIED = (Sighting.LIFTED, Sighting.ARRIVED, Sighting.JUMPED, Sighting.GLIDED)


class Attempt(NamedTuple):
    """One try at a move."""

    gesture: Gesture
    sighting: Sighting = Sighting.UNWATCHED
    lift_pixels: float = math.inf
    """How far the pointer had crept when the cards were seen to follow."""
    pressed_early: bool = False
    """Whether the following move's press was sent before this move showed."""
    is_explained: bool = False
    """Whether the try is known to have failed for another reason than the pace."""

    @property
    def was_a_whole_drag(self) -> bool:
        return not self.gesture.clicks and self.sighting in (Sighting.UNWATCHED, *CARRIED)


class WatchedGesture:
    def __init__(self, hand: Hand, table: TableView, move: CardMove, gesture: Gesture) -> None:
        self._hand, self._mover, self._pace = hand, hand.mover, hand.mover.pace
        self._table, self._move, self._gesture = table, move, gesture

    def make(self, *, watch_arrival: bool) -> Attempt:
        """Jump only once the cards have lifted, and perhaps let go only once they have arrived.

        Raises `UnsafeError`, with the cards put back, if the picture leaves too much doubt.
        """
        hand, gesture, lift_pixels = self._hand, self._gesture, self._lift()
        if lift_pixels == math.inf:
            self._put_back()
            return Attempt(gesture, Sighting.NOT_LIFTED)
        try:
            hand.send(gesture.tug)
            sighting = self._carry() if watch_arrival else Sighting.LIFTED
            # A second click with nothing on the pointer would pick up the target's card.
            if not (gesture.clicks and sighting is Sighting.NOT_LIFTED):
                hand.send(gesture.put_down, gesture.hold_seconds)
        except UnsafeError:
            self._put_back()
            raise
        return Attempt(gesture, sighting, lift_pixels)

    def lift_and_put_back(self) -> Attempt:
        sighting = Sighting.PUT_BACK if self._lift() < math.inf else Sighting.NOT_LIFTED
        self._put_back()
        return Attempt(self._gesture, sighting, is_explained=True)

    def _put_back(self) -> None:
        """Cards that a click has picked up stay on the pointer until the picture proves it."""
        if self._hand.mouse.is_down:
            self._mover.wait_until(self._mover.pressed_at + self._gesture.hold_seconds)
            self._hand.park()

    def _lift(self) -> float:
        """A grabbed card looks like any other until it moves, so creep until it follows.

        Returns the length of that creep, or infinity if nothing followed.
        """
        mover, start = self._mover, self._gesture.start
        self._hand.send(self._gesture.pick_up)
        mover.wait_until(mover.move_due - FRAME)
        side = Patch(self._table, LEFT_SIDE.moved(*start), mover.grab())
        for pixels in CREEP_PIXELS:
            self._hand.send(self._gesture.carry_to(Point(start.x - pixels, start.y)))
            if any(
                map(side.has_changed, mover.frames(1.5 * self._pace.lag + self._pace.gaps.hold))
            ):
                self._learn_from_lift()
                return pixels
        return math.inf

    def _learn_from_lift(self) -> None:
        """The picture is moving, so a pile that still looks the same has not been touched."""
        hand, table = self._hand, self._table
        doubted = set().union(*map(self._other_piles, hand.possibilities))
        untouched = {pile: Patch(table, _marks_of(pile), table.frame) for pile in doubted}
        # After a freeze the picture may first show the start of an earlier try, and then its end.
        may_be_late = doubted and self._pace.failures_in_a_row
        for frame in self._mover.frames(self._pace.lag - FRAME / 2 if may_be_late else 0):
            untouched = {pile: at for pile, at in untouched.items() if not at.has_changed(frame)}
        hand.see_lift()
        hand.possibilities = frozenset(
            each for each in hand.possibilities if self._other_piles(each).isdisjoint(untouched)
        )

    def _other_piles(self, possibility: Possibility) -> set[int]:
        """The piles, apart from the move's source, that would look different."""
        piles = {move.target for move in possibility.moves}
        if possibility.held:
            piles.add(possibility.held.source)
        return piles - {self._move.source}

    def _carry(self) -> Sighting:
        """Jump to the end, and watch until the cards have come to rest there."""
        before, clock, end = self._mover.grab(), self._mover.clock, self._gesture.end
        target = Patch(self._table, self._far_side().moved(*end), before)
        way = self._way()
        on_the_way = way and Patch(self._table, way, before)
        self._hand.send(self._gesture.carry_to(end))
        arrived_at, glided = None, False
        for frame in self._mover.frames(LONGEST_GLIDE_SECONDS):
            glided = glided or bool(on_the_way and on_the_way.has_changed(frame))
            if target.has_changed(frame):
                glided = glided or arrived_at is not None
                arrived_at = clock.now()
            # Cards that glide soon show it, while those that seem to rest may be between frames.
            still = STILL_SECONDS if glided else min(STILL_SECONDS, self._pace.lag + FRAME)
            if arrived_at is not None and clock.now() - arrived_at >= still:
                break
        self._hand.catch_up()
        self._mover.wait_until(self._mover.move_due)
        if arrived_at is None:
            return Sighting.NOT_LIFTED
        if glided:
            return Sighting.GLIDED
        return Sighting.JUMPED if way else Sighting.ARRIVED

    def _far_side(self) -> Box:
        """The side of the cards that arrives last: by then they lie on no other column."""
        if self._gesture.end.x < self._gesture.start.x:
            return LEFT_SIDE
        # On the right only the last card of a run is sure to show any ink.
        run_height = layout.ROW_PITCH * (len(self._move.cards) - 1)
        return RIGHT_SIDE._replace(height=RIGHT_SIDE.height + run_height)

    def _way(self) -> Box | None:
        """The table between the cards' two places, if they are far enough apart to leave any."""
        (left, right), (top, bottom) = map(sorted, zip(*self._gesture[:2], strict=True))
        way = Box.between(left + REACH_PIXELS, top, right - REACH_PIXELS, bottom + LEFT_SIDE.bottom)
        return way if way.width > layout.MARK_WIDTH else None


def _marks_of(pile: int) -> Box:
    """The pile's corner marks, and the paper beside them against which a card's back shows."""
    first, last = layout.mark_box(pile, 0), layout.card_box(pile, layout.MOST_ROWS)
    return Box.between(first.x - 10, first.y, first.right, last.y + layout.MARK_HEIGHT)
