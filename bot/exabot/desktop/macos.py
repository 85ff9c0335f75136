"""The two permissions without which macOS quietly shows only wallpaper and drops every event."""

import ctypes

from exabot.errors import NotReadyError


def require_screen_recording() -> None:
    graphics = _framework("CoreGraphics")
    asks_permission = hasattr(graphics, "CGPreflightScreenCaptureAccess")
    if asks_permission and not _ask(graphics, "CGPreflightScreenCaptureAccess"):
        # Only a program that has asked once is listed in the settings.
        _ask(graphics, "CGRequestScreenCaptureAccess")
        raise _missing("Screen Recording", "see the screen")


def require_accessibility() -> None:
    if not _ask(_framework("ApplicationServices"), "AXIsProcessTrusted"):
        raise _missing("Accessibility", "move the mouse")


def _framework(name: str) -> ctypes.CDLL:
    return ctypes.cdll.LoadLibrary(f"/System/Library/Frameworks/{name}.framework/{name}")


def _ask(library: ctypes.CDLL, question: str) -> bool:
    function = getattr(library, question)
    function.restype = ctypes.c_bool
    return bool(function())


def _missing(permission: str, purpose: str) -> NotReadyError:
    return NotReadyError(
        f"macOS does not let exabot {purpose}.\n"
        f"Allow your terminal under System Settings > Privacy & Security > {permission}, "
        "then restart the terminal."
    )
