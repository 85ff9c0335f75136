"""The real screen and the real mouse."""

from exabot.desktop.opening import open_desktop, open_screen
from exabot.desktop.screen import black_capture_advice, is_black
from exabot.desktop.signals import stop_on_signals
from exabot.desktop.wayland import ConsentError
from exabot.desktop.x11 import how_to_stop

__all__ = [
    "ConsentError",
    "black_capture_advice",
    "how_to_stop",
    "is_black",
    "open_desktop",
    "open_screen",
    "stop_on_signals",
]
