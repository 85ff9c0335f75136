import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from exabot.cli.doctor import _find_game
from exabot.desktop.checks import Check
from exabot.errors import UnavailableError
from exabot.geometry import Box
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot.reports.machine import capture_screens
from exabot_solver import parse_board
from tests.support.boards import IN_PROGRESS
from tests.support.command_line import exabot, exabot_process
from tests.support.reports import moments_in, summary_of

without_a_display = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux can be without a display"
)


@pytest.fixture
def table(monkeypatch):
    desktop = SimulatedDesktop(PracticeTable(iter([parse_board(IN_PROGRESS)])))
    monkeypatch.setattr("exabot.reports.machine.open_screen", lambda *_: nullcontext(desktop))
    desktop.game, desktop.grab_desktop = Mock(), desktop.grab
    return desktop


@pytest.mark.parametrize(("mouse_ok", "code"), [(True, 0), (False, 3)])
def test_doctor_prints_each_check_and_its_remedy(table, monkeypatch, mouse_ok, code):
    def run_checks(find_game, monitor, region):
        assert (monitor, region) == (2, None)
        mouse = Check("mouse", mouse_ok, "tried", "" if mouse_ok else "Let go of it.")
        return nullcontext([mouse, Check("game", True, find_game(table))])

    monkeypatch.setattr("exabot.desktop.checks.checked", run_checks)
    monkeypatch.setenv("EXABOT_COMMAND", "python start.py")
    result = exabot("doctor", "--monitor", "2")
    assert result.code == code
    assert "every card was read; its counter shows 0 wins" in result.out
    assert ("Let go of it." in result.out) is not mouse_ok
    assert ("'python start.py run'" in result.out) is mouse_ok
    assert exabot("doctor", "--monitor", "2", "--json").json["ready"] is mouse_ok


def test_doctor_makes_the_check_that_a_press_makes(table):
    table.check_press = Mock(side_effect=UnavailableError("Another window covers the game."))
    with pytest.raises(UnavailableError):
        _find_game(table, wait=0, window=None)


def test_a_report_holds_the_whole_screen_and_says_so(table, monkeypatch, tmp_path):
    table.window = table.window.moved(table.screen.width - 10, 0)
    check = Check("game", False, f"not in {Path.home() / 'games'}")
    monkeypatch.setattr("exabot.desktop.checks.checked", lambda *_: nullcontext([check]))
    assert "doctor --report" in exabot("doctor").err
    path = tmp_path / "report.zip"
    result = exabot("doctor", "--report", path, "--json")
    assert (result.code, result.json["report"]) == (3, str(path))
    assert "your whole screen" in result.err
    (moment,) = moments_in(path)
    np.testing.assert_array_equal(moment.frame.image, table.compose())
    assert summary_of(path)["checks"][0]["detail"] == f"not in {Path('~', 'games')}"
    assert exabot("replay", path, "--json").json["differences"] == []


def test_each_monitor_is_captured_once(table):
    left, right = Box(0, 0, 600, 768), Box(600, 0, 766, 768)
    table.areas = lambda: [right, left, table.screen]
    assert [frame.region for frame in capture_screens(table)] == [right, left]


@without_a_display
@pytest.mark.parametrize("command", ["doctor", "hint"])
def test_without_a_display_the_machine_is_not_ready(command):
    result = exabot_process(command, "--json")
    assert result.code == 3
    assert "display" in str(result.json).lower()


@without_a_display
def test_without_a_display_there_is_still_a_report(tmp_path):
    result = exabot("doctor", "--report", tmp_path / "report.zip")
    assert (result.code, moments_in(tmp_path / "report.zip")) == (3, [])
    assert "no picture" in result.err
