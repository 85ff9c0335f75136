"""The commands among other windows, under a real window manager, with xdotool for the user."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

from exabot.desktop import open_screen, open_strip, x11
from exabot.desktop.screen import is_black
from exabot.geometry import Box, Point
from exabot_solver import solve
from tests.support.command_line import COMMAND, exabot, exabot_process
from tests.support.replica import replica, running, wait_for
from tests.support.reports import moments_in, summary_of
from tests.support.solitaires import deal, played
from tests.support.xvfb import choose, xdotool

pytestmark = [pytest.mark.live, pytest.mark.skipif(sys.platform != "linux", reason="X11 only")]

if sys.platform == "linux":
    from Xlib import X

GAME = Box(120, 70, 1366, 768)
FIFTEEN = Path("/usr/games/sgt-fifteen")
TERMINAL = ["xterm", "-title", "Terminal", "-geometry", "120x40+300+150", "-e"]
IMPATIENT = """
import sys
from exabot.__main__ import main
from exabot.desktop import window

window.IDLE_SECONDS = 2
sys.exit(main())
"""
ARROWS = """
from exabot.desktop import open_mouse, open_screen
from exabot.geometry import Box
from tests.support.xvfb import choose
import time

with open_screen() as screen, open_mouse(screen) as mouse:
    choose(screen, Box(100, 100, 300, 300))
    for key in ("left", "up", "left"):
        mouse.set_key(key, True)
        time.sleep(0.05)
        mouse.set_key(key, False)
        time.sleep(0.05)
    mouse.set_key("down", True)
    time.sleep(0.2)
    mouse.check()
