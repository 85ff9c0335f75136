"""What `demo --manual` takes as its board. The table itself is tested with the solitaire."""

from pathlib import Path
from unittest.mock import MagicMock

import pytest

from exabot_solver import parse_board
from tests.support.boards import IN_PROGRESS
from tests.support.command_line import exabot

PICTURES = Path(__file__).parents[3] / "fixtures"
SHOT = PICTURES / "solitaire" / "deal-1366x768.png"


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr("exabot.puzzles.solitaire.practice.practice_window", opened := MagicMock())
    return opened


def test_the_table_opens_on_a_screenshot_or_a_text(window):
    for given, text in (SHOT, exabot("recognize", SHOT).out), (IN_PROGRESS, IN_PROGRESS):
        assert exabot("demo", "--manual", given).code == 0
        window.assert_called_with(None, manual=True, board=parse_board(text))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ([IN_PROGRESS], "add --manual"),
        (["--manual", PICTURES / "solitaire" / "won-1366x768.png"], "won already"),
        (["--manual", PICTURES / "sliding" / "3x3.png"], "no solitaire table"),
        (["--manual", IN_PROGRESS.replace("r8", "r9")], "do not add up"),
        (["--manual", "lost.png"], "no such file"),
    ],
)
def test_a_board_that_cannot_be_played_opens_no_window(line, words, window):
    result = exabot("demo", *line)
    assert (result.code, window.called) == (2, False)
    assert words in result.err
