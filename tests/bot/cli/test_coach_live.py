"""The coach's marks on a real display, over the replica: under openbox, and on Windows."""

import ctypes
import sys
from contextlib import contextmanager, suppress

import pytest

from exabot.puzzles.marks import LOSING_COLOUR
from exabot_solver import parse_board, solve
from tests.support.boards import DEAL
from tests.support.pupil import arrow_in, await_arrow, carrying, coach, pixels_of
from tests.support.replica import replica, wait_for
from tests.support.solitaires import deal, endgame
from tests.support.xvfb import xdotool

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs openbox")


@pytest.fixture
def coached(request, reference_data, tmp_path):
    display = request.getfixturevalue("windows_desktop" if sys.platform == "win32" else "openbox")
    window = ("--size", "1366x768", "--at", "120,70", "--deal-seconds", 0.1, "--fps", 30)

    @contextmanager
    def start(board, *options):
        with (
            replica(reference_data, display or "", tmp_path, *window, deals=[board]) as referee,
            coach(display or "", tmp_path, *options) as hint,
        ):
            yield referee, hint

    return start


def press_escape():
    if sys.platform == "win32":
        for down_then_up in (0, 2):
            ctypes.windll.user32.keybd_event(0x1B, 0, down_then_up, 0)
    else:
        xdotool("key", "Escape")


@pytest.mark.live
def test_a_game_is_won_by_dragging_only_along_the_arrow(coached):
    # Wine is slow, so it gets only the end of a game.
    board = endgame(3, 3) if sys.platform == "win32" else deal(3)
    moves, arrow = len(solve(board).moves), None
    with coached(board) as (referee, hint):
        for made in range(1, moves + 1):
            arrow = await_arrow(other_than=arrow)
            # A game that stalls on a busy machine may miss a drag.
            for gap in (0.1, 1, 3):
                with carrying(*arrow, gap):
                    assert arrow_in() == arrow
                with suppress(TimeoutError):
                    wait_for(lambda made=made: referee.counts["move"] == made, "the move", 5)
                    break
        wait_for(lambda: hint.lines()[-1]["board"]["won"] and not arrow_in(), "the win")
        press_escape()
        assert hint.wait(60) == 130
    assert (referee.counts["win"], referee.counts["move"]) == (1, moves)
    lines = hint.lines()[1 : moves + 1]
    assert [line["verdict"] for line in lines] == ["shortest"] * moves
    assert [(line["played"]["from"], line["played"]["to"]) for line in lines] == [
        (event["source"], event["target"]) for event in referee.events if event["event"] == "move"
    ]


@on_linux
@pytest.mark.live
def test_the_marks_follow_the_window_and_go_with_it(coached):
    with coached(parse_board(DEAL)) as (_, hint):
        (tail_x, tail_y), _ = first = await_arrow()
        assert pixels_of(LOSING_COLOUR).any()
        assert xdotool("getactivewindow", "getwindowname") == "EXAPUNKS"
        game = xdotool("getactivewindow")
        xdotool("windowmove", "--relative", game, 60, 0)
        (x, y), _ = moved = await_arrow(other_than=first)
        assert (x, y) == pytest.approx((tail_x + 60, tail_y), abs=3)
        xdotool("windowminimize", game)
        wait_for(lambda: not arrow_in(), "the marks to go")
        xdotool("windowactivate", game)
        wait_for(lambda: arrow_in() == moved, "the marks to return")
        assert len(hint.lines()) == 1
