"""Advice names the command as the user starts it."""

import sys

import pytest

from exabot.terminal.console import command

SUFFIX = ".exe" * (sys.platform == "win32")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="paths are spelt for a POSIX shell")


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Pretend that a script of an environment in the current folder was started."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EXABOT_COMMAND", raising=False)

    def start(script, *, prefix="env", on_path=False):
        programs = tmp_path / prefix / "bin"
        programs.mkdir(parents=True)
        for name in ("exabot", "python3"):
            (programs / (name + SUFFIX)).touch()
        monkeypatch.setattr(sys, "prefix", str(programs.parent))
        monkeypatch.setattr(sys, "executable", str(programs / f"python3{SUFFIX}"))
        monkeypatch.setattr(sys, "argv", [str(programs / script)])
        monkeypatch.setenv("PATH", str(programs if on_path else tmp_path / "elsewhere"))
        return programs

    return start


@pytest.mark.parametrize(
    ("script", "setting", "typed"),
    [
        ("exabot", {"on_path": True}, "exabot"),
        ("exabot/__main__.py", {"on_path": True}, "python3 -m exabot"),
        ("some_program.py", {}, "exabot"),
        pytest.param("exabot", {}, "./env/bin/exabot", marks=posix_only),
        pytest.param("exabot", {"prefix": "my env"}, "'./my env/bin/exabot'", marks=posix_only),
        pytest.param("exabot/__main__.py", {}, "./env/bin/python3 -m exabot", marks=posix_only),
    ],
)
def test_it_is_named_as_the_shell_would_find_it(start, script, setting, typed):
    start(script, **setting)
    assert command("doctor") == f"{typed} doctor"


def test_a_launcher_names_itself(start, monkeypatch):
    start("exabot", on_path=True)
    monkeypatch.setenv("EXABOT_COMMAND", "py start.py")
    assert (command(), command("run")) == ("py start.py", "py start.py run")


def test_the_windows_download_is_named_as_powershell_needs_it(start, monkeypatch):
    programs = start("exabot")
    monkeypatch.chdir(programs)
    monkeypatch.setattr(sys, "argv", [str(programs / "exabot.exe")])
    assert command("run").replace("/", "\\") == r".\exabot.exe run"
