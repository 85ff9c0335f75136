"""The same loop on a sliding board, in memory."""

import random
from collections import Counter

import numpy as np
import pytest

from exabot.errors import GameOverError, StuckError
from exabot.play.devices import Frame
from exabot.play.player import Tally
from exabot.puzzles.sliding import planner
from exabot.puzzles.sliding.reader import read_sliding
from exabot.vision.observation import GoalPicture
from exabot_solver import Sliding
from tests.support.drawings import picture_of
from tests.support.faulty_game import Run
from tests.support.recording import Stills
from tests.support.styles.picture_tiles import TileStyle, painting, shuffled

STRIDES = {"right": (0, 1), "left": (0, -1), "down": (1, 0), "up": (-1, 0)}


class SlidingDesktop(Stills):
    """A program that takes moves in one way, and may lose some of the clicks."""

    def __init__(self, board, takes="click", lost_clicks=(), draw=picture_of, grid=None):
        super().__init__(draw(board))
        self.board, self.takes, self.lost_clicks, self.draw = board, takes, lost_clicks, draw
        self.grid = grid or read_sliding(self.image).area
        self.log, self.pressed = Counter(), None

    def grab(self, region):
        return Frame(self.image, self.areas()[0])

    def press(self):
        self.log["click"] += 1
        self.pressed = self._cell()
        if self.log["click"] not in self.lost_clicks and self.takes in ("click", "rows"):
            self._slide(self.pressed)

    def release(self):
        if self.takes == "drag" and self.pressed and self._cell() == self._blank():
            self._slide(self.pressed)
        self.pressed = None

    def set_key(self, key, down):
        self.log["key"] += down
        if down and self.takes.endswith("keys"):
            way = np.multiply(STRIDES[key], 1 if self.takes == "blank keys" else -1)
            row, column = np.add(self._blank(), way)
            if 0 <= row < self.board.height and 0 <= column < self.board.width:
                self._slide((row, column))

    def _cell(self):
        row = int((self.pointer.y - self.grid.y) / self.grid.height * self.board.height)
        return row, int((self.pointer.x - self.grid.x) / self.grid.width * self.board.width)

    def _blank(self):
        return divmod(self.board.tiles.index(0), self.board.width)

    def _slide(self, cell):
        way = np.subtract(cell, self._blank())
        if not way.all() and (self.takes == "rows" or abs(way).sum() == 1):
            while self._blank() != cell:
                row, column = np.add(self._blank(), np.sign(way))
                self.board = self.board.apply(self.board.rows[row][column])
                self.log["move"] += 1
            self.image = self.draw(self.board)


def test_a_lost_click_is_made_again():
    desktop = SlidingDesktop(Sliding([[1, 2, 3, 4], [5, 0, 6, 8], [9, 10, 7, 11]]), lost_clicks=[2])
    assert Run(desktop, puzzle="sliding").play() == Tally(wins=1, moves=3, retries=1)
    assert desktop.board.won


def test_the_other_goal_is_suggested_and_then_reached():
    desktop = SlidingDesktop(
        Sliding([[1, 0, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]])
    )
    with pytest.raises(GameOverError, match="blank-first, can be reached"):
        Run(desktop, puzzle="sliding").play()
    assert Run(desktop, puzzle="sliding", goal="blank-first").play() == Tally(wins=1, moves=1)


SHUFFLED = Sliding([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
"""It takes 31 moves."""


@pytest.mark.parametrize("takes", ["click", "drag", "tile keys", "blank keys"])
def test_it_finds_the_way_in_which_a_move_is_taken_and_keeps_to_it(takes):
    desktop = SlidingDesktop(SHUFFLED, takes)
    run = Run(desktop, puzzle="sliding")
    tally = run.play()
    assert desktop.board.won
    assert (tally.wins, run.learned["input"]) == (1, takes)
    assert tally.retries <= 6


def test_a_board_that_never_answers_gets_each_input_twice_with_keys_before_drags():
    desktop, sent = SlidingDesktop(SHUFFLED, takes="nothing"), []
    run = Run(desktop, puzzle="sliding")
    run.on_learned = lambda _: sent.append((desktop.log["click"], desktop.log["key"]))
    with pytest.raises(StuckError, match="answers no click, arrow key or drag"):
        run.play()
    assert sent == [(1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (2, 4), (3, 4)]
    assert (desktop.log["click"], desktop.log["key"]) == (4, 4)


NEARLY_SOLVED = Sliding([[1, 2, 3], [4, 0, 5], [7, 8, 6]])


@pytest.mark.parametrize("lost_clicks", [(), (2,)])
@pytest.mark.parametrize("ending", ["win screen", "next board"])
def test_a_board_that_goes_with_the_last_move_is_a_win_and_gets_no_more(ending, lost_clicks):
    def draw(board):
        if board.won and ending == "win screen":
            return np.full_like(picture_of(board), 200)
        return picture_of(SHUFFLED if board.won else board)

    desktop = SlidingDesktop(NEARLY_SOLVED, lost_clicks=lost_clicks, draw=draw)
    run = Run(desktop, puzzle="sliding")
    assert run.play() == Tally(wins=1, moves=2, retries=len(lost_clicks))
    assert (desktop.board.won, desktop.log["click"]) == (True, 2 + len(lost_clicks))
    assert "not seen solved" in run.news[0]
    assert desktop.now() < 5


def test_a_board_that_goes_before_the_last_move_is_no_win():
    def draw(board):
        return picture_of(board) if board == NEARLY_SOLVED else np.zeros_like(picture_of(board))

    with pytest.raises(StuckError, match="Gave up"):
        Run(SlidingDesktop(NEARLY_SOLVED, draw=draw), puzzle="sliding", patience=1).play()


def test_one_click_slides_a_row_where_it_can():
    desktop = SlidingDesktop(SHUFFLED, "rows")
    assert Run(desktop, puzzle="sliding").play().retries == 0
    assert desktop.board.won
    assert desktop.log["click"] < desktop.log["move"] == 31


@pytest.mark.parametrize("takes", ["click", "rows"])
def test_picture_tiles_are_played_though_two_are_alike(takes):
    picture, style = painting(random.Random(3)), TileStyle()
    picture[:160, :320] = (200, 150, 90)

    def draw(board):
        return style.draw(picture, [(tile or 9) - 1 for tile in board.tiles], 3, 8)

    desktop = SlidingDesktop(
        SHUFFLED, takes, draw=lambda board: draw(board)[0], grid=draw(SHUFFLED)[1]
    )
    assert Run(desktop, puzzle="sliding", goal=GoalPicture("whole", picture)).play().wins == 1
    assert desktop.board.won


def test_a_better_plan_is_taken_up_in_mid_play_and_a_passed_search_is_dropped(monkeypatch):
    monkeypatch.setattr(planner, "FIRST_SECONDS", 0)
    order = shuffled(random.Random(1), 5, 5, 24)
    board = Sliding(np.reshape([(piece + 1) % 25 for piece in order], (5, 5)).tolist())
    plans = planner.Planner()
    first = plans.plan(board, lambda _: None)
    search = plans.rest_from(board) and plans._search
    while len(better := plans.rest_from(board)) >= len(first):
        assert search.is_alive()
        search.join(0.05)
    assert board.apply_all(step.move for step in better).won
    assert plans.rest_from(better[-1].before) == better[-1:]
    search.join(10)
    assert not search.is_alive()
