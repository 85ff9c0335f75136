"""Putting down a card that hangs on the pointer, once the picture has proved that one does."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations

from more_itertools import last

from exabot.geometry import Box, Point
from exabot.play.devices import Frame
from exabot.play.mover import Mover
from exabot.play.pace import FRAME
from exabot.puzzles.solitaire.live.gestures import Gesture
from exabot.puzzles.solitaire.live.hand import PARKING_POINT
from exabot.puzzles.solitaire.live.view import Patch, TableView
from exabot.puzzles.solitaire.live.watching import CREEP_PIXELS, LEFT_SIDE, REACH_PIXELS

PARKING_SPOTS = (PARKING_POINT, Point(1210, 220))
ROUND_POINTER = Box(-120, -70, 240, 140)
UNDER_POINTER = Box(-4, -4, 8, 8)
BARE_TONE = 0.12
"""The header is darker than this."""
CARD_TONE = 0.08
"""A card on the pointer lightens the header round it by more than this, a drawn pointer by less."""
LONGEST_ANSWER_SECONDS = 0.8


def put_down(table: TableView, mover: Mover, on_found: Callable[[str], None]) -> bool:
    """If a card hangs on the parked pointer, click it off, and return True.

    The proof is that something of a card's size leaves the header with the pointer and comes back
    with it. A cover does not, and the second spot is for when one lies on the first.
    """

    def shows(pointer: Point, condition: Callable[[TableView], bool]) -> TableView | None:
        mover.move(table.on_desktop(pointer))
        later = (table._replace(frame=frame) for frame in mover.frames(LONGEST_ANSWER_SECONDS))
        return next(filter(condition, later), None)

    def follows(spot: Point, away: Point) -> bool:
        def tone(seen: TableView) -> float:
            return seen.tone(ROUND_POINTER.moved(*spot), step=4)

        def has_left(seen: TableView) -> bool:
            is_bare = seen.tone(UNDER_POINTER.moved(*spot)) < BARE_TONE
            return is_bare and tone(seen) < light - CARD_TONE

        if not (there := shows(spot, lambda seen: tone(seen) > CARD_TONE)):
            return False
        light = tone(there)
        if not (gone := shows(away, has_left)):
            return False
        return shows(spot, lambda seen: tone(seen) > tone(gone) + CARD_TONE) is not None

    if table.tone(ROUND_POINTER.moved(*PARKING_SPOTS[0]), step=4) < CARD_TONE:
        return False
    if not any(follows(*spots) for spots in permutations(PARKING_SPOTS)):
        return False
    _click_off(mover, on_found)
    return True


def put_down_from_afar(
    table: TableView, mover: Mover, drag: Gesture, on_found: Callable[[str], None]
) -> bool:
    """The same for a card that the game took hold of only at the end of the last drag.

    It hangs as far from the pointer as that drag was long. With the pointer back there it lies
    over its own place, and the proof is that it follows a creep there and back.
    """
    start, end = drag.start, drag.end
    aside = Point(end.x - CREEP_PIXELS[1], end.y)
    side = partial(Patch, table, LEFT_SIDE.moved(*start))

    def frames_at(pointer: Point) -> Iterator[Frame]:
        mover.move(table.on_desktop(pointer))
        return mover.frames(LONGEST_ANSWER_SECONDS)

    # The proof is slow, so whatever passes by itself gets its time first.
    is_due = mover.clock.now() > mover.released_at + 2 * LONGEST_ANSWER_SECONDS
    if not is_due or math.dist(start, end) < REACH_PIXELS:
        return False
    if not any(map(side(table.frame).has_changed, frames_at(aside))):
        return False
    _, home, crept, back = (last(frames_at(pointer)) for pointer in (end, end, aside, end))
    if not side(home).has_changed(crept) or side(home).has_changed(back):
        return False
    _click_off(mover, on_found)
    return True


def _click_off(mover: Mover, on_found: Callable[[str], None]) -> None:
    on_found("a card hangs on the pointer: putting it down")
    mover.click(held=3 * FRAME)
