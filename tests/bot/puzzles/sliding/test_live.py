"""The same loop on a sliding board, in memory."""

from collections import Counter

import pytest

from exabot.errors import GameOverError
from exabot.play.devices import Frame
from exabot.play.player import Tally
from exabot.puzzles.sliding.drawing import draw_sliding
from exabot.puzzles.sliding.reader import read_sliding
from exabot_solver import Sliding
from tests.support.faulty_game import Run
from tests.support.recording import Stills


class SlidingDesktop(Stills):
    """A program that slides the tile that is clicked, unless it loses that click."""

    def __init__(self, board, lost_clicks=()):
        super().__init__(draw_sliding(board))
        self.board, self.lost_clicks, self.log = board, lost_clicks, Counter()
        self.grid = read_sliding(self.image).area

    def grab(self, region):
        return Frame(self.image, self.areas()[0])

    def press(self):
        self.log["click"] += 1
        row = int((self.pointer.y - self.grid.y) / self.grid.height * self.board.height)
        column = int((self.pointer.x - self.grid.x) / self.grid.width * self.board.width)
        if self.log["click"] not in self.lost_clicks:
            self.board = self.board.apply(self.board.rows[row][column])
            self.image = draw_sliding(self.board)


def test_a_lost_click_is_made_again():
    desktop = SlidingDesktop(Sliding([[1, 2, 3, 4], [0, 5, 6, 8], [9, 10, 7, 11]]), lost_clicks=[2])
    assert Run(desktop, puzzle="sliding").play() == Tally(wins=1, moves=4, retries=1)
    assert desktop.board.won


def test_the_other_goal_is_suggested_and_then_reached():
    desktop = SlidingDesktop(
        Sliding([[1, 0, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]])
    )
    with pytest.raises(GameOverError, match="blank-first, can be reached"):
        Run(desktop, puzzle="sliding").play()
    assert Run(desktop, puzzle="sliding", goal="blank-first").play() == Tally(wins=1, moves=1)