"""


def ending(seed, moves):
    return played(deal(seed), solve(deal(seed)).moves[:-moves])


@pytest.fixture
def game(reference_data, openbox, tmp_path):
    window = ("--size", "1366x768", "--at", "120,70", "--deal-seconds", 0.1)
    return lambda *options, deals=(): replica(
        reference_data, openbox, tmp_path, *window, *options, deals=deals
    )


@pytest.fixture
def server(openbox):
    with x11.connection() as display:
        yield display


def window_named(title):
    await_front(title)
    return xdotool("getactivewindow")


def await_front(title):
    wait_for(lambda: xdotool("getactivewindow", "getwindowname") == title, title)


def show_window(server, box, title, **looks):
    heard = X.ButtonPressMask | X.KeyPressMask | X.KeyReleaseMask
    window = server.screen().root.create_window(*box, 0, 0, event_mask=heard, **looks)
    window.set_wm_name(title)
    window.set_wm_normal_hints(flags=1)  # Its place is the user's choice.
    window.map()
    server.sync()
    return window


def show_picture(server, box, title, image):
    """A viewer. The picture is its background, which the server draws by itself."""
    root = server.screen().root
    pixmap, pen = root.create_pixmap(box.width, box.height, 24), root.create_gc()
    for top, row in enumerate(image):
        pixmap.put_image(pen, 0, top, box.width, 1, X.ZPixmap, 24, 0, row.tobytes())
    window = show_window(server, box, title, background_pixmap=pixmap)
    await_front(title)
    return window


def screenshot(box):
    with open_screen() as screen:
        wait_for(lambda: not is_black(screen.grab_desktop(box.grown(-300))), "the table")
        time.sleep(0.5)
        return screen.grab_desktop(box).image


def events_of(server, *kinds):
    server.sync()
    events = [server.next_event() for _ in range(server.pending_events())]
    return [event for event in events if event.type in kinds]


def test_one_enter_in_a_terminal_over_a_minimised_game_earns_the_achievement(game, openbox):
    with game("--wins", 97, deals=[ending(seed, 3) for seed in (1, 2, 3)]) as referee:
        xdotool("windowminimize", "--sync", window_named("EXAPUNKS"))
        with running([*TERMINAL, *COMMAND], openbox) as terminal:
            await_front("Terminal")
            xdotool("key", "Return")
            wait_for(lambda: referee.counts["win"] == 3, "the hundredth win", 120)
            await_front("Terminal")
            assert terminal.poll() is None
        assert exabot_process("run", "--dry-run", "--json").json["win_count"] == 100
    assert (referee.counts["new_game"], referee.counts["harmful_click"]) == (2, 0)


def test_doctor_fetches_the_game_from_another_workspace_and_returns_to_the_terminal(game, openbox):
    with game():
        xdotool("set_desktop_for_window", window_named("EXAPUNKS"), 1)
        with running([*TERMINAL, "cat"], openbox):
            await_front("Terminal")
            doctor = exabot_process("doctor")
            assert doctor.code == 0, doctor.out
            await_front("Terminal")


@pytest.mark.parametrize("title", ["EXAPUNKS", "Moonlight"])
def test_a_window_that_takes_clicks_and_shows_nothing_gets_none(game, server, openbox, title):
    with game(deals=[ending(1, 3)]) as referee:
        xdotool("set_window", "--name", title, window_named("EXAPUNKS"))
        # With no background, the glass keeps the pixels that it is laid on.
        screenshot(GAME)
        glass = show_window(server, Box(0, 0, 1600, 900), "Glass", override_redirect=True)
        with running([*COMMAND, "run"], openbox, stderr=subprocess.PIPE, text=True) as bot:
            assert any("another window covers the game" in line.lower() for line in bot.stderr)
            glass.destroy()
            assert events_of(server, X.ButtonPress) == []
            assert bot.wait(timeout=120) == 0
    assert referee.counts["win"] == 1


def test_a_screenshot_of_the_table_gets_no_input_even_while_the_game_is_closed(
    game, server, openbox
):
    with ExitStack() as first_game:
        first = first_game.enter_context(game(deals=[ending(1, 3)]))
        show_picture(server, GAME, "table.png", screenshot(GAME))
        show_window(server, GAME, "EXAPUNKS", background_pixel=0xFFFFFF)
        command = [*COMMAND, "run", "--games", 2]
        with running(command, openbox, stderr=subprocess.PIPE, text=True) as bot:
            wait_for(lambda: first.counts["new_game"], "a win and a deal")
            first_game.close()
            xdotool("search", "--name", "table.png", "windowactivate")
            assert any("the game's window is closed" in line for line in bot.stderr)
            with game(deals=[ending(2, 3)]) as second:
                assert bot.wait(timeout=120) == 0
    assert (second.counts["win"], events_of(server, X.ButtonPress, X.KeyPress)) == (1, [])


def test_a_table_in_another_window_is_played_once_the_user_switches_to_it(game, server, openbox):
    with game(deals=[ending(1, 3)]) as referee:
        xdotool("set_window", "--name", "Steam Link", stream := window_named("EXAPUNKS"))
        show_window(server, Box(0, 0, 110, 110), "Terminal", background_pixel=0)
        await_front("Terminal")
        refused = exabot_process("run", "--wait", 0, "--json")
        message = "A board shows in 'Steam Link'. Switch to it, or add --window."
        assert (refused.code, message in refused.err, referee.counts["move"]) == (3, True, 0)
        assert "Steam Link" not in str(summary_of(Path(refused.json["report"])))
        with running([*COMMAND, "run"], openbox, stderr=subprocess.PIPE, text=True) as bot:
            assert any(message in line for line in bot.stderr)
            xdotool("windowactivate", stream)
            assert bot.wait(timeout=120) == 0
    assert referee.counts["win"] == 1


def test_a_recording_holds_no_other_windows_pixels_and_replays_alike(game, server, tmp_path):
    magenta, path = 0xFF00FF, tmp_path / "run.zip"
    with (
        game(deals=[ending(1, 12)]) as referee,
        running([*COMMAND, "run", "--record", path], server.get_display_name()) as bot,
    ):
        referee.await_moves(1)
        box = Box(500, 450, 300, 200)
        popup = show_window(server, box, "Mail", background_pixel=magenta, override_redirect=True)
        for seconds in (0.002, 0.01, 0.03, 0.1) * 5:
            for change in (popup.unmap, popup.map):
                change()
                server.sync()
                time.sleep(seconds)
        popup.destroy()
        server.sync()
        assert bot.wait(timeout=120) == 0
    refused_with_picture = 0
    for moment in moments_in(path, "frame"):
        if moment.frame:
            assert not np.all(moment.frame.image[::9, ::9] == (255, 0, 255), axis=2).any()
            refused_with_picture += "refusal" in moment.fields["reading"]
    assert refused_with_picture
    assert exabot("replay", path, "--json").json["differences"] == []


def test_a_game_that_gets_covered_is_raised_once_the_user_is_idle(game, server, openbox):
    with (
        game("--fps", 20, deals=[ending(1, 8)]) as referee,
        running([sys.executable, "-c", IMPATIENT, "run"], openbox) as bot,
    ):
        referee.await_moves(1)
        show_window(server, Box(300, 300, 1000, 400), "Notes", background_pixel=0xFFFFFF)
        await_front("Notes")
        assert bot.wait(timeout=120) == 0
        await_front("EXAPUNKS")
    assert (referee.counts["win"], events_of(server, X.ButtonPress)) == (1, [])


@pytest.mark.parametrize(("key", "words"), [("Escape", "by Escape"), ("a", "you typed")])
def test_the_briefest_tap_of_a_key_stops_a_drag(game, server, openbox, key, words):
    command = [*COMMAND, "run", "--json"]
    root, pipes = server.screen().root, {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        game("--fps", 10) as referee,
        running(command, openbox, **pipes) as bot,
    ):
        referee.await_moves(1)
        wait_for(lambda: root.query_pointer().mask & X.Button1Mask, "a drag")
        xdotool("key", "--delay", 0, key)
        out, err = bot.communicate(timeout=60)
    assert (bot.returncode, json.loads(out)["wins"], words in err.decode()) == (130, 0, True)
    assert not root.query_pointer().mask & X.Button1Mask


@pytest.mark.either_xlib
def test_our_own_arrows_reach_the_game_are_let_go_and_are_no_typing(server):
    show_window(server, Box(100, 100, 300, 300), "Tiles")
    await_front("Tiles")
    subprocess.run([sys.executable, "-c", ARROWS], check=True, timeout=60)
    keys = events_of(server, X.KeyPress)
    left, up, down = 0xFF51, 0xFF52, 0xFF54
    assert [server.keycode_to_keysym(key.detail, 0) for key in keys[:4]] == [left, up, left, down]
    assert not any(server.query_keymap())


@pytest.mark.either_xlib
def test_the_strip_stays_on_top_and_takes_neither_focus_nor_click(server):
    show_window(server, Box(100, 100, 1200, 600), "Game", background_pixel=0)
    await_front("Game")
    board = Box(200, 200, 1000, 400)
    with open_screen() as screen, open_strip(screen) as show:
        choose(screen, board)
        show("97/100 wins | Esc stops")
        top = Point(screen.game.box.centre.x - 300, screen.game.box.y + 5)

        def is_shown():
            return screen.grab_desktop(Box(*top, 1, 1)).image[0, 0, :3].tolist() == [92, 214, 255]

        wait_for(is_shown, "the strip")
        assert screen.grab(board).foreign == ()
        assert xdotool("getactivewindow", "getwindowname") == "Game"
        xdotool("mousemove", *map(int, top), "click", 1)
        wait_for(lambda: events_of(server, X.ButtonPress), "the click")
        wait_for(is_shown, "the strip, over the window that the click raised")
        show("")
        wait_for(lambda: not is_shown(), "the strip to go")


def test_a_strip_that_cannot_open_troubles_nobody(server, monkeypatch):
    show_window(server, Box(100, 100, 1200, 600), "Game", background_pixel=0)
    await_front("Game")
    for python in ("/nowhere/python", "/bin/false"):
        monkeypatch.setattr(sys, "executable", python)
        with open_screen() as screen, open_strip(screen) as show:
            choose(screen, Box(200, 200, 1000, 400))
            for number in range(5000):
                show(f"{number} wins")
            assert not screen.grab_desktop(screen.game.box).image[..., :3].any()


def test_an_open_game_that_is_not_at_the_table_is_told_so(server):
    show_window(server, Box(100, 100, 1200, 600), "EXAPUNKS", background_pixel=0x203040)
    await_front("EXAPUNKS")
    result = exabot_process("run", "--wait", 0)
    assert result.code == 3
    assert "EXAPUNKS is open, but not at the solitaire's table" in result.err
    assert "Please open the solitaire: the four suit signs" in result.err


def test_with_only_a_sliding_board_in_view_it_names_the_option(openbox):
    if not FIFTEEN.exists():
        pytest.skip("sgt-puzzles is not installed")
    with running([FIFTEEN], openbox):
        await_front("Fifteen")
        result = exabot_process("run", "--wait", 1)
    assert (result.code, "run --puzzle sliding" in result.err) == (3, True), result.err
