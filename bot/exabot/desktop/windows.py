"""Microsoft Windows: its windows and keys, and what it needs beyond mss and pyautogui."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from ctypes import byref
from ctypes.wintypes import BYTE, DWORD, HANDLE, HWND, POINT, RECT
from pathlib import PureWindowsPath
from typing import Any

from exabot.desktop.mouse import RealMouse, polling_keys
from exabot.desktop.window import GameWindow, System, Window
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box, Point
from exabot.play.devices import Arrow

WS_EX_LAYERED, WS_EX_TRANSPARENT = 0x0008_0000, 0x20
_GA_ROOT = 2
_GWL_EXSTYLE = -20
_DWMWA_CLOAKED = 14
_SW_RESTORE = 9
LWA_ALPHA = 2
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY, _TOKEN_ELEVATION = 0x0008, 20
_ENABLE_QUICK_EDIT_MODE, _ENABLE_EXTENDED_FLAGS = 0x40, 0x80
_KEYEVENTF_EXTENDEDKEY, _KEYEVENTF_KEYUP = 1, 2
_IS_DOWN, _WAS_PRESSED = 0x8000, 1
_BUTTONS, _KEYS = (1, 2), range(8, 255)
_KEY_CODES = {"escape": 0x1B, "left": 0x25, "up": 0x26, "right": 0x27, "down": 0x28}
_MOST_WINDOWS = 10_000
"""A walk through windows that change places as it goes might never end."""
_NAMESAKES = ("explorer", "steamwebhelper")
"""They show the game's folder and its properties, under its name."""


class WindowsSystem(System):
    def __init__(self) -> None:
        self._user32, self._dwm = user32(), library("dwmapi")

    def windows(self) -> Iterator[Window]:
        return map(self._describe, filter(self._is_in_view, self._top_level()))

    def titled(self, title: str) -> int | None:
        shown = (each for each in self._top_level(title) if self._user32.IsWindowVisible(each))
        return next((each.value for each in shown if _program(each) not in _NAMESAKES), None)

    def exists(self, window: int) -> bool:
        return bool(self._user32.IsWindow(HWND(window)))

    def window_at(self, place: Point) -> int | None:
        under = self._user32.WindowFromPoint(POINT(*map(int, place)))
        window: int | None = self._user32.GetAncestor(HWND(under), _GA_ROOT)
        return window

    def focused(self) -> int | None:
        window: int | None = self._user32.GetForegroundWindow()
        return window

    def bring_forward(self, window: int) -> None:
        if self._user32.IsIconic(HWND(window)):
            self._user32.ShowWindowAsync(HWND(window), _SW_RESTORE)
        if not self._user32.SetForegroundWindow(HWND(window)):
            # The process that sent the last input may, even if that input was empty.
            self._user32.mouse_event(0, 0, 0, 0, 0)
            self._user32.SetForegroundWindow(HWND(window))

    def button_is_down(self) -> bool:
        return any(self._user32.GetAsyncKeyState(button) & _IS_DOWN for button in _BUTTONS)

    def hearing_keys(self, on_key: Callable[[str], None]) -> AbstractContextManager[bool]:
        # PyDLL keeps the interpreter's lock, which a busy run would not give back for each key.
        state = ctypes.PyDLL("user32").GetAsyncKeyState
        return polling_keys(
            lambda: {key for key in _KEYS if state(key) & (_IS_DOWN | _WAS_PRESSED)},
            {code: name for name, code in _KEY_CODES.items()},
            on_key,
        )

    def _top_level(self, title: str | None = None) -> Iterator[HWND]:
        """Front to back. `EnumWindows` would leave out notifications and the Start menu."""
        window = HWND()
        for _ in range(_MOST_WINDOWS):
            if not (window := HWND(self._user32.FindWindowExW(None, window, None, title))):
                return
            yield window

    def _is_in_view(self, window: HWND) -> bool:
        if not self._user32.IsWindowVisible(window) or self._user32.IsIconic(window):
            return False
        cloaked = DWORD()  # As is a window of another desktop.
        self._dwm.DwmGetWindowAttribute(window, _DWMWA_CLOAKED, byref(cloaked), 4)
        return not cloaked

    def _describe(self, window: HWND) -> Window:
        outer, inner, corner = RECT(), RECT(), POINT()
        self._user32.GetWindowRect(window, byref(outer))
        self._user32.GetClientRect(window, byref(inner))
        self._user32.ClientToScreen(window, byref(corner))
        return Window(
            window.value or 0,
            Box(corner.x, corner.y, inner.right, inner.bottom),
            Box.between(outer.left, outer.top, outer.right, outer.bottom),
            self._is_see_through(window),
        )

    def _is_see_through(self, window: HWND) -> bool:
        style = self._user32.GetWindowLongW(window, _GWL_EXSTYLE)
        if not style & WS_EX_LAYERED:
            return bool(style & WS_EX_TRANSPARENT)
        alpha, kind = BYTE(), DWORD()
        self._user32.GetLayeredWindowAttributes(window, None, byref(alpha), byref(kind))
        return (kind.value, alpha.value & 0xFF) != (LWA_ALPHA, 0xFF)


