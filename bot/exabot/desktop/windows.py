"""What Windows needs beyond what mss and pyautogui do."""

import ctypes
import sys
from ctypes import wintypes
from typing import Any

from exabot.desktop.mouse import RealMouse
from exabot.errors import UnavailableError
from exabot.geometry import Point

_GA_ROOT = 2
_GWL_EXSTYLE = -20
_WS_EX_LAYERED = 0x0008_0000
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY = 0x0008
_TOKEN_ELEVATION = 20


class WindowsMouse(RealMouse):
    def __init__(self, pyautogui: Any, title: str) -> None:
        super().__init__(pyautogui, "primary")
        self._title = title
        self._user32 = _user32()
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

    def _require_reach(self, place: Point) -> None:
        under = self._user32.WindowFromPoint(wintypes.POINT(*map(int, place)))
        window = self._user32.GetAncestor(wintypes.HWND(under), _GA_ROOT)
        game = self._user32.FindWindowW(None, self._title)
        style = self._user32.GetWindowLongW(wintypes.HWND(window), _GWL_EXSTYLE)
        if game and window != game and style & _WS_EX_LAYERED:
            raise UnavailableError("A see-through window covers the game.")

    def _corner_error(self) -> Exception:
        # pyautogui reports a pointer that cannot be asked for as being at 0, 0.
        if self._is_locked():
            self._trail.clear()
            return UnavailableError("The screen is locked, or a system prompt is showing.")
        return super()._corner_error()

    def _is_locked(self) -> bool:
        return not self._user32.GetCursorPos(ctypes.byref(wintypes.POINT()))


def steady_the_pointer() -> None:
    """Keep each capture from making the pointer flicker, at the price of see-through windows."""
    if sys.platform == "win32":
        from mss.windows import gdi

        gdi.CAPTUREBLT = 0


def outranks_us(title: str) -> bool:
    """Whether that window, or failing it the one in front, is elevated while we are not.

    Windows silently drops the input that an ordinary program sends to such a window.
    """
    if _library("shell32").IsUserAnAdmin():
        return False
    user32 = _user32()
    window = user32.FindWindowW(None, title) or user32.GetForegroundWindow()
    if not window:
        return False
    process_id = wintypes.DWORD()
    user32.GetWindowThreadProcessId(wintypes.HWND(window), ctypes.byref(process_id))
    return _is_elevated(process_id, _library("kernel32"), _library("advapi32"))


def _library(name: str) -> ctypes.CDLL:
    if sys.platform != "win32":
        raise OSError(f"{name} is a library of Windows")
    return ctypes.WinDLL(name)


def _user32() -> ctypes.CDLL:
    user32 = _library("user32")
    for name in ("FindWindowW", "GetAncestor", "GetForegroundWindow", "WindowFromPoint"):
        getattr(user32, name).restype = wintypes.HWND
    return user32


def _is_elevated(process_id: wintypes.DWORD, kernel32: ctypes.CDLL, advapi32: ctypes.CDLL) -> bool:
    """A process that will not even say is above us too."""
    kernel32.OpenProcess.restype = wintypes.HANDLE
    rights = _PROCESS_QUERY_LIMITED_INFORMATION
    process = wintypes.HANDLE(kernel32.OpenProcess(rights, False, process_id))
    token, elevated, size = wintypes.HANDLE(), wintypes.DWORD(), wintypes.DWORD()
    try:
        if not process or not advapi32.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
            return True
        answer = ctypes.byref(elevated), ctypes.sizeof(elevated), ctypes.byref(size)
        advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, *answer)
        return bool(elevated)
    finally:
        for handle in filter(None, (token, process)):
            kernel32.CloseHandle(handle)
