"""The windows of X11 programs, which are all that can be seen of a Wayland desktop."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from exabot.desktop import x11
from exabot.desktop.signals import uninterrupted
from exabot.errors import NotReadyError
from exabot.geometry import Box

_LONGEST_TITLE_WORDS = 64
_ON_THE_USERS_BEHALF = 2


class Window(NamedTuple):
    id: int
    frame: int
    """The child of the root that holds it: the window manager's frame, or the window itself."""
    box: Box
    depth: int
    visual: int
    title: str


@contextmanager
def open_window_list(title: str) -> Iterator["WindowList"]:
    with x11.connection() as display:
        yield WindowList(display, title)


class WindowList:
    """The visible windows, kept up to date. Those with the given title count as the frontmost."""

    def __init__(self, display: Any, title: str) -> None:
        from Xlib import X

        self._display, self._root, self._title = display, display.screen().root, title
        self._windows: list[Window] | None = None
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)

    def back_to_front(self) -> list[Window]:
        with _asking():
            self._display.sync()
            # Any event means that some window has come, gone, moved or changed its size.
            while self._display.pending_events():
                self._display.next_event()
                self._windows = None
            if self._windows is None:
                found = filter(None, map(self._describe, self._root.query_tree().children))
                self._windows = sorted(found, key=lambda window: window.title == self._title)
        return self._windows

    def frame_under_pointer(self) -> int | None:
        """The frame that would take a press. Over a Wayland program's window there is none."""
        with _asking():
            child = self._root.query_pointer().child
        return int(child.id) if child else None

    def bring_forward(self, window: Window) -> None:
        """Ask the window manager, which may decline."""
        from Xlib import X
        from Xlib.protocol.event import ClientMessage

        with _asking():
            request = ClientMessage(
                window=window.id,
                client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
                data=(32, [_ON_THE_USERS_BEHALF, X.CurrentTime, 0, 0, 0]),
            )
            self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
            self._display.sync()

    def _describe(self, frame: Any) -> Window | None:
        from Xlib import X, error

        # A window may close at any moment.
        with suppress(error.XError):
            attributes = frame.get_attributes()
            if attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput:
                window = self._client_in(frame) or frame
                corner, size = self._root.translate_coords(window, 0, 0), window.get_geometry()
                box = Box(corner.x, corner.y, size.width, size.height)
                visual, title = window.get_attributes().visual, self._title_of(window)
                return Window(window.id, frame.id, box, size.depth, visual, title)
        return None

    def _client_in(self, window: Any) -> Any:
        """The program's own window, which the window manager marks with a state."""
        if self._property(window, "WM_STATE"):
            return window
        return next(filter(None, map(self._client_in, window.query_tree().children)), None)

    def _title_of(self, window: Any) -> str:
        name = self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME")
        title = name.value if name else ""
        return title.decode(errors="replace") if isinstance(title, bytes) else str(title)

    def _property(self, window: Any, name: str) -> Any:
        from Xlib import X

        atom = self._display.get_atom(name)
        return window.get_property(atom, X.AnyPropertyType, 0, _LONGEST_TITLE_WORDS)


@contextmanager
def _asking() -> Iterator[None]:
    from Xlib.error import ConnectionClosedError

    with uninterrupted():
        try:
            yield
        except (ConnectionClosedError, OSError) as error:
            raise NotReadyError(f"The display no longer answers ({error}).") from error
