"""The real mouse, through pyautogui."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exabot.desktop import macos, x11
from exabot.desktop.signals import uninterrupted
from exabot.errors import NotReadyError, StoppedError
from exabot.shapes import Point


@contextmanager
def open_mouse() -> Iterator["RealMouse"]:
    """Open the mouse, after the screen. A process keeps the X display that it opened first."""
    if sys.platform == "linux":
        with x11.xlib_tamed():
            pyautogui = _import_pyautogui()
        mouse = RealMouse(pyautogui, x11.primary_button())
    elif sys.platform == "darwin":
        macos.require_accessibility()
        # macOS swaps buttons before they become events, and its `dragTo` knows no "primary".
        mouse = RealMouse(_import_pyautogui(), "left")
    else:
        mouse = RealMouse(_import_pyautogui(), "primary")
    try:
        yield mouse
    finally:
        mouse.release()


class RealMouse:
    """A `Mouse`. It presses and releases where it was last sent, since macOS reports that late."""

    def __init__(self, pyautogui: Any, button: str) -> None:
        self._gui = pyautogui
        self._button = button
        self._place: tuple[int, int] | None = None
        self._held = False

    def position(self) -> Point:
        with self._guarded():
            place = tuple(self._gui.position())
            if place in self._gui.FAILSAFE_POINTS:
                raise self._gui.FailSafeException
        return Point(*place)

    def move(self, point: Point) -> None:
        place = round(point.x), round(point.y)
        with self._guarded():
            if self._held:
                # On macOS `moveTo` sends no drag events.
                self._gui.dragTo(*place, button=self._button, mouseDownUp=False)
            else:
                self._gui.moveTo(*place)
            self._place = place

    def press(self) -> None:
        with self._guarded():
            self._place = self._place or self._gui.position()
            self._gui.mouseDown(*self._place, button=self._button)
            self._held = True

    def release(self) -> None:
        if not self._held:
            return
        with self._guarded():
            self._held = False
            # With the pointer in a corner, `mouseUp` would raise and leave the button down.
            self._gui.FAILSAFE = False
            try:
                self._gui.mouseUp(self._place, button=self._button)
            finally:
                self._gui.FAILSAFE = True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        # Interrupted in mid-request, Xlib hangs on the next one, which would be the release.
        with uninterrupted():
            try:
                yield
            except self._gui.FailSafeException:
                raise StoppedError("Stopped: the mouse is in a corner of the screen.") from None
            except Exception as error:
                raise NotReadyError(f"The mouse no longer answers ({error}).") from error


def _import_pyautogui() -> Any:
    # This optional part of pyautogui ends the whole process where tkinter is missing.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with warnings.catch_warnings(action="ignore"):
        import pyautogui

    pyautogui.FAILSAFE = True
    pyautogui.PAUSE = pyautogui.DARWIN_CATCH_UP_TIME = 0
    return pyautogui
