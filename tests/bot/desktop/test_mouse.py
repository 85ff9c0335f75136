import signal
import time

import pytest

from exabot.desktop import open_desktop
from exabot.errors import NotReadyError, StoppedError
from exabot.shapes import Point

CLEAN_DRAG = [("primary down", (-700, -50)), ("primary up", (300, 201))]


def drag():
    with open_desktop() as (_, mouse):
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
    mac.lagging = True
    drag()
    assert buttons(mac) == CLEAN_DRAG


def test_accessibility_is_required(mac):
    mac.accessibility = False
    with pytest.raises(NotReadyError, match="Accessibility"):
        drag()


@pytest.mark.parametrize("corner", [(0, 0), (639, 0), (0, 479), (639, 479)])
def test_a_corner_stops_everything_but_the_release(fake_system, corner):
    with open_desktop() as (_, mouse):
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


def test_an_unused_mouse_sends_nothing(fake_system):
    with open_desktop() as (_, mouse):
        assert mouse.position() == (100, 100)
        mouse.release()
    assert fake_system.events == []
