"""What a game is handed to make a move with."""

from collections.abc import Iterator
from dataclasses import dataclass

from exabot.play.devices import Clock, Frame
from exabot.play.pace import Pace
from exabot.play.pointer import Pointer
from exabot.play.tracker import Tracker

POLL = 0.003
"""The least time from one capture to the next. A capture that waits for a refresh takes more."""


@dataclass(frozen=True)
class Controls:
    pointer: Pointer
    tracker: Tracker
    pace: Pace
    clock: Clock

    def frames(self, seconds: float) -> Iterator[Frame]:
        """Watch the game for that long, and for one frame at least."""
        deadline = self.clock.now() + seconds
        while True:
            started = self.clock.now()
            yield self.tracker.grab()
            if self.clock.now() >= deadline:
                return
            self.pointer.wait_until(started + POLL)
