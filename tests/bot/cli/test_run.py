"""`exabot run` on a desktop in memory: its flags, its last words, and what it leaves behind."""

import errno
import json
import shlex
from pathlib import Path
from unittest.mock import Mock

import pytest

from exabot.cli.run import Request
from exabot.errors import NotReadyError, UnreadableError
from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot_solver import parse_board, solve
from tests.support.command_line import exabot
from tests.support.reports import files_in, moments_in, summary_of
from tests.support.solitaires import UNWINNABLE, deal, endgame

TALLY = ["wins", "redeals", "moves", "retries", "seconds"]
SECRET_GREY = 77


def take_mouse(desktop, after_move):
    desktop.after_move(after_move, lambda: setattr(desktop, "pointer", Point(30, 30)))


def logged_runs(log_folder):
    return list(map(json.loads, (log_folder / "runs.jsonl").read_text().splitlines()))


def test_with_no_display_the_demo_plays_in_memory_and_says_so(monkeypatch):
    # On Windows and macOS there always is a display, and it is the user's.
    monkeypatch.setattr("exabot.desktop.open_screen", Mock(side_effect=NotReadyError("None.")))
    result = exabot("demo", "--seed", 1, "--json")
    assert (result.code, result.json["wins"]) == (0, 1)
    assert result.json["moves"] == len(solve(deal(1)).moves)
    assert "in memory" in result.err


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--puzzle pancake", "not played on screen"),
        ("--goal snail --until 2", "a sliding game has none"),
        ("--puzzle solitaire --goal snail", "goal"),
        ("--games 2 --until 5", "only one"),
        ("--puzzle sliding --games 3", "cannot be dealt"),
        ("--resume 0", "above zero"),
        ("--record notes.txt", "must end in .zip"),
        ("--record nowhere/run.zip", "no folder"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_with_a_summary(sit_at, log_folder, flags, complaint):
    desktop = sit_at()
    result = exabot("run", "--json", *flags.split())
    assert (result.code, list(result.json), desktop.grabs) == (2, TALLY, 0)
    assert complaint in result.err
    assert not log_folder.exists()


def test_a_run_that_wins_is_logged_and_leaves_no_report(sit_at, log_folder):
    sit_at()
    result = exabot("run", "--games", 2)
    assert result.code == 0
    assert result.out.startswith("2 wins, 0 redeals, 6 moves")
    assert result.err.endswith("To play again: bot run --games 2\n")
    assert [path.name for path in log_folder.iterdir()] == ["runs.jsonl"]
    (run,) = logged_runs(log_folder)
    assert (run["wins"], run["exit_code"], run["options"]["games"]) == (2, 0, 2)


def test_the_command_that_it_prints_finishes_an_interrupted_run(sit_at, log_folder):
    desktop = sit_at()
    take_mouse(desktop, after_move=4)
    result = exabot("run", "--games", 3, "--patience", 90, "--json")
    assert (result.code, list(result.json)) == (130, TALLY)
    *_, stopped, carry_on, tip = result.err.splitlines()
    assert "moved the mouse" in stopped
    assert carry_on == "To carry on: bot run --games 2 --patience 90"
    assert "--resume" in tip
    assert exabot(*shlex.split(carry_on.partition("bot")[2])).code == 0
    assert desktop.table.wins == 3
    assert [run["exit_code"] for run in logged_runs(log_folder)] == [130, 0]


def test_until_goes_by_the_counter_and_resume_outlasts_a_touch(sit_at):
    desktop = sit_at()
    desktop.table.wins = 98
    desktop.sleep(1)
    take_mouse(desktop, after_move=1)
    for wins in (2, 0):
        result = exabot("run", "--until", 100, "--resume", 2, "--json")
        assert (result.code, result.json["wins"], desktop.table.wins) == (0, wins, 100)
        assert "The counter has reached 100" in result.err


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_counter_that_cannot_be_read_points_to_games(sit_at, flags):
    sit_at().cover_for(1000, layout.WIN_COUNTER.grown(4))
    result = exabot("run", "--until", 100, *flags)
    assert result.code == 1
    assert result.err.endswith("--games N\n")


def test_every_flag_survives_being_typed_again(monkeypatch):
    monkeypatch.setattr("exabot.cli.run.carry_out", run := Mock(return_value=0))
    monkeypatch.setenv("EXABOT_COMMAND", "bot")
    request = Request(
        1, None, True, "A b", 2, "-1920,0,800,600", 0, 1e6, 2.5, 0.1, "sliding", "snail", True
    )
    exabot(*shlex.split(request.typed())[1:])
    assert run.call_args.args == (request,)


def test_the_strip_tells_the_count_a_pause_and_the_way_out(sit_at):
    desktop = sit_at()
    desktop.table.wins = 98
    desktop.sleep(1)
    take_mouse(desktop, after_move=1)
    assert exabot("run", "--until", 100, "--resume", 12).code == 0
    assert "98/100 wins | paused, going on in 12 s | Esc stops" in desktop.strip
    assert "98/100 wins | paused, going on in 1 s | Esc stops" in desktop.strip
    assert desktop.strip[-1] == "100/100 wins | done | Esc stops"


def test_where_keys_are_hidden_escape_is_not_offered(sit_at):
    desktop = sit_at()
    desktop.hears_keys = False
    result = exabot("run")
    assert "To stop, press Ctrl-C here. Moving the mouse stops it too." in result.err
    assert "Esc" not in result.err + "".join(desktop.strip)


def test_a_dry_run_shows_the_plan_and_no_tally(sit_at):
    desktop = sit_at()
    result = exabot("run", "--dry-run", "--until", 5, "--resume", 3)
    assert (result.code, desktop.presses) == (0, 0)
    assert "redeals" not in result.out
    for words in ("would win 5 games", "bot run --until 5 --resume 3"):
        assert words in result.err
    fields = exabot("run", "--dry-run", "--json").json
    assert (fields["board"], len(fields["plan"]["moves"])) == (endgame(1, 3).to_json(), 3)


def test_a_dry_run_on_a_lost_deal_falls_short(sit_at):
    sit_at(UNWINNABLE)
    result = exabot("run", "--dry-run", "--json")
    assert (result.code, result.json["plan"]["status"]) == (1, "unsolvable")


def test_a_stuck_run_leaves_one_report_that_replays(sit_at, log_folder):
    desktop = sit_at(deal(1))
    desktop.after_move(3, lambda: desktop.cover_for(1000, Box(500, 480, 500, 200)))
    result = exabot("run", "--patience", 20, "--json")
    (path,) = log_folder.glob("*.zip")
    assert (result.code, result.json["report"]) == (1, str(path))
    assert str(path) in result.err
    assert result.err.endswith("To carry on: bot run --patience 20\n")
    summary = summary_of(path)
    assert summary["outcome"]["message"] in result.err
    assert summary["options"]["patience"] == 20
    assert {"exabot", "python", "opencv", "numpy"} <= summary["versions"].keys()
    assert {"lag", "pace"} < summary["learned"].keys()
    assert len(moments_in(path, "press")) == desktop.presses
    assert parse_board(files_in(path)["board.txt"].decode()) != deal(1)
    assert exabot("replay", path, "--json").json["differences"] == []
    assert logged_runs(log_folder)[0]["report"] == path.name


@pytest.mark.parametrize("mishap", ["minimised", "shrunk"])
def test_no_picture_shows_the_desktop(sit_at, tmp_path, monkeypatch, mishap):
    monkeypatch.setattr("exabot.puzzles.solitaire.practice.simulation._WALLPAPER_GREY", SECRET_GREY)
    desktop = sit_at(endgame(1, 6))
    window = Box(1360, 0, 1366, 768) if mishap == "minimised" else Box(0, 0, 1024, 576)
    desktop.after_move(2, lambda: setattr(desktop, "window", window))
    exabot("run", "--patience", 5, "--record", tmp_path / "run.zip")
    frames = [moment.frame for moment in moments_in(tmp_path / "run.zip", "frame") if moment.frame]
    assert frames
    assert max((frame.image == SECRET_GREY).all(axis=2).mean() for frame in frames) < 0.001


def test_no_game_in_view_leaves_a_report_with_no_picture(sit_at, log_folder):
    desktop = sit_at()
    desktop.window = desktop.window.moved(1360, 0)
    result = exabot("run", "--wait", 1)
    (path,) = log_folder.glob("*.zip")
    assert (result.code, result.out) == (3, "")
    assert sorted(files_in(path)) == ["events.jsonl", "report.json"]
    assert "bot doctor --report" in result.err


def test_an_unforeseen_error_is_reported_without_the_users_home(sit_at, log_folder):
    sit_at().press = Mock(side_effect=PermissionError(f"not {Path.home() / 'mouse'}"))
    assert exabot("run").code == 1
    (path,) = log_folder.glob("*.zip")
    outcome = summary_of(path)["outcome"]
    assert f"not {Path('~', 'mouse')}" in outcome["message"]
    assert any(line.startswith("reports/recorder.py:") for line in outcome["traceback"])


@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt, 130), (RuntimeError, 1)])
def test_a_recording_is_the_one_report_however_the_run_ends(
    sit_at, log_folder, tmp_path, error, code
):
    desktop = sit_at()
    desktop.after_move(2, Mock(side_effect=error))
    result = exabot("run", "--record", tmp_path / "run.zip")
    assert result.code == summary_of(tmp_path / "run.zip")["outcome"]["exit_code"] == code
    assert len(moments_in(tmp_path / "run.zip", "step")) == 2
    assert not list(log_folder.glob("*.zip"))
    assert "--record" not in result.err


def test_a_recording_that_cannot_be_saved_is_an_error_after_the_wins(sit_at, tmp_path, monkeypatch):
    sit_at()
    monkeypatch.setattr("zipfile.ZipFile.writestr", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    result = exabot("run", "--record", tmp_path / "run.zip", "--json")
    assert (result.code, result.json["wins"], list(tmp_path.iterdir())) == (2, 1, [])
    assert "Full" in result.err


def test_a_board_that_cannot_be_read_is_not_said_to_be_out_of_view(sit_at, monkeypatch):
    sit_at()
    unreadable = Mock(side_effect=UnreadableError("two tiles read alike"))
    monkeypatch.setattr("exabot.play.game.ScreenReader.find", unreadable)
    result = exabot("run", "--puzzle", "sliding", "--wait", 0)
    assert (result.code, "No game" in result.err) == (3, False)
    assert "A board is in view, but cannot be read: two tiles read alike" in result.err
