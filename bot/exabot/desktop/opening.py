"""Opens the screen and the mouse that suit this system.

`title` names the window that is to be played. It matters only where the capture does not show all
that the user sees; a window with another title, or with none, is still played.
"""

import sys
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from typing import Any

from exabot.desktop import macos, wayland, windows, x11
from exabot.desktop.mouse import RealMouse
from exabot.desktop.screen import RealScreen, black_capture_advice, is_black
from exabot.desktop.xwindows import open_window_list
from exabot.errors import NoGameError
from exabot.geometry import Box

GAME_TITLE = "EXAPUNKS"


@contextmanager
def open_desktop(
    monitor: int | None = None, region: Box | None = None, title: str = GAME_TITLE
) -> Iterator[tuple[RealScreen, RealMouse]]:
    """Open the screen and the mouse for a run, during which the display stays awake."""
    # On Windows the first library to declare its DPI awareness wins, and only mss declares the
    # kind under which pictures and pointer agree on every monitor. So the screen comes first.
    with open_screen(monitor, region, title) as screen, open_mouse(title) as mouse, _awake():
        yield screen, mouse


@contextmanager
def open_screen(
    monitor: int | None = None, region: Box | None = None, title: str = GAME_TITLE
) -> Iterator[RealScreen]:
    """Open the screen for looking at one region, one monitor (the first is 1) or everything."""
    if sys.platform == "linux":
        x11.require_display()
    elif sys.platform == "darwin":
        macos.require_screen_recording()
    else:
        windows.steady_the_pointer()
    with ExitStack() as opened:
        if x11.is_xwayland():
            window_list = opened.enter_context(open_window_list(title))
            screen: RealScreen = wayland.WaylandScreen(monitor, region, window_list)
        else:
            screen = RealScreen(monitor, region)
        opened.enter_context(closing(screen))
        # A wrong choice, or a display that forbids capture, is better reported now than later.
        screen.grab(screen.areas()[-1])
        try:
            yield screen
        except NoGameError as error:
            if is_black(screen.grab(screen.areas()[-1])):
                raise NoGameError("the capture is black", black_capture_advice()) from error
            raise


@contextmanager
def open_mouse(title: str = GAME_TITLE) -> Iterator[RealMouse]:
    """Open the mouse, after the screen, and release its button on exit.

    A process keeps the X display that it opened first.
    """
    with ExitStack() as opened:
        mouse: RealMouse
        if sys.platform == "win32":
            mouse = windows.WindowsMouse(_import_pyautogui(), title)
        elif sys.platform == "darwin":
            macos.require_accessibility()
            # macOS swaps buttons before they become events, and its `dragTo` knows no "primary".
            mouse = RealMouse(_import_pyautogui(), "left")
        else:
            with x11.connecting():
                pyautogui = _import_pyautogui()
            if x11.is_xwayland():
                window_list = opened.enter_context(open_window_list(title))
                mouse = wayland.WaylandMouse(pyautogui, x11.primary_button(), window_list)
            else:
                mouse = RealMouse(pyautogui, x11.primary_button())
        opened.callback(mouse.release)
        yield mouse


def _awake() -> AbstractContextManager[object]:
    from wakepy import keep

    # A desktop that offers no way to ask can still be played on.
    return keep.presenting(on_fail="pass")


def _import_pyautogui() -> Any:
    # This optional part of pyautogui ends the whole process where tkinter is missing.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with warnings.catch_warnings(action="ignore"):
        import pyautogui

    pyautogui.FAILSAFE = True
    pyautogui.PAUSE = pyautogui.DARWIN_CATCH_UP_TIME = 0
    return pyautogui
