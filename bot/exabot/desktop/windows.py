"""Microsoft Windows: its windows and keys, and what it needs beyond mss and pyautogui."""

import ctypes
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE, HWND, POINT, RECT
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from exabot.desktop.mouse import RealMouse, polling_keys
from exabot.desktop.system import System, Window
from exabot.desktop.window import GameWindow
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box, Image, Point
from exabot.play.devices import Arrow

WS_EX_LAYERED, WS_EX_TRANSPARENT = 0x0008_0000, 0x20
_WS_EX_TOOLWINDOW = 0x80
_SRCCOPY = 0x00CC_0020
_PW_CLIENTONLY, _PW_RENDERFULLCONTENT = 1, 2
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
_BLANK_SAMPLE_STEP = 16
_LONGEST_TITLE = 256
_MOST_WINDOWS = 10_000
"""A walk through windows that change places as it goes might never end."""


class WindowsSystem(System):
    def __init__(self) -> None:
        self._user32, self._gdi32, self._dwm = user32(), library("gdi32"), library("dwmapi")
        self._gdi32.CreateCompatibleDC.restype = self._gdi32.CreateDIBSection.restype = HANDLE

    def windows(self) -> list[Window]:
        return list(map(self._describe, filter(self._user32.IsWindowVisible, self._top_level())))

    def capture(self, window: Window, part: Box) -> Image | None:
        """Some Direct3D windows give a blank or an old picture, so play goes by the screen."""
        handle, width, height = HWND(window.id), int(window.box.width), int(window.box.height)
        wanted = part.moved(-window.box.x, -window.box.y).slices
        with self._bitmap(width, height) as (canvas, pixels):
            if source := HANDLE(self._user32.GetDC(handle)):
                self._gdi32.BitBlt(canvas, 0, 0, width, height, source, 0, 0, _SRCCOPY)
                self._user32.ReleaseDC(handle, source)
            if self._is_blank(pixels[wanted]) and not self._user32.IsHungAppWindow(handle):
                # This is slower, but reaches what the graphics card draws.
                self._user32.PrintWindow(handle, canvas, _PW_CLIENTONLY | _PW_RENDERFULLCONTENT)
            return None if self._is_blank(pixels[wanted]) else pixels[wanted].copy()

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

    @contextmanager
    def _bitmap(self, width: int, height: int) -> Iterator[tuple[HANDLE, Image]]:
        """A device context to draw on, and its pixels, which are gone after the block."""
        top_down_bgra = struct.pack("<IiiHH28x", 40, width, -height, 1, 32)
        canvas, address = HANDLE(self._gdi32.CreateCompatibleDC(None)), ctypes.c_void_p()
        bitmap = HANDLE(
            self._gdi32.CreateDIBSection(canvas, top_down_bgra, 0, byref(address), None, 0)
        )
        try:
            if not address.value:
                raise MemoryError
            self._gdi32.SelectObject(canvas, bitmap)
            memory = (ctypes.c_uint8 * (4 * width * height)).from_address(address.value)
            yield canvas, np.ctypeslib.as_array(memory).reshape(height, width, 4)
        finally:
            self._gdi32.DeleteDC(canvas)
            self._gdi32.DeleteObject(bitmap)

    def _is_blank(self, pixels: Image) -> bool:
        self._gdi32.GdiFlush()
        return not np.ptp(pixels[::_BLANK_SAMPLE_STEP, ::_BLANK_SAMPLE_STEP, :3], (0, 1)).any()

    def _top_level(self) -> Iterator[HWND]:
        """Front to back. `EnumWindows` would leave out notifications and the Start menu."""
        window = HWND()
        for _ in range(_MOST_WINDOWS):
            if not (window := HWND(self._user32.FindWindowExW(None, window, None, None))):
                return
            yield window

    def _describe(self, window: HWND) -> Window:
        outer, inner, corner, process = RECT(), RECT(), POINT(), _process_id(self._user32, window)
        self._user32.GetWindowRect(window, byref(outer))
        self._user32.GetClientRect(window, byref(inner))
        self._user32.ClientToScreen(window, byref(corner))
        title = ctypes.create_unicode_buffer(_LONGEST_TITLE)
        self._user32.GetWindowTextW(window, title, len(title))
        cloaked = DWORD()  # As is a window of another desktop.
        self._dwm.DwmGetWindowAttribute(window, _DWMWA_CLOAKED, byref(cloaked), 4)
        style = self._user32.GetWindowLongW(window, _GWL_EXSTYLE)
        return Window(
            window.value or 0,
            Box(corner.x, corner.y, inner.right, inner.bottom),
            Box.between(outer.left, outer.top, outer.right, outer.bottom),
            title.value,
            _program(process),
            process,
            in_view=not (cloaked or self._user32.IsIconic(window)),
            is_ordinary=not style & (WS_EX_TRANSPARENT | _WS_EX_TOOLWINDOW),
        )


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
    for name in ("FindWindowExW", "GetAncestor", "GetDC", "GetForegroundWindow", "WindowFromPoint"):
        getattr(loaded, name).restype = HWND
    return loaded


def _kernel32() -> ctypes.CDLL:
    loaded = library("kernel32")
    loaded.OpenProcess.restype = loaded.CreateFileW.restype = HANDLE
    return loaded


def _process_id(user32: ctypes.CDLL, window: HWND) -> int:
    number = DWORD()
    user32.GetWindowThreadProcessId(window, byref(number))
    return number.value


@contextmanager
def _opened_process(number: int) -> Iterator[HANDLE]:
    kernel32 = _kernel32()
    process = HANDLE(kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, number))
    try:
        yield process
    finally:
        kernel32.CloseHandle(process)


@lru_cache
def _program(number: int) -> str:
    path = ctypes.create_unicode_buffer(1024)
    with _opened_process(number) as process:
        _kernel32().QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
    return PureWindowsPath(path.value).stem.lower()


def _is_elevated(window: HWND) -> bool:
    """A process that will not even say is above us too."""
    advapi32, token, elevated = library("advapi32"), HANDLE(), DWORD()
    with _opened_process(_process_id(user32(), window)) as process:
        if not advapi32.OpenProcessToken(process, _TOKEN_QUERY, byref(token)):
            return True
    advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, byref(elevated), 4, byref(DWORD()))
    _kernel32().CloseHandle(token)
    return bool(elevated)
