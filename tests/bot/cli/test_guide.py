"""`exabot` alone, in a terminal."""

import signal
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

from exabot.desktop.doctor import Check
from exabot.errors import NotReadyError, StuckError
from tests.support.command_line import exabot
from tests.support.faulty_game import desktop_with
from tests.support.solitaires import endgame
from tests.support.terminal import exabot_on_terminal, without_colour

LAST_WORDS = "Press Enter to close."
NO_MOUSE = Check("mouse", False, "The pointer is stuck.", "Let go of the mouse.")


@pytest.fixture(autouse=True)
def desktop(monkeypatch):
    desktop = desktop_with(*(endgame(seed, 3) for seed in (1, 2, 3)))
    monkeypatch.setattr("exabot.cli.guide.run_checks", lambda find_game: [])
    monkeypatch.setattr("exabot.cli.guide.open_screen", lambda: nullcontext(desktop))
    monkeypatch.setattr("exabot.cli.run.open_desktop", lambda *_: nullcontext([desktop] * 2))
    for module in ("guide", "run"):
        monkeypatch.setattr(f"exabot.cli.{module}.SystemClock", lambda: desktop)
    monkeypatch.setenv("EXABOT_COMMAND", "bot")
    return desktop


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("exabot.cli.guide.run", run := Mock(return_value=0))
    return run


def see(monkeypatch, *results):
    """Each search for the game ends in the next error, or with the counter at the next value."""
    looks = [
        result if isinstance(result, Exception) else Mock(details={"win_count": result})
        for result in results
    ]
    monkeypatch.setattr("exabot.cli.guide.observe", Mock(side_effect=looks))


def guided(*answers):
    code, shown = exabot_on_terminal(typed="".join(f"{answer}\n" for answer in answers))
    assert shown.rstrip().endswith(LAST_WORDS)
    return code, without_colour(shown)


def test_it_shows_the_count_asks_and_plays_to_the_achievement(desktop):
    desktop.table.wins = 98
    desktop.sleep(1)
    code, shown = guided("", "")
    assert (code, desktop.table.wins) == (0, 100)
    assert "It shows 98 wins: 2 to go, in about 1 minute." in shown
    assert "earns the achievement" in shown


@pytest.mark.parametrize("answers", [["n"], ["perhaps", "NO"], []])
def test_nothing_is_played_without_a_yes(monkeypatch, run, answers):
    see(monkeypatch, 45)
    code, shown = guided(*answers)
    assert code == 0
    assert "55 to go, in 7 to 14 minutes" in shown
    run.assert_not_called()


@pytest.mark.parametrize(
    ("wins", "answers", "games"),
    [(None, [""], 100), (None, ["some", "-1", "12"], 12), (100, ["3"], 3), (100, [""], None)],
)
def test_where_the_counter_gives_no_goal_it_asks_for_one(monkeypatch, run, wins, answers, games):
    see(monkeypatch, wins)
    _, shown = guided(*answers)
    assert [call.args[0].games for call in run.call_args_list] == ([games] if games else [])
    assert "earns the achievement" not in shown


def test_each_step_can_be_tried_again_once_its_fault_is_mended(monkeypatch, run):
    monkeypatch.setattr("exabot.cli.guide.run_checks", Mock(side_effect=[[NO_MOUSE], []]))
    see(monkeypatch, NotReadyError("No game is in view."), 0)
    _, shown = guided("", "y", "yes")
    assert "The pointer is stuck.\nLet go of the mouse.\nTry again?" in shown
    assert "No game is in view.\nTry again?" in shown
    assert run.call_args.args[0].until == 100


def test_giving_up_points_to_the_report(monkeypatch):
    see(monkeypatch, NotReadyError("No game is in view."))
    code, shown = guided("n")
    assert code == 3
    assert "bot doctor --report" in shown


@pytest.mark.parametrize(
    ("error", "code"), [(StuckError("No move lands."), 1), (KeyboardInterrupt(), 130)]
)
def test_the_window_stays_open_however_the_run_ends(monkeypatch, run, error, code):
    see(monkeypatch, 0)
    run.side_effect = error
    assert guided("y")[0] == code


def test_a_request_to_terminate_waits_for_no_key(desktop):
    desktop.after_move(1, lambda: signal.raise_signal(signal.SIGTERM))
    code, shown = exabot_on_terminal(typed="y\n\n")
    assert code == 130
    assert "Stopped by SIGTERM." in shown
    assert LAST_WORDS not in shown


def test_a_script_gets_the_help():
    assert exabot() == exabot("--help")
