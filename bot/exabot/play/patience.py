"""When a run that is getting nowhere gives up."""

import math

from exabot.errors import OffScreenError, StuckError
from exabot.play.devices import Clock
from exabot.play.listener import Listener

TRYING = 30.0
"""Seconds of trying without getting nearer a win."""
GAPS_OF_TRYING = 20
"""A slow fixed pace adds the pauses of a few moves to that."""
LONGEST_ANIMATION = 1.5
"""A picture that is unreadable for less than this is only a card on its way."""
LONGEST_DEAL = 7.0


class Patience:
    """Waiting for the game to show has a long limit. Trying moves that fail has a short one."""

    def __init__(self, seconds: float, least_gap: float, clock: Clock, listener: Listener) -> None:
        self._waiting_limit, self._trying_limit = seconds, TRYING + GAPS_OF_TRYING * least_gap
        self._clock, self._listener = clock, listener
        self._trying_since = clock.now()
        self._waiting_since: float | None = None
        self._deal_ends = -math.inf
        self.waited = 0.0
        """How long the present wait has lasted."""

    def progressed(self) -> None:
        self.end_wait()
        self._trying_since = self._clock.now()

    def expect_deal(self) -> None:
        self._deal_ends = self._clock.now() + LONGEST_DEAL

    def wait(self, cause: Exception) -> None:
        """Note that nothing can be done just now. Raises `StuckError` once that has lasted."""
        if self._waiting_since is None:
            self._waiting_since = self._clock.now()
        self.waited = self._clock.now() - self._waiting_since
        if self.waited < LONGEST_ANIMATION or self._clock.now() < self._deal_ends:
            return
        reason = str(cause).rstrip(".")
        limit = self._waiting_limit
        if self.waited > (min(limit, TRYING) if isinstance(cause, OffScreenError) else limit):
            raise StuckError(f"Gave up after waiting {self.waited:.0f} seconds: {reason}.")
        self._listener.on_wait(reason)

    def end_wait(self) -> None:
        self._trying_since += self.waited
        self._waiting_since, self.waited = None, 0

    def keep_trying(self, complaint: str) -> None:
        """Raises `StuckError` if there has been no progress for too long, waits apart."""
        if self._clock.now() - self.waited - self._trying_since > self._trying_limit:
            raise StuckError(f"No progress for {self._trying_limit:.0f} seconds: {complaint}.")
