"""Fakes of the Windows and macOS system calls, for mss's and pyautogui's real back ends to run on.

A pixel's blue and green are its desktop x and y, modulo 256, so a picture tells where it is from.
"""

import ctypes
import ctypes.util  # Imported first under a pretended platform, it would stay wrong.
import platform
import sys
from contextlib import contextmanager, nullcontext
from ctypes import wintypes
from functools import partial
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest

from exabot.desktop.windows import _program
from exabot.geometry import Box, Point
from exabot.play.devices import SystemClock

PRIMARY = Box(0, 0, 640, 480)
UPPER_LEFT = Box(-800, -120, 800, 600)
DESKTOP = Box(-800, -120, 1440, 600)
LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP = 2, 4, 8, 16
GAME, COVER = 1, 2
TITLES = {GAME: "EXAPUNKS", COVER: "Terminal"}
CAPTUREBLT = 0x4000_0000
NOMINAL_RESOLUTION = 1 << 4


def paint(left, top, width, height, scale=1):
    image = np.zeros((height * scale, width * scale, 4), np.uint8)
    image[..., 0] = (left + np.arange(width * scale) // scale) % 256
    image[..., 1] = (top + np.arange(height * scale)[:, None] // scale) % 256
    return image


class FakeSystem:
    """Two monitors, the primary listed last, and a record of what a window would receive."""

    def __init__(self):
        self.monitors = [UPPER_LEFT, PRIMARY]
        self.pointer = (100, 100)
        self.events = []
        self.keys = set()
        self.stack = [GAME]
        """The windows in view, front to back. Each fills the primary monitor."""

    def raise_window(self, window):
        self.stack = [window, *(other for other in self.stack if other != window)]
        return True


class Library:
    """Stands for a loaded library. ctypes lets callers set attributes on its functions."""

    def __init__(self, functions):
        vars(self).update({name: partial(function) for name, function in functions.items()})


def succeed(*_):
    return 1


class FakeWindows(FakeSystem):
    def __init__(self):
        super().__init__()
        self.dpi_awareness = None
        self.swapped_buttons = False
        self.black = False
        self.game_elevated = self.we_are_elevated = False
        self.open_handles = 0
        self.locked = self.misplaces_jumps = self.flickered = False
        self.console_handlers = []
        self.console_mode, self.program = 0x1F7, r"C:\Games\EXAPUNKS.exe"
        self.execution_states = []
        self._bitmap = None

    def install(self, patch):
        ignored = "CreateCompatibleDC DeleteDC DeleteObject GdiFlush GetWindowDC ReleaseDC"
        ignored += " SelectObject IsWindowVisible DwmGetWindowAttribute ClientToScreen"
        ignored += " GetDC"
        functions = dict.fromkeys(ignored.split(), succeed) | {
            "SetProcessDPIAware": lambda: self._declare_dpi("system"),
            "SetProcessDpiAwareness": lambda n: self._declare_dpi({2: "per monitor"}[n]),
            "GetSystemMetrics": self._metric,
            "EnumDisplayMonitors": self._list_monitors,
            "EnumDisplayDevicesW": lambda *_: 0,
            "GetMonitorInfoW": self._describe_monitor,
            "CreateDIBSection": self._create_bitmap,
            "BitBlt": self._copy_screen,
            "GetCursorPos": self._get_pointer,
            "SetCursorPos": self._set_pointer,
            "mouse_event": self._button_event,
            "VkKeyScanA": succeed,
            "IsUserAnAdmin": lambda: self.we_are_elevated,
            "FindWindowExW": self._next_window,
            "WindowFromPoint": lambda _: self.stack[0],
            "GetClientRect": self._get_rect,
            "GetWindowRect": self._get_rect,
            "SetForegroundWindow": lambda window: self.raise_window(window.value),
            "IsIconic": lambda _: False,
            "GetAsyncKeyState": lambda key: 0x8000 * (key in self.keys),
            "QueryFullProcessImageNameW": self._name_program,
            "GetConsoleMode": lambda _, mode: setattr(mode._obj, "value", self.console_mode),
            "SetConsoleMode": lambda _, mode: setattr(self, "console_mode", mode),
            "CreateFileW": lambda *_: self._count_handle(+1),
            "GetAncestor": lambda window, _: window.value,
            "GetWindowLongW": lambda *_: 0,
            "GetWindowTextW": lambda window, text, _: setattr(text, "value", TITLES[window.value]),
            "SetConsoleCtrlHandler": self._set_console_handler,
            "SetThreadExecutionState": lambda state: self.execution_states.append(state) or 1,
            "GetForegroundWindow": lambda: self.stack[0],
            "GetWindowThreadProcessId": lambda window, to: setattr(to._obj, "value", window.value),
            "OpenProcess": lambda *_: self._count_handle(+1),
            "OpenProcessToken": self._open_token,
            "GetTokenInformation": self._get_elevation,
            "CloseHandle": lambda _: self._count_handle(-1),
        }
        library = Library(functions)
        _program.cache_clear()
        windll = SimpleNamespace(user32=library, shcore=library, kernel32=library)
        patch.setattr(ctypes, "WinDLL", lambda *_, **__: library, raising=False)
        patch.setattr(ctypes, "PyDLL", lambda _: library)
        patch.setattr(ctypes, "windll", windll, raising=False)
        patch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
        patch.setattr(ctypes, "WinError", OSError, raising=False)
        patch.setattr(sys, "getwindowsversion", lambda: (10, 0), raising=False)

    def _declare_dpi(self, kind):
        self.dpi_awareness = self.dpi_awareness or kind

    def _next_window(self, _parent, after, _kind, _title):
        later = self.stack[self.stack.index(after.value) + 1 :] if after else self.stack
        return next(iter(later), None)

    def _get_rect(self, _window, rect):
        rect._obj.right, rect._obj.bottom = PRIMARY.right, PRIMARY.bottom

    def _name_program(self, _process, _flags, path, _size):
        path.value = self.program

    def _metric(self, index):
        primary = {0: PRIMARY.width, 1: PRIMARY.height, 23: self.swapped_buttons}
        return (primary | dict(enumerate(DESKTOP, start=76)))[index]

    def _list_monitors(self, _context, _clip, callback, _data):
        for number, box in enumerate(self.monitors, start=1):
            callback(number, 0, wintypes.RECT(box.x, box.y, box.right, box.bottom), 0)

    def _describe_monitor(self, number, info):
        info._obj.dwFlags = self.monitors[number - 1] == PRIMARY

    def _create_bitmap(self, _context, info, _usage, address, *_):
        self._bitmap = np.zeros((-info.bmiHeader.biHeight, info.bmiHeader.biWidth, 4), np.uint8)
        address._obj.value = self._bitmap.ctypes.data
        return 1

    def _copy_screen(self, _target, _x, _y, width, height, _source, left, top, operation):
        if self.locked:
            raise sys.modules["mss"].ScreenShotError("BitBlt: Access is denied")
        self.flickered |= bool(operation & CAPTUREBLT)
        self._bitmap[:] = (0, 0, 0, 255) if self.black else paint(left, top, width, height)

    def _get_pointer(self, point):
        if not self.locked:
            point._obj.x, point._obj.y = self.pointer
        return not self.locked

    def _set_pointer(self, x, y):
        if self.locked or (self.game_elevated and not self.we_are_elevated):
            return
        changes_monitor = PRIMARY.contains(Point(x, y)) != PRIMARY.contains(Point(*self.pointer))
        self.pointer = (x, y + 40) if changes_monitor and self.misplaces_jumps else (x, y)

    def _set_console_handler(self, handler, add):
        (self.console_handlers.append if add else self.console_handlers.remove)(handler)

    def _button_event(self, flags, *_):
        """The flags name a physical button, and without MOUSEEVENTF_MOVE no place is read."""
        left = flags in (LEFT_DOWN, LEFT_UP)
        action = {LEFT_DOWN: "down", RIGHT_DOWN: "down", LEFT_UP: "up", RIGHT_UP: "up"}[flags]
        button = "primary" if left != self.swapped_buttons else "secondary"
        if not self.locked:
            self.events.append((f"{button} {action}", self.pointer))

    def _count_handle(self, change):
        self.open_handles += change
        return 1

    def _open_token(self, _process, _rights, token):
        token._obj.value = self._count_handle(+1)
        return 1

    def _get_elevation(self, _token, _kind, answer, *_):
        answer._obj.value = self.game_elevated


class FakeMac(FakeSystem):
    """The reported pointer follows an event only after `lag` more questions."""

    def __init__(self):
        super().__init__()
        self.screen_recording = self.accessibility = True
        self.asked_for_recording = self.capture_fails = False
        self.accessibility_options = {}
        self.input_monitoring, self.minimised = True, []
        self.lag = 0
        self._unreported = []
        self.scale = 1
        self._image = None

    def install(self, patch):
        library = Library(
            {
                "CGPreflightScreenCaptureAccess": lambda: self.screen_recording,
                "CGRequestScreenCaptureAccess": lambda: setattr(self, "asked_for_recording", True),
                "CGPreflightListenEventAccess": lambda: self.input_monitoring,
                "AXIsProcessTrustedWithOptions": lambda _: self.accessibility,
                "CGEventSourceKeyState": lambda _, key: key in self.keys,
                "CGGetActiveDisplayList": self._list_displays,
                "CGDisplayBounds": lambda number: self._rect(self.monitors[number]),
                "CGDisplayRotation": lambda _: 0.0,
                "CGRectStandardize": lambda rect: rect,
                "CGRectUnion": lambda *_: self._rect(DESKTOP),
                "CGWindowListCreateImage": self._create_image,
                "CGImageGetWidth": lambda _: self._image.shape[1],
                "CGImageGetHeight": lambda _: self._image.shape[0],
                "CGImageGetBytesPerRow": lambda _: self._image.strides[0],
                "CGImageGetBitsPerPixel": lambda _: 32,
                "CFDataGetBytePtr": lambda _: self._image.ctypes.data,
                "CFDataGetLength": lambda _: self._image.nbytes,
            }
            | dict.fromkeys(["CGImageGetDataProvider", "CGDataProviderCopyData"], succeed)
            | {"CFRelease": succeed}
        )
        patch.setattr(ctypes.cdll, "LoadLibrary", lambda _: library)
        patch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # Or it would start the real `caffeinate`.
        patch.setattr(platform, "mac_ver", lambda: ("14.5", (), "arm64"))
        patch.setitem(sys.modules, "Quartz", self._quartz())
        event = SimpleNamespace(mouseLocation=self._mouse_location)
        patch.setitem(sys.modules, "AppKit", self._app_kit(event))
        dictionaries = SimpleNamespace(dictionaryWithDictionary_=self.accessibility_options.update)
        patch.setitem(sys.modules, "Foundation", SimpleNamespace(NSDictionary=dictionaries))
        objc = SimpleNamespace(autorelease_pool=nullcontext, pyobjc_id=id)
        patch.setitem(sys.modules, "objc", objc)
        patch.setattr(ctypes, "PyDLL", lambda _: library)

    def _app_kit(self, event):
        """A window's number is also that of its process."""
        kit = MagicMock(NSEvent=event)
        kit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_ = lambda *_: self.stack[0]
        front = kit.NSWorkspace.sharedWorkspace().frontmostApplication()
        front.processIdentifier = lambda: self.stack[0]
        kit.NSRunningApplication.runningApplicationWithProcessIdentifier_ = lambda window: (
            MagicMock(
                activateFromApplication_options_=lambda *_: self.raise_window(window),
                bundleIdentifier=lambda: None,
            )
        )
        return kit

    def _list_windows(self, only_on_screen, _):
        def described(number, process, name):
            return {
                "kCGWindowNumber": number,
                "kCGWindowOwnerPID": process,
                "kCGWindowOwnerName": TITLES[process],
                "kCGWindowName": name,
                "kCGWindowBounds": dict(zip(["X", "Y", "Width", "Height"], PRIMARY, strict=True)),
                "kCGWindowAlpha": 1.0,
                "kCGWindowLayer": 0,
            }

        if only_on_screen:
            return [described(each, each, TITLES[each]) for each in self.stack]
        titled = [described(each, each, TITLES[each]) for each in {*self.stack, *self.minimised}]
        return [described(99, GAME, ""), *titled]  # SDL keeps an untitled window off the screen.

    def _window_image(self, box, which, window, _options):
        """Its red is the window's number, and its rows are padded."""
        assert which == "including window"
        image = paint(box[0], box[1], box[2] + 3, box[3])
        image[..., 2] = window
        return SimpleNamespace(pixels=image, width=box[2])

    def _quartz(self):
        return SimpleNamespace(
            kCGEventMouseMoved="moved",
            kCGEventLeftMouseDown="primary down",
            kCGEventLeftMouseDragged="dragged",
            kCGEventLeftMouseUp="primary up",
            kCGMouseButtonLeft=0,
            kCGHIDEventTap=0,
            kCGWindowListOptionAll=0,
            kCGWindowListOptionOnScreenOnly=1,
            CGWindowListCopyWindowInfo=self._list_windows,
            kCGWindowListOptionIncludingWindow="including window",
            kCGWindowImageBoundsIgnoreFraming=1,
            CGRectMake=lambda *box: box,
            CGWindowListCreateImage=self._window_image,
            CGImageGetWidth=lambda image: image.width,
            CGImageGetHeight=lambda image: len(image.pixels),
            CGImageGetBytesPerRow=lambda image: image.pixels.strides[0],
            CGImageGetDataProvider=lambda image: image.pixels,
            CGDataProviderCopyData=np.ndarray.tobytes,
            CGMainDisplayID=succeed,
            CGDisplayPixelsWide=lambda _: PRIMARY.width,
            CGDisplayPixelsHigh=lambda _: PRIMARY.height,
            CGEventCreateMouseEvent=lambda _source, kind, place, _button: (kind, place),
            CGEventPost=self._post,
        )

    def _post(self, _tap, event):
        if self.accessibility:
            self.events.append(event)
            self._unreported += [None] * self.lag + [event[1]]
            self._report_next()

    def _report_next(self):
        if self._unreported:
            self.pointer = self._unreported.pop(0) or self.pointer

    def _mouse_location(self):
        self._report_next()
        return SimpleNamespace(x=self.pointer[0], y=PRIMARY.height - self.pointer[1])

    def _list_displays(self, _limit, numbers, count):
        count._obj.value = len(self.monitors)
        numbers[: len(self.monitors)] = range(len(self.monitors))

    def _create_image(self, rect, _which, _window, options):
        scale = 1 if options & NOMINAL_RESOLUTION else self.scale
        box = rect.origin.x, rect.origin.y, rect.size.width, rect.size.height
        self._image = paint(*map(int, box), scale)
        return not self.capture_fails

    @staticmethod
    def _rect(box):
        return sys.modules["mss.darwin"].CGRect(box[:2], box[2:])


def _forget_libraries():
    for name in list(sys.modules):
        if name.partition(".")[0] in ("mss", "pyautogui", "wakepy"):
            del sys.modules[name]


def _pretend(system, patch, sys_platform, name):
    """These libraries choose their back end on import, so each test imports them afresh."""
    _forget_libraries()
    for unused in ("pyscreeze", "pymsgbox", "pygetwindow"):
        patch.setitem(sys.modules, unused, None)
    system.install(patch)
    patch.setattr(sys, "platform", sys_platform)
    patch.setattr(platform, "system", lambda: name)
    yield system
    _forget_libraries()


@pytest.fixture
def windows(monkeypatch):
    yield from _pretend(FakeWindows(), monkeypatch, "win32", "Windows")


@pytest.fixture
def mac(monkeypatch):
    yield from _pretend(FakeMac(), monkeypatch, "darwin", "Darwin")


@pytest.fixture(params=["windows", "mac"])
def fake_system(request):
    return request.getfixturevalue(request.param)


@contextmanager
def opened_desktop():
    """The screen and the mouse, as they are once a board has been found on the primary monitor."""
    from exabot.desktop import open_mouse, open_screen
    from tests.support.xvfb import choose

    with open_screen() as screen, open_mouse(screen) as mouse:
        choose(screen, screen.areas()[0])
        yield screen, mouse


@pytest.fixture
def sit_at(monkeypatch):
    """`sit_at(*deals, **quirks)` makes a desktop in memory the one that the commands find.

    Its `strip` lists the lines that were shown.
    """
    # Loaded later, it would keep the stand-in for ever.
    import exabot.cli.reporting  # noqa: F401
    from tests.support.faulty_game import desktop_with
    from tests.support.solitaires import endgame

    def sit_at(*deals, **quirks):
        desktop = desktop_with(*(deals or [endgame(seed, 3) for seed in (1, 2, 3)]), **quirks)
        desktop.game = MagicMock(box=None, choice=MagicMock(chosen=None, game_was_open=False))
        desktop.grab_desktop = desktop.grab
        desktop.hears_keys, desktop.only_in_the_game, desktop.strip = True, False, []
        for name in ("open_screen", "open_mouse"):
            monkeypatch.setattr(f"exabot.desktop.{name}", lambda *_: nullcontext(desktop))
        show = desktop.strip.append
        monkeypatch.setattr("exabot.desktop.open_strip", lambda *_: nullcontext(show))
        for name in ("now", "sleep"):
            monkeypatch.setattr(SystemClock, name, staticmethod(getattr(desktop, name)))
        return desktop

    monkeypatch.setenv("EXABOT_COMMAND", "bot")
    return sit_at
