"""Displays for live tests."""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest


@contextmanager
def virtual_display(width, height, *options):
    """Run Xvfb on a free display, and give its DISPLAY string once it accepts clients."""
    # Without -noreset the server forgets everything whenever its last client leaves.
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", *options]
    command += ["-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            if not number:
                raise RuntimeError(f"{' '.join(command)} did not start")
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture
def xvfb():
    """`xvfb(1920, 1080)` starts a display that lasts until the test ends.

    pyautogui keeps its first display for ever, so use the mouse only in a subprocess.
    """
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    with ExitStack() as servers:
        yield lambda *settings: servers.enter_context(virtual_display(*settings))


@pytest.fixture
def openbox(xvfb, monkeypatch, tmp_path):
    """Puts this test on a 1600x900 display with a window manager. Gives its DISPLAY."""
    if not all(map(shutil.which, ("openbox", "xdotool", "xterm"))):
        pytest.skip("openbox, xdotool and xterm are not all installed")
    monkeypatch.setenv("DISPLAY", display := xvfb(1600, 900))
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    for folder in ("CONFIG", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path))
    with window_manager():
        yield display


@contextmanager
def window_manager():
    """Openbox, on the display that DISPLAY names."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["openbox", "--startup", "echo ready"], **pipes) as manager:
        try:
            assert b"ready\n" in manager.stdout
            yield
        finally:
            manager.kill()


def choose(screen, board):
    """Have exabot play in the window at the board's centre, as `--region` there would."""
    screen.game.choice.region = board
    next(screen.search())
    screen.attach(board)


def xdotool(*arguments):
    """The user's hands, on the display of this test."""
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()


@pytest.fixture
def windows_desktop():
    """Windows has no virtual display, so whoever runs the tests must lend them the desktop."""
    if sys.platform != "win32" or not os.environ.get("EXABOT_SPARE_DESKTOP"):
        pytest.skip("needs Windows, and EXABOT_SPARE_DESKTOP=1 for leave to move the mouse")
    # Wine starts its desktop on first use, and that would hold a child's pipes open for ever.
    ctypes.windll.user32.GetDesktopWindow()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where EXABOT_REQUIRE_LIVE is set, a live test that skips for any reason has failed."""
    report = yield
    live = "xvfb" in item.fixturenames or item.get_closest_marker("live")
    if sys.platform == "win32":
        live = "windows_desktop" in item.fixturenames
    if live and report.skipped and os.environ.get("EXABOT_REQUIRE_LIVE"):
        report.outcome = "failed"
        report.longrepr = f"A live test may not skip here: {report.longrepr}"
    return report
