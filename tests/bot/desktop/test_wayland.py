"""The commands on a real Wayland compositor, where the game is a window of Xwayland."""

import subprocess
import sys
import threading
import time

import pytest

from exabot.desktop import open_screen, open_strip, x11
from exabot.geometry import Box
from exabot_solver import solve
from tests.support.command_line import COMMAND, exabot_process
from tests.support.replica import replica, running, wait_for
from tests.support.solitaires import deal, played
from tests.support.xvfb import choose, xdotool

pytestmark = [pytest.mark.live, pytest.mark.skipif(sys.platform != "linux", reason="Linux only")]

if sys.platform == "linux":
    from Xlib import X

WINDOW = ("--size", "1366x768", "--at", "120,70", "--deal-seconds", 0.1)
RED, GREEN, BLACK = [0, 0, 255], [0, 255, 0], [0, 0, 0]

OPEN_THE_DESKTOP = """
from exabot.desktop import open_mouse, open_screen
with open_screen() as screen, open_mouse(screen): pass
"""
TELL_IDLE_SECONDS = """
import time
from exabot.desktop import open_mouse, open_screen
with open_screen() as screen, open_mouse(screen) as mouse:
    time.sleep(1.5)
    print(mouse.idle_seconds(), flush=True)
    input()
    print(mouse.idle_seconds())
"""
REFUSING_DESKTOP = """
import sys
import Xlib.ext.xtest
from exabot.__main__ import main
from exabot.desktop import wayland

Xlib.ext.xtest.fake_input = lambda *_, **__: print("held back", file=sys.stderr)
wayland.CONSENT_SECONDS = 0.5
sys.exit(main())
"""


@pytest.fixture
def game(reference_data, wayland, tmp_path):
    return lambda *options, board: replica(
        reference_data, wayland, tmp_path, *WINDOW, *options, deals=[board]
    )


@pytest.fixture
def server(wayland):
    with x11.connection() as display:
        yield display


def show_window(server, box, colour, title):
    """With no colour, it takes clicks and shows nothing."""
    looks = {"window_class": X.InputOnly} if colour is None else {"background_pixel": colour}
    window = server.screen().root.create_window(
        *box, 0, 0, override_redirect=True, event_mask=X.ButtonPressMask, **looks
    )
    window.change_property(
        server.get_atom("_NET_WM_NAME"), server.get_atom("UTF8_STRING"), 8, title
    )
    window.map()
    server.sync()
    return window


def test_windows_are_captured_in_place_and_in_order(server):
    game = show_window(server, Box(100, 100, 50, 50), 0xFF0000, b"EXAPUNKS")
    show_window(server, Box(140, 100, 50, 50), 0x00FF00, "Заметки".encode())
    with open_screen() as screen:

        def colours():
            row = screen.grab_desktop(Box(0, 120, 400, 1)).image[0]
            return row[[99, 100, 149, 150, 190], :3].tolist()

        assert colours() == [BLACK, RED, GREEN, GREEN, BLACK]
        game.configure(x=150)
        server.sync()
        assert colours() == [BLACK, BLACK, GREEN, GREEN, RED]
        game.unmap()
        server.sync()
        assert colours() == [BLACK, BLACK, GREEN, GREEN, BLACK]


@pytest.mark.usefixtures("wayland")
def test_the_screen_saver_is_held_off():
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    calls = []

    def serve():
        while len(calls) < 2:
            message = bus.receive(timeout=60)
            if message.header.message_type == MessageType.method_call:
                calls.append(message.header.fields[HeaderFields.member])
                bus.send(new_method_return(message, "u", (1,)))

    with open_dbus_connection("SESSION") as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        screen_saver = threading.Thread(target=serve)
        screen_saver.start()
        subprocess.run([sys.executable, "-c", OPEN_THE_DESKTOP], check=True, timeout=60)
        screen_saver.join()
    assert calls == ["Inhibit", "UnInhibit"]


@pytest.mark.usefixtures("wayland")
def test_doctor_says_that_no_game_is_open():
    doctor = exabot_process("doctor", "--json")
    failed = {check["name"]: check["detail"] for check in doctor.json["checks"] if not check["ok"]}
    assert (doctor.code, list(failed)) == (3, ["capture", "mouse", "game"])
    assert "No window is open" in failed["mouse"]


