"""What the playing loop is handed: a screen, a mouse and a clock, real or simulated.

Places are in desktop coordinates, the ones that the mouse uses. They may be negative, and on a
Retina display one unit may span several pixels.
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, Protocol

from exabot.errors import MouseTakenError, UnavailableError
from exabot.geometry import Box, Image, Point, Transform

Arrow = Literal["up", "down", "left", "right"]

CHECK_INTERVAL = 0.02
"""Seconds between two looks at the mouse."""

NUDGE = 6
"""A pointer further than this from where it was sent has been moved by the user."""


@dataclass(frozen=True)
class Frame:
    """A picture of part of the desktop."""

    image: Image
    region: Box
    foreign: tuple[Box, ...] = ()
    """The parts of the region that lie under other windows, in desktop coordinates."""
    retake: Callable[[], Image | None] | None = field(default=None, compare=False)
    """None if the image is the game's window's own. An image of the screen may show anything that
    lay over that window, and then this captures the window alone, if the system can."""

    @property
    def to_desktop(self) -> Transform:
        """From the picture's pixels to the desktop."""
        return Transform.between(Box.of(self.image), self.region)


class Screen(Protocol):
    """A capture raises `UnavailableError` while the screen is out of reach."""

    def areas(self) -> list[Box]:
        """Where to look for a game, best first."""

    def search(self) -> Iterator[Frame]:
        """A picture of each place in which a board may be played, best first."""
        return map(self.grab, self.areas())

    def grab(self, region: Box) -> Frame:
        """Capture the region, widened to whole units and cut to the desktop."""

    def describe(self) -> str:
        return "; ".join(map(str, self.areas()))

    def attach(self, board: Box) -> None:
        """The board was found there, in the last picture of a search. Its window is the game."""
        return

    def absence(self) -> str | None:
        """Why the game's window is out of view, if it is."""
        return None

    def check_press(self, place: Point) -> None:
        """Raise `UnavailableError` if the mouse would refuse to press there."""
        return

    def uncover(self) -> None:
        """The game is out of reach: bring its window forward, if that disturbs nobody."""
        return


class Mouse(Protocol):
    """Each call sends its event and returns at once: pacing is the caller's job.

    Any call but `release` may raise `UnavailableError` or `MouseTakenError`.
    """

    def position(self) -> Point: ...

    def check(self) -> None:
        """Raise `MouseTakenError` if the user has moved the mouse or typed, then start afresh."""

    def move(self, point: Point) -> None:
        """Jump to the point, dragging if the button is down."""

    def press(self) -> None:
        """Press where the pointer was sent, once it is there, and nowhere else."""

    def release(self) -> None:
        """Let go of the button if it is down. This always works, even after the fail-safe."""

    def clear_button(self) -> None:
        """Let go of a button that the user, or a killed run, left down."""
        return

    def set_key(self, key: Arrow, down: bool) -> None:
        """Press or release an arrow key. It is pressed only in the board's own window."""
        raise UnavailableError("There is no keyboard.")


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> float:
        # Before Python 3.13, `monotonic` ticks only every 16 ms on Windows.
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


def poll(
    clock: Clock, seconds: float = math.inf, interval: float = CHECK_INTERVAL
) -> Iterator[float]:
    """The turns of any loop that waits, each with the seconds that have passed.

    The first is at once, and the last is begun when the time is up, so that however slow the
    machine, something that happened in time is seen. A turn's own work counts as its interval.
    """
    start = clock.now()
    while True:
        passed = clock.now() - start
        yield passed
        if passed >= seconds:
            return
        if (left := start + min(passed + interval, seconds) - clock.now()) >= 0:
            # The allowance keeps rounding from leaving a rest too small to pass.
            clock.sleep(left + 1e-6)


def await_rest(
    mouse: Mouse, clock: Clock, seconds: float, on_wait: Callable[[float], None] = lambda _: None
) -> None:
    """Wait until the user has left mouse and keys alone for that long, telling what is left."""
    stirred = 0.0
    for passed in poll(clock):
        try:
            mouse.check()
        except MouseTakenError:
            stirred = passed
        if passed - stirred >= seconds:
            return
        on_wait(seconds - (passed - stirred))
