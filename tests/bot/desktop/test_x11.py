"""The real libraries on a real X server. The mouse is used in a child process, and watched here."""

import os
import signal
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack

import pytest

from exabot.desktop import open_screen, x11
from exabot.desktop.screen import black_capture_advice, is_black
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box
from tests.support.xvfb import virtual_display

pytestmark = [pytest.mark.live, pytest.mark.skipif(sys.platform != "linux", reason="X11 only")]

if sys.platform == "linux":
    from Xlib import X

HOLD_A_DRAG = """
import sys
from exabot.desktop import open_mouse, open_screen, stop_on_signals
from exabot.errors import StoppedError
from exabot.geometry import Box, Point
from tests.support.xvfb import choose

sys.modules["tkinter"] = None
try:
    with stop_on_signals(), open_screen() as screen, open_mouse(screen) as mouse:
        choose(screen, Box(0, 0, 320, 240))
        mouse.move(Point(10, 20))
        mouse.press()
        mouse.move(Point(200, 100))
        print("held", flush=True)
        while True:
            mouse.position()
except (StoppedError, KeyboardInterrupt):
    sys.exit(130)
"""


@pytest.fixture
def server(xvfb, monkeypatch, tmp_path):
    """A connection to a new display, for a user who has no cookie file."""
    monkeypatch.setenv("DISPLAY", xvfb(320, 240))
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    with x11.connection() as display:
        monkeypatch.setenv("XAUTHORITY", str(tmp_path / "missing"))
        yield display


def hold_a_drag_until(server, interrupt):
    heard = X.ButtonPressMask | X.ButtonReleaseMask
    server.screen().root.create_window(0, 0, 320, 240, 0, 0, event_mask=heard).map()
    server.sync()
    with subprocess.Popen([sys.executable, "-c", HOLD_A_DRAG], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"held\n"
            interrupt(child)
            assert child.wait(timeout=20) == 130
        finally:
            child.kill()


def assert_one_clean_drag(server):
    server.sync()
    events = [server.next_event() for _ in range(server.pending_events())]
    buttons = [(e.type, e.detail, e.root_x, e.root_y) for e in events if e.type != X.MappingNotify]
    assert buttons == [(X.ButtonPress, 1, 10, 20), (X.ButtonRelease, 1, 200, 100)]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_releases_the_button(server, name):
    hold_a_drag_until(server, lambda child: child.send_signal(getattr(signal, name)))
    assert_one_clean_drag(server)


@pytest.mark.either_xlib
def test_the_corner_releases_the_button(server):
    def fling(_):
        server.screen().root.warp_pointer(319, 239)
        server.sync()

    hold_a_drag_until(server, fling)
    assert_one_clean_drag(server)


def test_swapped_buttons_still_give_the_primary_one(server):
    server.set_pointer_mapping([3, 2, 1, *server.get_pointer_mapping()[3:]])
    hold_a_drag_until(server, subprocess.Popen.terminate)
    assert_one_clean_drag(server)


@pytest.mark.either_xlib
@pytest.mark.parametrize(
    ("family", "host"), [(256, socket.gethostname()), (0xFFFF, "")], ids=["this host", "any host"]
)
def test_a_cookie_that_names_no_display_lets_the_mouse_in(
    xvfb, monkeypatch, tmp_path, family, host
):
    fields = (host.encode(), b"", b"MIT-MAGIC-COOKIE-1", bytes(range(16)))
    entry = struct.pack(">H", family) + b"".join(struct.pack(">H", len(f)) + f for f in fields)
    (tmp_path / "cookies").write_bytes(entry)
    monkeypatch.setenv("DISPLAY", xvfb(320, 240, "-auth", str(tmp_path / "cookies")))
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "cookies"))
    with x11.connection() as server:
        hold_a_drag_until(server, subprocess.Popen.terminate)


def test_pixels_come_as_blue_green_red(server):
    root = server.screen().root
    root.fill_rectangle(root.create_gc(foreground=0x102030), 100, 50, 1, 1)
    server.sync()
    with open_screen() as screen:
        assert screen.areas() == [Box(0, 0, 320, 240)]
        frame = screen.grab_desktop(Box(99.5, 50, 500, 1))
    assert frame.image.shape == (1, 221, 4)
    assert frame.image[0, :2, :3].tolist() == [[0, 0, 0], [0x30, 0x20, 0x10]]


def test_a_nested_server_works_in_a_wayland_session(server, monkeypatch, capsys):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    with open_screen() as screen:
        assert is_black(screen.grab_desktop(screen.areas()[0]))
    assert "Wayland" in black_capture_advice()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("session", "advice"), [("x11", "set DISPLAY"), ("wayland", "Xwayland")])
def test_no_display(monkeypatch, session, advice):
    monkeypatch.setenv("XDG_SESSION_TYPE", session)
    with pytest.raises(NotReadyError, match=f"no display.*\n.*{advice}"), open_screen():
        pass


def test_a_malformed_display(monkeypatch):
    monkeypatch.setenv("DISPLAY", "nonsense")
    with pytest.raises(NotReadyError, match="could not be opened"), open_screen():
        pass


@pytest.mark.usefixtures("server")
def test_missing_system_libraries(monkeypatch):
    def fail():
        raise sys.modules["mss"].ScreenShotError("Library libxcb-randr.so not found")

    monkeypatch.setattr("mss.MSS", fail)
    with pytest.raises(NotReadyError, match="apt install libxcb"), open_screen():
        pass


@pytest.mark.usefixtures("xvfb")
def test_a_display_that_goes_away(monkeypatch):
    with ExitStack() as opened:
        with virtual_display(320, 240) as display:
            monkeypatch.setenv("DISPLAY", display)
            screen = opened.enter_context(open_screen())
        with pytest.raises(NotReadyError, match="display was lost") as raised:
            screen.grab_desktop(Box(0, 0, 10, 10))
    assert not isinstance(raised.value, UnavailableError)
