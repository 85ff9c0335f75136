"""`exabot run` and `exabot demo` through real capture and real drags, on displays of their own."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from exabot_solver import solve
from tests.support.command_line import COMMAND, exabot_process
from tests.support.replica import replica, running, wait_for
from tests.support.solitaires import NEEDS_A_SPLIT, UNWINNABLE, deal, played

pytestmark = pytest.mark.live

FIFTEEN = Path("/usr/games/sgt-fifteen")
SMALL = ("--size", "1366x768", "--deal-seconds", 1)


@pytest.fixture
def display(xvfb, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("XAUTHORITY", os.devnull)
    return xvfb(1920, 1200)


@pytest.fixture
def game(reference_data, display, tmp_path):
    return lambda *options, deals=(): replica(
        reference_data, display, tmp_path, *options, deals=deals
    )


@pytest.fixture
def user(display):
    """Someone else's connection to the same display."""
    from Xlib.display import Display

    connection = Display(display)
    yield connection
    connection.close()


@contextmanager
def bot(display, *options):
    command = [*COMMAND, "run", "--json", *options]
    with running(command, display, stdout=subprocess.PIPE) as process:
        yield process


def ending(process):
    summary = json.loads(process.communicate(timeout=120)[0])
    return process.returncode, summary


def test_it_wins_on_the_replica_in_a_window_off_centre(game, display):
    with game(*SMALL, "--at", "431,277", "--soft") as referee:
        result = exabot_process("run", "--games", 2, "--json", DISPLAY=display)
    assert (result.code, result.json["wins"]) == (0, 2), result.err
    assert "Win 2 of 2" in result.err
    counts = referee.counts
    assert (counts["win"], counts["new_game"], counts["move"]) == (2, 1, result.json["moves"])
    assert not counts["harmful_click"]


@pytest.mark.parametrize(
    "faults",
    [
        "--lose 0.2 --stalls 0.5",
        "--fps 20 --lag 5",
        "--blotches 25 --hover-lift 4 --land 0.2 --busy --cursor",
        "--inertia 0.08 --drop-drawn --held-scale 1.1 --show-targets --banner-delay 1",
        "--vignette 0.4 --scanlines 0.12 --hover-glow 5 --threshold 6 --needs-hover --flip 0.3",
    ],
)
def test_it_wins_from_mid_game_despite_faults(game, display, faults):
    plan = solve(deal(1)).moves
    board = played(deal(1), plan[:-12])
    with game(*faults.split(), deals=[board]) as referee, bot(display) as process:
        assert ending(process)[0] == 0
    counts = referee.counts
    assert (counts["win"], counts["move"], counts["new_game"]) == (1, 12, 0)
    assert not counts["harmful_click"]


def test_it_redeals_only_what_cannot_be_won_without_splits(game, display):
    with (
        game(*SMALL, "--no-split", deals=[UNWINNABLE, NEEDS_A_SPLIT]) as referee,
        bot(display) as process,
    ):
        code, summary = ending(process)
    assert (code, summary["wins"], summary["redeals"]) == (0, 1, 2)
    assert (referee.counts["win"], referee.counts["abandoned"]) == (1, 2)


def test_it_waits_out_a_dialog_and_follows_the_window(game, display, user):
    from Xlib import X

    root = user.screen().root
    with game(*SMALL) as referee, bot(display) as process:
        # The replica does not repaint what a dialog uncovers, so the server must remember it.
        for window in root.query_tree().children:
            window.change_attributes(backing_store=X.Always)
        user.sync()
        referee.await_moves(3)
        window = root.query_pointer().child
        dialog = root.create_window(500, 250, 400, 250, 0, 0, background_pixel=0xF0F0F0)
        dialog.map()
        user.sync()
        time.sleep(1.5)
        before = referee.events
        window.configure(x=90, y=60)
        user.sync()
        time.sleep(1.5)
        assert referee.events == before
        dialog.destroy()
        user.sync()
        assert ending(process)[0] == 0
    assert (referee.counts["win"], referee.counts["new_game"]) == (1, 0)


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "corner", "grab"])
def test_it_stops_with_the_button_up_and_a_summary(game, display, user, how):
    from Xlib import X

    root = user.screen().root
    # A game this slow has the button down nearly all the time.
    with game(*SMALL, "--fps", 10) as referee, bot(display) as process:
        referee.await_moves(1)

        def stopped():
            root.warp_pointer(*((0, 0) if how == "corner" else (1700, 900)))
            user.sync()
            return process.poll() is not None

        wait_for(lambda: root.query_pointer().mask & X.Button1Mask, "a drag")
        if how.startswith("SIG"):
            process.send_signal(getattr(signal, how))
        else:
            wait_for(stopped, "the bot to let go")
        code, summary = ending(process)
    assert (code, summary["wins"]) == (130, 0)
    assert not root.query_pointer().mask & X.Button1Mask


def test_a_dry_run_shows_the_plan_and_touches_nothing(game, display):
    with game(*SMALL, deals=[deal(1)]) as referee:
        result = exabot_process("run", "--dry-run", "--json", DISPLAY=display)
    assert result.json["plan"]["moves"] == [move.to_json() for move in solve(deal(1)).moves]
    assert (result.code, result.json["moves"], list(referee.counts)) == (0, 0, ["deal"])


def test_with_no_game_in_view_the_machine_is_not_ready(display):
    result = exabot_process("run", "--wait", 0, "--json", DISPLAY=display)
    assert (result.code, result.json["wins"]) == (3, 0)
    assert "No game is in view" in result.err


def test_the_demo_wins_on_its_own_window(display):
    result = exabot_process("demo", "--seed", 1, "--json", DISPLAY=display)
    assert (result.code, result.json["wins"]) == (0, 1)
    assert "in memory" not in result.err


def test_it_solves_another_programs_sliding_board_in_few_clicks(display):
    if not FIFTEEN.exists():
        pytest.skip("sgt-puzzles is not installed")
    with running([FIFTEEN, "4x4:13,6,8,12,15,14,0,10,11,7,4,5,9,1,3,2"], display):
        result = exabot_process("run", "--puzzle", "sliding", "--json", DISPLAY=display)
        assert (result.code, result.json["wins"]) == (0, 1), result.err
        # The shortest plan has 57 moves, and there one click can slide several tiles of a row.
        assert result.json["moves"] < 57
        again = exabot_process("run", "--puzzle", "sliding", DISPLAY=display)
    assert again.code == 1
    assert "solved already" in again.err
