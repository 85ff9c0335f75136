"""What Linux needs: an X server that shows the whole desktop, and a way in for python-xlib."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from exabot.errors import NotReadyError

WAYLAND_ADVICE = (
    "Wayland lets no program watch the screen or move the mouse. Log out and choose an X11 (Xorg) "
    "session, or run both the game and exabot in a nested X server such as Xephyr."
)
LIBRARY_ADVICE = (
    "Install the XCB libraries. On Debian and Ubuntu: "
    "sudo apt install libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0"
)
_LOGICAL_PRIMARY = 1
_BUTTONS = ("left", "middle", "right")


def in_wayland_session() -> bool:
    """A hint only: a nested X server works well, though it inherits these variables."""
    session = os.environ.get("XDG_SESSION_TYPE")
    hinted = session == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    return sys.platform == "linux" and hinted


def display_advice() -> str:
    if in_wayland_session():
        return WAYLAND_ADVICE
    return "Run exabot in a terminal on the game's X11 desktop, or set DISPLAY to that desktop."


def require_display() -> None:
    if not os.environ.get("DISPLAY"):
        raise NotReadyError(f"There is no display: DISPLAY is not set.\n{display_advice()}")


def is_xwayland() -> bool:
    """Whether DISPLAY names the X server that a Wayland desktop keeps for older programs."""
    with _connection() as display:
        extensions = display.list_extensions()
        if "XWAYLAND" in extensions or "RANDR" not in extensions:
            return "XWAYLAND" in extensions
        # Before version 23.1 only the names of its outputs gave it away.
        screen = display.screen().root.xrandr_get_screen_resources()
        outputs = (
            display.xrandr_get_output_info(n, screen.config_timestamp) for n in screen.outputs
        )
        return any(output.name.startswith("XWAYLAND") for output in outputs)


def primary_button() -> str:
    """The button that windows will receive as the primary one.

    pyautogui goes by GNOME's left-handed setting, which swaps only the buttons of real mice.
    Made-up events pass through the server's own table instead.
    """
    with _connection() as display:
        logical = display.get_pointer_mapping()
    return dict(zip(logical, _BUTTONS, strict=False)).get(_LOGICAL_PRIMARY, "left")


@contextmanager
def xlib_tamed() -> Iterator[None]:
    """Lets Xlib connect without a cookie file, and keeps its warnings out of our output."""
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # Two packages' files, mixed in one folder, can fail in any way.
        raise NotReadyError(
            f"Xlib could not use the display ({error}).\n"
            "The outdated python3-xlib may have overwritten python-xlib. "
            "Mend that with: pip install --force-reinstall python-xlib"
        ) from error


@contextmanager
def _connection() -> Iterator[Any]:
    with xlib_tamed():
        from Xlib.display import Display

        with closing(Display()) as display:
            yield display
