"""The loop against ways in which the real game might behave, alone and in mixtures."""

from itertools import pairwise
from statistics import mean

import pytest

from exabot.geometry import Box, Transform
from exabot.play.pace import FRAME, Gaps, Pace
from exabot.puzzles.solitaire.layout import SCREEN, card_box
from exabot.puzzles.solitaire.live import reading
from exabot_solver import solve
from tests.support.faulty_game import Run, desktop_with
from tests.support.mixtures import FAULTS, play_mixture
from tests.support.screenshots import outcome
from tests.support.solitaires import deal, endgame, piled

MOVES = 8


@pytest.mark.parametrize(
    "habits",
    [
        {"hover_lift": 3},
        {"hover_lift": 6, "hover_glow": 5, "hover_tint": 0.3},
        {"vignette": 0.4, "scanlines": 0.12, "blotches": 30},
        {"inertia": 0.15, "drop_drawn": True, "grab_seconds": 0.033, "cursor": 1},
        {"top_speed": 2000, "drop_drawn": True, "stalls": 1, "show_targets": True},
        {"top_speed": 6000, "drop_drawn": True, "held_scale": 1.12, "fps": 144},
        {"stale_press": True, "focus_click": True},
        {"threshold": 10, "threshold_rebase": True, "drop_test": "first-legal"},
        {"snap": (60, 90), "drop_test": "near-next"},
        {"held_scale": 1.12, "held_shadow": 12, "held_offset": (0, 15), "drop_stale": True},
        {"lock_delay": 0.4, "busy": True, "long_press": 0.05},
    ],
    ids=str,
)
def test_it_wins_with_no_move_but_the_planned_ones(habits):
    desktop = desktop_with(endgame(1, MOVES), **habits)
    assert Run(desktop).play().wins == 1
    log = desktop.table.log
    assert (log["move"], log["illegal_drop"], log["harmful_click"]) == (MOVES, 0, 0)


def test_a_pointer_left_on_a_corner_mark_is_moved_away():
    desktop = desktop_with(deal(1), cursor=1.4)
    desktop.pointer = Transform.fitting(SCREEN, 1366, 768).point(card_box(4, 1).corner)
    desktop.sleep(0.1)
    assert outcome(desktop.compose()) == "refused"
    assert Run(desktop).play().wins == 1


def test_a_long_run_is_seen_to_arrive_though_its_right_side_is_mostly_blank():
    runs = "r10 b9 r8 b7 r6 | b10 r9 b8 r7 b6 | r10 b9 r8 b7 r6 |"
    board = piled(f"s b10 r9 b8 r7 b6 | s s s | {runs} locked | locked | locked | |")
    desktop = desktop_with(board, held_scale=1.12, held_offset=(-5, 10))
    assert Run(desktop).play().retries == 0
    assert desktop.now() < 2.5


@pytest.mark.parametrize(("grab_seconds", "most"), [(0, 4), (1 / 60, 5)])
def test_a_move_takes_few_frames(grab_seconds, most):
    desktop = desktop_with(deal(2), deal(3), grab_seconds=grab_seconds)
    assert Run(desktop, games=2).play().retries == 0
    assert mean(map(desktop.frames_a_move, range(2))) <= most


def test_a_lost_drop_costs_few_frames():
    desktop = desktop_with(deal(2), deal(3), deal(4), lose_drop=lambda drop: drop % 5 == 4)
    assert Run(desktop, games=3).play().wins == 3
    assert desktop.frames_a_move(2) <= 6.5


def test_a_game_that_is_busy_after_each_drop_is_soon_given_its_time():
    desktop = desktop_with(deal(2), deal(3), double_click=0.09, grab_seconds=1 / 60)
    run, retries = Run(desktop, games=2), []
    run.on_win = lambda: retries.append(run.tally.retries)
    run.play()
    assert retries[0] >= 2
    assert retries[1] - retries[0] <= 2


def test_a_fixed_pace_is_kept_between_all_events():
    desktop, times = desktop_with(endgame(1, 5), hover_lift=6), []
    for name in ("move", "press", "release"):
        send = getattr(desktop, name)
        setattr(desktop, name, lambda *at, send=send: (times.append(desktop.now()), send(*at)))
    assert Run(desktop, pace=0.2).play().wins == 1
    # The last call only makes sure that the button is up.
    assert min(later - earlier for earlier, later in pairwise(times[:-1])) >= 0.2


def test_a_slow_game_that_takes_a_press_at_the_last_place_moves_no_other_card():
    board = endgame(2, 14)
    desktop = desktop_with(board, stale_press=True, fps=20, inertia=0.08)
    assert Run(desktop).play().wins == 1
    assert desktop.table.played == list(solve(board).moves)


def test_a_table_that_was_found_too_small_is_watched_whole_once_it_is_read(monkeypatch):
    locate, squeezes = reading.locate_table, iter([Transform(1, 0.85, 0, 40)])
    monkeypatch.setattr(
        reading, "locate_table", lambda image: locate(image).then(next(squeezes, Transform()))
    )
    assert Run(desktop_with(endgame(1, 3), endgame(2, 3)), games=2).play().wins == 2


def test_a_new_game_button_that_needs_a_long_hover_gets_it():
    desktop = desktop_with(endgame(1, 1), endgame(2, 1))
    new_game, table = desktop.table.new_game, desktop.table
    table.new_game = lambda: table.now - table._moved_at > 0.15 and new_game()
    assert Run(desktop, games=2).play().wins == 2


def test_scan_lines_are_not_taken_for_the_edges_of_a_squeezed_table():
    desktop = desktop_with(deal(1), scanlines=0.12, blotches=30, gamma=1.5, fps=21)
    desktop.cover_for(9, Box(635, 342, 168, 345), 60)
    for _ in range(40):
        desktop.step()
        desktop.sleep(0.05)
        assert reading.locate_table(desktop.compose())[:2] == pytest.approx((0.711, 0.711), 0.01)


def test_an_early_press_that_a_busy_game_ignores_proves_no_short_rest(monkeypatch):
    choose, landed, rests = Pace._choose, Pace.landed, []

    def hasty(pace):
        return choose(pace) if pace.failures_in_a_row else Gaps(0, FRAME, 0, 0, 0)

    def noting(pace, gaps, lag):
        rests.append(gaps.rest)
        landed(pace, gaps, lag)

    monkeypatch.setattr(Pace, "_choose", hasty)
    monkeypatch.setattr(Pace, "chance_enough", lambda pace, gap: 1)
    monkeypatch.setattr(Pace, "landed", noting)
    Run(desktop_with(deal(2), land=0.2, busy=True, hover_lift=4)).play()
    assert min(rests) > 0.1


@pytest.mark.parametrize("seed", [0, 23, 302, 493, 580, 893, 10325, 20013])
def test_random_mixtures_are_won_without_harm(seed):
    counts, error = play_mixture(seed)
    assert (error, [name for name in FAULTS if counts[name]]) == (None, [])
