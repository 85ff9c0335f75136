"""Frames a move from the second game on, on a simulated clock, beside the limit.

python -m tests.benchmarks.pace [--games N] [--jobs N]

The limit is what a player would take who knew the game's habits, needed no time to think, and saw
each move land before letting go of the next. A lost move is made twice. The replica's rows need
EXABOT_REFERENCE_DATA.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean

from tests.support.faulty_game import Run, desktop_with
from tests.support.replica_frames import ReplicaDesktop
from tests.support.solitaires import deal

LOSSY = {"lose": 0.2}
WATCHED_RETRY_FRAMES = 0.8
PRACTICE_TABLE = [
    ({}, 2),
    ({"grab_seconds": 1 / 60}, 2),
    ({"land": 0.15, "busy": True}, 11),
    ({"land": 0.3, "busy": True, "hover_lift": 4}, 20),
    ({"needs_hover": 0.015}, 3),
    ({"threshold": 10, "threshold_rebase": True}, 3),
    ({"double_click": 0.25}, 17),
    (LOSSY, 3),
    ({"fps": 20, "lag": 5}, 6),
    ({"click_seconds": 0.2}, 4),
    ({"click_distance": 5}, 2),
]
REPLICA = [
    ("", 2),
    ("--size 1366x768 --fps 30", 2),
    ("--click-carries --click-seconds 0.2", 4),
    ("--land 0.2 --busy", 14),
    ("--land 0.2 --busy --hover-lift 4", 14),
    ("--click-carries --click-seconds 0.2 --land 0.1 --busy --lose 0.05", 10),
]


def frames_a_move(habits, games):
    if isinstance(habits, str):
        desktop = ReplicaDesktop(Path(os.environ["EXABOT_REFERENCE_DATA"]), habits)
        retries = Run(desktop, games).play().retries
        return desktop.referee.frames_a_move, retries
    desktop = desktop_with(*map(deal, range(2, 2 + games)), **habits)
    retries = Run(desktop, games).play().retries
    return mean(map(desktop.frames_a_move, range(1, games))), retries


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--jobs", type=int)
    options, misses = parser.parse_args(), 0
    rows = PRACTICE_TABLE + (REPLICA if "EXABOT_REFERENCE_DATA" in os.environ else [])
    print("frames  limit  target  retries  habits")
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(frames_a_move, games=options.games), [row[0] for row in rows])
        for (habits, limit), (frames, retries) in zip(rows, results, strict=True):
            # A retry is watched, since the picture of the failure may only be frozen.
            target = limit + max(2, limit / 3) + WATCHED_RETRY_FRAMES * (habits == LOSSY)
            misses += frames > target
            name = f"replica {habits}" if isinstance(habits, str) else f"practice table {habits}"
            print(f"{frames:6.1f} {limit:6} {target:7.1f} {retries:8}  {name}", flush=True)
    return misses > 0


if __name__ == "__main__":
    sys.exit(main())
