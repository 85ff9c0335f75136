"""The real mouse, through pyautogui."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from exabot.desktop.signals import uninterrupted
from exabot.errors import MouseTakenError, NotReadyError, StoppedError, UnavailableError
from exabot.geometry import Point
from exabot.play.devices import NUDGE, Mouse
from exabot.terminal.invocation import command

ARRIVAL_SECONDS = 1.0
_POLL_SECONDS = 0.001


class RealMouse(Mouse):
    """A `Mouse` that presses only where it was sent, and gives way to the user's hand."""

    def __init__(self, pyautogui: Any, button: str) -> None:
        self._gui = pyautogui
        self._button = button
        # Where the pointer may be, oldest first: some systems report a move a little late.
        self._trail: list[Point] = []
        self._held_at: Point | None = None

    def position(self) -> Point:
        with self._guarded():
            place = Point(*self._gui.position())
            if place in self._gui.FAILSAFE_POINTS:
                raise self._gui.FailSafeException
        return place

    def check(self) -> None:
        with self._released_on_failure():
            self._follow_pointer()

    def move(self, point: Point) -> None:
        place = Point(round(point.x), round(point.y))
        with self._released_on_failure():
            self._follow_pointer()
            with self._guarded():
                self._jump(place)
                self._trail.append(place)
                self._held_at = self._held_at and place

    def press(self) -> None:
        with self._released_on_failure():
            if not wait_until(self._has_arrived, ARRIVAL_SECONDS):
                raise self._lost_pointer_error()
            place = self._trail[-1]
            self._require_reach(place)
            with self._guarded():
                self._gui.mouseDown(*place, button=self._button)
                self._held_at = place

    def release(self) -> None:
        if self._held_at is None:
            return
        with self._guarded():
            place, self._held_at = self._held_at, None
            # With the pointer in a corner, `mouseUp` would raise and leave the button down.
            self._gui.FAILSAFE = False
            try:
                self._gui.mouseUp(*place, button=self._button)
            finally:
                self._gui.FAILSAFE = True

    def _jump(self, place: Point) -> None:
        if self._held_at:
            # On macOS `moveTo` sends no drag events.
            self._gui.dragTo(*place, button=self._button, mouseDownUp=False)
        else:
            self._gui.moveTo(*place)

    def _require_reach(self, place: Point) -> None:
        """Raise `UnavailableError` if a window that the capture lacks would take the press."""

    def _lost_pointer_error(self) -> NotReadyError:
        return NotReadyError(
            f"The pointer does not go where it is sent. Try '{command('doctor')}'."
        )

    def _corner_error(self) -> Exception:
        return StoppedError("Stopped: the mouse is in a corner of the screen.")

    def _has_arrived(self) -> bool:
        return math.dist(self._follow_pointer(), self._trail[-1]) <= NUDGE

    def _follow_pointer(self) -> Point:
        """Where the pointer is, which must be somewhere on its trail."""
        place = self.position()
        self._trail = self._trail or [place]
        while math.dist(place, self._trail[0]) > NUDGE:
            del self._trail[0]
            if not self._trail:
                raise MouseTakenError("Stopped: you moved the mouse.")
        return place

    @contextmanager
    def _released_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (MouseTakenError, UnavailableError):
            self.release()
            self._trail.clear()
            raise

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        # Interrupted in mid-request, Xlib hangs on the next one, which would be the release.
        with uninterrupted():
            try:
                yield
            except self._gui.FailSafeException:
                raise self._corner_error() from None
            except Exception as error:
                raise NotReadyError(f"The mouse no longer answers ({error}).") from error


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Whether the condition came true in time. One that is true already costs no pause."""
    deadline = time.perf_counter() + seconds
    while not condition():
        if time.perf_counter() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
