"""What Linux needs: an X server that shows the whole desktop, and a way in for python-xlib."""

import os
from contextlib import closing
from pathlib import Path

from exabot.errors import NotReadyError

WAYLAND_ADVICE = (
    "Wayland lets no program watch the screen or move the mouse. Log out and choose an X11 (Xorg) "
    "session, or run both the game and exabot in a nested X server such as Xephyr."
)
XLIB_ADVICE = (
    "The outdated python3-xlib may have overwritten python-xlib. "
    "Mend that with: pip install --force-reinstall python-xlib"
)
_LOGICAL_PRIMARY = 1
_BUTTON_NAMES = {1: "left", 2: "middle", 3: "right"}


def in_wayland_session() -> bool:
    """A hint only: a nested X server works well, though it inherits these variables."""
    session = os.environ.get("XDG_SESSION_TYPE")
    return session == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))


def display_advice() -> str:
    if in_wayland_session():
        return WAYLAND_ADVICE
    return "Run exabot in a terminal on the game's X11 desktop, or set DISPLAY to that desktop."


def require_display() -> None:
    if not os.environ.get("DISPLAY"):
        raise NotReadyError(f"There is no display: DISPLAY is not set.\n{display_advice()}")


def allow_missing_xauthority() -> None:
    """python3-xlib insists on a cookie file, even for a server that asks for no cookie."""
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull


def primary_button() -> str:
    """The button that windows will receive as the primary one.

    pyautogui goes by GNOME's left-handed setting, which swaps only the buttons of real mice.
    Made-up events pass through the server's own table instead.
    """
    from Xlib.display import Display

    with closing(Display()) as display:
        logical = dict(enumerate(display.get_pointer_mapping(), start=1))
    return next(
        (name for n, name in _BUTTON_NAMES.items() if logical[n] == _LOGICAL_PRIMARY), "left"
    )
