"""Runs that go by the game's counter, and runs that are interrupted."""

from itertools import groupby

import pytest

from exabot.errors import NoCounterError, StuckError
from exabot.geometry import Point
from exabot.play.player import Tally
from exabot.puzzles.solitaire.layout import NEW_GAME, SCREEN, WIN_COUNTER
from tests.support.faulty_game import Run, desktop_with
from tests.support.solitaires import endgame

SHORT = endgame(1, 6)


def desktop_at(wins, **quirks):
    desktop = desktop_with(SHORT, **quirks)
    desktop.table.wins = wins
    desktop.sleep(0.1)
    return desktop


def test_it_plays_until_the_counter_shows_the_goal():
    desktop = desktop_at(98)
    run = Run(desktop, until=100)
    assert (run.play().wins, desktop.table.wins, run.goals) == (2, 100, [2])


@pytest.mark.parametrize("wins", [100, 131])
def test_a_goal_that_is_reached_already_presses_nothing(wins):
    desktop = desktop_at(wins)
    run = Run(desktop, until=100)
    assert (run.play(), run.goals, desktop.presses) == (Tally(), [0], 0)


def test_wins_that_are_not_its_own_count_too():
    desktop = desktop_at(5)
    desktop.after_move(2, lambda: setattr(desktop.table, "wins", 7))
    run = Run(desktop, until=9)
    assert (run.play().wins, desktop.table.wins, run.goals) == (2, 9, [4, 2])


def test_the_pointer_is_moved_off_the_counter():
    desktop = desktop_at(41, cursor=1.4)
    desktop.pointer = Point(388, 630)
    assert Run(desktop, until=42).play().wins == 1


def test_a_counter_that_is_hidden_at_the_start_is_not_guessed():
    desktop = desktop_at(5)
    desktop.cover_for(1000, WIN_COUNTER.grown(5), grey=60)
    with pytest.raises(NoCounterError, match="cannot be read"):
        Run(desktop, until=7).play()
    assert desktop.presses == 0


def test_a_counter_that_is_hidden_later_is_kept_up_by_the_wins():
    desktop = desktop_at(5)
    desktop.after_move(2, lambda: desktop.cover_for(1000, WIN_COUNTER.grown(5), grey=60))
    assert (Run(desktop, until=7).play().wins, desktop.table.wins) == (2, 7)


def test_a_counter_that_never_rises_ends_the_run():
    desktop = desktop_at(5)
    play = desktop.table.play
    desktop.table.play = lambda move: (play(move), setattr(desktop.table, "wins", 5))
    with pytest.raises(NoCounterError, match="stays at 5"):
        Run(desktop, until=6).play()


@pytest.mark.parametrize("while_dragging", [True, False])
def test_a_lock_screen_is_waited_out_wherever_it_leaves_the_pointer(while_dragging):
    desktop = desktop_with(SHORT)

    def lock():
        desktop.lock_for(300)
        desktop.pointer = Point(50, 50)

    desktop.when(lambda: desktop.table.log["move"] == 3 and desktop.down == while_dragging, lock)
    run = Run(desktop)
    assert (run.play().wins, desktop.table.log["move"]) == (1, 6)
    assert run.waits == {"The screen is locked"}


@pytest.mark.parametrize("cause", ["locked", "another window covers"])
def test_patience_runs_out_and_names_the_cause(cause):
    desktop = desktop_with(SHORT)
    hide = {"locked": desktop.lock_for}.get(cause, lambda time: desktop.cover_for(time, SCREEN))
    desktop.after_move(3, lambda: hide(1000))
    with pytest.raises(StuckError, match=f"waiting 20 seconds: .*{cause}"):
        Run(desktop, patience=20).play()


def test_a_deal_is_no_test_of_patience():
    desktop = desktop_with(SHORT, SHORT)
    desktop.table._deal_seconds = 4
    run = Run(desktop, games=2, patience=0)
    assert (run.play().wins, run.waits) == (2, set())


@pytest.mark.parametrize("while_dragging", [True, False])
def test_with_resume_the_mouse_is_left_alone_until_it_has_rested(while_dragging):
    desktop, touched = desktop_with(SHORT), []

    def touch():
        desktop.pointer = Point(desktop.pointer.x + 15, desktop.pointer.y)
        touched.append(desktop.now())
        if len(touched) < 20:
            desktop.when(lambda: desktop.now() > touched[-1] + 3, touch)

    desktop.when(lambda: desktop.table.log["move"] == 3 and desktop.down == while_dragging, touch)
    assert Run(desktop, resume=5).play().wins == 1
    assert len(touched) == 20
    assert not [time for _, time in desktop.table.move_times if touched[1] < time < touched[-1] + 5]


def test_typing_pauses_it_too_and_the_pause_is_counted_down():
    desktop, left = desktop_with(SHORT), []
    desktop.after_move(3, desktop.type)
    run = Run(desktop, resume=2)
    run.on_pause = left.append
    assert run.play().wins == 1
    assert (left[0], left[-1]) == pytest.approx((2, 0), abs=0.05)
    assert left == sorted(left, reverse=True)


@pytest.mark.parametrize("resume", [None, 15])
def test_the_hand_that_started_the_run_may_stir_until_the_first_press(resume):
    desktop = desktop_with(SHORT)
    desktop.when(lambda: desktop.now() > 0.4, desktop.type)
    assert Run(desktop, resume=resume).play() == Tally(wins=1, moves=6)
    assert desktop.now() < 5


def test_a_window_that_shows_nothing_but_takes_presses_is_waited_for():
    desktop = desktop_with(SHORT)
    desktop.after_move(2, lambda: desktop.shield_for(20))
    run = Run(desktop)
    assert run.play() == Tally(wins=1, moves=6)
    assert (run.waits, len(run.steps)) == ({"Another window would take the press"}, 6)
    assert desktop.uncovered


def test_a_cover_over_new_game_is_named_at_once_and_is_no_deal():
    desktop, told = desktop_with(SHORT, SHORT), []
    desktop.after_move(6, lambda: desktop.cover_for(6, NEW_GAME.grown(3), 60, is_window=False))
    run = Run(desktop, games=2)
    run.on_wait = lambda reason: told.append((reason, desktop.now()))
    run.on_deal = lambda: told.append(("deal", desktop.now()))
    run.play()
    reasons = [reason for reason, _ in groupby(reason for reason, _ in told)]
    assert reasons == ["something covers the NEW GAME button", "deal"]
    assert told[0][1] - desktop.table.move_times[5][1] < 2
