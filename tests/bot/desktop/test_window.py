"""Which window is played, its manners and the strip's place: the same on every system."""

from dataclasses import replace

import pytest

from exabot.desktop.strip import strip_box
from exabot.desktop.system import System, Window
from exabot.desktop.window import GameWindow
from exabot.errors import UnavailableError
from exabot.geometry import Box

SCREEN, BOARD = Box(0, 0, 1920, 1080), Box(400, 200, 900, 600)


def window(number, title, box, **others):
    return Window(number, box, box.grown(5), title, **{"program": title.lower()} | others)


GAME = window(1, "EXAPUNKS", Box(200, 100, 1366, 768), program="mono")
NOTES = window(2, "Notes", Box(500, 500, 300, 200))
VIEWER = window(3, "table.png - Viewer", SCREEN)
GLASS = window(4, "Overlay", SCREEN, is_ordinary=False)
FOLDER = window(5, "EXAPUNKS", SCREEN, program="files")
REOPENED = replace(GAME, id=6)


class Desk(System):
    """A system, its clock and its user. As on Windows, only what is in front can be seen."""

    listing_seconds = 0

    def __init__(self, *stack, text=None, region=None, title="EXAPUNKS"):
        self.stack, self.raised = list(stack), []
        self.time = self.user_seen_at = 0
        self.game = GameWindow(self, self)
        choice = self.game.choice
        choice.text, choice.region, choice.game_title = text, region, title
        self.game.idle_seconds = lambda: self.time - self.user_seen_at

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def windows(self):
        return list(self.stack)

    def window_at(self, point):
        solid = [each for each in self.stack if each.in_view and each != GLASS]
        return next((each.id for each in solid if each.box.contains(point)), None)

    def focused(self):
        return next((each.id for each in self.stack if each.in_view and each != GLASS), None)

    def bring_forward(self, number):
        self.raised.append(number)
        self.stack.sort(key=lambda each: each.id != number)
        self.stack[0] = replace(self.stack[0], in_view=True)

    def search(self, *with_a_board):
        """The window in which a board is found, where those windows draw one."""
        for each in self.game.tour(SCREEN):
            if each in with_a_board and self.window_at(BOARD.centre) == each.id:
                self.game.attach(BOARD)
                return each
        return None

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
    desk = Desk(GAME, NOTES, VIEWER)
    assert desk.search(GAME, VIEWER) == GAME
    return desk


@pytest.mark.parametrize(
    ("stack", "asked", "played"),
    [
        ([VIEWER, GAME], {}, GAME),
        ([VIEWER, replace(GAME, in_view=False)], {}, GAME),
        ([GLASS, GAME, VIEWER], {}, GAME),
        ([FOLDER, GAME], {}, GAME),
        ([GAME, VIEWER], {"text": "TABLE.png"}, VIEWER),
        ([GAME, VIEWER], {"text": "Steam Link"}, None),
        ([GLASS, VIEWER, GAME], {"region": BOARD}, VIEWER),
        ([FOLDER, GAME], {"region": BOARD}, GAME),
        ([VIEWER], {}, VIEWER),
        ([GLASS, VIEWER, replace(NOTES, in_view=False)], {}, VIEWER),
        ([VIEWER, NOTES], {}, None),
        ([VIEWER, FOLDER], {}, None),
        ([GAME, VIEWER], {"title": None}, None),
    ],
)
def test_the_rule(stack, asked, played):
    assert Desk(*stack, **asked).search(GAME, VIEWER) == played


def test_a_whole_title_names_one_window_and_a_command_line_none():
    longer, terminal = replace(NOTES, title="Tiles 2"), replace(FOLDER, title="bot --window tile")
    tiles = replace(VIEWER, title="Tiles")
    for text, named in ("Tiles", [tiles]), ("tile", [longer, tiles]):
        assert Desk(terminal, longer, tiles, text=text).game.choice.candidates(SCREEN) == named


def test_of_two_windows_of_its_title_the_games_own_program_has_the_game():
    game = replace(GAME, program="exapunks.bin")
    assert Desk(FOLDER, game).search(FOLDER, game) == game


def test_a_game_that_is_slow_to_show_the_table_is_raised_over_its_namesake():
    desk = Desk(GAME, FOLDER)
    desk.search()
    next(each for each in desk.game.tour(SCREEN) if each == GAME)
    desk.game.attach(BOARD)
    assert desk.raised == [FOLDER.id, GAME.id]


