"""macOS: its windows and keys, and the two permissions without which it quietly does nothing."""

import ctypes
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from typing import Any

from exabot.desktop.mouse import polling_keys
from exabot.desktop.window import SMALLEST_SIDE, System, Window
from exabot.errors import NotReadyError
from exabot.geometry import Box, Point

_KEYS = range(128)
_KEY_NAMES = {53: "escape", 123: "left", 124: "right", 125: "down", 126: "up"}
_WHOLE_SESSION = 0
_ORDINARY_LAYER = 0
_NOT_IN_THE_DOCK = 2


class MacSystem(System):
    """Through PyObjC, which pyautogui brings."""

    def __init__(self) -> None:
        self._kit, self._quartz, self._objc = map(import_module, ["AppKit", "Quartz", "objc"])
        # Only an application may ask which window a press would hit.
        self._kit.NSApplication.sharedApplication().setActivationPolicy_(_NOT_IN_THE_DOCK)

    def windows(self) -> list[Window]:
        return [
            Window(each["kCGWindowNumber"], _box(each), _box(each), _is_see_through(each))
            for each in self._list(self._quartz.kCGWindowListOptionOnScreenOnly)
            if each["kCGWindowAlpha"]
        ]

    def titled(self, title: str) -> int | None:
        for each in self._list(self._quartz.kCGWindowListOptionAll):
            program = each.get("kCGWindowOwnerName")
            is_named = title in (each.get("kCGWindowName"), program) and program != "Finder"
            if is_named and min(_box(each)[2:]) >= SMALLEST_SIDE:
                return int(each["kCGWindowNumber"])
        return None

    def exists(self, window: int) -> bool:
        return self._owner(window) is not None

    def window_at(self, place: Point) -> int | None:
        # AppKit counts upwards from the foot of the primary display.
        height = self._quartz.CGDisplayPixelsHigh(self._quartz.CGMainDisplayID())
        hit = self._kit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_
        return int(hit((place.x, height - place.y), 0)) or None

    def focused(self) -> int | None:
        """The front window of the active program, which AppKit learns of only as its loop turns."""
        self._kit.NSRunLoop.currentRunLoop().runUntilDate_(self._kit.NSDate.date())
        program = self._kit.NSWorkspace.sharedWorkspace().frontmostApplication()
        for each in self._list(self._quartz.kCGWindowListOptionOnScreenOnly):
            if program and each["kCGWindowOwnerPID"] == program.processIdentifier():
                return int(each["kCGWindowNumber"])
        return None

    def bring_forward(self, window: int) -> None:
        running = self._kit.NSRunningApplication.runningApplicationWithProcessIdentifier_
        if not (owner := self._owner(window)) or not (program := running(owner)):
            return
        program.activateWithOptions_(self._kit.NSApplicationActivateIgnoringOtherApps)
        if program.bundleIdentifier() and all(each.id != window for each in self.windows()):
            # Like a click in the Dock, this also restores a minimised window.
            subprocess.run(["open", program.bundleURL().path()], capture_output=True, check=False)

    def button_is_down(self) -> bool:
        return bool(self._quartz.CGEventSourceButtonState(_WHOLE_SESSION, 0))

    def hearing_keys(self, on_key: Callable[[str], None]) -> AbstractContextManager[bool]:
        # PyDLL keeps the interpreter's lock, which a busy run would not give back for each key.
        is_down = ctypes.PyDLL(_path("CoreGraphics")).CGEventSourceKeyState
        is_down.restype = ctypes.c_bool
        return polling_keys(
            lambda: {key for key in _KEYS if is_down(_WHOLE_SESSION, key)}, _KEY_NAMES, on_key
        )

    def _list(self, which: int) -> list[dict[str, Any]]:
        # With no event loop to empty it, the list of every capture would be kept for ever.
        with self._objc.autorelease_pool():
            return list(self._quartz.CGWindowListCopyWindowInfo(which, 0) or ())

    def _owner(self, window: int) -> int | None:
        listed = self._list(self._quartz.kCGWindowListOptionAll)
        owners = (each["kCGWindowOwnerPID"] for each in listed if each["kCGWindowNumber"] == window)
        return next(owners, None)


def _box(window: dict[str, Any]) -> Box:
    return Box(*(window["kCGWindowBounds"][side] for side in ("X", "Y", "Width", "Height")))


def _is_see_through(window: dict[str, Any]) -> bool:
    return bool(window["kCGWindowAlpha"] < 1 or window["kCGWindowLayer"] != _ORDINARY_LAYER)


def capture_every_pixel() -> None:
    """mss would halve a Retina display, and a small window's cards could not be read."""
    from mss import darwin

    darwin.IMAGE_OPTIONS &= ~darwin.kCGWindowImageNominalResolution


def require_screen_recording() -> None:
    graphics = ctypes.cdll.LoadLibrary(_path("CoreGraphics"))
    asks_permission = hasattr(graphics, "CGPreflightScreenCaptureAccess")
    if asks_permission and not _ask(graphics, "CGPreflightScreenCaptureAccess"):
        # Only a program that has asked once is listed in the settings.
        _ask(graphics, "CGRequestScreenCaptureAccess")
        raise _missing("Screen Recording", "see the screen")


def require_accessibility() -> None:
    # Only with this option does macOS ask the user, and list the terminal in the settings.
    dictionary = import_module("Foundation").NSDictionary
    options = dictionary.dictionaryWithDictionary_({"AXTrustedCheckOptionPrompt": True})
    address = ctypes.c_void_p(import_module("objc").pyobjc_id(options))
    services = ctypes.cdll.LoadLibrary(_path("ApplicationServices"))
    if not _ask(services, "AXIsProcessTrustedWithOptions", address):
        raise _missing("Accessibility", "move the mouse")


def _path(framework: str) -> str:
    return f"/System/Library/Frameworks/{framework}.framework/{framework}"


def _ask(library: ctypes.CDLL, question: str, *arguments: object) -> bool:
    function = getattr(library, question)
    function.restype = ctypes.c_bool
    return bool(function(*arguments))


def _missing(permission: str, purpose: str) -> NotReadyError:
    return NotReadyError(
        f"macOS does not let exabot {purpose}.\n"
        f"Allow your terminal under System Settings > Privacy & Security > {permission}, "
        "then restart the terminal."
    )
