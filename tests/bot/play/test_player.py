"""The playing loop against the practice table, in memory and on virtual time."""

from itertools import repeat

import pytest

from exabot.errors import NotReadyError, StoppedError, StuckError
from exabot.geometry import Box, Point
from exabot.play import player, waiting
from exabot.play.devices import Frame
from exabot.play.player import Tally
from exabot.puzzles.solitaire.drawing.scene import Scene, lifted
from exabot.puzzles.solitaire.layout import GRIP, NEW_GAME
from exabot.puzzles.solitaire.practice.table import Held
from exabot_solver import solve
from exabot_solver.solitaire.rules import LOCKED
from tests.support.faulty_game import FaultyDesktop, Run, desktop_with
from tests.support.faulty_table import FaultyTable
from tests.support.solitaires import NEEDS_A_SPLIT, UNWINNABLE, deal, endgame, played

SHORT = endgame(1, 6)
WON = played(SHORT, solve(SHORT).moves)


def always(_):
    return True


def on_turns(*turns):
    return lambda turn: turn in turns


def just_before_the_split():
    board = NEEDS_A_SPLIT
    for move in solve(board).moves:
        if board.splits_run(move):
            return board
        board = board.apply(move)
    raise AssertionError("the plan splits nothing")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(waiting, "TRYING", 5)


def test_it_wins_in_the_fewest_moves_and_leaves_the_last_win_on_screen():
    desktop = desktop_with(SHORT, deal(2), deal(3))
    assert Run(desktop, games=2).play() == Tally(wins=2, moves=6 + len(solve(deal(2)).moves))
    assert (desktop.table.wins, desktop.table.board.won, desktop.down) == (2, True, False)


@pytest.mark.parametrize("fault", ["swallow_click", "lose_grab", "lose_drop"])
def test_a_lost_event_is_made_again(fault):
    desktop = desktop_with(SHORT, **{fault: on_turns(1, 4, 8)})
    assert Run(desktop).play() == Tally(wins=1, moves=6, retries=3)
    assert desktop.table.log["move"] == 6


def test_a_card_that_lands_elsewhere_is_planned_for():
    desktop = desktop_with(endgame(1, 10), land_elsewhere=on_turns(1))
    tally = Run(desktop).play()
    assert (tally.wins, tally.retries, tally.moves) == (1, 1, desktop.table.log["move"])


def test_a_missed_new_game_is_clicked_again():
    desktop = desktop_with(SHORT, SHORT, miss_new_game=on_turns(1))
    assert Run(desktop, games=2).play() == Tally(wins=2, moves=12, retries=1)
    assert (desktop.table.wins, desktop.table.log["abandoned"]) == (2, 0)


@pytest.mark.parametrize(
    "slowness",
    [{"fps": 20, "lag": 5}, {"stalls": 2}, {"stalls": 1, "stall_seconds": 1.6, "lag": 3}],
    ids=str,
)
def test_a_slow_game_makes_no_unplanned_move(slowness):
    desktop = desktop_with(endgame(4, 14), **slowness)
    assert Run(desktop).play().wins == 1
    assert desktop.table.log["move"] == 14


@pytest.mark.parametrize("lag", [2, 5])
def test_a_move_hidden_by_a_frozen_picture_is_not_made_twice(lag):
    desktop = desktop_with(deal(2), lag=lag)
    for move in range(7, 30, 6):
        desktop.after_move(move, lambda: desktop.stall(1.2))
    assert Run(desktop).play().wins == 1
    log = desktop.table.log
    assert (log["move"], log["illegal_drop"]) == (len(solve(deal(2)).moves), 0)


@pytest.mark.parametrize("habits", [{"fps": 20, "lag": 5}, {"show_targets": True}], ids=str)
def test_every_move_can_be_retried(habits):
    tally = Run(desktop_with(endgame(2, 12), lose_drop=lambda drop: drop % 2, **habits)).play()
    assert (tally.wins, tally.retries) == (1, tally.moves)


def test_a_start_during_the_deal_waits_for_it():
    desktop = desktop_with(WON, SHORT)
    desktop.table.new_game()
    assert Run(desktop).play() == Tally(wins=1, moves=6)


def test_a_banner_at_the_start_is_not_our_win():
    desktop = desktop_with(WON, SHORT)
    assert Run(desktop).play() == Tally(wins=1, moves=6)


