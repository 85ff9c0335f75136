"""Play the replica under Openbox, and report by its own log. Needs Linux, Xvfb and xdotool.

python -m tests.benchmarks.playing [--games N] [--pace SECONDS] [--start HOW] [REPLICA OPTIONS]

With no replica options it plays every row below. It fails on a game not won, a harmful click, an
abandoned game or a missed target.
"""

import argparse
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from tests.support.command_line import COMMAND
from tests.support.replica import replica, running
from tests.support.xvfb import virtual_display, window_manager

AWKWARD = "--click-carries --click-seconds 0.2 --land 0.1 --busy --lose 0.05"
ROWS = [
    ("", "empty", 4.2),
    ("--size 1366x768 --fps 30", "empty", 4.2),
    ("--click-carries --click-seconds 0.2", "empty", 8),
    ("--land 0.2 --busy", "empty", 19),
    ("--land 0.2 --busy --hover-lift 4", "empty", 19),
    (AWKWARD, "empty", math.inf),
    (AWKWARD, "card", math.inf),
    (AWKWARD, "button", math.inf),
]
"""The replica's options, what is on the pointer at the start, and the most frames a move."""
STARTS = {
    "empty": "",
    "card": "mousedown 1 sleep 0.5 mouseup 1",
    "button": "mousedown 1",
}
ON_A_CARD = "mousemove 430 600 sleep 0.5"
MOST_MEGABYTES = 300


def peak_memory(process):
    """In megabytes, by the time the process ends."""
    sizes = []
    while process.poll() is None:
        sizes += re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        time.sleep(1)
    return int(sizes[-1]) / 1000


def play_row(switches, start, target, options):
    """Print what happened, and return whether all is well."""
    data = Path(os.environ["EXABOT_REFERENCE_DATA"])
    command = [*COMMAND, "run", "--games", options.games, "--pace", options.pace]
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(*options.screen.split("x")) as display,
        patch.dict(os.environ, DISPLAY=display),
        window_manager(),
        replica(data, display, Path(folder), "--seconds", 10**5, *switches.split()) as referee,
    ):
        if STARTS[start]:
            with running(f"xdotool {ON_A_CARD} {STARTS[start]} sleep 0.5".split(), display) as user:
                user.wait()
        with running(command, display, stderr=subprocess.DEVNULL) as bot:
            memory = peak_memory(bot)
        counts = referee.counts
        wins = [event["t"] for event in referee.events if event["event"] == "win"]
        frames = referee.frames_a_move if len(wins) > 1 else math.nan
    seconds = mean([later - earlier for earlier, later in pairwise(wins)] or [math.nan])
    print(f"{switches or 'defaults'}, start: {start}")
    print(f"  {len(wins)} of {options.games} won; {seconds:.2f} s from win to win; {memory:.0f} MB")
    print(f"  {frames:.2f} frames a move from the second game on (target {target})")
    print(f"  the replica's log: {dict(counts)}", flush=True)
    is_harmed = bot.returncode or counts["harmful_click"] or counts["abandoned"]
    is_slow = frames > target or memory > MOST_MEGABYTES
    return len(wins) == options.games and not (is_harmed or is_slow)


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--screen", default="1920x1080")
    parser.add_argument("--pace", type=float, default=0)
    parser.add_argument("--start", choices=STARTS, default="empty")
    options, switches = parser.parse_known_args()
    rows = [(" ".join(switches), options.start, math.inf)] if switches else ROWS
    return sum(not play_row(*row, options) for row in rows)


if __name__ == "__main__":
    sys.exit(main())
