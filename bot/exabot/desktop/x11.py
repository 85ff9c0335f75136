"""An X server: its windows and keys, and a way in for either of the packages named Xlib."""

import io
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exabot.desktop.signals import uninterrupted
from exabot.desktop.window import SMALLEST_SIDE, System, Window
from exabot.errors import NotReadyError
from exabot.geometry import Box, Point

_COOKIE = b"MIT-MAGIC-COOKIE-1"
_ANY_HOST = 0xFFFF
_LOGICAL_PRIMARY = 1
_BUTTONS = ("left", "middle", "right")
_KEY_SYMBOLS = {"escape": 0xFF1B, "left": 0xFF51, "up": 0xFF52, "right": 0xFF53, "down": 0xFF54}
_RECORD_NOTHING = {
    **dict.fromkeys(["core_requests", "core_replies", "delivered_events", "errors"], (0, 0)),
    **dict.fromkeys(["ext_requests", "ext_replies"], (0, 0, 0, 0)),
    **dict.fromkeys(["client_started", "client_died"], False),
}
_EVENT_BYTES = 32
_LONGEST_PROPERTY_WORDS = 64
_ON_THE_USERS_BEHALF = 2
_ICONIC = 3
_OPAQUE = _EVERY_WORKSPACE = 0xFFFF_FFFF
_DEPTH_WITH_ALPHA = 32
_LISTENER_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class XWindow(Window):
    frame: int
    """The child of the root that holds it: the window manager's frame, or the window itself."""
    depth: int
    visual: int


class X11System(System):
    """It works with a window manager and without."""

    def __init__(self, display: Any) -> None:
        from Xlib import X

        self._display, self._root = display, display.screen().root
        self._windows: list[XWindow] | None = None
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.PropertyChangeMask)

    def windows(self) -> list[XWindow]:
        with asking():
            self._display.sync()
            # Any event means that some window may have come, gone, moved or changed its size.
            while self._display.pending_events():
                self._display.next_event()
                self._windows = None
            if self._windows is None:
                self._windows = list(filter(None, map(self._describe, self._frames())))
        return self._windows

    def titled(self, title: str) -> int | None:
        with asking():
            for frame in self._frames():
                with _if_still_open():
                    window = self._client_in(frame) or frame
                    if _is_large(window) and self._title_of(window) == title:
                        return int(window.id)
        return None

    def exists(self, window: int) -> bool:
        with asking(), _if_still_open():
            self._window(window).get_geometry()
            return True
        return False

    def window_at(self, place: Point) -> int | None:
        with asking():
            frame = self._root.translate_coords(self._root, *map(int, place)).child
        return self._client_at(frame, place)

    def focused(self) -> int | None:
        from Xlib import X

        with asking(), _if_still_open():
            focus = self._display.get_input_focus().focus
            if focus == X.PointerRoot:
                focus = self._root.query_pointer().child
            while focus and focus != self._root and (up := focus.query_tree().parent) != self._root:
                focus = up
            if focus and focus != self._root and _is_large(focus):
                return int((self._client_in(focus) or focus).id)
        return None

    def bring_forward(self, window: int) -> None:
        from Xlib import X, error

        target, ignored = self._window(window), error.CatchError()
        with asking(), _if_still_open():
            target.map(onerror=ignored)
            target.configure(stack_mode=X.Above, onerror=ignored)
            if self._property(target, "WM_STATE"):
                for workspace in self._property(target, "_NET_WM_DESKTOP"):
                    if workspace != _EVERY_WORKSPACE:
                        self._ask_manager("_NET_CURRENT_DESKTOP", self._root, workspace)
                self._ask_manager("_NET_ACTIVE_WINDOW", target, _ON_THE_USERS_BEHALF)
            else:
                target.set_input_focus(X.RevertToPointerRoot, X.CurrentTime, onerror=ignored)
            self._display.sync()

    def button_is_down(self) -> bool:
        from Xlib import X

        with asking():
            return bool(self._root.query_pointer().mask & X.Button1Mask)

    def primary_button(self) -> str:
        """The button that windows will receive as the primary one.

        pyautogui goes by GNOME's left-handed setting, which swaps only the buttons of real mice.
        Made-up events pass through the server's own table instead.
        """
        logical = self._display.get_pointer_mapping()
        return dict(zip(logical, _BUTTONS, strict=False)).get(_LOGICAL_PRIMARY, "left")

    def is_gnome(self) -> bool:
        """Its shell draws notifications over the windows, in none of its own."""
        with asking(), _if_still_open():
            manager = self._property(self._root, "_NET_SUPPORTING_WM_CHECK")
            return bool(manager and self._property(self._window(manager[0]), "_MUTTER_VERSION"))
        return False

    @contextmanager
    def hearing_keys(self, on_key: Callable[[str], None]) -> Iterator[bool]:
        """Through the RECORD extension, which misses no tap however brief, and swallows none."""
        from Xlib import X
        from Xlib.error import ConnectionClosedError
        from Xlib.ext import record

        if not self._display.has_extension("RECORD"):
            yield False
            return
        # Several keys may be Escape: many people turn Caps Lock into it.
        names = {
            code: name
            for name, symbol in _KEY_SYMBOLS.items()
            for code, level in self._display.keysym_to_keycodes(symbol)
            if level == 0
        }
        started = threading.Event()

        def hear(reply: Any) -> None:
            started.set()
            for code in reply.data[1::_EVENT_BYTES]:
                on_key(names.get(code, ""))

        def listen() -> None:
            with suppress(ConnectionClosedError, OSError, TypeError):
                line.record_enable_context(context, hear)

        presses = _RECORD_NOTHING | {"device_events": (X.KeyPress, X.KeyPress)}
        with connection() as line:
            context = line.record_create_context(0, [record.AllClients], [presses])
            listener = threading.Thread(target=listen, daemon=True)
            listener.start()
            try:
                yield started.wait(_LISTENER_SECONDS)
            finally:
                with suppress(NotReadyError), asking():
                    self._display.record_disable_context(context)
                    self._display.sync()
                listener.join(_LISTENER_SECONDS)

    def _ask_manager(self, request: str, window: Any, value: int) -> None:
        from Xlib import X
        from Xlib.protocol.event import ClientMessage

        kind, data = self._display.get_atom(request), (32, [value, X.CurrentTime, 0, 0, 0])
        message = ClientMessage(window=window, client_type=kind, data=data)
        self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)

    def _client_at(self, frame: Any, place: Point) -> int | None:
        """On a title bar, or a window that only takes clicks, that is the frame itself."""
        if not frame:
            return None
        inside = (w.id for w in self.windows() if w.frame == frame.id and w.box.contains(place))
        return next(inside, int(frame.id))

    def _frames(self) -> list[Any]:
        return list(reversed(self._root.query_tree().children))

    def _window(self, window: int) -> Any:
        return self._display.create_resource_object("window", window)

    def _describe(self, frame: Any) -> XWindow | None:
        from Xlib import X

        with _if_still_open():
            kind = frame.get_attributes()
            if kind.map_state != X.IsViewable or kind.win_class != X.InputOutput:
                return None
            window = self._client_in(frame) or frame
            # Some window managers keep a minimised window mapped, for its thumbnail.
            if _ICONIC in list(self._property(window, "WM_STATE"))[:1]:
                return None
            corner = self._root.translate_coords(window, 0, 0)
            size, outer = window.get_geometry(), frame.get_geometry()
            edges = 2 * outer.border_width
            return XWindow(
                window.id,
                Box(corner.x, corner.y, size.width, size.height),
                Box(outer.x, outer.y, outer.width + edges, outer.height + edges),
                see_through=(window == frame and kind.override_redirect)
                or self._is_translucent(window, size),
                frame=frame.id,
                depth=size.depth,
                visual=window.get_attributes().visual,
            )
        return None

    def _is_translucent(self, window: Any, size: Any) -> bool:
        from Xlib import X

        if size.depth == _DEPTH_WITH_ALPHA:
            with _if_still_open():
                middle = size.width // 2, size.height // 2
                pixel = window.get_image(*middle, 1, 1, X.ZPixmap, _OPAQUE).data
                if pixel[-1:] != b"\xff":
                    return True
        return any(each < _OPAQUE for each in self._property(window, "_NET_WM_WINDOW_OPACITY"))

    def _client_in(self, window: Any) -> Any:
        """The program's own window, which the window manager marks with a state."""
        if self._property(window, "WM_STATE"):
            return window
        return next(filter(None, map(self._client_in, window.query_tree().children)), None)

    def _title_of(self, window: Any) -> str:
        title = self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME")
        return title.decode(errors="replace") if isinstance(title, bytes) else str(title)

    def _property(self, window: Any, name: str) -> Any:
        from Xlib import X

        atom = self._display.get_atom(name)
        found = window.get_property(atom, X.AnyPropertyType, 0, _LONGEST_PROPERTY_WORDS)
        return found.value if found else ""


