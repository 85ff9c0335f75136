"""What a move is made with: mouse events at the game's pace, and a watch on the picture."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from exabot.geometry import Point
from exabot.play.devices import CHECK_INTERVAL, Arrow, Clock, Frame, Mouse, poll
from exabot.play.pace import Gaps, Pace

CAPTURE_INTERVAL = 0.003
"""The least time from one capture to the next. A capture that waits for a refresh takes more."""


class Camera(Protocol):
    """What a move needs of the `Tracker`."""

    captured_at: float

    @property
    def snapshot(self) -> object: ...

    def grab(self) -> Frame: ...


class Timing(NamedTuple):
    """How a move was made."""

    gaps: Gaps
    """The shortest pause of each kind, or infinity if there was none."""
    ended_at: float
    was_watched: bool
    """Waiting for the picture makes up for a short hold."""


class Mover:
    """Each event waits until the pace allows it.

    Every wait, and every event but `let_go`, raises `MouseTakenError` if the user is at the PC.
    """

    def __init__(self, mouse: Mouse, clock: Clock, pace: Pace, camera: Camera) -> None:
        self._mouse, self.clock, self.pace, self._camera = mouse, clock, pace, camera
        self.place: Point | None = None
        """Where the pointer was last sent."""
        self.is_down = False
        self.moved_at = self.pressed_at = self.released_at = -math.inf
        self.ended_at = -math.inf
        """When the last move took effect: with its release, or with the press of a second click."""
        self._has_watched = False
        self._shortest: dict[str, float] = {}

    @property
    def last_event_at(self) -> float:
        return max(self.moved_at, self.pressed_at, self.released_at)

    @property
    def move_due(self) -> float:
        """When the game will have seen the last event."""
        return self.last_event_at + self.pace.gaps.hold

    @property
    def press_due(self) -> float:
        gaps = self.pace.gaps
        return max(
            self.moved_at + gaps.hover,
            self.released_at + gaps.hold,
            self.ended_at + getattr(gaps, self._up_gap),
        )

    def move(self, point: Point) -> None:
        """Jump there, dragging if the button is down."""
        if self.place is None or math.dist(point, self.place) >= 1:
            self.wait_until(self.move_due)
            self._mouse.move(point)
            self.place, self.moved_at = point, self.clock.now()

    def press(self) -> None:
        if not self.is_down:
            self._push(self._mouse.press)
            self.is_down = True

    def release(self, held: float = 0) -> None:
        """Let go, once the button has been down for at least that long."""
        gaps = self.pace.gaps
        self.wait_until(max(self.pressed_at + max(held, gaps.hold), self.moved_at + gaps.carry))
        self.let_go()
        if self.moved_at > self.pressed_at:
            self._note("carry", self.released_at - self.moved_at)

    def let_go(self) -> None:
        """Release at once. This always works."""
        self._mouse.release()
        if self.is_down:
            self.is_down = False
            self._note_release()

    def clear_button(self) -> None:
        """Let go of a button that somebody else left down."""
        self._mouse.clear_button()

    def click(self, held: float = 0) -> None:
        self.press()
        self.release(held)

    def tap(self, key: Arrow, held: float = 0) -> None:
        try:
            self._push(lambda: self._mouse.set_key(key, True))
            self.wait_until(max(self.move_due, self.pressed_at + held))
        finally:
            self._mouse.set_key(key, False)
            self._note_release()

    def wait_until(self, time: float) -> None:
        if (seconds := time - self.clock.now()) > 0:
            for _ in self.poll(seconds, CHECK_INTERVAL):
                pass

    def poll(
        self, seconds: float = math.inf, interval: float = CAPTURE_INTERVAL
    ) -> Iterator[float]:
        for passed in poll(self.clock, seconds, interval):
            self._mouse.check()
            yield passed

    @property
    def frame_age(self) -> float:
        return self.clock.now() - self._camera.captured_at

    @property
    def sees_board(self) -> bool:
        """Whether the last frame could be read."""
        return self._camera.snapshot is not None

    def grab(self) -> Frame:
        return self._camera.grab()

    def frames(self, seconds: float) -> Iterator[Frame]:
        """Watch the game for that long, and for one frame at least."""
        self._has_watched = True
        return (self.grab() for _ in self.poll(seconds))

    def end_move(self) -> Timing:
        """The timing of all that was sent since the last call."""
        shortest = self._shortest | {"hold": self.pace.gaps.hold}
        gaps = Gaps(*(shortest.get(name, math.inf) for name in Gaps._fields))
        timing = Timing(gaps, self.ended_at, self._has_watched)
        self._shortest, self._has_watched = {}, False
        return timing

    @property
    def _up_gap(self) -> str:
        return "again" if "rest" in self._shortest else "rest"

    def _push(self, send: Callable[[], None]) -> None:
        self.wait_until(self.press_due)
        # Timed before it is sent, since the game may see it any time from now.
        now = self.clock.now()
        send()
        self._note("hover", now - self.moved_at)
        self._note(self._up_gap, now - self.ended_at)
        self.pressed_at = self.clock.now()

    def _note_release(self) -> None:
        self.released_at = self.clock.now()
        self.ended_at = self.pressed_at if "again" in self._shortest else self.released_at

    def _note(self, gap: str, seconds: float) -> None:
        self._shortest[gap] = min(seconds, self._shortest.get(gap, math.inf))
