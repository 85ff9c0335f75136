"""Advice names the command as the user starts it."""

import json
import sys
from unittest.mock import Mock

import pytest

from exabot.terminal.invocation import command

SUFFIX = ".exe" * (sys.platform == "win32")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="paths are spelt for a POSIX shell")


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Pretend that a script of an environment in the current folder was started."""
    monkeypatch.chdir(tmp_path)
    for variable in ("EXABOT_COMMAND", "UV_RUN_RECURSION_DEPTH"):
        monkeypatch.delenv(variable, raising=False)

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


def test_uv_run_is_kept(start, monkeypatch):
    start("exabot", on_path=True)
    monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")
    assert command() == "uv run exabot"


GIT = {"url": "https://example.org/exabot", "vcs_info": {"vcs": "git"}}


@pytest.mark.parametrize(
    ("prefix", "origin", "typed"),
    [
        ("uv/archive-v0/a1", None, "uvx exabot"),
        ("uv/archive-v0/a1", GIT, "uvx --from git+https://example.org/exabot exabot"),
        (".cache/pipx/a1", GIT, "pipx run --spec git+https://example.org/exabot exabot"),
        ("pipx/venvs/exabot", GIT, "exabot"),
    ],
)
def test_a_temporary_environment_is_named_by_its_runner(start, monkeypatch, prefix, origin, typed):
    start("exabot", prefix=prefix, on_path=True)
    installed = Mock(**{"read_text.return_value": origin and json.dumps(origin)})
    monkeypatch.setattr("importlib.metadata.distribution", lambda _: installed)
    assert command() == typed


def test_the_windows_download_is_named_as_powershell_needs_it(start, monkeypatch):
    programs = start("exabot")
    monkeypatch.chdir(programs)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(programs / "exabot.exe"))
    assert command("run").replace("/", "\\") == r".\exabot.exe run"
