"""The real Windows code on a real desktop: Wine's in CI. The fakes show what Wine cannot."""

import ctypes
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

from exabot.desktop import open_screen, open_strip, windows
from exabot.desktop.strip import strip_box
from exabot.errors import UnavailableError
from exabot.geometry import Box
from exabot_solver import solve
from tests.support.command_line import COMMAND, exabot_process
from tests.support.replica import replica, running, wait_for
from tests.support.reports import moments_in
from tests.support.solitaires import deal, played
from tests.support.xvfb import choose

pytestmark = pytest.mark.usefixtures("windows_desktop")

SCREEN = Box(0, 0, 1920, 1080)
WINDOW = ("--size", "1366x768", "--deal-seconds", 0.1)
CLOSE_THE_CONSOLE_IN_A_DRAG = """
import ctypes, threading, time
from exabot.desktop import open_mouse, open_screen, stop_on_signals
from exabot.errors import StoppedError
from exabot.geometry import Box, Point
from tests.bot.desktop.test_windows import choose, notes

box = Box(100, 50, 300, 200)
ctrl_close_event = 2
try:
    with notes(box), stop_on_signals(), open_screen() as screen, open_mouse(screen) as mouse:
        choose(screen, box)
        mouse.move(Point(200, 100))
        mouse.press()
        print("held", flush=True)
        input()
        # Windows calls this on a new thread, and it ends the process.
        notify = ctypes.WinDLL("kernelbase").CtrlRoutine
        threading.Thread(target=notify, args=[ctrl_close_event]).start()
        time.sleep(0.05)
        while True:
            mouse.position()
except StoppedError:
    time.sleep(60)
"""


def button_is_down():
    return windows.WindowsSystem().button_is_down()


def ending(moves):
    return played(deal(1), solve(deal(1)).moves[:-moves])


def running_bot():
    return running([*COMMAND, "run"], "", stderr=subprocess.PIPE, text=True)


@contextmanager
def notes(box, kind=0):
    """A window of this process, in front."""
    user32, visible_popup = windows.user32(), ctypes.c_uint(0x9000_0000)
    window = user32.CreateWindowExW(kind, "BUTTON", "Notes", visible_popup, *box, *[None] * 4)
    user32.SetForegroundWindow(window)
    try:
        yield window
    finally:
        user32.DestroyWindow(window)


@contextmanager
def overlay():
    """As chat and graphics programs keep over a game: topmost, unseen, and no taker of clicks."""
    user32, topmost = windows.user32(), 0x8
    with notes(SCREEN, topmost | windows.WS_EX_LAYERED | windows.WS_EX_TRANSPARENT) as window:
        user32.SetLayeredWindowAttributes(window, 0, 255, windows.LWA_ALPHA)
        user32.SetWindowRgn(window, windows.library("gdi32").CreateRectRgn(0, 0, 2, 2), True)
        yield


def test_doctor_hint_and_run_on_the_replica_beneath_an_overlay(reference_data, tmp_path):
    with replica(reference_data, "", tmp_path, *WINDOW, deals=[deal(1)]) as referee, overlay():
        doctor, hint = exabot_process("doctor"), exabot_process("hint", "--json")
        run = exabot_process("run", "--json", "--record", tmp_path / "run.zip")
    assert doctor.code == 0, doctor.out
    assert (hint.code, len(hint.json["moves"])) == (0, len(solve(deal(1)).moves)), hint.err
    assert (run.code, run.json["wins"], referee.counts["win"]) == (0, 1, 1), run.err
    frames = moments_in(tmp_path / "run.zip", "frame")
    assert any(each.frame for each in frames if "refusal" in each.fields["reading"])


def test_a_minimised_game_is_restored_and_won(reference_data, tmp_path):
    with replica(reference_data, "", tmp_path, *WINDOW, deals=[ending(3)]) as referee:
        system, minimise = windows.WindowsSystem(), 6
        game = next(each.id for each in system.windows() if each.title == "EXAPUNKS")
        windows.user32().ShowWindow(game, minimise)
        wait_for(lambda: game not in [w.id for w in system.windows() if w.in_view], "minimising")
        run = exabot_process("run", "--json")
    assert (run.code, referee.counts["win"]) == (0, 1), run.err


def test_a_window_over_the_game_is_foreign_and_is_not_pressed(reference_data, tmp_path):
    board, cover = Box(300, 200, 800, 400), Box(400, 300, 100, 50)
    with replica(reference_data, "", tmp_path, *WINDOW), open_screen() as screen:
        choose(screen, board)
        assert screen.grab(board).foreign == ()
        with notes(cover):
            wait_for(lambda: screen.grab(board).foreign == (cover,), "the cover")
            screen.game.require_pointer(board.corner)
            assert not np.array_equal(screen.grab(cover).retake(), screen.grab_desktop(cover).image)
            with pytest.raises(UnavailableError, match="covers the game"):
                screen.game.require_pointer(cover.centre)


def test_the_strip_shows_and_takes_neither_focus_nor_click(reference_data, tmp_path):
    with replica(reference_data, "", tmp_path, *WINDOW), open_screen() as screen:
        system, board = screen.game.system, Box(300, 200, 800, 400)
        choose(screen, board)
        game, box = screen.game.window.id, strip_box(screen.game.box, board, screen.monitors)
        with open_strip(screen) as show:
            show("97/100 wins, 0:00:30 left | 12 moves to go | Esc stops")
            wait_for(lambda: system.windows()[0].outline == Box(*map(round, box)), "the strip")
            assert (system.focused(), system.window_at(box.centre)) == (game, game)
            assert screen.grab(board).foreign == ()
        wait_for(lambda: system.windows()[0].id == game, "the strip to go")


@pytest.mark.parametrize(("key", "words"), [(0x1B, "by Escape"), (ord("A"), "you typed")])
def test_a_tap_of_a_key_stops_a_run(reference_data, tmp_path, key, words):
    with (
        replica(reference_data, "", tmp_path, *WINDOW, "--fps", 10) as referee,
        running_bot() as bot,
    ):
        wait_for(lambda: referee.counts["move"] or bot.poll(), "a move", 180)
        for down_then_up in (0, 2):
            windows.user32().keybd_event(key, 0, down_then_up, 0)
            time.sleep(0.04)
        assert words in bot.communicate(timeout=60)[1]
    assert (bot.returncode, button_is_down()) == (130, False)


def test_the_demo_wins_on_its_own_window():
    result = exabot_process("demo", "--seed", 1, "--json")
    assert (result.code, result.json["wins"]) == (0, 1), result.err
    assert "in memory" not in result.err


def test_a_closed_console_leaves_the_button_up():
    command = [sys.executable, "-c", CLOSE_THE_CONSOLE_IN_A_DRAG]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline().strip() == b"held"
            assert button_is_down()
            child.communicate(b"\n", timeout=40)
        finally:
            child.kill()
    assert not button_is_down()
