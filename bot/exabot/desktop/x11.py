"""What Linux needs: an X server, and a way in for either of the packages named Xlib."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from exabot.errors import NotReadyError

_COOKIE = b"MIT-MAGIC-COOKIE-1"
_ANY_HOST = 0xFFFF
_LOGICAL_PRIMARY = 1
_BUTTONS = ("left", "middle", "right")


def in_wayland_session() -> bool:
    """A hint only: a nested X server works well, though it inherits these variables."""
    session = os.environ.get("XDG_SESSION_TYPE")
    hinted = session == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    return sys.platform == "linux" and hinted


def how_to_stop() -> str:
    """What the user can do to stop a run, as a phrase."""
    if in_wayland_session():
        return "move the mouse over the game, or press Ctrl-C here"
    return "move the mouse"


def require_display() -> None:
    if not os.environ.get("DISPLAY"):
        raise NotReadyError(f"There is no display: DISPLAY is not set.\n{_display_advice()}")


def connection_error(cause: Exception) -> NotReadyError:
    advice = _display_advice()
    if "libxcb" in str(cause):
        advice = (
            "Install the XCB libraries. On Debian and Ubuntu: "
            "sudo apt install libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0"
        )
    return NotReadyError(f"The display could not be opened ({cause}).\n{advice}")


def is_xwayland() -> bool:
    """Whether DISPLAY names the X server that a Wayland desktop keeps for X11 programs."""
    if sys.platform != "linux":
        return False
    import mss

    with connection() as display:
        if "XWAYLAND" in display.list_extensions():
            return True
    # Before version 23.1 only the names of its outputs gave it away. python3-xlib garbles them.
    try:
        with mss.MSS() as screen:
            return any(each.get("output", "").startswith("XWAYLAND") for each in screen.monitors)
    except mss.ScreenShotError as error:
        raise connection_error(error) from error


def primary_button() -> str:
    """The button that windows will receive as the primary one.

    pyautogui goes by GNOME's left-handed setting, which swaps only the buttons of real mice.
    Made-up events pass through the server's own table instead.
    """
    with connection() as display:
        logical = display.get_pointer_mapping()
    return dict(zip(logical, _BUTTONS, strict=False)).get(_LOGICAL_PRIMARY, "left")


@contextmanager
def connection() -> Iterator[Any]:
    with connecting():
        from Xlib.display import Display
        from Xlib.error import ConnectionClosedError

        display = Display()
    try:
        yield display
    finally:
        with suppress(ConnectionClosedError, OSError):
            display.close()


@contextmanager
def connecting() -> Iterator[None]:
    """Lets Xlib connect with any cookie file or none, and keeps its warnings out of our output."""
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            from Xlib import error, xauth
        except ImportError as cause:
            raise NotReadyError(
                f"Xlib is incomplete ({cause}).\n"
                "Mend that with: pip install --force-reinstall python-xlib"
            ) from cause
        xauth.Xauthority.get_best_auth = _find_cookie
        try:
            yield
        except (error.DisplayError, error.XauthError, OSError) as cause:
            raise connection_error(cause) from cause


def _find_cookie(
    authority: Any, family: int, host: str | bytes, number: int
) -> tuple[bytes, bytes]:
    """Choose a cookie as the C library does: one that names no host or no display suits any.

    pyautogui brings python3-xlib, which may overwrite python-xlib and ignores such cookies.
    GNOME writes no others.
    """
    from Xlib.error import XNoAuthError

    ours = family, host.encode() if isinstance(host, str) else host
    for its_family, its_host, its_number, name, cookie in authority.entries:
        for_this_host = its_family == _ANY_HOST or (its_family, its_host) == ours
        if for_this_host and its_number in (b"", b"%d" % number) and name == _COOKIE:
            return name, cookie
    raise XNoAuthError((family, host, number))


def _display_advice() -> str:
    if in_wayland_session():
        return "On Wayland the game and exabot both need Xwayland: install it, and log in again."
    return "Run exabot in a terminal on the game's desktop, or set DISPLAY to that desktop."
