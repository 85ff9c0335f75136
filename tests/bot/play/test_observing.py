"""A dry run and the doctor look as a run does; a hint needs only to read."""

import pytest

from exabot.errors import StuckError, UnreadableError
from exabot.geometry import Box
from exabot.play.listener import Listener
from exabot.play.tracker import Tracker, await_board, observe
from exabot.puzzles import live_game
from exabot.puzzles.solitaire.layout import card_box
from exabot_solver import solve
from tests.support.faulty_game import Run, desktop_with
from tests.support.solitaires import endgame

BOARD = endgame(1, 6)


def covered_at(box):
    desktop = desktop_with(BOARD)
    desktop.cover_for(1000, box)
    return desktop


def test_a_window_on_the_first_press_stops_a_look_and_a_run_alike_but_no_hint():
    move = solve(BOARD).moves[0]
    card = card_box(move.source, len(BOARD.piles[move.source]) - len(move.cards))
    desktop = covered_at(Box(40, -20, 85, 60).moved(*card.corner))
    cause = f"something covers the card in column {move.source + 1}"
    with pytest.raises(UnreadableError, match=cause):
        observe(live_game(), desktop, desktop)
    with pytest.raises(StuckError, match=cause):
        Run(desktop, patience=1).play()
    assert desktop.presses == 0
    tracker = Tracker(live_game(), desktop, desktop, Listener())
    assert await_board(tracker, desktop, 0).board == BOARD


def test_a_window_elsewhere_on_the_table_stops_neither():
    desktop = covered_at(Box(800, 800, 200, 60))
    assert observe(live_game(), desktop, desktop).board == BOARD
    assert Run(desktop).play().wins == 1
