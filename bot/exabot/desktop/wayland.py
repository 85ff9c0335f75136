"""A Wayland desktop, through Xwayland: the X server that it keeps for programs such as the game.

That server has each of its windows' pixels but no picture of the screen, and it learns where the
pointer is only while the pointer is over one of them.
"""

import math
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np

from exabot.desktop.mouse import ARRIVAL_SECONDS, RealMouse, wait_until
from exabot.desktop.screen import RealScreen
from exabot.desktop.system import SMALLEST_SIDE_PIXELS
from exabot.desktop.window import GameWindow
from exabot.desktop.x11 import X11System, XWindow, asking
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box, Image, Point
from exabot.play.devices import NUDGE, Arrow, SystemClock, await_rest
from exabot.terminal.console import note

CONSENT_SECONDS = 30.0
_REST_SECONDS = 0.5
_ROUNDING = 1.5
"""How far a scaled display may put the pointer from the pixel that was asked for."""
_IDLE_MONITOR = "org.gnome.Mutter.IdleMonitor"
_IDLE_MONITOR_PATH = "/org/gnome/Mutter/IdleMonitor/Core"


class ConsentError(NotReadyError):
    """The user did not let exabot move the mouse."""


class XwaylandSystem(X11System):
    lists_all = False

    def window_at(self, place: Point) -> int | None:
        """Only the pointer, once it is there, can tell: over a Wayland window it is in none."""
        with asking():
            pointer = self._root.query_pointer()
        if math.dist(place, (pointer.root_x, pointer.root_y)) > NUDGE:
            return super().window_at(place)
        return self._client_at(pointer.child, place)

    def _redirect(self, window: XWindow) -> None:
        """Xwayland keeps each window's pixels apart already."""


class WaylandScreen(RealScreen):
    """Shows the X11 windows on black."""

    def describe(self) -> str:
        return f"{super().describe()} (Wayland: only the windows of X11 programs are seen)"

    def _pixels(self, box: Box) -> Image:
        image, system = np.zeros((int(box.height), int(box.width), 4), np.uint8), self.game.system
        for window in reversed(system.windows()):
            part = window.box.overlap(box)
            if window.in_view and part.area and (own := system.capture(window, part)) is not None:
                image[part.moved(-box.x, -box.y).slices] = own
        return image


class WaylandMouse(RealMouse):
    """Sends nothing until the desktop allows it."""

    only_in_the_game = True

    def __init__(self, pyautogui: Any, button: str, game: GameWindow) -> None:
        super().__init__(pyautogui, button, game)
        self._asked = self._allowed = False

    def move(self, point: Point) -> None:
        self._require_consent()
        super().move(point)

    def press(self) -> None:
        self._require_consent()
        super().press()

    def clear_button(self) -> None:
        if self._allowed:
            super().clear_button()

    def set_key(self, key: Arrow, down: bool) -> None:
        if down:
            self._require_consent()
        super().set_key(key, down)

    def idle_seconds(self) -> float:
        """Only GNOME tells of a user at work in Wayland windows. Elsewhere they may always be."""
        # wakepy brings jeepney.
        dbus, blocking = import_module("jeepney"), import_module("jeepney.io.blocking")
        monitor = dbus.DBusAddress(_IDLE_MONITOR_PATH, _IDLE_MONITOR, _IDLE_MONITOR)
        question = dbus.new_method_call(monitor, "GetIdletime")
        with suppress(KeyError, OSError), blocking.open_dbus_connection() as bus:
            reply = bus.send_and_get_reply(question, timeout=0.2)
            if reply.header.message_type == dbus.MessageType.method_return:
                return min(float(reply.body[0]) / 1000, super().idle_seconds())
        return 0

    def ask_consent(self) -> bool:
        """Send one move and wait to see it arrive. Returns whether that took the user's answer.

        Some desktops hold events back behind a dialog, and open it again for each event that
        follows a refusal. Nothing tells of a refusal but that the move never arrives.
        """
        place = self._harmless_place()
        self._asked = True
        self._trail.clear()
        with self._guarded():
            self._jump(place)

        def arrived() -> bool:
            return math.dist(self.position(), place) <= _ROUNDING

        self._allowed = wait_until(arrived, ARRIVAL_SECONDS)
        if self._allowed:
            return False
        note(
            "The desktop is asking whether exabot may move the mouse. Allow remote interaction in "
            f"its dialog, then let go of the mouse. Waiting up to {CONSENT_SECONDS:g} s."
        )
        self._allowed = wait_until(arrived, CONSENT_SECONDS)
        self._require_consent()
        await_rest(self, SystemClock(), _REST_SECONDS)
        return True

    def _require_consent(self) -> None:
        if not self._asked and self.ask_consent():
            raise UnavailableError("The game may have changed while the desktop asked for consent.")
        if not self._allowed:
            raise ConsentError(
                "The desktop did not let exabot move the mouse.\n"
                "Start again with the game in view, and allow remote interaction when asked."
            )

    def _harmless_place(self) -> Point:
        """A place where the pointer would be seen and is not yet, clear of a central dialog."""
        with self._guarded():
            desktop = Box(0, 0, *self._gui.size())
        shown = (each.box for each in self._game.system.windows() if each.in_view)
        for box in filter(None, [self._game.box, *shown]):
            box = box.overlap(desktop)
            if min(box.width, box.height) >= SMALLEST_SIDE_PIXELS:
                break
        else:
            raise UnavailableError(
                "No window is open in which the mouse could be tried.\nOpen the game."
            )
        places = (
            Point(round(box.x + box.width * share), round(box.y + box.height / 8))
            for share in (1 / 8, 7 / 8)
        )
        pointer = self.position()
        return max(places, key=lambda place: math.dist(place, pointer))

    def _lost_pointer_error(self) -> NotReadyError:
        return UnavailableError("Another window covers the game.")
