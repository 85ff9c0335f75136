import signal
import sys
import time

import pytest

from exabot.errors import MouseTakenError, NotReadyError, StoppedError, UnavailableError
from exabot.geometry import Point
from tests.support.fake_systems import COVER, GAME, opened_desktop
from tests.support.replica import wait_for

CLEAN_DRAG = [("primary down", (-700, -50)), ("primary up", (300, 201))]


def drag():
    with opened_desktop() as (_, mouse):
        mouse.move(Point(-700.2, -49.8))
        mouse.press()
        mouse.move(Point(300, 200.7))
        mouse.release()


def buttons(system):
    return [event for event in system.events if event[0] not in ("moved", "dragged")]


def test_a_drag_crosses_monitors_without_sleeping(fake_system, monkeypatch):
    sleeps = []
    monkeypatch.setattr(time, "sleep", sleeps.append)
    drag()
    assert buttons(fake_system) == CLEAN_DRAG
    assert not any(sleeps)


def test_windows_is_told_of_per_monitor_dpi_first(windows):
    drag()
    assert windows.dpi_awareness == "per monitor"


def test_swapped_buttons_still_give_the_primary_one(windows):
    windows.swapped_buttons = True
    drag()
    assert windows.events == CLEAN_DRAG


def test_macos_gets_a_drag_event_before_the_release(mac):
    drag()
    press, release = (mac.events.index(event) for event in CLEAN_DRAG)
    assert press < mac.events.index(("dragged", (300, 201))) < release


def test_a_pointer_reported_late_does_not_misplace_the_buttons(mac):
    mac.lag = 20
    drag()
    assert buttons(mac) == CLEAN_DRAG


def test_accessibility_is_required(mac):
    mac.accessibility = False
    with pytest.raises(NotReadyError, match="Accessibility"):
        drag()
    assert mac.accessibility_options == {"AXTrustedCheckOptionPrompt": True}


@pytest.mark.parametrize("corner", [(0, 0), (639, 0), (0, 479), (639, 479)])
def test_a_corner_stops_everything_but_the_release(fake_system, corner):
    with opened_desktop() as (_, mouse):
        mouse.move(Point(50, 60))
        mouse.press()
        for _ in ("while held", "after the release"):
            fake_system.pointer = corner
            for action in (mouse.position, mouse.press, lambda: mouse.move(Point(9, 9))):
                with pytest.raises(StoppedError, match="corner"):
                    action()
            mouse.release()
    assert buttons(fake_system) == [("primary down", (50, 60)), ("primary up", (50, 60))]


def test_ctrl_c_in_the_middle_of_a_press_still_releases(fake_system):
    class InterruptedAtThePress(list):
        def append(self, event):
            super().append(event)
            if event[0] == "primary down":
                signal.raise_signal(signal.SIGINT)

    fake_system.events = InterruptedAtThePress()
    with pytest.raises(KeyboardInterrupt):
        drag()
    assert [kind for kind, _ in buttons(fake_system)] == ["primary down", "primary up"]


@pytest.mark.parametrize("action", ["move", "press"])
def test_the_user_takes_the_mouse_and_gives_it_back(fake_system, action):
    with opened_desktop() as (_, mouse):
        mouse.move(Point(50, 60))
        if action == "move":
            mouse.press()
        fake_system.pointer = (90, 60)
        assert mouse.position() == (90, 60)
        with pytest.raises(MouseTakenError, match="you moved the mouse"):
            mouse.move(Point(200, 200)) if action == "move" else mouse.press()
        clicked = [("primary down", (50, 60)), ("primary up", (50, 60))] * (action == "move")
        assert buttons(fake_system) == clicked
        fake_system.pointer = (400, 300)
        mouse.move(Point(70, 80))
        assert mouse.position() == (70, 80)


def test_a_jolt_of_the_desk_is_not_the_user(fake_system):
    with opened_desktop() as (_, mouse):
        mouse.move(Point(50, 60))
        fake_system.pointer = (52, 63)
        mouse.press()
    assert buttons(fake_system)[0] == ("primary down", (50, 60))


def test_a_pointer_that_stays_behind_is_never_pressed(windows, monkeypatch):
    monkeypatch.setattr("exabot.desktop.mouse.ARRIVAL_SECONDS", 0)
    windows.game_elevated = True
    with pytest.raises(NotReadyError, match="runs as administrator"):
        drag()
    assert windows.events == []


def test_a_misplaced_jump_to_another_monitor_is_mended(windows):
    windows.misplaces_jumps = True
    drag()
    assert windows.events == CLEAN_DRAG


def test_a_lock_screen_is_no_corner_and_leaves_no_button_down(windows):
    with opened_desktop() as (screen, mouse):
        mouse.move(Point(50, 60))
        mouse.press()
        windows.locked = True
        for action in (lambda: mouse.move(Point(9, 9)), mouse.position, mouse.press):
            with pytest.raises(UnavailableError, match="locked"):
                action()
        with pytest.raises(UnavailableError, match="Unlock"):
            screen.grab(screen.areas()[0])
        windows.locked, windows.pointer = False, (400, 300)
        mouse.move(Point(70, 80))
        assert [kind for kind, _ in windows.events] == ["primary down", "primary up"]
        assert mouse.position() == (70, 80)


def test_a_window_that_comes_over_the_game_is_not_pressed(fake_system):
    with opened_desktop() as (_, mouse):
        mouse.move(Point(50, 60))
        fake_system.stack = [COVER, GAME]
        with pytest.raises(UnavailableError, match="covers the game"):
            mouse.press()
        with pytest.raises(UnavailableError, match="has the keyboard"):
            mouse.set_key("up", down=True)
    assert buttons(fake_system) == []


def press_key(system, windows_code, mac_code):
    system.keys.add(windows_code if sys.platform == "win32" else mac_code)


def test_escape_stops_a_drag_with_the_button_up(fake_system):
    def hold_a_drag():
        with opened_desktop() as (_, mouse):
            mouse.move(Point(50, 60))
            mouse.press()
            press_key(fake_system, 0x1B, 53)
            wait_for(mouse.check, "the stop")

    with pytest.raises(StoppedError, match="Escape"):
        hold_a_drag()
    assert [kind for kind, _ in buttons(fake_system)] == ["primary down", "primary up"]


def test_typing_is_use_of_the_pc_but_the_enter_that_began_the_run_is_not(fake_system):
    press_key(fake_system, 0x0D, 36)
    with opened_desktop() as (_, mouse):
        time.sleep(0.1)
        mouse.check()
        press_key(fake_system, ord("A"), 0)
        with pytest.raises(MouseTakenError, match="you typed"):
            wait_for(mouse.check, "the key")
        mouse.check()


def test_a_click_in_the_console_selects_nothing_during_a_run(windows):
    quick_edit, before = 0x40, windows.console_mode
    with opened_desktop():
        assert windows.console_mode == before - quick_edit
    assert windows.console_mode == before


def test_the_display_stays_awake_while_the_desktop_is_open(windows):
    display_required = 2
    with opened_desktop():
        assert windows.execution_states[-1] & display_required
    assert not windows.execution_states[-1] & display_required


def test_an_unused_mouse_sends_nothing(fake_system):
    with opened_desktop() as (_, mouse):
        assert mouse.position() == (100, 100)
        mouse.release()
    assert fake_system.events == []
