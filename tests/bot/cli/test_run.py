from unittest.mock import Mock

from exabot.cli.scoreboard import Scoreboard
from exabot.errors import NotReadyError
from exabot.play.game import steps_of
from exabot.play.tally import Tally
from exabot_solver import solve
from tests.support.command_line import exabot
from tests.support.solitaires import deal


class StoppedClock:
    time = 0

    def now(self):
        return self.time


def test_with_no_display_the_demo_plays_in_memory_and_says_so(monkeypatch):
    # On Windows and macOS there always is a display, and it is the user's.
    monkeypatch.setattr("exabot.cli.demo.open_desktop", Mock(side_effect=NotReadyError("None.")))
    result = exabot("demo", "--seed", 1, "--json")
    assert (result.code, result.json["wins"]) == (0, 1)
    assert result.json["moves"] == len(solve(deal(1)).moves)
    assert "in memory" in result.err


def test_what_cannot_be_played_is_refused_with_a_summary():
    for options in (["--puzzle", "pancake"], ["--puzzle", "sliding", "--games", 2]):
        result = exabot("run", "--json", *options)
        assert result.code == 2
        assert list(result.json) == ["wins", "redeals", "moves", "retries", "seconds"]


def test_the_scoreboard_tells_the_pace_and_the_time_left(capsys):
    clock, tally = StoppedClock(), Tally()
    with Scoreboard(100, tally, clock) as scoreboard:
        scoreboard.on_step(steps_of(deal(1), solve(deal(1)).moves)[0], 31)
        clock.time, tally.wins, tally.moves = 7, 1, 31
        scoreboard.on_win()
        for clock.time in range(8, 30):
            scoreboard.on_wait("covered")
    assert capsys.readouterr().err.splitlines() == [
        "Win 1 of 100 in 31 moves; 7.0 s a game, 0:11:33 left.",
        "Waiting: covered.",
    ]
