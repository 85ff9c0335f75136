"""The files to double-click, beside a start.py that only tells how it was called."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCHER = "exabot.bat" if sys.platform == "win32" else "exabot.command"
START = """
import json, os, sys
print(json.dumps([os.environ["EXABOT_COMMAND"], *sys.argv[1:]]))
sys.exit(7)
"""


@pytest.fixture
def launch(tmp_path):
    project = tmp_path / "José Müller (1)"
    project.mkdir()
    (project / "start.py").write_text(START)
    launcher = shutil.copy(Path(__file__).parents[1] / LAUNCHER, project)

    def run(*arguments, **environment):
        return subprocess.run(
            [launcher, *arguments],
            env=os.environ | environment,
            input="",
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.mark.parametrize("arguments", [[], ["solve", "312"]])
def test_arguments_and_exit_code_are_passed_on(launch, arguments):
    result = launch(
        *arguments, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    )
    told, _, prompt = result.stdout.partition("\n")
    assert (result.returncode, json.loads(told)) == (7, [f".{os.sep}{LAUNCHER}", *arguments])
    # After a double click and a crash, a console would close before its words could be read.
    assert bool(prompt) == (sys.platform == "win32" and not arguments)


def test_without_python_it_says_where_to_get_it(launch, tmp_path):
    result = launch("demo", PATH=str(tmp_path), WINEPATH="")
    assert result.returncode == 3
    assert "python.org" in result.stdout + result.stderr