@pytest.mark.parametrize("window", [Box(304, 150, 1366, 768), Box(40, 30, 1800, 1013)])
def test_it_follows_a_window_that_is_moved_or_resized(window):
    desktop = FaultyDesktop(FaultyTable([SHORT]), size=(1920, 1080))
    desktop.window = Box(300, 150, 1366, 768)
    desktop.after_move(3, lambda: setattr(desktop, "window", window))
    assert Run(desktop).play() == Tally(wins=1, moves=6)


def test_it_plays_on_a_retina_monitor_left_of_the_primary():
    class Retina(FaultyDesktop):
        def areas(self):
            return [Box(0, 0, 400, 300), Box(-800, -100, 800, 450)]

        def grab(self, region):
            if region.x >= 0:
                return Frame(self.compose()[:300, :200], region)
            frame = super().grab(Box(*(2 * side for side in region.moved(800, 100))))
            return Frame(frame.image, Box(*(side / 2 for side in frame.region)).moved(-800, -100))

        def move(self, point):
            super().move(Point(2 * round(point.x + 800), 2 * round(point.y + 100)))

        def position(self):
            return Point(self.pointer.x / 2 - 800, self.pointer.y / 2 - 100)

    assert Run(Retina(FaultyTable([SHORT]), size=(1600, 900))).play() == Tally(wins=1, moves=6)


@pytest.mark.parametrize(
    ("moves", "cover"),
    [
        (3, Box(700, 400, 500, 300)),
        (3, Box(0, 0, 1920, 1080)),
        (6, NEW_GAME.grown(3)),
    ],
)
def test_it_waits_while_what_it_would_press_is_covered(moves, cover):
    desktop = desktop_with(SHORT, SHORT)
    desktop.after_move(moves, lambda: desktop.cover_for(45, cover))
    run = Run(desktop, games=2)
    assert run.play() == Tally(wins=2, moves=12)
    assert (desktop.presses, desktop.table.log["harmful_click"]) == (13, 0)
    assert run.waits


@pytest.mark.parametrize("cover", [Box(800, 800, 200, 60), Box(600, 380, 300, 60), NEW_GAME])
def test_it_plays_on_when_a_window_covers_nothing_that_it_needs(cover):
    desktop = desktop_with(SHORT)
    desktop.cover_for(1000, cover, grey=60)
    run = Run(desktop)
    assert (run.play(), run.waits) == (Tally(wins=1, moves=6), set())


def test_a_window_that_comes_up_during_a_slow_hover_is_not_pressed():
    desktop = desktop_with(SHORT)
    on_a_card = lambda: desktop.table.card_under_pointer() is not None  # noqa: E731
    desktop.when(on_a_card, lambda: desktop.cover_for(3, Box(350, 440, 1230, 420)))
    assert Run(desktop, pace=0.5).play() == Tally(wins=1, moves=6)
    assert desktop.table.log["harmful_click"] == 0


def test_a_button_off_the_screen_is_called_that(impatient):
    desktop = desktop_with(WON, SHORT)
    desktop.window = desktop.window.moved(0, 150)
    with pytest.raises(StuckError, match="NEW GAME button is off the screen"):
        Run(desktop).play()
    assert desktop.presses == 0
    assert desktop.now() < 10


def test_a_win_is_counted_only_on_its_banner():
    desktop, counted = desktop_with(SHORT, SHORT, banner_delay=2), []
    run = Run(desktop, games=2)
    run.on_win = lambda: counted.append(desktop.table.scene(desktop.now()).banner)
    assert run.play() == Tally(wins=2, moves=12)
    assert all(counted)
    assert desktop.table.log["early_new_game"] == 0


def test_the_run_ends_with_its_last_win_whatever_the_game_shows_next():
    desktop = desktop_with(SHORT)
    run = Run(desktop, patience=0)
    run.on_win = lambda: desktop.cover_for(1000, Box(0, 0, 1920, 1080))
    assert run.play().wins == 1


def test_a_banner_that_never_comes_ends_the_run(impatient):
    desktop = desktop_with(SHORT, banner_delay=1000)
    with pytest.raises(StuckError, match="won, but does not say so"):
        Run(desktop).play()


