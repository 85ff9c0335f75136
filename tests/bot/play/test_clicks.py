"""Games in which a click leaves a card on the pointer, and users who have left one there."""

import pytest

from exabot.errors import StuckError
from exabot.geometry import Box
from exabot.puzzles.solitaire.live.recovery import PARKING_SPOTS
from exabot_solver import solve
from tests.support.faulty_game import Run, desktop_with
from tests.support.replica_frames import ReplicaDesktop
from tests.support.solitaires import endgame

BOARD, SHORT = endgame(1, 12), endgame(1, 2)
PLAN = list(solve(BOARD).moves)
HANGS = "a card hangs on the pointer: putting it down"


@pytest.mark.parametrize(
    ("habits", "two_clicks"),
    [
        ({"click_seconds": 0.03}, False),
        ({"click_seconds": 0.1}, True),
        ({"click_seconds": 0.5, "click_distance": 5}, True),
        ({"click_seconds": 0.2, "land": 0.1, "busy": True}, True),
        ({"click_seconds": 0.2, "fps": 30, "cursor": 1.4}, True),
        ({"click_distance": 20}, False),
        ({"click_seconds": 0.1, "threshold": 10}, False),
        ({"click_distance": 20, "threshold": 10, "threshold_rebase": True}, False),
        ({"click_distance": 5, "threshold": 4, "threshold_rebase": True, "inertia": 0.01}, False),
    ],
    ids=str,
)
def test_the_habit_is_learned_and_only_planned_moves_are_made(habits, two_clicks):
    desktop = desktop_with(BOARD, **habits)
    run = Run(desktop)
    assert run.play().wins == 1
    assert (desktop.table.played, run.learned["two_clicks"]) == (PLAN, two_clicks)


@pytest.mark.parametrize("held_by", ["click", "button"])
@pytest.mark.parametrize("habits", [{}, {"inertia": 0.15, "drop_drawn": True}, {"lag": 5}], ids=str)
def test_a_card_that_the_user_left_on_the_pointer_goes_back(held_by, habits):
    desktop = desktop_with(SHORT, starts_holding=held_by, click_distance=5, **habits)
    run, starts = Run(desktop), []
    run.on_goal = lambda _: starts.append(desktop.now())
    assert (run.play().retries, desktop.table.played) == (0, list(solve(SHORT).moves))
    assert starts[0] < 3


def test_a_card_is_put_down_beside_an_overlay_and_the_status_says_so():
    desktop = desktop_with(SHORT, starts_holding="click")
    desktop.cover_for(1000, Box(*PARKING_SPOTS[0], 0, 0).grown(20), grey=60, is_window=False)
    run = Run(desktop)
    assert (run.play().wins, run.waits, desktop.table.log["harmful_click"]) == (1, {HANGS}, 0)


def test_what_looks_like_a_card_but_does_not_follow_the_pointer_is_not_clicked():
    desktop = desktop_with(BOARD)
    desktop.cover_for(1000, Box(900, 205, 120, 400), grey=235, is_window=False)
    with pytest.raises(StuckError, match="column 5"):
        Run(desktop, patience=1).play()
    assert desktop.presses == 0


def test_the_replica_is_won_from_a_start_with_a_card_on_the_pointer(reference_data):
    habits = "--click-carries --click-seconds 0.2 --land 0.1 --busy --lose 0.05 --size 1366x768"
    desktop = ReplicaDesktop(reference_data, habits)
    desktop.move((300, 430))
    for event in (desktop.press, desktop.release):
        event()
        desktop.sleep(0.05)
    assert desktop.referee.counts["carried"] == 1
    run = Run(desktop)
    run.play()
    counts = desktop.referee.counts
    assert (counts["win"], counts["harmful_click"], counts["abandoned"]) == (1, 0, 0)
    assert counts["move"] == len({step.before for step in run.steps})
