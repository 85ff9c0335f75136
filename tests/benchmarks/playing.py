"""Play the replica, and report by its own log. Needs Linux and Xvfb.

python -m tests.benchmarks.playing [--games N] [--screen WxH] [--pace SECONDS] [REPLICA OPTIONS]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from tests.support.command_line import COMMAND
from tests.support.replica import replica, running
from tests.support.xvfb import virtual_display


def watch_memory(process):
    """Resident megabytes each second, until the process ends."""
    samples = []
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text()
        samples += [int(size) / 1000 for size in re.findall(r"VmRSS:\s*(\d+)", status)]
        time.sleep(1)
    return samples


def frames_between_moves(events):
    events = [event for event in events if event["event"] in ("move", "deal")]
    return [
        b["frame"] - a["frame"] for a, b in pairwise(events) if a["event"] == b["event"] == "move"
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--screen", default="1920x1080")
    parser.add_argument("--pace", type=float, default=0)
    options, faults = parser.parse_known_args()
    data = Path(os.environ["EXABOT_REFERENCE_DATA"])
    command = [*COMMAND, "run", "--games", options.games, "--pace", options.pace]
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display(*options.screen.split("x")) as display,
        replica(data, display, Path(folder), "--seconds", 10**5, *faults) as referee,
        running(command, display, stderr=subprocess.DEVNULL) as bot,
    ):
        memory = watch_memory(bot)
        counts = referee.counts
        frames = frames_between_moves(referee.events)
        wins = [event["t"] for event in referee.events if event["event"] == "win"]
    print("the replica's log:", dict(counts))
    print(f"frames from move to move: mean {mean(frames):.2f}, median {median(frames):.0f}")
    if len(wins) > 1:
        print(f"win to win: {(wins[-1] - wins[0]) / (len(wins) - 1):.2f} s")
    quarters = [memory[len(memory) * part // 4 :][: len(memory) // 4 + 1] for part in range(4)]
    print("peak memory in each quarter of the run:", *(f"{max(part):.0f} MB" for part in quarters))
    return bot.returncode or len(wins) != options.games or counts["harmful_click"]


if __name__ == "__main__":
    sys.exit(main())
