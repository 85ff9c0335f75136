import sys

import numpy as np
import pytest

from exabot.desktop import open_mouse, open_screen
from exabot.desktop.screen import is_black
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box, Point
from exabot.play.devices import Frame
from exabot_solver.errors import InputError
from tests.support.fake_systems import COVER, DESKTOP, GAME, PRIMARY, UPPER_LEFT, paint
from tests.support.xvfb import choose


@pytest.mark.parametrize(
    ("choice", "areas"),
    [
        ({}, [PRIMARY, UPPER_LEFT, DESKTOP]),
        ({"monitor": 1}, [UPPER_LEFT]),
        ({"region": Box(-50, -20, 100, 80)}, [Box(-50, -20, 100, 80)]),
        ({"region": Box(600, 400, 100, 100)}, [Box(600, 400, 40, 80)]),
    ],
)
def test_areas(fake_system, choice, areas):
    with open_screen(**choice) as screen:
        assert screen.areas() == areas


def test_areas_follow_a_change_of_monitors(fake_system):
    with open_screen() as screen:
        fake_system.monitors.remove(UPPER_LEFT)
        assert UPPER_LEFT not in screen.areas()


@pytest.mark.parametrize(
    "choice",
    [
        {"monitor": 0},
        {"monitor": 3},
        {"monitor": -1},
        {"region": Box(640, 0, 100, 100)},
        {"region": Box(10, -100, 50, 50)},
        {"region": Box(10, 10, 0, 50)},
    ],
)
def test_a_wrong_choice_is_told_what_exists(fake_system, choice):
    found = "monitor 1: 800x600 at -800,-120; monitor 2: 640x480 at 0,0"
    with pytest.raises(InputError, match=found), open_screen(**choice):
        pass


def test_a_monitor_beside_a_region_is_refused(fake_system):
    with pytest.raises(InputError, match="give only one"), open_screen(1, PRIMARY):
        pass


def test_the_game_comes_forward_for_a_look_and_the_terminal_returns(fake_system):
    fake_system.stack = [COVER, GAME]
    with open_screen() as screen:
        screen.game.choice.game_title = "EXAPUNKS"
        next(frame for frame in screen.search() if not is_black(frame))
        assert fake_system.stack == [GAME, COVER]
    assert fake_system.stack == [COVER, GAME]


@pytest.mark.parametrize(("program", "is_game"), [("EXAPUNKS.exe", True), ("Explorer.EXE", False)])
def test_a_folder_of_the_games_name_is_not_the_game(windows, program, is_game):
    windows.stack, windows.program = [COVER, GAME], rf"C:\Programs\{program}"
    with open_screen() as screen:
        screen.game.choice.game_title = "EXAPUNKS"
        assert bool(screen.game.choice.candidates(PRIMARY)) == is_game


def test_the_unseen_second_window_of_a_mac_game_is_not_the_game(mac):
    mac.stack, mac.minimised = [COVER], [GAME]
    with open_screen() as screen:
        screen.game.choice.game_title = "EXAPUNKS"
        assert [each.id for each in screen.game.choice.candidates(PRIMARY)] == [GAME]


def test_a_mac_gives_the_windows_own_pixels_for_a_report(mac):
    wanted = paint(10, 20, 30, 40)
    wanted[..., 2] = GAME
    with open_screen() as screen:
        choose(screen, PRIMARY)
        assert np.array_equal(screen.grab(Box(10, 20, 30, 40)).retake(), wanted)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_mac_offers_escape_only_with_input_monitoring(mac, allowed):
    mac.input_monitoring = allowed
    with open_screen() as screen, open_mouse(screen) as mouse:
        assert mouse.hears_keys is allowed


def test_a_grab_is_widened_to_whole_units_and_cut_to_the_desktop(fake_system):
    with open_screen() as screen:
        frame = screen.grab_desktop(Box.between(-900, -50.5, -700.2, 10.1))
    assert frame.region == Box.between(-800, -51, -700, 11)
    assert np.array_equal(frame.image, paint(-800, -51, 100, 62))


def test_a_grab_outside_the_desktop_is_refused(fake_system):
    with open_screen() as screen, pytest.raises(UnavailableError, match="left the screen"):
        screen.grab_desktop(Box(5000, 0, 10, 10))


def test_a_frame_outlives_the_next_grab(fake_system):
    with open_screen() as screen:
        first = screen.grab_desktop(Box(0, 0, 10, 10))
        screen.grab_desktop(Box(50, 50, 10, 10))
    assert np.array_equal(first.image, paint(0, 0, 10, 10))


def test_a_grab_does_not_make_the_pointer_flicker(windows):
    with open_screen() as screen:
        screen.grab_desktop(PRIMARY)
    assert not windows.flickered


def test_looking_never_loads_pyautogui(fake_system):
    with open_screen() as screen:
        screen.grab_desktop(PRIMARY)
    assert "pyautogui" not in sys.modules


@pytest.mark.parametrize("scale", [1, 2])
def test_retina_pixels_map_back_to_points(mac, scale):
    mac.scale = scale
    with open_screen() as screen:
        frame = screen.grab_desktop(Box(100, 50, 40, 30))
    assert frame.image.shape == (30 * scale, 40 * scale, 4)
    assert frame.to_desktop.point(Point(20, 10)) == tuple(frame.image[10, 20, :2])


def test_a_failed_grab_says_what_to_do(mac):
    with open_screen() as screen:
        mac.capture_fails = True
        with pytest.raises(UnavailableError, match=r"could not be captured.*\nUnlock"):
            screen.grab_desktop(PRIMARY)


def test_screen_recording_is_asked_for(mac):
    mac.screen_recording = False
    with pytest.raises(NotReadyError, match="Screen Recording"), open_screen():
        pass
    assert mac.asked_for_recording


def test_black_ignores_alpha_but_not_a_small_window():
    image = np.full((480, 640, 4), (0, 0, 0, 255), np.uint8)
    assert is_black(Frame(image, PRIMARY))
    image[201:211, 301:311, 2] = 90
    assert not is_black(Frame(image, PRIMARY))
