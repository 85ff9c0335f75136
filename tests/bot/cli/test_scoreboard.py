import re

import pytest

from exabot.cli.scoreboard import Scoreboard
from exabot.play.player import Options, Tally
from tests.support.terminal import on_terminal, without_colour

MID_DEAL = "34 cards show where there should be 36"


class Run:
    """A scoreboard, and a clock that moves only when told to."""

    def __init__(self, games=100):
        self.time, self.tally = 0, Tally()
        self.scoreboard = Scoreboard(Options(games), self.tally, self)
        self.scoreboard.on_goal(games)

    def now(self):
        return self.time

    def win(self, seconds):
        self.scoreboard.on_step(None, 31)
        self.time += seconds
        self.tally.wins += 1
        self.tally.moves += 31
        self.scoreboard.on_win()

    def wait(self, seconds, reason):
        for _ in range(seconds):
            self.scoreboard.on_wait(reason)
            self.time += 1


def status_after(events, games=100, columns=120):
    """The last status line that a terminal is sent."""
    with on_terminal(columns=columns) as terminal:
        run = Run(games)
        with run.scoreboard:
            events(run)
    lines = re.split(r"[\r\n]", without_colour(terminal.getvalue()))
    return [line for line in lines if "wins" in line][-1]


def test_a_log_gets_each_win_and_each_long_wait_once(capsys):
    run = Run()
    run.win(7)
    run.wait(4, MID_DEAL)
    for _ in range(20):
        run.scoreboard.on_step("a step that is refused", 31)
        run.wait(1, "covered")
    assert capsys.readouterr().err.splitlines() == [
        "Win 1 of 100 in 31 moves; 7.0 s a game, 0:11:33 left.",
        "Waiting: covered.",
    ]


def test_a_log_gets_a_pause_once(capsys):
    run = Run()
    for left in (15, 14.5, 15, 3):
        run.scoreboard.on_pause(left)
    assert capsys.readouterr().err == "Paused while you use the PC. Going on after 15 s of rest.\n"


def test_a_pause_does_not_move_the_time_left(capsys):
    run = Run()
    run.scoreboard.on_goal(5)
    for seconds in (10, 10, 3000):
        run.win(seconds)
    assert capsys.readouterr().err.endswith("3 of 5 in 31 moves; 10.0 s a game, 0:00:20 left.\n")


def test_after_a_win_it_says_dealing():
    status = status_after(lambda run: run.win(7))
    assert status.endswith("1/100 wins, 0:11:33 left | dealing")


def test_a_wait_that_the_loop_reports_is_shown_at_once():
    status = status_after(lambda run: (run.win(7), run.wait(1, MID_DEAL)))
    assert "waiting: 34 cards show" in status


@pytest.mark.parametrize("columns", [60, 80, 200])
@pytest.mark.parametrize("games", [100, 1_000_000])
def test_the_status_line_fits_with_its_whole_bar(columns, games):
    status = status_after(lambda run: (run.win(7), run.wait(9, MID_DEAL * 5)), games, columns)
    assert len(status) < min(columns, 80)
    assert len(status.split()[0]) == 20


def test_no_score_is_shown_before_the_goal_is_known():
    with on_terminal() as terminal, Scoreboard(Options(), Tally(), Run()):
        pass
    assert "looking for the game" in terminal.getvalue()
    assert "wins" not in terminal.getvalue()
