import shutil
import subprocess
import sys
import time
from itertools import islice

import mss
import numpy as np
import pytest

from exabot.errors import NotReadyError
from exabot.geometry import Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing import table_art
from exabot.puzzles.solitaire.drawing.scene import Scene
from exabot.puzzles.solitaire.practice import practice_window
from exabot.puzzles.solitaire.practice.__main__ import fitting_size
from exabot_solver import CardMove
from exabot_solver.solitaire.rules import CELL, shuffled_deals
from tests.support.trainer import LOSING, play, shown, trainer

SCREEN = (1366, 768)
SEED = 5
PATIENCE_SECONDS = 30


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def move_to(point):
    return "mousemove", *map(round, Transform.fitting(layout.SCREEN, *SCREEN).point(point))


def comes_to_show(scene, size=SCREEN):
    wanted, deadline = table_art(*size).draw(scene), time.monotonic() + PATIENCE_SECONDS
    with mss.MSS() as screen:
        while time.monotonic() < deadline:
            if np.array_equal(np.asarray(screen.grab((0, 0, *size)))[..., :3], wanted):
                return True
            time.sleep(0.05)
    return False


@pytest.mark.live
@pytest.mark.skipif(not shutil.which("xdotool"), reason="xdotool is not installed")
def test_a_person_can_play_in_the_window(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb(*SCREEN))
    first, second = islice(shuffled_deals(SEED), 2)
    moved = first.apply(CardMove(0, CELL, first.columns[0][3:]))
    with practice_window(SEED) as window:
        assert comes_to_show(Scene(first.piles))

        drag = *move_to(layout.grip(0, 3)), "mousedown", 1, *move_to(layout.grip(CELL, 0))
        xdotool(*drag, "mouseup", 1)
        assert comes_to_show(Scene(moved.piles))

        xdotool(*move_to(layout.INSTRUCTIONS.centre), "click", 1, "mousemove", 5, 5)
        assert comes_to_show(Scene(moved.piles, instructions=True))
        xdotool("key", "Escape")
        assert comes_to_show(Scene(moved.piles))

        xdotool(*move_to(layout.NEW_GAME.centre), "click", 1, "mousemove", 5, 5)
        xdotool("search", "--class", "exabot", "windowsize", 1001, 700)
        assert comes_to_show(Scene(second.piles), (1001, 700))
    assert window.poll() is not None


@pytest.mark.live
@pytest.mark.skipif(not shutil.which("xdotool"), reason="xdotool is not installed")
def test_the_keys_work_in_a_manual_window_that_opens_on_a_given_board(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb(*SCREEN))
    twin = trainer()
    drag = *move_to(layout.grip(LOSING.source, 3)), "mousedown", 1, *move_to(layout.grip(CELL, 0))
    lose = (*drag, "mouseup", 1), lambda: play(twin, LOSING)
    with practice_window(manual=True, board=twin.board):
        for in_window, on_twin in [
            (("key", "h"), twin.toggle_hint),
            lose,
            (("key", "u"), twin.undo),
            lose,
            (("key", "ctrl+z"), twin.undo),
            lose,
            (("key", "r"), twin.restart),
        ]:
            xdotool(*in_window)
            on_twin()
            assert comes_to_show(shown(twin))


def test_a_window_that_fails_later_is_reported(monkeypatch):
    script = "print('ready', flush=True); raise MemoryError"
    start = subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **pipes: start([sys.executable, "-c", script], **pipes)
    )
    with pytest.raises(NotReadyError, match="failed: MemoryError"), practice_window() as window:
        window.wait()


def test_a_window_that_cannot_be_seen_is_reported(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with pytest.raises(NotReadyError, match="cannot open: there is no display"), practice_window():
        pass


@pytest.mark.parametrize(
    ("screen", "window"),
    [
        ((1280, 720), (1280, 720)),
        ((1366, 768), (1366, 768)),
        ((1600, 900), (1366, 768)),
        ((1920, 1080), (1536, 864)),
        ((3440, 1440), (2048, 1152)),
    ],
)
def test_the_window_fits_the_screen(screen, window):
    assert fitting_size(screen) == window


def test_the_window_loads_no_opencv_whose_sdl_would_clash_with_pygames():
    script = f"import sys, {fitting_size.__module__}; print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