def test_doctor_hint_and_run_need_no_flag(game):
    with game(board=deal(1)) as referee:
        doctor, hint = exabot_process("doctor"), exabot_process("hint", "--json")
        run = exabot_process("run", "--json")
    assert (doctor.code, "Wayland" in doctor.out) == (0, True), doctor.out
    assert (hint.code, len(hint.json["moves"])) == (0, len(solve(deal(1)).moves)), hint.err
    assert (run.code, run.json["wins"], referee.counts["win"]) == (0, 1, 1), run.err
    assert "remote interaction" not in run.err


def test_a_window_over_the_game_is_never_pressed(game, server):
    ending = played(deal(1), solve(deal(1)).moves[:-4])
    with game(board=ending) as referee:
        cover = show_window(server, Box(0, 0, 1600, 900), None, b"Notes")
        with running([*COMMAND, "run"], server.get_display_name()) as bot:
            root = server.screen().root
            places = set()

            def has_reached_for_a_card():
                pointer = root.query_pointer()
                places.add((pointer.root_x, pointer.root_y))
                return len(places) > 1

            wait_for(has_reached_for_a_card, "the first move")
            time.sleep(2)
            cover.destroy()
            server.sync()
            assert bot.wait(timeout=120) == 0
    events = [server.next_event().type for _ in range(server.pending_events())]
    assert X.ButtonPress not in events
    assert referee.counts["win"] == 1


def test_the_users_mouse_over_the_game_stops_the_run(game, wayland, users_hands):
    users_hands.move_by(-5000, -5000)
    users_hands.move_by(800, 250)
    with (
        game("--fps", 10, board=deal(1)) as referee,
        running([*COMMAND, "run"], wayland, stderr=subprocess.PIPE) as bot,
    ):
        referee.await_moves(1)

        def stopped():
            users_hands.move_by(3, 0)
            users_hands.move_by(-3, 0)
            return bot.poll() is not None

        wait_for(stopped, "the bot to let go")
        assert (bot.returncode, b"you moved the mouse" in bot.stderr.read()) == (130, True)


def test_escape_in_the_game_stops_the_run(game, wayland, users_hands):
    shift, escape = 0xFFE1, 0xFF1B
    users_hands.tap(shift)  # The first key plugs the keyboard in, and may be lost.
    with (
        game("--fps", 10, board=deal(1)) as referee,
        running([*COMMAND, "run"], wayland, stderr=subprocess.PIPE, text=True) as bot,
    ):
        referee.await_moves(1)
        users_hands.tap(escape)
        said = bot.communicate(timeout=60)[1]
    assert (bot.returncode, "Stopped by Escape" in said) == (130, True), said
    assert "press Escape in the game" in said


def test_a_minimised_game_is_restored_and_gets_a_strip(game):
    with game(board=deal(1)), open_screen() as screen, open_strip(screen) as show:
        system = screen.game.system
        wait_for(lambda: any(each.title == "EXAPUNKS" for each in system.windows()), "the game")
        wait_for(system.focused, "its focus")
        window = system.focused()
        xdotool("windowminimize", window)
        wait_for(lambda: not any(w.in_view for w in system.windows() if w.id == window), "it to go")
        screen.game.choice.game_title = "EXAPUNKS"
        choose(screen, board := Box(400, 200, 800, 500))
        assert screen.grab(board).foreign == ()
        show("97/100 wins | Esc in the game stops")
        edge = Box(screen.game.box.centre.x, screen.game.box.y + 1, 1, 1)
        wait_for(
            lambda: screen.grab_desktop(edge).image[0, 0, :3].tolist() == [92, 214, 255],
            "the strip",
        )
        assert system.focused() == window


def test_gnome_tells_of_a_user_whom_x_cannot_see(users_hands):
    command = [sys.executable, "-c", TELL_IDLE_SECONDS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert float(child.stdout.readline()) >= 1
        users_hands.move_by(5, 5)
        moved_at = time.monotonic()
        time.sleep(0.3)
        assert float(child.communicate(b"\n")[0]) <= time.monotonic() - moved_at + 0.5


def test_a_refusal_ends_the_run_after_one_event(game):
    with game(board=deal(1)):
        command = [sys.executable, "-c", REFUSING_DESKTOP, "run"]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr.count("held back")) == (3, 1), run.stderr
    assert "Allow remote interaction" in run.stderr


@pytest.mark.either_xlib
def test_the_demo_wins_on_its_own_window(wayland):
    result = exabot_process("demo", "--seed", 1, "--json", SDL_VIDEODRIVER="wayland")
    assert (result.code, result.json["wins"]) == (0, 1), result.err
    assert "in memory" not in result.err
