"""When the strip's process may show a window, and what it may load."""

import subprocess
import sys
from unittest.mock import Mock

import pytest

from exabot.desktop import strip, strip_window


def test_nothing_shows_while_a_game_has_the_screen_to_itself(monkeypatch):
    exclusive = Mock(side_effect=[True, False, True])
    monkeypatch.setattr(strip_window, "is_screen_exclusive", exclusive)
    order = b'[[0, 0, 300, 30], "Best"]'
    orders = Mock(get=Mock(side_effect=[order, order, order, b""]), empty=lambda: True)
    strip_window.serve(pane := Mock(pixels_per_unit=1), orders)
    calls = [name for name, *_ in pane.mock_calls]
    assert calls == ["turn", "turn", "show", "turn", "hide", "turn"]


@pytest.mark.parametrize(("state", "is_exclusive"), [(2, False), (3, True), (5, False)])
def test_windows_says_whether_the_screen_is_exclusive(monkeypatch, state, is_exclusive):
    def answer(pointer):
        pointer._obj.value = state

    monkeypatch.setattr(strip, "sys", Mock(platform="win32"))
    monkeypatch.setattr(
        strip.windows, "library", lambda _: Mock(SHQueryUserNotificationState=answer)
    )
    assert strip.is_screen_exclusive() == is_exclusive


@pytest.mark.parametrize(
    ("module", "loaded"),
    [
        ("desktop.strip_window", set()),
        ("puzzles.solitaire.practice.__main__", {"pygame"}),
        ("puzzles.solitaire.practice.simulation, exabot.cli.guide", {"cv2"}),
    ],
    ids=["strip", "practice window", "bot"],
)
def test_no_process_loads_two_copies_of_sdl(module, loaded):
    """On macOS both OpenCV and pygame bring one, and the two clash."""
    code = f"import sys, exabot.{module}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"cv2", "pygame"} & set(modules) == loaded
