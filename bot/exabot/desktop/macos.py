"""macOS: its windows and keys, and the two permissions without which it quietly does nothing."""

import ctypes
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np

from exabot.desktop.mouse import polling_keys
from exabot.desktop.system import System, Window
from exabot.errors import NotReadyError
from exabot.geometry import Box, Image, Point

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
        """Only the list of those on screen is in order. An app may own unseen, untitled ones."""
        shown = self._list(self._quartz.kCGWindowListOptionOnScreenOnly)
        numbers = {each["kCGWindowNumber"] for each in shown}
        return [_describe(each, in_view=True) for each in shown if each["kCGWindowAlpha"]] + [
            _describe(each, in_view=False)
            for each in self._list(self._quartz.kCGWindowListOptionAll)
            if each["kCGWindowNumber"] not in numbers and each.get("kCGWindowName")
        ]

    def capture(self, window: Window, part: Box) -> Image | None:
        quartz = self._quartz
        with self._objc.autorelease_pool():
            image = quartz.CGWindowListCreateImage(
                quartz.CGRectMake(*part),
                quartz.kCGWindowListOptionIncludingWindow,
                window.id,
                quartz.kCGWindowImageBoundsIgnoreFraming,
            )
            if not image or not (width := quartz.CGImageGetWidth(image)):
                return None
            data = bytes(quartz.CGDataProviderCopyData(quartz.CGImageGetDataProvider(image)))
            shape = quartz.CGImageGetHeight(image), width, 4
            strides = quartz.CGImageGetBytesPerRow(image), 4, 1
        return np.ndarray(shape, np.uint8, data, strides=strides).copy()

    def window_at(self, place: Point) -> int | None:
        # AppKit counts upwards from the foot of the primary display.
        height = self._quartz.CGDisplayPixelsHigh(self._quartz.CGMainDisplayID())
        hit = self._kit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_
        return int(hit((place.x, height - place.y), 0)) or None

    def focused(self) -> int | None:
        """The front window of the active program, which AppKit learns of only as its loop turns."""
        self._kit.NSRunLoop.currentRunLoop().runUntilDate_(self._kit.NSDate.date())
        if not (program := self._kit.NSWorkspace.sharedWorkspace().frontmostApplication()):
            return None
        its_own = (each for each in self.windows() if each.process == program.processIdentifier())
        return next((each.id for each in its_own if each.in_view and each.is_large), None)

    def bring_forward(self, window: int) -> None:
        running = self._kit.NSRunningApplication.runningApplicationWithProcessIdentifier_
        found = next((each for each in self.windows() if each.id == window), None)
        if not found or not (program := running(found.process)):
            return
        front = self._kit.NSWorkspace.sharedWorkspace().frontmostApplication()
        if front and hasattr(program, "activateFromApplication_options_"):
            # Since macOS 14 a program is activated only on behalf of the one in front.
            program.activateFromApplication_options_(front, 0)
        else:
            program.activateWithOptions_(self._kit.NSApplicationActivateIgnoringOtherApps)
        if program.bundleIdentifier() and not found.in_view:
            # Like a click in the Dock, this also restores a minimised window.
            subprocess.run(["open", program.bundleURL().path()], capture_output=True, check=False)

    def button_is_down(self) -> bool:
        return bool(self._quartz.CGEventSourceButtonState(_WHOLE_SESSION, 0))

    @contextmanager
    def hearing_keys(self, on_key: Callable[[str], None]) -> Iterator[bool]:
        # PyDLL keeps the interpreter's lock, which a busy run would not give back for each key.
        graphics = ctypes.PyDLL(_path("CoreGraphics"))
        is_down = graphics.CGEventSourceKeyState
        is_down.restype = ctypes.c_bool
        with polling_keys(
            lambda: {key for key in _KEYS if is_down(_WHOLE_SESSION, key)}, _KEY_NAMES, on_key
        ):
            # Without the Input Monitoring permission, every key seems to be up.
            yield _is_allowed(graphics, "CGPreflightListenEventAccess")

    def _list(self, which: int) -> list[dict[str, Any]]:
        # With no event loop to empty it, the list of every capture would be kept for ever.
        with self._objc.autorelease_pool():
            return list(self._quartz.CGWindowListCopyWindowInfo(which, 0) or ())


def _describe(window: dict[str, Any], in_view: bool) -> Window:
    box = Box(*(window["kCGWindowBounds"][side] for side in ("X", "Y", "Width", "Height")))
    program = window.get("kCGWindowOwnerName", "")
    return Window(
        window["kCGWindowNumber"],
        box,
        box,
        str(window.get("kCGWindowName") or program),
        program.lower(),
        window["kCGWindowOwnerPID"],
        in_view,
        is_ordinary=window["kCGWindowLayer"] == _ORDINARY_LAYER,
    )


def capture_every_pixel() -> None:
    """mss would halve a Retina display, and a small window's cards could not be read."""
    from mss import darwin

    darwin.IMAGE_OPTIONS &= ~darwin.kCGWindowImageNominalResolution


def require_screen_recording() -> None:
    graphics = ctypes.cdll.LoadLibrary(_path("CoreGraphics"))
    if not _is_allowed(graphics, "CGPreflightScreenCaptureAccess"):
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


def _is_allowed(library: ctypes.CDLL, question: str) -> bool:
    """An older macOS, which lacks the question, needs no permission either."""
    return not hasattr(library, question) or _ask(library, question)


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
