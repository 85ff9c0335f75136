"""docs/commands.md against `--help`."""

import re
from pathlib import Path

import pytest

from exabot.cli.main import COMMANDS
from tests.support.command_line import exabot

MANUAL = Path(__file__).parents[3] / "docs" / "commands.md"
SAID_ONCE_FOR_ALL = {"--json", "--debug", "--help"}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_lists_exactly_the_options_of_each_command(command):
    offered = re.findall(r"^  (--[a-z-]+)", exabot(command, "--help").out, re.MULTILINE)
    table = MANUAL.read_text(encoding="utf-8").split("\n\n")[2]
    rows = [row for row in table.splitlines() if re.match(rf"\| `{command}\b", row)]
    assert set(re.findall(r"--[a-z-]+", " ".join(rows))) == set(offered) - SAID_ONCE_FOR_ALL
