"""Help, usage, and how a command ends."""

import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

from exabot.errors import NotReadyError, StoppedError, StuckError, UnreadableError
from tests.support.command_line import COMMAND, exabot, exabot_process

COMMANDS = ["run", "demo", "solve", "recognize", "hint", "doctor", "replay", "stats", "play"]


@pytest.mark.parametrize("command", COMMANDS)
def test_both_helps_have_an_example(command):
    for result in (exabot("--help"), exabot(command, "--help")):
        assert result.code == 0
        assert command in result.out.partition("Examples:")[2].split()


def test_help_names_the_command_as_it_was_started():
    shown = exabot_process("hint", "--help", EXABOT_COMMAND="python start.py").out
    assert shown.startswith("Usage: python start.py hint")
    assert "exabot" not in shown


def test_help_loads_nothing_heavy():
    imports = exabot_process("--help", PYTHONPROFILEIMPORTTIME="1").err
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "cv2", "PIL", "exabot_solver", "pygame", "rich.console"}


def test_version():
    assert exabot("--version").out.startswith("exabot 0.")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("dance", "dance"),
        ("solve", "BOARD"),
        ("solve 3 1 2", "quotes"),
        ("solve 21 --batch a", "--batch"),
        ("solve --batch a --steps", "--steps"),
        ("solve 21 --timeout nan", "--timeout"),
        ("solve 21 --puzzle chess", "chess"),
        ("solve 21 --goal middle", "middle"),
        ("run --games 0", "--games"),
        ("run --wait -1", "--wait"),
        ("run --pace inf", "--pace"),
        ("run --monitor 0", "--monitor"),
        ("run --region 1,2,3", "--region"),
        ("run --region 0,0,nan,5", "--region"),
        ("doctor --region 0,0,0,5", "no area"),
        ("stats pancake", "how many"),
        ("stats sliding", "3x3"),
    ],
)
def test_bad_usage_is_named_in_json_too(line, named):
    result = exabot(*line.split(), "--json")
    assert (result.code, result.json["status"]) == (2, "error")
    assert named in result.json["error"]
    assert named in result.err


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (UnreadableError("smudged"), 2, "Error: smudged"),
        (NotReadyError("no display"), 3, "Error: no display"),
        (StoppedError("You took the mouse."), 130, "You took the mouse."),
        (KeyboardInterrupt(), 130, "Stopped."),
        (MemoryError(), 1, "not enough memory"),
        (ZeroDivisionError("two\nlines"), 1, "ZeroDivisionError: two lines"),
    ],
)
def test_every_ending_is_one_line_and_a_code(monkeypatch, error, code, words):
    monkeypatch.setattr("exabot_solver.solve", Mock(side_effect=error))
    result = exabot("solve", "21", "--json")
    (line,) = result.err.splitlines()
    assert words in line
    assert (result.code, result.json["status"]) == (code, "error")


@pytest.mark.parametrize("line", ["--debug solve no.txt", "solve no.txt --debug"])
def test_debug_shows_the_traceback(line):
    result = exabot(*line.split())
    assert result.code == 2
    assert "Traceback" in result.err


def test_an_error_is_followed_by_its_notes(monkeypatch):
    error = StuckError("No move lands.")
    error.add_note("Try again.")
    monkeypatch.setattr("exabot.cli.main.invoke", Mock(side_effect=error))
    assert exabot("run") == (1, "", "Error: No move lands.\nTry again.\n")
    result = exabot("run", "--json")
    assert (result.code, result.err) == (1, "Error: No move lands.\nTry again.\n")
    assert result.json == {"wins": 0, "redeals": 0, "moves": 0, "retries": 0, "seconds": 0}


def test_bad_usage_points_to_the_help_of_its_command():
    assert exabot("hint", "--colour").err.endswith("exabot hint --help'.\n")


INTERRUPTED_IMPORT = """
import signal, sys

class Finder:
    def find_spec(name, *_):
        if name == sys.argv[1]:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if sys.argv[2] == "python":
                    raise
                sys.excepthook(*sys.exc_info())
            raise ImportError("as an extension does")

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder)
from exabot.__main__ import main
sys.exit(main(sys.argv[3:]))
"""


@pytest.mark.parametrize(
    ("module", "kind"),
    [("exabot.terminal.console", "python"), ("typer", "python"), ("numpy", "extension")],
)
def test_ctrl_c_during_start_up_shows_no_traceback(module, kind):
    line = [sys.executable, "-c", INTERRUPTED_IMPORT, module, kind, "solve", "2 1"]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert done.returncode == 130
    assert done.stderr in ("", "Stopped.\n")


@pytest.mark.parametrize(("module", "kind"), [("typer", "python"), ("numpy", "extension")])
@pytest.mark.parametrize("command", ["run", "demo"])
def test_a_run_that_is_stopped_as_it_loads_still_ends_with_its_json(command, module, kind):
    line = [sys.executable, "-c", INTERRUPTED_IMPORT, module, kind, command, "--json"]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    tally = dict.fromkeys(["wins", "redeals", "moves", "retries", "seconds"], 0)
    assert (done.returncode, json.loads(done.stdout)) == (130, tally)


def test_users_text_stays_text():
    result = exabot("solve", "[red]\x1b]0;title\x07\u202e.png")
    assert r"[red]\x1b]0;title\x07\u202e.png" in result.err
    steps = exabot("solve", r'{"stack": ["a", "\u001b[2J"]}', "--steps").out
    assert "[2J" in steps
    assert "\x1b" not in steps


def test_a_legacy_code_page_prints_what_it_can():
    result = exabot_process("solve", "блины", "--puzzle", "pancake", PYTHONIOENCODING="cp437")
    assert (result.code, result.err) == (0, "")
    assert "flip the top" in result.out


def test_a_closed_pipe_is_quiet(tmp_path):
    batch = tmp_path / "stacks.txt"
    batch.write_text("2 1\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", "--batch", batch], **pipes) as process:
        assert process.stdout.readline().startswith(b"line 1")
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 141
