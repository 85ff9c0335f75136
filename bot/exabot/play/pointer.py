"""The bot's hold on the mouse: it spaces the events, and ends when the user reaches for it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from exabot.errors import MouseTakenError
from exabot.geometry import Point
from exabot.play.devices import CHECK_INTERVAL, Clock, Mouse, await_rest

AT_REST = 0.3
"""How long the user must have left the mouse alone before the bot takes it."""


class Pointer:
    """Every wait and every move raises `MouseTakenError` if the user has moved the mouse."""

    def __init__(self, mouse: Mouse, clock: Clock) -> None:
        self._mouse, self._clock = mouse, clock
        self.sent_to: Point | None = None
        self.last_event = -math.inf

    def take(self, rest: float) -> None:
        """Wait until the user, who may be switching windows, has left the mouse for that long."""
        self.sent_to = None
        await_rest(self._mouse, self._clock, rest)
        with suppress(MouseTakenError):
            self.check()

    def check(self) -> None:
        self._mouse.check()

    def wait_until(self, deadline: float) -> None:
        self.check()
        while (left := deadline - self._clock.now()) > 0:
            # The allowance keeps rounding from leaving a rest too small to pass.
            self._clock.sleep(min(CHECK_INTERVAL, left + 1e-6))
            if left > CHECK_INTERVAL:
                self.check()

    def pause(self, gap: float) -> None:
        """Leave that long since the last event."""
        if self._clock.now() < self.last_event + gap:
            self.wait_until(self.last_event + gap)

    def move(self, point: Point) -> None:
        self._mouse.move(point)
        self.sent_to, self.last_event = point, self._clock.now()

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
