"""Carrying cards: by the clock where that is known to work, or else by the picture.

Some games leave a card on the pointer after a click. Then two clicks make a move.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from exabot.geometry import Box, Point
from exabot.play.mover import Mover
from exabot.play.pace import FRAME
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.view import Patch, TableView
from exabot.puzzles.solitaire.reader.marks import Place
from exabot.puzzles.solitaire.reader.sampling import Surfaces

CREEP = (12, 24, 36)
"""Steps along the card's own strip, where however late a press can grab no other card."""
TUG = Point(-12, -21)
"""Still clear of the next column. A late press up there finds a card that does not lift."""
STILL = 0.12
"""A picture that has not changed for this long has come to rest."""
LONGEST_GLIDE = 2.5
# Parts of a held card, from the pointer. They keep clear of a pointer that the game draws.
LEFT_SIDE = Box(-layout.GRIP.x - 10, -layout.GRIP.y, 50, 160)
RIGHT_SIDE = Box(20, 66, 50, 104)
REACH = 112
"""How far to either side of the pointer a held card may show, with its creep and its shadow."""
MARK = Box(4, 0, layout.MARK_WIDTH, layout.MARK_HEIGHT)
"""Clear of a ring that a game may draw round the piles that would take the cards."""


class DragResult(Enum):
    """What a watched drag showed. Whether the cards then landed is for the next look to say."""

    NOT_LIFTED = auto()
    LANDED_BEFORE = auto()
    """The picture was late: an earlier try has made the move, so these cards were put back."""
    LIFTED = auto()
    """The rest of the way was not watched."""
    ARRIVED = auto()
    """The way was too short to tell how."""
    JUMPED = auto()
    GLIDED = auto()
    """The cards trailed the pointer. Let go early, they could land on a column in between."""


class Style(NamedTuple):
    """How the game is known to want its cards carried."""

    clicks: bool = False
    """Click to pick up and click to put down, instead of holding the button."""
    held: float = 0
    """A shorter drag would be taken for a click."""
    tug: bool = False
    """A drag takes hold only once the pointer has moved, so it begins with a short step."""


class Drag:
    """Carries the cards under the pointer, at `source`, to where the pointer is at `drop`."""

    def __init__(
        self, mover: Mover, table: TableView, source: Place, drop: Point, style: Style
    ) -> None:
        self._mover, self._pace, self._style = mover, mover.pace, style
        self._table, self._grip, self._drop = table, layout.grip(*source), drop
        self._cards = len(table.piles[source.pile]) - source.row
        self.lifted_at = math.inf
        """How far the pointer had crept when the cards were seen to follow."""

    def by_the_clock(self) -> None:
        """A game that misses an event leaves the cards where they were, or on the pointer.

        Only cards that glide could land on the way, so they must have been seen to jump.
        """
        self._pick_up()
        if self._style.tug:
            self._tug()
        self._move(self._drop)
        self._put_down()

    def by_the_picture(
        self, earlier_try: tuple[Place, float] | None = None, watch_arrival: bool = True
    ) -> DragResult:
        """Jump only once the cards have lifted, and let go only once they have arrived.

        An earlier try may have worked without showing it yet: that is where it would have laid
        the cards, and how long it took.
        """
        self._pick_up()
        if not self._lift():
            self._put_back()
            return DragResult.NOT_LIFTED
        if earlier_try and self._shows_landing(*earlier_try):
            self._put_back()
            return DragResult.LANDED_BEFORE
        if self._style.tug and self.lifted_at == CREEP[0]:
            self._tug()
        if not watch_arrival:
            self._move(self._drop)
            self._put_down()
            return DragResult.LIFTED
        outcome = self._carry()
        self._mover.wait_until(self._mover.move_due)
        if self._mover.is_down or outcome is not DragResult.NOT_LIFTED:
            self._put_down()
        return outcome

    def lift_and_put_back(self) -> bool:
        """Returns whether the cards lifted."""
        self._pick_up()
        lifted = self._lift()
        self._put_back()
        return lifted

    def _pick_up(self) -> None:
        self._mover.press()
        if self._style.clicks:
            self._mover.release()

    def _tug(self) -> None:
        self._move(Point(self._grip.x + TUG.x, self._grip.y + TUG.y))

    def _put_down(self) -> None:
        if self._style.clicks:
            self._mover.click()
        else:
            self._mover.release(self._style.held)

    def _put_back(self) -> None:
        """Whatever a click has picked up is left for `put_down`, which first makes sure of it."""
        if self._mover.is_down:
            # Not on the very spot, where it would be a click.
            self._tug()
            self._mover.wait_until(self._mover.move_due)
            self._put_down()

    def _lift(self) -> bool:
        """A grabbed card looks like any other until it moves, so creep until it follows."""
        self._mover.wait_until(self._mover.move_due - FRAME)
        side = Patch(self._table, LEFT_SIDE.moved(*self._grip), self._mover.grab())
        for distance in CREEP:
            self._creep(distance)
            answer_time = 1.5 * self._pace.lag + self._pace.gaps.hold
            if any(map(side.has_changed, self._mover.frames(answer_time))):
                self.lifted_at = distance
                return True
        return False

    def _shows_landing(self, place: Place, took: float) -> bool:
        """The picture is moving again, so the rest of that try shows in the time that it took."""
        mark = Patch(self._table, MARK.moved(*place.corner), self._table.frame)
        return any(
            mark.has_changed(frame)
            or Surfaces(frame.image, self._table.transform).shows_card_back(place.pile)
            for frame in self._mover.frames(took + FRAME / 2)
        )

    def _carry(self) -> DragResult:
        before, clock = self._mover.grab(), self._mover.clock
        target = Patch(self._table, self._far_side().moved(*self._drop), before)
        way = self._way()
        on_the_way = way and Patch(self._table, way, before)
        self._move(self._drop)
        arrived_at, glided = None, False
        for frame in self._mover.frames(LONGEST_GLIDE):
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
            return DragResult.NOT_LIFTED
        if glided:
            return DragResult.GLIDED
        return DragResult.JUMPED if way else DragResult.ARRIVED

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

    def _creep(self, distance: float) -> None:
        # Leftwards: a card that creeps to the right would hide the next column's marks.
        self._move(Point(self._grip.x - distance, self._grip.y))

    def _move(self, point: Point) -> None:
        self._mover.move(self._table.on_desktop(point))
