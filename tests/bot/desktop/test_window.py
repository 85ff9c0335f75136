"""The manners of `GameWindow` and the strip's place, which are the same on every system."""

import pytest

from exabot.desktop.strip import strip_box
from exabot.desktop.window import GameWindow, Window
from exabot.errors import UnavailableError
from exabot.geometry import Box

SCREEN, BOARD = Box(0, 0, 1920, 1080), Box(400, 200, 900, 600)


def window(number, box, see_through=False):
    return Window(number, box, box.grown(5), see_through)


GAME = window(1, Box(200, 100, 1366, 768))
NOTES = window(2, Box(500, 500, 300, 200))
BROWSER = window(3, SCREEN)
GLASS = window(4, SCREEN, see_through=True)


class Desk:
    """A system, its clock and its user."""

    lists_all = True

    def __init__(self, *stack, title_of_game="EXAPUNKS"):
        self.stack, self.minimised, self.click_through = list(stack), [], []
        self.title, self.raised = title_of_game, []
        self.time = self.user_seen_at = 0
        self.game = GameWindow(self, self)
        self.game.idle_seconds = lambda: self.time - self.user_seen_at

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def windows(self):
        return self.stack

    def titled(self, title):
        return GAME.id if title == self.title else None

    def exists(self, number):
        return any(each.id == number for each in self.stack + self.minimised)

    def window_at(self, point):
        solid = [each for each in self.stack if each not in self.click_through]
        return next((each.id for each in solid if each.box.contains(point)), None)

    def focused(self):
        return self.stack[0].id

    def bring_forward(self, number):
        self.raised.append(number)
        self.stack = sorted(self.stack + self.minimised, key=lambda each: each.id != number)
        self.minimised = []

    def cover(self, cover=NOTES):
        self.stack = [cover, *(each for each in self.stack if each != cover)]

    def wait(self, seconds, each_second=lambda: None):
        for _ in range(seconds):
            each_second()
            self.game.uncover()
            self.sleep(1)

    def stir(self):
        self.user_seen_at = self.time


@pytest.fixture
def desk():
    desk = Desk(GAME, NOTES, BROWSER)
    desk.game.attach(BOARD)
    return desk


def test_a_covered_game_is_raised_only_after_an_idle_minute(desk):
    desk.wait(100)
    desk.cover()
    desk.wait(200, desk.stir)
    desk.wait(58)
    assert desk.raised == []
    desk.wait(3)
    assert desk.raised == [GAME.id]


def test_a_window_that_comes_back_is_left_in_front_until_the_user_has_been(desk):
    desk.wait(1000, desk.cover)
    assert desk.raised == [GAME.id]
    desk.stir()
    desk.wait(1000, desk.cover)
    assert desk.raised == [GAME.id] * 2


def test_each_of_two_popups_an_hour_apart_is_got_past(desk):
    for _ in range(2):
        desk.cover()
        desk.wait(3600)
    assert desk.raised == [GAME.id] * 2


def test_a_window_beside_the_board_is_no_reason_to_raise(desk):
    desk.cover(window(5, Box(210, 110, 100, 100)))
    desk.wait(200)
    assert desk.raised == []


@pytest.mark.parametrize("title", ["EXAPUNKS", "Moonlight"])
def test_a_window_that_shows_nothing_is_not_taken_for_the_game(title):
    desk = Desk(GLASS, GAME, BROWSER, title_of_game=title)
    desk.bring_forward = lambda _: None
    desk.game.attach(BOARD)
    with pytest.raises(UnavailableError, match="covers the game"):
        desk.game.require_pointer(BOARD.centre)
    desk.stack.remove(GLASS)
    desk.game.require_pointer(BOARD.centre)


def test_a_picture_of_the_table_in_another_window_does_not_take_the_games_place(desk):
    desk.cover(BROWSER)
    desk.game.attach(BOARD)
    with pytest.raises(UnavailableError):
        desk.game.require_pointer(BOARD.centre)
    desk.stack.remove(GAME)
    desk.game.attach(BOARD)
    desk.game.require_pointer(BOARD.centre)


@pytest.mark.parametrize(
    ("with_a_table", "in_front"), [([BROWSER], BROWSER), ([BROWSER, GAME], GAME), ([], GAME)]
)
def test_the_title_comes_first_unless_only_another_window_has_a_table(with_a_table, in_front):
    desk = Desk(BROWSER, GAME)
    desk.game.summon("EXAPUNKS", lambda: BOARD if desk.stack[0] in with_a_table else None)
    assert desk.stack[0] == in_front


def test_foreign_is_all_that_is_not_the_window_and_outlasts_a_fade(desk):
    assert desk.game.foreign(BOARD) == ()
    assert desk.game.foreign(Box(150, 200, 100, 10)) == (Box(150, 200, 50, 10),)
    desk.cover()
    assert desk.game.foreign(BOARD) == (NOTES.outline,)
    desk.stack.remove(NOTES)
    assert desk.game.foreign(BOARD) == (NOTES.outline,)
    desk.sleep(1)
    assert desk.game.foreign(BOARD) == ()
    desk.stack.remove(GAME)
    assert desk.game.foreign(BOARD) == (BOARD,)


def test_under_an_overlay_that_lets_clicks_through_nobody_can_say_whose_pixels_show(desk):
    desk.cover(GLASS)
    desk.click_through = [GLASS]
    assert desk.game.foreign(BOARD) is None
    desk.game.require_pointer(BOARD.centre)
    desk.wait(100)
    assert desk.raised == []
    desk.cover()
    desk.wait(100)
    assert desk.raised == [GAME.id]


def test_a_small_window_on_a_large_one_does_not_make_that_an_overlay(desk):
    desk.cover(BROWSER)
    desk.cover(window(5, Box(*GAME.box.centre, 10, 10)))
    assert BOARD in desk.game.foreign(BOARD)


def test_the_board_is_carried_along_with_its_window(desk):
    desk.stack[0] = window(GAME.id, GAME.box.moved(0, -150))
    desk.game.foreign(BOARD)
    assert desk.game.board == BOARD.moved(0, -150)


@pytest.mark.parametrize("down", range(-400, 900, 37))
@pytest.mark.parametrize("board", [BOARD, GAME.box.grown(50)], ids=["table", "tiles"])
def test_the_strip_is_on_the_screen_and_off_the_board(board, down):
    strip = strip_box(GAME.box.moved(-900, down), board.moved(-900, down), [SCREEN])
    assert strip.overlap(SCREEN) == strip
    assert not strip.overlap(board.moved(-900, down)).area


def test_with_no_room_there_is_no_strip():
    assert strip_box(SCREEN, SCREEN, [SCREEN]) is None