def test_the_window_that_the_user_switches_to_is_played():
    desk = Desk(NOTES, VIEWER)
    assert desk.search(VIEWER) is None
    desk.cover(VIEWER)
    assert desk.search(VIEWER) == VIEWER


def test_a_window_that_gets_the_focus_because_another_closed_is_not():
    desk = Desk(replace(FOLDER, title="Mail"), VIEWER, NOTES)
    del desk.stack[0]
    assert desk.search(VIEWER) is None


@pytest.mark.parametrize("region", [None, BOARD])
def test_a_game_that_closes_before_it_shows_the_table_is_waited_for(region):
    desk = Desk(GAME, VIEWER, region=region)
    assert desk.search(VIEWER) is None
    desk.stack.remove(GAME)
    assert desk.search(VIEWER) is None


def test_where_some_windows_are_not_listed_none_is_the_only_one():
    desk = Desk(VIEWER)
    desk.lists_all = False
    assert desk.search(VIEWER) is None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([VIEWER], []),
        ([replace(GAME, id=7)], []),
        ([], [FOLDER]),
        ([], [replace(VIEWER, id=GAME.id, process=9)]),
    ],
    ids=["a picture", "a second game", "a namesake", "the same id"],
)
def test_only_the_reopened_game_takes_the_place_of_one_that_closed(before, after):
    desk = Desk(GAME, *before)
    desk.search(GAME)
    desk.stack = before + after
    assert desk.search(*desk.stack) is None
    with pytest.raises(UnavailableError, match="closed"):
        desk.game.require_pointer(BOARD.centre)
    desk.stack.append(REOPENED)
    assert desk.search(*desk.stack) == REOPENED
    desk.game.require_pointer(BOARD.centre)


def test_the_demo_plays_only_the_window_that_it_opened():
    desk = Desk(GAME)
    desk.game.pin("EXAPUNKS")
    assert desk.search(GAME) is None
    desk.stack.append(REOPENED)
    assert desk.search(GAME, REOPENED) == REOPENED


@pytest.mark.parametrize(("in_front", "afterwards"), [(GAME, NOTES), (VIEWER, VIEWER)])
def test_the_terminal_returns_unless_the_user_has_gone_elsewhere(in_front, afterwards):
    desk = Desk(NOTES, GAME, VIEWER)
    desk.search(GAME)
    desk.cover(in_front)
    desk.game.hand_back()
    assert desk.stack[0] == afterwards


def test_a_covered_game_is_raised_only_after_an_idle_minute(desk):
    desk.wait(100)
    desk.cover()
    desk.search()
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


@pytest.mark.parametrize("other", [window(8, "Clock", Box(210, 110, 100, 100)), GLASS])
def test_a_window_beside_the_board_or_an_overlay_is_no_reason_to_raise(desk, other):
    desk.cover(other)
    desk.game.require_pointer(BOARD.centre)
    desk.wait(200)
    assert desk.raised == []


def test_only_windows_that_take_clicks_are_covers(desk):
    desk.stack = [NOTES, GLASS, GAME, VIEWER]
    assert desk.game.covers(GAME) == (NOTES.outline,)
    with pytest.raises(UnavailableError, match="covers the game"):
        desk.game.require_pointer(NOTES.box.centre)


def test_the_board_is_carried_along_with_its_window(desk):
    desk.stack[0] = replace(GAME, box=GAME.box.moved(0, -150))
    assert desk.game.window.box == desk.game.box == GAME.box.moved(0, -150)
    assert desk.game.board == BOARD.moved(0, -150)


@pytest.mark.parametrize("down", range(-400, 900, 37))
@pytest.mark.parametrize("board", [BOARD, GAME.box.grown(50)], ids=["table", "tiles"])
def test_the_strip_is_on_the_screen_and_off_the_board(board, down):
    strip = strip_box(GAME.box.moved(-900, down), board.moved(-900, down), [SCREEN])
    assert strip.overlap(SCREEN) == strip
    assert not strip.overlap(board.moved(-900, down)).area


def test_with_no_room_there_is_no_strip():
    assert strip_box(SCREEN, SCREEN, [SCREEN]) is None
