"""start.py, copied into an empty project, with venv and pip replaced by a record of their calls."""

import importlib.util
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import start as original


@pytest.fixture
def start(tmp_path, monkeypatch):
    project = tmp_path / "мой exabot"
    project.mkdir()
    (project / "pyproject.toml").write_text("one")
    spec = importlib.util.spec_from_file_location("start", shutil.copy(original.__file__, project))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def run(command, _failure):
        if "venv" in command:
            module.PROGRAMS.mkdir(parents=True, exist_ok=True)
            module.PYTHON.touch()
            (module.PROGRAMS / "pip").touch()
        elif "--editable" in command:
            assert "--prefer-binary" in command
            module.installs.append(command[-1])
            module.path_file.parent.mkdir(parents=True, exist_ok=True)
            module.path_file.write_bytes(str(project / "bot").encode())

    module.path_file = module.VENV / "Lib" / "site-packages" / "_exabot.pth"
    module.installs, module.run = [], run
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return module


def test_each_target_is_installed_once(start):
    for target in (".", ".", ".[test]", ".", ".[test]"):
        start.set_up(target)
    assert start.installs == [".", ".[test]"]


def test_the_path_to_the_source_reads_alike_in_every_code_page(start):
    start.set_up(".")
    folder = start.path_file.read_text(encoding="ascii")
    assert (start.path_file.parent / folder).resolve() == start.PROJECT / "bot"


def test_changed_dependencies_are_installed(start):
    start.set_up(".[test]")
    (start.PROJECT / "pyproject.toml").write_text("two")
    start.set_up(".")
    start.set_up(".[test]")
    assert start.installs == [".[test]", ".", ".[test]"]


def test_an_environment_that_lost_its_python_is_mended(start):
    start.set_up(".")
    start.PYTHON.unlink()
    start.set_up(".")
    assert start.PYTHON.exists()
    assert start.installs == [".", "."]


def test_an_install_that_was_cut_off_is_repeated(start):
    def interrupt(*_):
        raise KeyboardInterrupt

    start.set_up(".")
    working, start.run = start.run, interrupt
    assert start.main(["test"]) == 130
    start.run = working
    start.set_up(".")
    assert start.installs == [".", "."]


def test_an_old_python_is_named(start, capsys):
    start.OLDEST_PYTHON = (3, 99)
    assert start.main(["demo"]) == 3
    assert f"3.99 or later, and this is {sys.version.split()[0]}" in capsys.readouterr().err
    assert not start.VENV.exists()


def test_a_32_bit_python_is_named(start, capsys, monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert start.main(["demo"]) == 3
    assert "this one is 32-bit" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for exabot is a shell script")
def test_arguments_input_and_exit_code_are_passed_on(start):
    start.set_up(".")
    exabot = start.PROGRAMS / "exabot"
    exabot.write_text('#!/bin/sh\nprintf "%s|" "$EXABOT_COMMAND" "$@"; cat; exit 7\n')
    exabot.chmod(0o755)
    command = [sys.executable, "start.py", "solve", "3 1 2"]
    result = subprocess.run(
        command, input="board", capture_output=True, text=True, cwd=start.PROJECT
    )
    typed = f"{Path(sys.executable).name} start.py"
    assert (result.returncode, result.stdout, result.stderr) == (
        7,
        f"{typed}|solve|3 1 2|board",
        "",
    )
