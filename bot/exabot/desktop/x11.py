"""An X server: its windows and keys, and a way in for either of the packages named Xlib."""

import io
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from exabot.desktop.signals import uninterrupted
from exabot.desktop.system import SMALLEST_SIDE_PIXELS, System, Window
from exabot.errors import NotReadyError
from exabot.geometry import Box, Image, Point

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
_EVERY_WORKSPACE = 0xFFFF_FFFF
_COLOUR_DEPTHS = (24, 32)
_DESCRIBED_BY = ("WM_STATE", "WM_NAME", "_NET_WM_NAME")
_DESKTOP_AND_PANELS = ("_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_DOCK")
_REPAINT_SECONDS = 0.15
_LISTENER_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class XWindow(Window):
    frame: int
    """The child of the root that holds it: the window manager's frame, or the window itself."""
    depth: int
    visual: int


class X11System(System):
    """It works with a window manager and without."""

    listing_seconds = 0
    plays_from_window = True

    def __init__(self, display: Any) -> None:
        from Xlib import X

        self._display, self._root = display, display.screen().root
        self._stack: list[Any] | None = None
        self._described: dict[int, XWindow | None] = {}
        self._redirected: set[int] = set()
        self._mss: Any = None
        self._described_by = set(map(display.get_atom, _DESCRIBED_BY))
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)

    def windows(self) -> list[Window]:
        """The server is asked only about what its events say has changed."""
        with asking():
            for _ in range(self._display.pending_events()):
                self._forget(self._display.next_event())
            if self._stack is None:
                self._stack = list(reversed(self._root.query_tree().children))
            for frame in self._stack:
                if frame.id not in self._described:
                    self._described[frame.id] = self._describe(frame)
        return [window for frame in self._stack if (window := self._described[frame.id])]

    def capture(self, window: Window, part: Box) -> Image | None:
        import mss
        from mss.linux.xcbgen import Drawable, Visualid

        assert isinstance(window, XWindow)
        if window.depth not in _COLOUR_DEPTHS:
            return None
        if window.id not in self._redirected:
            self._redirected.add(window.id)
            self._redirect(window)
        x, y, width, height = map(int, part.moved(-window.box.x, -window.box.y))
        try:
            self._mss = self._mss or mss.MSS()
            # mss offers only the root window, but its back end copies from any that it is given.
            back_end = self._mss._impl
            back_end.drawable, back_end.drawable_depth = Drawable(window.id), window.depth
            back_end.drawable_visual_id = Visualid(window.visual)
            shot = self._mss.grab((x, y, x + width, y + height))
        except (mss.ScreenShotError, AssertionError):
            # The window has just closed or shrunk, or the screen has outgrown mss's buffer.
            self.close()
            return None
        return np.frombuffer(shot.raw, np.uint8).reshape(height, width, 4)

    def close(self) -> None:
        from mss import ScreenShotError

        opened, self._mss = self._mss, None
        if opened:
            with suppress(ScreenShotError):
                opened.close()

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

    def _redirect(self, window: XWindow) -> None:
        """Have the server keep the window's pixels apart from the screen's, until we disconnect.

        Otherwise a window that lay on it leaves its pixels there until the game draws again.
        """
        from Xlib import error
        from Xlib.ext.composite import RedirectAutomatic, RedirectWindow

        with asking():
            if not (composite := self._display.query_extension("Composite")):
                raise NotReadyError("The X server lacks its Composite extension.\nTurn that on.")
            RedirectWindow(
                self._display.display,
                error.CatchError(),
                opcode=composite.major_opcode,
                window=window.id,
                update=RedirectAutomatic,
            )
            self._display.sync()
        # Its program has yet to draw the parts that were covered.
        above = takewhile(lambda each: each.id != window.id, self.windows())
        if any(each.in_view and each.outline.overlap(window.box).area for each in above):
            time.sleep(_REPAINT_SECONDS)

    def _forget(self, event: Any) -> None:
        """Drop what the event makes out of date. Every click may restack and set properties."""
        from Xlib import X

        if event.type == X.PropertyNotify:
            has_changed = event.atom in self._described_by
        elif event.type == X.ConfigureNotify:
            self._stack, known = None, self._described.get(event.window.id)
            # A window manager repeats the news of a frame to the window inside.
            has_changed = known.outline != _outline(event) if known else not event.send_event
        else:
            self._stack, self._described, has_changed = None, {}, False
            if event.type == X.DestroyNotify:
                self._redirected.discard(event.window.id)
        if has_changed:
            for frame, known in list(self._described.items()):
                if known and event.window.id in (frame, known.id):
                    del self._described[frame]

    def _client_at(self, frame: Any, place: Point) -> int | None:
        """On a title bar, or a window that only takes clicks, that is the frame itself."""
        if not frame:
            return None
        self.windows()
        known = self._described.get(frame.id)
        return known.id if known and known.box.contains(place) else int(frame.id)

    def _window(self, window: int) -> Any:
        return self._display.create_resource_object("window", window)

    def _describe(self, frame: Any) -> XWindow | None:
        from Xlib import X, error

        with _if_still_open():
            kind, client = frame.get_attributes(), self._client_in(frame)
            is_mapped = kind.map_state == X.IsViewable
            if kind.win_class != X.InputOutput or not (is_mapped or client):
                return None
            window = client or frame
            changes = X.PropertyChangeMask | X.StructureNotifyMask
            window.change_attributes(event_mask=changes, onerror=error.CatchError())
            corner, size = self._root.translate_coords(window, 0, 0), window.get_geometry()
            # Some window managers keep a minimised window mapped, for its thumbnail.
            is_iconic = _ICONIC in list(self._property(window, "WM_STATE"))[:1]
            types = set(self._property(window, "_NET_WM_WINDOW_TYPE"))
            is_backdrop = types & set(map(self._display.get_atom, _DESKTOP_AND_PANELS))
            return XWindow(
                window.id,
                Box(corner.x, corner.y, size.width, size.height),
                _outline(frame.get_geometry()),
                title=self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME"),
                program=self._text(window, "WM_CLASS").lower(),
                process=next(iter(self._property(window, "_NET_WM_PID")), 0),
                in_view=is_mapped and not is_iconic,
                is_ordinary=bool(client or not kind.override_redirect) and not is_backdrop,
                frame=frame.id,
                depth=size.depth,
                visual=window.get_attributes().visual,
            )
        return None

    def _client_in(self, window: Any) -> Any:
        """The program's own window, which the window manager marks with a state."""
        if self._property(window, "WM_STATE"):
            return window
        return next(filter(None, map(self._client_in, window.query_tree().children)), None)

    def _text(self, window: Any, name: str) -> str:
        text = self._property(window, name)
        return text.decode(errors="replace") if isinstance(text, bytes) else str(text)

    def _property(self, window: Any, name: str) -> Any:
        from Xlib import X

        atom = self._display.get_atom(name)
        found = window.get_property(atom, X.AnyPropertyType, 0, _LONGEST_PROPERTY_WORDS)
        return found.value if found else ""


def _outline(geometry: Any) -> Box:
    edges = 2 * geometry.border_width
    return Box(geometry.x, geometry.y, geometry.width + edges, geometry.height + edges)


def _is_large(window: Any) -> bool:
    size = window.get_geometry()
    return bool(min(size.width, size.height) >= SMALLEST_SIDE_PIXELS)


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
