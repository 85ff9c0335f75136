"""Windows silently drops input that an ordinary program sends to an administrator's window."""

import ctypes
import sys
from ctypes import wintypes

_GAME_TITLE = "EXAPUNKS"
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY = 0x0008
_TOKEN_ELEVATION = 20


def game_outranks_us() -> bool:
    """Whether the game, or failing that the window in front, is elevated while we are not."""
    if sys.platform != "win32":
        return False
    if ctypes.WinDLL("shell32").IsUserAnAdmin():
        return False
    user32 = ctypes.WinDLL("user32")
    user32.FindWindowW.restype = user32.GetForegroundWindow.restype = wintypes.HWND
    window = user32.FindWindowW(None, _GAME_TITLE) or user32.GetForegroundWindow()
    if not window:
        return False
    process_id = wintypes.DWORD()
    user32.GetWindowThreadProcessId(wintypes.HWND(window), ctypes.byref(process_id))
    return _is_elevated(process_id, ctypes.WinDLL("kernel32"), ctypes.WinDLL("advapi32"))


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
