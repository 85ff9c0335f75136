"""The real mouse and the arrow keys, through pyautogui, and the user's own hands on both."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from exabot.desktop.signals import uninterrupted
from exabot.desktop.window import GameWindow
from exabot.errors import MouseTakenError, NotReadyError, StoppedError, UnavailableError
from exabot.geometry import Point
from exabot.play.devices import NUDGE, Arrow, Mouse, SystemClock, poll
from exabot.terminal.console import command

ARRIVAL_SECONDS = 1.0
_POLL_SECONDS = 0.001
_KEY_POLL_SECONDS = 0.015
"""The briefest tap of a finger lasts twice this."""
_ECHO_SECONDS = 1.0
"""How late one of our own keys may be heard."""


class CornerError(StoppedError):
    """The pointer was pushed into a corner of the primary monitor."""


class RealMouse(Mouse):
    """A `Mouse` that presses only on the game, where it was sent, and gives way to the user."""

    hears_keys = True
    only_in_the_game = False
    """Whether the user's hands are hidden while they are in other windows."""

    def __init__(self, pyautogui: Any, button: str, game: GameWindow) -> None:
        self._gui, self._button, self._game = pyautogui, button, game
        # Where the pointer may be, oldest first: some systems report a move a little late.
        self._trail: list[Point] = []
        self._held_at: Point | None = None
        self._held_keys: set[Arrow] = set()
        self._ours_until: dict[str, float] = {}
        self._has_typed = False
        self._user_seen_at = time.monotonic()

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
            self._game.require_pointer(place)
            with self._guarded():
                self._gui.mouseDown(*place, button=self._button)
                self._held_at = place

    def release(self) -> None:
        if self._held_at is not None:
            with self._letting_go():
                place, self._held_at = self._held_at, None
                self._gui.mouseUp(*place, button=self._button)

    def clear_button(self) -> None:
        if self._game.system.button_is_down():
            with self._letting_go():
                self._gui.mouseUp(button=self._button)

    def set_key(self, key: Arrow, down: bool) -> None:
        if down:
            self.check()
            self._game.require_keyboard()
            with self._guarded():
                self._ours_until[key] = math.inf
                self._held_keys.add(key)
                self._send_key(key, down=True)
        elif key in self._held_keys:
            with self._letting_go():
                self._send_key(key, down=False)
                self._held_keys.remove(key)
                self._ours_until[key] = time.monotonic() + _ECHO_SECONDS

    def release_all(self) -> None:
        self.release()
        for key in list(self._held_keys):
            self.set_key(key, down=False)

    def hear_key(self, key: str) -> None:
        """Any thread may call this. All that is kept of a key is that there was one, and when."""
        if (now := time.monotonic()) > self._ours_until.get(key, -math.inf):
            self._has_typed, self._user_seen_at = True, now

    def idle_seconds(self) -> float:
        return time.monotonic() - self._user_seen_at

    def _jump(self, place: Point) -> None:
        if self._held_at:
            # On macOS `moveTo` sends no drag events.
            self._gui.dragTo(*place, button=self._button, mouseDownUp=False)
        else:
            self._gui.moveTo(*place)

    def _send_key(self, key: Arrow, *, down: bool) -> None:
        (self._gui.keyDown if down else self._gui.keyUp)(key)

    def _lost_pointer_error(self) -> NotReadyError:
        return NotReadyError(
            f"The pointer does not go where it is sent. Try '{command('doctor')}'."
        )

    def _corner_error(self) -> Exception:
        return CornerError("Stopped: the mouse is in a corner of the screen.")

    def _has_arrived(self) -> bool:
        return math.dist(self._follow_pointer(), self._trail[-1]) <= NUDGE

    def _follow_pointer(self) -> Point:
        """Where the pointer is, which must be somewhere on its trail."""
        place = self.position()
        self._trail = self._trail or [place]
        while self._trail and math.dist(place, self._trail[0]) > NUDGE:
            del self._trail[0]
        if self._trail and not self._has_typed:
            return place
        deed = "typed" if self._trail else "moved the mouse"
        self._trail, self._has_typed, self._user_seen_at = [], False, time.monotonic()
        raise MouseTakenError(f"Stopped: you {deed}.")

    @contextmanager
    def _released_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (MouseTakenError, UnavailableError):
            self.release_all()
            raise

    @contextmanager
    def _letting_go(self) -> Iterator[None]:
        # With the pointer in a corner, pyautogui would raise and leave the button down.
        with self._guarded():
            self._gui.FAILSAFE = False
            try:
                yield
            finally:
                self._gui.FAILSAFE = True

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
    return any(condition() for _ in poll(SystemClock(), seconds, _POLL_SECONDS))


@contextmanager
def polling_keys(
    keys_down: Callable[[], set[int]], names: Mapping[int, str], on_key: Callable[[str], None]
) -> Iterator[bool]:
    """`System.hearing_keys`, with no hook. A key that is down at the start is not heard."""
    ended = threading.Event()

    def listen(before: set[int]) -> None:
        while not ended.wait(_KEY_POLL_SECONDS):
            down = keys_down()
            for code in down - before:
                on_key(names.get(code, ""))
            before = down

    listener = threading.Thread(target=listen, args=[keys_down()], daemon=True)
    listener.start()
    try:
        yield True
    finally:
        ended.set()
        listener.join()
