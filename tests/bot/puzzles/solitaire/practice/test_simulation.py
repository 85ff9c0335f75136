import numpy as np
import pytest

from exabot.errors import NotReadyError
from exabot.geometry import Box, Point, Transform
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.practice.simulation import SimulatedDesktop
from exabot.puzzles.solitaire.practice.table import PracticeTable
from exabot_solver.solitaire.rules import CELL
from fixtures.draw_solitaire import MID_GAME
from tests.support.drawings import draw_solitaire

SIZE = (960, 540)
FRAME = 1 / 20
CARD = Transform.uniform(0.5).point(layout.grip(CELL, 0))


@pytest.fixture
def desktop():
    return SimulatedDesktop(PracticeTable(iter([MID_GAME])), SIZE, fps=20, lag=3)


def shows_the_board_at_rest(desktop):
    return np.array_equal(desktop.grab(desktop.window).image, draw_solitaire(MID_GAME, SIZE))


def test_sleeping_advances_time_and_frames(desktop):
    for _ in range(100):
        desktop.sleep(0.01)
    assert (desktop.now(), desktop.frames) == (pytest.approx(1), 20)


def test_a_click_between_frames_is_lost(desktop):
    desktop.move(Transform.uniform(0.5).point(layout.INSTRUCTIONS.centre))
    desktop.press()
    desktop.sleep(FRAME / 2)
    desktop.release()
    desktop.sleep(1)
    assert not desktop.table.instructions


def test_the_picture_trails_the_table(desktop):
    desktop.move(CARD)
    desktop.press()
    desktop.sleep(FRAME)
    desktop.move(Point(400, 200))
    desktop.sleep(2 * FRAME)
    assert desktop.table.held
    assert shows_the_board_at_rest(desktop)
    desktop.sleep(2 * FRAME)
    assert not shows_the_board_at_rest(desktop)


def test_an_unchanged_picture_is_not_drawn_again(desktop):
    before = desktop.compose()
    desktop.sleep(1)
    assert desktop.compose() is before


def test_a_grab_is_widened_and_cut_to_the_screen(desktop):
    frame = desktop.grab(Box(-5, 10.5, 25.2, 10))
    assert frame.region == Box(0, 10, 21, 11)
    assert frame.image.shape == (11, 21, 3)
    with pytest.raises(NotReadyError, match="left the screen"):
        desktop.grab(Box(-50, 0, 10, 10))


def test_picture_and_mouse_follow_a_moved_window(desktop):
    desktop.screen, desktop.window = Box(-1000, -100, 2000, 1000), Box(-300, 50, *SIZE)
    assert shows_the_board_at_rest(desktop)
    desktop.move(Point(CARD.x - 300, CARD.y + 50))
    desktop.press()
    desktop.sleep(FRAME)
    assert desktop.table.held.source == CELL
