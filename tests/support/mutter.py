"""A headless GNOME compositor with Xwayland and a session bus of its own, for live tests."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager

import pytest

_SETTINGS = {
    "XDG_SESSION_TYPE": "wayland",
    "GSETTINGS_BACKEND": "memory",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "LP_NUM_THREADS": "1",
}
# Only the compositor's children are told of its displays. This one lasts as long as it does.
_REPORTER = (
    'echo "displays $DISPLAY $WAYLAND_DISPLAY $XAUTHORITY"; exec tail --pid=$PPID -f /dev/null'
)
_REMOTE = "org.gnome.Mutter.RemoteDesktop"


@contextmanager
def _serving(command, environment):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | environment, text=True, **pipes) as server:
        try:
            yield server.stdout
        finally:
            server.terminate()


@contextmanager
def wayland_session(width, height):
    """Run mutter, and give the variables that a program in its session would have."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        session = _SETTINGS | {"XDG_RUNTIME_DIR": folder}
        bus = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={folder}"]
        address = stack.enter_context(_serving(bus, session)).readline()
        session["DBUS_SESSION_BUS_ADDRESS"] = address.strip()
        command = ["mutter", "--headless", "--wayland", f"--virtual-monitor={width}x{height}"]
        output = stack.enter_context(_serving([*command, "--", "sh", "-c", _REPORTER], session))
        report = next((line for line in output if line.startswith("displays ")), None)
        if report is None:
            raise RuntimeError(f"{' '.join(command)} did not start")
        names = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY")
        yield session | dict(zip(names, report.split()[1:], strict=True))


class UsersHands:
    """The compositor's own pointer and keyboard, as a user would work them."""

    def __init__(self, bus):
        from jeepney import DBusAddress, new_method_call

        def call(path, interface, method, *arguments):
            address = DBusAddress(path, _REMOTE, interface)
            return bus.send_and_get_reply(new_method_call(address, method, *arguments)).body

        (session,) = call("/" + _REMOTE.replace(".", "/"), _REMOTE, "CreateSession")
        self._call = lambda *request: call(session, f"{_REMOTE}.Session", *request)
        self._call("Start")

    def move_by(self, right, down):
        self._call("NotifyPointerMotionRelative", "dd", (right, down))

    def tap(self, keysym):
        for is_down in (True, False):
            self._call("NotifyKeyboardKeysym", "ub", (keysym, is_down))


@pytest.fixture(scope="module")
def _mutter():
    if not all(map(shutil.which, ("mutter", "Xwayland", "dbus-daemon"))):
        pytest.skip("mutter, Xwayland and D-Bus are not all installed")
    with wayland_session(1600, 900) as session:
        yield session


@pytest.fixture
def wayland(_mutter, monkeypatch):
    """Puts this test, and what it starts, in a 1600x900 Wayland session. Gives its DISPLAY."""
    from Xlib.protocol import display, event

    # Xlib keeps one table of events for all servers, but Xwayland numbers them unlike Xvfb.
    monkeypatch.setattr(display.Display, "event_classes", event.event_class.copy())
    for name, value in (_mutter | {"SDL_VIDEODRIVER": "x11"}).items():
        monkeypatch.setenv(name, value)
    return _mutter["DISPLAY"]


@pytest.fixture
def users_hands(wayland):
    from jeepney.io.blocking import open_dbus_connection

    with open_dbus_connection("SESSION") as bus:
        yield UsersHands(bus)
