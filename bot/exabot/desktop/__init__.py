"""The real screen and the real mouse: this opens the ones that suit the system."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from exabot.desktop import macos, wayland, windows, x11
from exabot.desktop.mouse import RealMouse
from exabot.desktop.screen import RealScreen
from exabot.desktop.signals import stop_on_signals, stoppable
from exabot.desktop.strip import open_strip
from exabot.desktop.system import System
from exabot.desktop.wayland import ConsentError
from exabot.desktop.window import GameWindow
from exabot.errors import NotReadyError
from exabot.geometry import Box
from exabot.play.devices import SystemClock

__all__ = ["ConsentError", "open_mouse", "open_screen", "open_strip", "stop_on_signals"]


@contextmanager
def open_screen(monitor: int | None = None, region: Box | None = None) -> Iterator[RealScreen]:
    """Open the screen for looking at one region, one monitor (the first is 1) or everything.

    Afterwards the terminal comes back to the front, since it tells how things ended.
    """
    with _open_system() as system:
        game = GameWindow(system, SystemClock())
        kind = wayland.WaylandScreen if isinstance(system, wayland.XwaylandSystem) else RealScreen
        with closing(kind(monitor, region, game)) as screen:
            # A wrong choice, or a display that forbids capture, is better reported now than later.
            screen.grab_desktop(screen.areas()[-1])
            try:
                yield screen
            finally:
                with suppress(NotReadyError):
                    game.hand_back()


@contextmanager
def open_mouse(screen: RealScreen) -> Iterator[RealMouse]:
    """Take the mouse for a run: the display stays awake, Escape stops it, and nothing stays held.

    The screen comes first, since on Windows the first library to declare its DPI awareness wins,
    and only mss declares the kind under which pictures and pointer agree on every monitor.
    """
    from wakepy import keep

    with ExitStack() as opened:
        if sys.platform == "win32":
            opened.enter_context(windows.console_without_selection())
        # A desktop that offers no way to ask can still be played on.
        opened.enter_context(keep.presenting(on_fail="pass"))
        mouse = _new_mouse(screen.game)
        screen.game.idle_seconds = mouse.idle_seconds
        opened.callback(mouse.release_all)
        mouse.hears_keys = opened.enter_context(stop_on_escape(screen, mouse.hear_key))
        yield mouse


@contextmanager
def stop_on_escape(
    screen: RealScreen, on_other_key: Callable[[str], None] = lambda _: None
) -> Iterator[bool]:
    """Escape, in any window, raises `StoppedError` in the block. Gives whether keys are heard."""
    with (
        stoppable("Stopped by Escape.") as stop,
        screen.game.system.hearing_keys(
            lambda key: stop() if key == "escape" else on_other_key(key)
        ) as hears_keys,
    ):
        yield hears_keys


@contextmanager
def _open_system() -> Iterator[System]:
    if sys.platform == "win32":
        windows.steady_the_pointer()
        yield windows.WindowsSystem()
    elif sys.platform == "darwin":
        macos.require_screen_recording()
        macos.capture_every_pixel()
        yield macos.MacSystem()
    else:
        with x11.connection() as display:
            kind = wayland.XwaylandSystem if x11.is_xwayland(display) else x11.X11System
            with closing(kind(display)) as system:
                yield system


def _new_mouse(game: GameWindow) -> RealMouse:
    """A process keeps the X display on which it made its first."""
    if isinstance(game.system, x11.X11System):
        with x11.connecting():
            pyautogui = _import_pyautogui()
        on_wayland = isinstance(game.system, wayland.XwaylandSystem)
        kind = wayland.WaylandMouse if on_wayland else RealMouse
        return kind(pyautogui, game.system.primary_button(), game)
    if isinstance(game.system, windows.WindowsSystem):
        return windows.WindowsMouse(_import_pyautogui(), game)
    macos.require_accessibility()
    # macOS swaps buttons before they become events, and its `dragTo` knows no "primary".
    return RealMouse(_import_pyautogui(), "left", game)


def _import_pyautogui() -> Any:
    # This optional part of pyautogui ends the whole process where tkinter is missing.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with warnings.catch_warnings(action="ignore"):
        import pyautogui

    pyautogui.FAILSAFE = True
    pyautogui.PAUSE = pyautogui.DARWIN_CATCH_UP_TIME = 0
    return pyautogui