def _is_large(window: Any) -> bool:
    size = window.get_geometry()
    return bool(min(size.width, size.height) >= SMALLEST_SIDE)


def _if_still_open() -> suppress:
    """A window may close at any moment."""
    from Xlib.error import XError

    return suppress(XError)


@contextmanager
def asking() -> Iterator[None]:
    from Xlib.error import ConnectionClosedError

    with uninterrupted():
        try:
            yield
        except (ConnectionClosedError, OSError) as error:
            raise lost_display_error() from error


def lost_display_error() -> NotReadyError:
    return NotReadyError("The display was lost: its session has ended, or its server has stopped.")


def in_wayland_session() -> bool:
    """A hint only: a nested X server works well, though it inherits these variables."""
    session = os.environ.get("XDG_SESSION_TYPE")
    hinted = session == "wayland" or bool(os.environ.get("WAYLAND_DISPLAY"))
    return sys.platform == "linux" and hinted


def connection_error(cause: Exception) -> NotReadyError:
    advice = _display_advice()
    if "libxcb" in str(cause):
        advice = (
            "Install the XCB libraries. On Debian and Ubuntu: "
            "sudo apt install libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0"
        )
    return NotReadyError(f"The display could not be opened ({cause}).\n{advice}")


def is_xwayland(display: Any) -> bool:
    """Whether DISPLAY names the X server that a Wayland desktop keeps for X11 programs."""
    import mss

    if "XWAYLAND" in display.list_extensions():
        return True
    # Before version 23.1 only the names of its outputs gave it away. python3-xlib garbles them.
    try:
        with mss.MSS() as screen:
            return any(each.get("output", "").startswith("XWAYLAND") for each in screen.monitors)
    except mss.ScreenShotError as error:
        raise connection_error(error) from error


@contextmanager
def connection() -> Iterator[Any]:
    if not os.environ.get("DISPLAY"):
        raise NotReadyError(f"There is no display: DISPLAY is not set.\n{_display_advice()}")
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
    return (
        "Run exabot in a terminal on the game's desktop, or set DISPLAY to that desktop. "
        "On a Steam Deck, switch to Desktop Mode."
    )
