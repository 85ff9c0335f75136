"""The status strip: one line above all windows, where the player looks and the board is not.

A process of its own draws it, so that nothing which goes wrong with it can hold up a run.
"""

import ctypes
import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO

from exabot.desktop import windows
from exabot.desktop.screen import RealScreen
from exabot.geometry import Box

ShowInPane = Callable[[Box | None, object], None]
"""Shows text or marks in a box on the desktop, or with no box nothing."""

LONGEST_LINE = 100
"""The characters that it has room for."""
_LINES_A_MONITOR = 36
_LEAST_HEIGHT = 24
_WIDTH_IN_HEIGHTS = 30
_QUNS_RUNNING_D3D_FULL_SCREEN = 3


@contextmanager
def open_strip(screen: RealScreen, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """A function that shows a line of ASCII, or with "" none. It never waits and never fails.

    The strip follows the game's window, and stays hidden until there is one.
    """
    game, line = screen.game, ""

    def show(text: str) -> None:
        nonlocal line
        line = text
        box = strip_box(game.box, game.board, screen.monitors) if text and game.box else None
        show_in_pane(box, text)

    with open_pane(wanted) as show_in_pane:
        game.on_move = lambda: show(line)
        yield lambda text: None if text == line else show(text)


@contextmanager
def open_pane(wanted: bool) -> Iterator[ShowInPane]:
    """A window above all others that takes neither a click nor the keyboard, if one can open."""
    # -P keeps files in the user's folder from standing in for modules.
    command = [sys.executable, "-P", "-m", "exabot.desktop.strip_window"]
    quiet, child = subprocess.DEVNULL, None
    if wanted:
        with suppress(OSError):
            child = subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    if child is None:
        yield lambda _box, _content: None
        return
    orders: SimpleQueue[bytes] = SimpleQueue()

    def show(box: Box | None, content: object) -> None:
        orders.put(json.dumps(box and [list(map(round, box)), content]).encode() + b"\n")

    sender = threading.Thread(target=_send, args=[orders, child.stdin], daemon=True)
    sender.start()
    try:
        yield show
    finally:
        orders.put(b"")
        child.kill()
        child.wait()
        sender.join(1)


def _send(orders: SimpleQueue[bytes], pipe: IO[bytes]) -> None:
    with pipe:
        for order in iter(orders.get, b""):
            with suppress(OSError):
                pipe.write(order)


def is_screen_exclusive() -> bool:
    """A Direct3D game in exclusive full screen would leave it if any window were shown over it."""
    state = ctypes.c_int()
    if sys.platform == "win32":
        windows.library("shell32").SHQueryUserNotificationState(ctypes.byref(state))
    return state.value == _QUNS_RUNNING_D3D_FULL_SCREEN


def strip_box(window: Box, board: Box | None, monitors: Sequence[Box]) -> Box | None:
    """At the top of the game's window, or else beside the board. None where there is no room."""
    monitor = max(monitors, key=lambda each: each.overlap(window).area)
    height = max(_LEAST_HEIGHT, round(monitor.height / _LINES_A_MONITOR))
    width = min(monitor.width, _WIDTH_IN_HEIGHTS * height)
    left = min(max(window.centre.x - width / 2, monitor.x), monitor.right - width)
    tops = [window.y] if board is None else [window.y, board.y - height - 2, board.bottom + 2]
    for top in tops:
        box = Box(left, top, width, height)
        is_clear = board is None or not box.grown(1).overlap(board).area
        if is_clear and monitor.y <= box.y and box.bottom <= monitor.bottom:
            return box
    return None
