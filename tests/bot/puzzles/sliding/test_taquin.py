"""`run` against GNOME Taquin, which is its own referee: it lays a dark banner over a won board."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import mss
import numpy as np
import pytest

import exabot
from exabot.play.devices import SystemClock, poll
from tests.support.command_line import exabot_process

pytestmark = pytest.mark.live

TAQUIN = Path("/usr/games/gnome-taquin")
CATS = Path("/usr/share/gnome-taquin/themes/cats")
BESIDE_THE_BOARD = 58, 45


@pytest.fixture
def taquin(xvfb, tmp_path):
    if not TAQUIN.exists():
        pytest.skip("gnome-taquin is not installed")
    display, started = xvfb(800, 700), []

    def start(theme, size):
        settings = tmp_path / "glib-2.0" / "settings" / "keyfile"
        settings.parent.mkdir(parents=True)
        settings.write_text(f"[org/gnome/taquin]\ntheme='{theme}'\n")
        folders = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
        own = {"DISPLAY": display, "GSETTINGS_BACKEND": "keyfile", "NO_AT_BRIDGE": "1"}
        line = ["dbus-run-session", TAQUIN, "--fifteen", "--size", str(size), "--mute"]
        started.append(
            subprocess.Popen(
                line,
                env=os.environ | folders | own,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        )
        return display

    yield start
    for process in started:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def screenshots(display):
    with mss.MSS(display=display) as screen:
        for _ in poll(SystemClock(), 60, 0.2):
            yield np.array(screen.grab(screen.monitors[0]))


def goal_shown(display, goals):
    """Taquin picks one of its pictures by chance."""
    for shot in screenshots(display):
        for goal in goals:
            with suppress(exabot.UnreadableError):
                exabot.recognize(shot, puzzle="sliding", goal=goal)
                return goal
    pytest.fail("Taquin shows no board")


@pytest.mark.parametrize(("theme", "size"), [("cats", 3), ("cats", 4), ("numbers", 3)])
def test_it_wins_by_taquins_own_word(taquin, theme, size):
    display = taquin(theme, size)
    goal = goal_shown(display, sorted(CATS.iterdir()) if theme == "cats" else [None])
    assert next(screenshots(display))[BESIDE_THE_BOARD][:3].min() > 200
    flags = ["--goal", goal] if goal else ["--puzzle", "sliding"]
    result = exabot_process("run", *flags, "--patience", 20, "--json", DISPLAY=display)
    assert (result.code, result.json["wins"]) == (0, 1), result.err
    assert any(shot[BESIDE_THE_BOARD][:3].max() < 128 for shot in screenshots(display))
