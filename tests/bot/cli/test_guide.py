"""`exabot` alone, in a terminal."""

import signal
from unittest.mock import Mock

import pytest

from exabot.errors import NoCounterError, NotReadyError, StuckError
from exabot.play.player import Tally
from tests.support.command_line import exabot
from tests.support.terminal import exabot_on_terminal, without_colour

LAST_WORDS = "Press Enter to close."
UNREADABLE = NoCounterError("The counter cannot be read.")


@pytest.fixture(autouse=True)
def desktop(sit_at):
    return sit_at()


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("exabot.cli.guide.carry_out", run := Mock(return_value=Tally(wins=1)))
    return run


def guided(*answers):
    code, shown = exabot_on_terminal(typed="".join(f"{answer}\n" for answer in answers))
    assert shown.rstrip().endswith(LAST_WORDS)
    return code, without_colour(shown)


def test_one_enter_shows_the_count_and_plays_to_the_achievement(desktop):
    desktop.table.wins = 98
    desktop.sleep(1)
    code, shown = guided("", "")
    assert (code, desktop.table.wins) == (0, 100)
    assert "The game shows 98 wins: 2 to go, in about 1 minute." in shown
    assert "earns the achievement" in shown


@pytest.mark.parametrize("can_hand_back", [False, True])
def test_the_strip_tells_the_outcome_where_the_terminal_stays_behind(desktop, can_hand_back):
    desktop.table.wins, desktop.game.can_hand_back = 99, lambda: can_hand_back
    desktop.sleep(1)
    guided("", "")
    assert desktop.strip[-1].startswith("Done: 1 win") != can_hand_back


def test_the_other_choice_is_the_coach(run, monkeypatch):
    monkeypatch.setattr("exabot.cli.guide.hint", hint := Mock(side_effect=KeyboardInterrupt))
    code, shown = guided("C")
    assert (code, hint.call_args.kwargs["watch"], run.called) == (130, True, False)
    assert "play for me" in shown
    assert "coach me" in shown


@pytest.mark.parametrize("answers", [["n"], ["perhaps", "NO"], []])
def test_nothing_is_played_without_a_yes(run, answers):
    assert guided(*answers)[0] == 0
    run.assert_not_called()


@pytest.mark.parametrize(
    ("first", "answers", "games"),
    [
        (UNREADABLE, [""], 100),
        (UNREADABLE, ["some", "-1", "12"], 12),
        (Tally(), ["3"], 3),
        (Tally(), [""], None),
    ],
)
def test_where_the_counter_gives_no_goal_it_asks_for_one(run, first, answers, games):
    run.side_effect = [first, Tally(wins=1)]
    _, shown = guided("", *answers)
    assert [call.args[0].games for call in run.call_args_list[1:]] == ([games] if games else [])
    assert "earns the achievement" not in shown


def test_it_can_be_tried_again_once_its_fault_is_mended(run):
    run.side_effect = [NotReadyError("The pointer is stuck.\nLet go of it."), Tally(wins=3)]
    code, shown = guided("", "yes")
    assert "The pointer is stuck.\nLet go of it.\nTry again?" in shown
    assert (code, run.call_args.args[0].until) == (0, 100)


@pytest.mark.parametrize(("answer", "window"), [("y", "Steam Link"), ("", None), ("n", None)])
def test_a_table_in_another_window_is_played_only_after_a_yes(run, monkeypatch, answer, window):
    monkeypatch.setattr("exabot.cli.guide.stray_table", lambda _: "Steam Link")
    _, shown = guided("", answer)
    assert "a board shows in 'Steam Link'" in shown
    assert run.call_args.args[0].window == window


def test_giving_up_points_to_the_report(desktop):
    desktop.window = desktop.window.moved(1360, 0)
    code, shown = guided("", "n")
    assert code == 3
    assert "bot doctor --report" in shown


@pytest.mark.parametrize(
    ("error", "code"), [(StuckError("No move lands."), 1), (KeyboardInterrupt(), 130)]
)
def test_the_window_stays_open_however_the_run_ends(run, error, code):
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
