import re

import pytest

from exabot_solver import parse_board
from tests.support.boards import DEAL, IN_PROGRESS
from tests.support.command_line import exabot
from tests.support.terminal import exabot_on_terminal, without_colour

RED = re.compile(r"\x1b\[31m(\S+?)\x1b")


def board_in(shown):
    return without_colour(shown).partition("\n\n")[0].removeprefix("Puzzle: solitaire\n")


@pytest.mark.parametrize("text", [DEAL, IN_PROGRESS])
def test_a_terminal_gets_suit_signs_with_the_red_cards_in_red(text):
    _, shown = exabot_on_terminal("solve", text)
    signs = str.maketrans("hd", "♥♦")
    assert RED.findall(shown) == [
        card.translate(signs) for card in text.split() if card[0] in "rhd"
    ]


def test_each_column_lies_under_its_number():
    numbers, first_row, *_ = board_in(exabot("solve", IN_PROGRESS).out).splitlines()
    starts = [card.start() for card in re.finditer(r"\S+", first_row)]
    assert "".join(numbers[start] for start in starts) == "123456789"


@pytest.mark.parametrize("console", [{"encoding": "cp437"}, {"legacy_windows": True}])
def test_an_old_console_gets_letters(console):
    _, shown = exabot_on_terminal("solve", DEAL, **console)
    assert board_in(shown) == board_in(exabot("solve", DEAL).out)
    assert shown.isascii()


@pytest.mark.parametrize("text", [DEAL, IN_PROGRESS])
def test_a_board_copied_from_the_terminal_reads_back(text):
    assert parse_board(board_in(exabot_on_terminal("solve", text)[1])) == parse_board(text)


def test_the_goal_is_shown_once():
    shown = exabot("solve", "2 8 3/1 6 4/7 0 5", "--goal", "snail", "--steps").out
    assert shown.count("goal: snail") == 1
    assert "1 2 3\n    8 0 4\n    7 6 5\n" in shown
