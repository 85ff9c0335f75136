"""The practice window as a child process, so that it runs beside the bot as the game would."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from exabot.errors import NotReadyError
from exabot.play.game import Practice
from exabot.puzzles.solitaire.practice.simulation import simulate
from exabot_solver import Solitaire

TITLE = "exabot practice table"
READY = "ready"
"""The line that the window prints once its first frame is shown."""
_PATIENCE_SECONDS = 60


def practice(seed: int | None) -> Practice:
    return Practice(TITLE, lambda: practice_window(seed), lambda: simulate(seed))


@contextmanager
def practice_window(
    seed: int | None = None, *, manual: bool = False, board: Solitaire | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Keep a practice window open. Its `wait()` returns when the user has closed it.

    A `manual` one is for a person. The `board` comes before the seed's deals.
    """
    options = {"seed": seed, "manual": manual, "board": board and str(board)}
    # -P keeps files in the user's folder from standing in for modules.
    command = [sys.executable, "-P", "-m", __name__, json.dumps(options)]
    # On Wayland too it must be an X11 program, as the game is, or it could not be captured.
    on_x11 = sys.platform == "linux" and os.environ.get("DISPLAY")
    environment = os.environ | ({"SDL_VIDEODRIVER": "x11"} if on_x11 else {})
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=complaints,
            env=environment,
        ) as child,
    ):
        try:
            if not _becomes_ready(child):
                reason = _last_line(complaints) or "its window did not appear"
                raise NotReadyError(f"the practice table cannot open: {reason}")
            yield child
            if child.poll() and (reason := _last_line(complaints)):
                raise NotReadyError(f"the practice table has failed: {reason}")
        finally:
            child.kill()


def _last_line(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace").strip().rpartition("\n")[2]


def _becomes_ready(child: subprocess.Popen[bytes]) -> bool:
    # Windows cannot read a pipe with a timeout, but killing the writer ends the read.
    deadline = threading.Timer(_PATIENCE_SECONDS, child.kill)
    deadline.start()
    try:
        return any(line.strip() == READY.encode() for line in child.stdout or ())
    finally:
        deadline.cancel()
