"""The examples of docs/comparing.md."""

import doctest
import re
import shlex
from pathlib import Path

from tests.support.command_line import exabot

PAGE = Path(__file__).parents[2] / "docs" / "comparing.md"


def test_the_python_examples_run():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 5
    assert not result.failed


def test_the_commands_print_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = PAGE.read_text(encoding="utf-8").partition("```console\n")[2].partition("```")[0]
    for command, file, shown in re.findall(r"\$ exabot (.*?)(?: > (.*))?\n([^$]*)", session):
        result = exabot(*shlex.split(command))
        assert result.code == 0
        if file:
            Path(file).write_text(result.out)
        else:
            assert doctest.OutputChecker().check_output(shown, result.out, doctest.ELLIPSIS)
    assert {path.name for path in tmp_path.iterdir()} == {"boards.txt", "rows.csv", "expanded.png"}
