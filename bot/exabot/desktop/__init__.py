"""The real screen and the real mouse."""

from collections.abc import Iterator
from contextlib import contextmanager

from exabot.desktop.mouse import open_mouse
from exabot.desktop.screen import black_capture_advice, is_black, open_screen
from exabot.desktop.signals import stop_on_signals
from exabot.devices import Mouse, Screen
from exabot.shapes import Box

__all__ = ["black_capture_advice", "is_black", "open_desktop", "open_screen", "stop_on_signals"]


@contextmanager
def open_desktop(
    monitor: int | None = None, region: Box | None = None
) -> Iterator[tuple[Screen, Mouse]]:
    """Open the screen as `open_screen` does, and the mouse, whose button is released on exit."""
    # On Windows the first library to declare its DPI awareness wins, and only mss declares the
    # kind under which pictures and pointer agree on every monitor. So the screen comes first.
    with open_screen(monitor, region) as screen, open_mouse() as mouse:
        yield screen, mouse
