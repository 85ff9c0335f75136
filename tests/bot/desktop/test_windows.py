"""The real Windows code on a real desktop: Wine's in CI. The fakes show what Wine cannot."""

import ctypes
import subprocess
import sys

import pytest

from exabot_solver import solve
from tests.support.command_line import exabot_process
from tests.support.replica import replica
from tests.support.solitaires import deal

pytestmark = pytest.mark.usefixtures("windows_desktop")

WINDOW = ("--size", "1366x768", "--deal-seconds", 0.1)
CLOSE_THE_CONSOLE_IN_A_DRAG = """
import ctypes, threading, time
from exabot.desktop import open_mouse, open_screen, stop_on_signals
from exabot.errors import StoppedError
from exabot.geometry import Box, Point

ctrl_close_event = 2
try:
    with stop_on_signals(), open_screen() as screen, open_mouse(screen) as mouse:
        screen.attach(Box(190, 90, 20, 20))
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
    left_button, down = 1, 0x8000
    return bool(ctypes.WinDLL("user32").GetAsyncKeyState(left_button) & down)


def test_doctor_hint_and_run_on_the_replica(reference_data, tmp_path):
    with replica(reference_data, "", tmp_path, *WINDOW, deals=[deal(1)]) as referee:
        doctor, hint = exabot_process("doctor"), exabot_process("hint", "--json")
        run = exabot_process("run", "--json")
    assert doctor.code == 0, doctor.out
    assert (hint.code, len(hint.json["moves"])) == (0, len(solve(deal(1)).moves)), hint.err
    assert (run.code, run.json["wins"], referee.counts["win"]) == (0, 1, 1), run.err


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