def test_a_lost_deal_is_announced_and_dealt_again():
    run = Run(desktop_with(UNWINNABLE, SHORT))
    assert run.play() == Tally(wins=1, redeals=1, moves=6)
    assert "could not be won" in run.news[0]


def test_a_split_is_played_where_the_game_allows_it_even_after_lost_grabs():
    desktop = desktop_with(just_before_the_split(), SHORT, lose_grab=on_turns(1, 2, 3, 5))
    assert Run(desktop).play().wins == 1
    assert desktop.table.log["abandoned"] == 0


def test_a_deal_that_needs_a_refused_split_is_dealt_again():
    desktop = desktop_with(just_before_the_split(), SHORT, no_split=True)
    tally = Run(desktop).play()
    assert (tally.wins, tally.redeals) == (1, 1)


def test_a_dead_mouse_is_not_taken_for_a_refused_split(impatient):
    desktop = desktop_with(just_before_the_split(), SHORT, lose_grab=always)
    with pytest.raises(StuckError, match="does not follow the mouse"):
        Run(desktop).play()
    assert desktop.table.log["abandoned"] == 0


def test_with_no_progress_it_stops_with_the_button_up(impatient):
    desktop = desktop_with(SHORT, lose_drop=always)
    with pytest.raises(StuckError, match="No progress"):
        Run(desktop).play()
    assert not desktop.down


def test_a_board_that_cannot_be_read_is_never_dealt_again():
    desktop = desktop_with(deal(2), SHORT)
    desktop.cover_for(1000, Box(500, 490, 40, 25), is_window=False)
    with pytest.raises(StuckError, match="column 2, row 2"):
        Run(desktop, patience=10).play()
    assert desktop.presses == 0


def test_endless_lost_deals_end_the_run(monkeypatch):
    monkeypatch.setattr(player, "MOST_LOSSES_IN_A_ROW", 2)
    other = played(UNWINNABLE, UNWINNABLE.legal_moves()[:1])
    with pytest.raises(StuckError, match="2 deals in a row"):
        Run(desktop_with(UNWINNABLE, other, UNWINNABLE, SHORT)).play()


@pytest.mark.parametrize("while_dragging", [True, False])
def test_it_lets_go_when_the_user_takes_the_mouse(while_dragging):
    desktop, taken = desktop_with(SHORT), []

    def take():
        desktop.pointer = Point(desktop.pointer.x + 20, desktop.pointer.y - 20)
        taken.append(desktop.now())

    desktop.when(lambda: desktop.table.log["move"] and desktop.down == while_dragging, take)
    with pytest.raises(StoppedError, match="moved the mouse"):
        Run(desktop).play()
    assert not desktop.down
    assert desktop.now() - taken[0] < 0.1


def test_it_waits_for_a_user_who_is_still_switching_windows():
    desktop = desktop_with(SHORT)
    for turn in range(20):
        desktop.when(
            lambda turn=turn: desktop.now() > turn / 10,
            lambda turn=turn: setattr(desktop, "pointer", Point(30 + 10 * turn, 20)),
        )
    assert Run(desktop).play().wins == 1


def test_with_no_game_in_view_it_says_what_it_saw():
    desktop = FaultyDesktop(FaultyTable(repeat(SHORT)))
    desktop.cover_for(1000, Box(0, 0, 1921, 1080), grey=90)
    with pytest.raises(NotReadyError, match="no solitaire table"):
        Run(desktop, wait=2).play()
    assert desktop.now() == pytest.approx(2, abs=0.1)


def test_four_of_a_suit_that_the_game_did_not_lock_are_moved_to_lock_them():
    column = WON.columns.index(LOCKED)

    class LocksOnlyOnADrop(FaultyTable):
        def scene(self, now):
            if self.wins:
                return super().scene(now)
            piles = (*WON.piles[:column], ("s",) * 4, *WON.piles[column + 1 :])
            if held := self.held:
                return Scene(lifted(piles, column, held.cards), (self.in_the_air(held),))
            return Scene(piles)

        def press(self):
            if self.card_under_pointer() == (column, 0):
                self.held = Held(column, ("s",) * 4, GRIP)

        def drop(self, held, target):
            self.held, self.wins = None, int(target == WON.columns.index(()))

    desktop = FaultyDesktop(LocksOnlyOnADrop([WON]))
    assert Run(desktop).play() == Tally(wins=1, moves=1)
    assert desktop.table.wins == 1
