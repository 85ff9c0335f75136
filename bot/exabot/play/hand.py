"""The bot's hold on the mouse: it paces the events, and lets go when the user reaches for it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from exabot.devices import Clock, Mouse
from exabot.errors import NotReadyError, StoppedError
from exabot.play.pace import Pace
from exabot.shapes import Point

POLL = 0.001
NUDGE = 6
"""A pointer further than this from where it was sent has been moved by the user."""
AT_REST = 0.3
"""How long the user must have left the mouse alone before the bot takes it."""
ARRIVAL_PATIENCE = 1.0
SHORTEST_CLICK = 0.04
"""A game that samples the mouse once a frame misses a quicker click."""


class Hand:
    """Every wait and every event raises `StoppedError` if the user has taken the mouse."""

    def __init__(self, mouse: Mouse, clock: Clock, pace: Pace) -> None:
        self.clock, self.pace = clock, pace
        self._mouse = mouse
        # Where the pointer may be: some systems report a move only a little after it was sent.
        self._sent: list[Point] = []
        self.last_event = -math.inf

    def take(self) -> None:
        """Wait until the user, who may be switching windows, has let go of the mouse."""
        place = None
        while place != (place := self._mouse.position()):
            self.clock.sleep(AT_REST)
        self._sent = [place]

    def check(self) -> None:
        place = self._mouse.position()
        while self._sent and math.dist(place, self._sent[0]) > NUDGE:
            if len(self._sent) == 1:
                raise StoppedError("Stopped: you moved the mouse.")
            del self._sent[0]

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        """Wait that long at most, and say whether `until` came true."""
        deadline = self.clock.now() + seconds
        while not until():
            if (left := deadline - self.clock.now()) <= 0:
                return False
            self.rest(min(POLL, left + 1e-6))
        return True

    def rest(self, seconds: float) -> None:
        self.clock.sleep(seconds)
        self.check()

    def pause(self) -> None:
        """Leave the pace's gap since the last event."""
        self.wait(self.last_event + self.pace.gap - self.clock.now())

    def move(self, point: Point) -> None:
        self.check()
        self._mouse.move(point)
        self._sent.append(point)
        self.last_event = self.clock.now()

    def hover(self, point: Point) -> None:
        """Go to a place that is to be pressed, and make sure of being there."""
        self.pause()
        self.move(point)
        if not self.wait(ARRIVAL_PATIENCE, lambda: self._is_at(point)):
            raise NotReadyError("The pointer does not go where it is sent. Try 'exabot doctor'.")
        self.pause()

    @contextmanager
    def pressing(self) -> Iterator[None]:
        try:
            self._mouse.press()
            self.last_event = self.clock.now()
            yield
            self.pause()
        finally:
            self._mouse.release()
            self.last_event = self.clock.now()

    def click(self, held: float = 0) -> None:
        with self.pressing():
            self.wait(max(held, SHORTEST_CLICK))

    def _is_at(self, point: Point) -> bool:
        return math.dist(self._mouse.position(), point) <= NUDGE
