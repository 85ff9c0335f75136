"""`exabot doctor` looking at a screen."""

import sys

import pytest

from exabot.desktop.doctor import Check
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot_solver import parse_board
from tests.support.boards import IN_PROGRESS
from tests.support.command_line import exabot, exabot_process


@pytest.fixture
def table():
    return SimulatedDesktop(PracticeTable(iter([parse_board(IN_PROGRESS)])))


@pytest.mark.parametrize(("mouse_ok", "code"), [(True, 0), (False, 3)])
def test_doctor_prints_each_check_and_its_remedy(table, monkeypatch, mouse_ok, code):
    def run_checks(find_game, monitor, region):
        assert (monitor, region) == (2, None)
        mouse = Check("mouse", mouse_ok, "tried", "" if mouse_ok else "Let go of it.")
        return [mouse, Check("game", True, find_game(table))]

    monkeypatch.setattr("exabot.cli.doctor.run_checks", run_checks)
    result = exabot("doctor", "--monitor", "2")
    assert result.code == code
    assert "every card was read" in result.out
    assert ("Let go of it." in result.out) is not mouse_ok
    assert exabot("doctor", "--monitor", "2", "--json").json["ready"] is mouse_ok


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("command", ["doctor", "hint"])
def test_without_a_display_the_machine_is_not_ready(command):
    result = exabot_process(command, "--json")
    assert result.code == 3
    assert "display" in str(result.json).lower()