class WindowsMouse(RealMouse):
    def __init__(self, pyautogui: Any, game: GameWindow) -> None:
        super().__init__(pyautogui, "primary", game)
        self._user32 = user32()
        self._release_lost = False

    def release(self) -> None:
        held = self._held_at is not None
        super().release()
        self._release_lost |= held and self._is_locked()

    def _jump(self, place: Point) -> None:
        if self._release_lost:
            self._gui.mouseUp(button=self._button)
            self._release_lost = False
        super()._jump(place)
        # The first jump onto a monitor of another size or scale can land beside its place.
        if self._gui.position() != place:
            super()._jump(place)

    def _send_key(self, key: Arrow, *, down: bool) -> None:
        # pyautogui's arrows have no scan code, and so are those of the number pad or none.
        code, flags = _KEY_CODES[key], _KEYEVENTF_EXTENDEDKEY | (0 if down else _KEYEVENTF_KEYUP)
        self._user32.keybd_event(code, self._user32.MapVirtualKeyW(code, 0), flags, 0)

    def _lost_pointer_error(self) -> NotReadyError:
        require_equal_rights(self._game.system.focused())
        return super()._lost_pointer_error()

    def _corner_error(self) -> Exception:
        # pyautogui reports a pointer that cannot be asked for as being at 0, 0.
        if self._is_locked():
            self._trail.clear()
            return UnavailableError("The screen is locked, or a system prompt is showing.")
        return super()._corner_error()

    def _is_locked(self) -> bool:
        return not self._user32.GetCursorPos(byref(POINT()))


def steady_the_pointer() -> None:
    """Keep each capture from making the pointer flicker, at the price of see-through windows."""
    if sys.platform == "win32":
        from mss.windows import gdi

        gdi.CAPTUREBLT = 0


@contextmanager
def console_without_selection() -> Iterator[None]:
    """A click in a console starts a selection, which would freeze the run at its next word."""
    kernel32, mode = _kernel32(), DWORD()
    # Standard input may be a pipe while the console still takes clicks.
    read_and_write, shared, existing = DWORD(0xC000_0000), 3, 3
    console = HANDLE(
        kernel32.CreateFileW("CONIN$", read_and_write, shared, None, existing, 0, None)
    )
    kernel32.GetConsoleMode(console, byref(mode))
    kernel32.SetConsoleMode(console, mode.value & ~_ENABLE_QUICK_EDIT_MODE | _ENABLE_EXTENDED_FLAGS)
    try:
        yield
    finally:
        kernel32.SetConsoleMode(console, mode.value | _ENABLE_EXTENDED_FLAGS)
        kernel32.CloseHandle(console)


def require_equal_rights(window: int | None) -> None:
    """Windows silently drops the input that an ordinary program sends to an elevated one."""
    if window and not library("shell32").IsUserAnAdmin() and _is_elevated(HWND(window)):
        raise NotReadyError(
            "The game runs as administrator, and will ignore exabot.\n"
            "Start the game and Steam normally, or start this terminal as administrator too."
        )


def library(name: str) -> ctypes.CDLL:
    if sys.platform != "win32":
        raise OSError(f"{name} is a library of Windows")
    return ctypes.WinDLL(name)


def user32() -> ctypes.CDLL:
    loaded = library("user32")
    for name in ("FindWindowExW", "GetAncestor", "GetForegroundWindow", "WindowFromPoint"):
        getattr(loaded, name).restype = HWND
    return loaded


def _kernel32() -> ctypes.CDLL:
    loaded = library("kernel32")
    loaded.OpenProcess.restype = loaded.CreateFileW.restype = HANDLE
    return loaded


@contextmanager
def _process_of(window: HWND) -> Iterator[HANDLE]:
    kernel32, number = _kernel32(), DWORD()
    user32().GetWindowThreadProcessId(window, byref(number))
    process = HANDLE(kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, number))
    try:
        yield process
    finally:
        kernel32.CloseHandle(process)


def _program(window: HWND) -> str:
    path = ctypes.create_unicode_buffer(1024)
    with _process_of(window) as process:
        _kernel32().QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
    return PureWindowsPath(path.value).stem.lower()


def _is_elevated(window: HWND) -> bool:
    """A process that will not even say is above us too."""
    advapi32, token, elevated = library("advapi32"), HANDLE(), DWORD()
    with _process_of(window) as process:
        if not advapi32.OpenProcessToken(process, _TOKEN_QUERY, byref(token)):
            return True
    advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, byref(elevated), 4, byref(DWORD()))
    _kernel32().CloseHandle(token)
    return bool(elevated)
