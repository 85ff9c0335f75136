"""The mouse on the solitaire's table. It keeps the possibilities, and sends only what is safe."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from exabot.geometry import Point
from exabot.play.mover import Mover
from exabot.puzzles.solitaire.live.possibilities import (
    Event,
    Possibilities,
    Possibility,
    Quirks,
    after_event,
    after_frame,
    caught_up,
    is_safe,
)
from exabot_solver.solitaire.rules import CardMove, Solitaire

PARKING_POINT = Point(960, 220)
"""On the bare header. A card that is held there touches no pile, and goes back if let go."""
PARKED = Event(PARKING_POINT, is_down=False)
LONGEST_FREEZE_SECONDS = 1.4
"""After the mouse has been still for this long, the game is taken to have seen it."""


class UnsafeError(Exception):
    """The events were not sent, since the game might make another move than the planned one."""


class Hand:
    def __init__(self, mover: Mover, to_desktop: Callable[[Point], Point]) -> None:
        self.mover, self._to_desktop = mover, to_desktop
        self.mouse = PARKED
        """As the last event left it."""
        self.possibilities: Possibilities = frozenset()
        """Empty until a board has been seen."""
        self.planned: CardMove | None = None
        self.quirks = Quirks()
        self.saw_lift = False
        """Whether cards were seen out of their place, and have since only been put back."""

    def see(self, board: Solitaire) -> None:
        """A frame shows that board, with every card in its place."""
        remaining = after_frame(self.possibilities, board)
        if self._is_picture_current or not remaining:
            remaining = frozenset([Possibility(board, self.mouse)])
        self.possibilities = remaining

    def catch_up(self) -> None:
        """The picture has answered the last event, so the game has seen it."""
        self.possibilities = caught_up(self.possibilities, self.mouse)

    def see_lift(self) -> None:
        """The picture has answered a creep. If it still shows a board, that may be only a glow."""
        self.catch_up()
        self.saw_lift = not self.mover.sees_board

    def allows(self, events: Sequence[Event]) -> bool:
        return is_safe(self._after(events), self.planned)

    def send(self, events: Sequence[Event], hold_seconds: float = 0) -> None:
        """Send all of the events, or none and raise `UnsafeError`.

        The button is released only once it has been down for `hold_seconds`.
        """
        possibilities = self._after(events)
        if not is_safe(possibilities, self.planned):
            raise UnsafeError
        self.possibilities = possibilities
        self.saw_lift &= all(event.point in (self.mouse.point, PARKING_POINT) for event in events)
        for event in events:
            self.mover.move(self._to_desktop(event.point))
            if event.is_down:
                self.mover.press()
            elif self.mover.is_down:
                self.mover.release(hold_seconds)
            self.mouse = event

    def park(self) -> bool:
        """Let go where nothing can land, or take a safe step that way. True once it is parked."""
        jump, release = self.mouse._replace(point=PARKING_POINT), self.mouse._replace(is_down=False)
        for events in ([jump, PARKED], [release], [jump]):
            if events[-1] == PARKED or events != [self.mouse]:
                with suppress(UnsafeError):
                    self.send(events)
                    return self.mouse == PARKED
        if self._has_waited:
            # Waiting will rule out no more, and the button cannot stay down for ever.
            self.forget()
        return False

    def dispel_doubt(self) -> None:
        """Park until the next board in the picture will leave no doubt."""
        for _ in self.mover.poll():
            if self.park() and self._is_picture_current:
                return

    def forget(self) -> None:
        """Start afresh from the next board that is seen."""
        self.possibilities = frozenset()

    @property
    def _is_picture_current(self) -> bool:
        """Whether a frame with every card in its place proves that the game holds nothing."""
        return self.mouse == PARKED and (self.saw_lift or self._has_waited)

    @property
    def _has_waited(self) -> bool:
        return self.mover.clock.now() > self.mover.last_event_at + LONGEST_FREEZE_SECONDS

    def _after(self, events: Sequence[Event]) -> Possibilities:
        if self._has_waited:
            self.catch_up()
        possibilities = self.possibilities
        for last, event in pairwise([self.mouse, *events]):
            if event != last:
                possibilities = after_event(possibilities, event, self.quirks)
        return possibilities
