"""What knowing the windows costs a move, and how soon Escape frees the button, under Openbox.

python -m tests.benchmarks.windows
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from exabot.desktop import open_screen, x11
from exabot.geometry import Box
from tests.support.command_line import COMMAND
from tests.support.replica import replica, running, wait_for
from tests.support.xvfb import choose, virtual_display, window_manager

TABLE = Box(313, 126, 1295, 822)
CALLS, TAPS = 1000, 5


def cpu_milliseconds(action):
    started = time.process_time()
    for _ in range(CALLS):
        action()
    return (time.process_time() - started) * 1000 / CALLS


def escape(server, referee):
    """Seconds from a tap in mid-drag until the button is up, and until the process has ended."""
    from Xlib import X
    from Xlib.ext.xtest import fake_input

    def is_held():
        return server.screen().root.query_pointer().mask & X.Button1Mask

    moves, quiet = referee.counts["move"], subprocess.DEVNULL
    with running([*COMMAND, "run"], os.environ["DISPLAY"], stdout=quiet, stderr=quiet) as bot:
        referee.await_moves(moves + 1)
        wait_for(is_held, "a drag")
        for event in (X.KeyPress, X.KeyRelease):
            fake_input(server, event, server.keysym_to_keycode(0xFF1B))
        tapped = time.perf_counter()
        wait_for(lambda: not is_held(), "the release")
        released = time.perf_counter()
        assert bot.wait() == 130
        return released - tapped, time.perf_counter() - tapped


def main():
    data = Path(os.environ["EXABOT_REFERENCE_DATA"])
    with virtual_display(1920, 1080) as display, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DISPLAY=display, XDG_STATE_HOME=folder)
        with window_manager(), replica(data, display, Path(folder), "--fps", 20) as referee:
            with open_screen() as screen:
                choose(screen, TABLE)
                capture = cpu_milliseconds(lambda: screen.grab(TABLE))
                listing = cpu_milliseconds(lambda: screen.game.covers(screen.game.window))
                guard = cpu_milliseconds(lambda: screen.check_press(TABLE.centre))
            print(
                f"CPU: a capture {capture:.2f} ms, of it the windows {listing:.2f}; "
                f"the check before a press {guard:.2f}"
            )
            with x11.connection() as server:
                taps = [escape(server, referee) for _ in range(TAPS)]
    for what, seconds in zip(("button up", "exit"), zip(*taps, strict=True), strict=True):
        print(f"Escape to {what}: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
