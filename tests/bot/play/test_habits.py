"""The loop against ways in which the real game might behave, alone and in mixtures."""

from itertools import pairwise
from statistics import mean

import pytest

from exabot.geometry import Transform
from exabot.puzzles.solitaire.layout import SCREEN, card_box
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


@pytest.mark.parametrize("seed", range(4))
def test_random_mixtures_are_won_without_harm(seed):
    counts, error = play_mixture(seed)
    assert (error, [name for name in FAULTS if counts[name]]) == (None, [])
