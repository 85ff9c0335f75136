"""The bot's hold on the mouse, which ends when the user reaches for it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from exabot.devices import Clock, Mouse
from exabot.errors import MouseTakenError, NotReadyError
from exabot.invocation import command
from exabot.shapes import Point

NUDGE = 6
"""A pointer further than this from where it was sent has been moved by the user."""
AT_REST = 0.3
"""How long the user must have left the mouse alone before the bot takes it."""
CHECK_INTERVAL = 0.02
ARRIVAL_POLL, ARRIVAL_TIMEOUT = 0.001, 1.0


class Pointer:
    """Every wait and every move raises `MouseTakenError` if the user has moved the mouse."""

    def __init__(self, mouse: Mouse, clock: Clock) -> None:
        self._mouse, self._clock = mouse, clock
        # Where the pointer may be: some systems report a move only a little after it was sent.
        self._sent: list[Point] = []
        self.last_event = -math.inf

    def take(self, rest: float = AT_REST) -> None:
        """Wait until the user, who may be switching windows, has left the mouse for that long."""
        self._sent = []
        place, since = self._mouse.position(), self._clock.now()
        while self._clock.now() - since < rest:
            self._clock.sleep(CHECK_INTERVAL)
            if place != (place := self._mouse.position()):
                since = self._clock.now()
        self._sent = [place]

    def check(self) -> None:
        place = self._mouse.position()
        while self._sent and math.dist(place, self._sent[0]) > NUDGE:
            if len(self._sent) == 1:
                raise MouseTakenError("Stopped: you moved the mouse.")
            del self._sent[0]

    def wait_until(self, deadline: float) -> None:
        self.check()
        while (left := deadline - self._clock.now()) > 0:
            # The allowance keeps rounding from leaving a rest too small to pass.
            self._clock.sleep(min(CHECK_INTERVAL, left + 1e-6))
            self.check()

    def pause(self, gap: float) -> None:
        """Leave that long since the last event."""
        self.wait_until(self.last_event + gap)

    def move(self, point: Point) -> None:
        self.check()
        self._mouse.move(point)
        self._sent.append(point)
        self.last_event = self._clock.now()

    def reach(self, point: Point) -> None:
        """Move to a place that is to be pressed, and make sure of being there."""
        self.move(point)
        while math.dist(self._mouse.position(), point) > NUDGE:
            if self._clock.now() > self.last_event + ARRIVAL_TIMEOUT:
                raise NotReadyError(
                    f"The pointer does not go where it is sent. Try '{command('doctor')}'."
                )
            self.wait_until(self._clock.now() + ARRIVAL_POLL)

    def was_sent_to(self, point: Point) -> bool:
        return bool(self._sent) and math.dist(self._sent[-1], point) <= NUDGE

    @contextmanager
    def pressing(self) -> Iterator[None]:
        try:
            self._mouse.press()
            self.last_event = self._clock.now()
            yield
        finally:
            self._mouse.release()
            self.last_event = self._clock.now()

    def click(self, held: float) -> None:
        with self.pressing():
            self.pause(held)
