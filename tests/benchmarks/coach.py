"""How soon `hint --watch` draws the next hint on the replica, and how much of a core it takes idle.

python -m tests.benchmarks.coach [--games N] [--idle SECONDS] [--size 1920x1080] [--shots FOLDER]

Linux only. Options that it does not know go to the replica.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import cv2

from exabot_solver import solve
from tests.support.pupil import arrow_in, await_arrow, carrying, coach, screenshot
from tests.support.replica import replica, running, wait_for
from tests.support.solitaires import deal
from tests.support.xvfb import virtual_display, xdotool


def cpu_seconds(process):
    """Of the process and its children."""
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def share_of_a_core(process, seconds):
    time.sleep(1)
    before = cpu_seconds(process)
    time.sleep(seconds)
    return (cpu_seconds(process) - before) / seconds


def seconds_to_go():
    """From minimising the game until its marks have gone."""
    game, start = xdotool("getactivewindow"), time.perf_counter()
    xdotool("windowminimize", game)
    wait_for(lambda: not arrow_in(), "the marks to go")
    seconds = time.perf_counter() - start
    xdotool("windowactivate", game)
    await_arrow()
    return seconds


def play(referee, moves, shots):
    """The seconds from each drop but the last until the screen shows the next arrow."""
    arrow, first = await_arrow(), referee.counts["move"]
    for move in range(1, moves + 1):
        if shots:
            cv2.imwrite(str(shots / f"move-{first + move:03}.png"), screenshot()[..., :3])
        with carrying(*arrow):
            dropped = time.perf_counter()
        if move < moves:
            arrow = await_arrow(other_than=arrow)
            yield time.perf_counter() - dropped
        referee.await_moves(first + move)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--idle", type=float, default=20)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--shots", type=Path, help="where to save a screenshot of each hint")
    options, habits = parser.parse_known_args()
    data, deals = Path(os.environ["EXABOT_REFERENCE_DATA"]), list(map(deal, range(options.games)))
    delays, quiet = [], subprocess.DEVNULL
    with virtual_display(*options.size.split("x")) as display:
        os.environ["DISPLAY"] = display
        with running(["openbox"], display, stdout=quiet, stderr=quiet):
            wait_for(lambda: xdotool("get_num_desktops"), "openbox")
            for board in deals:
                with (
                    tempfile.TemporaryDirectory() as name,
                    replica(
                        data, display, Path(name), "--size", options.size, *habits, deals=[board]
                    ) as referee,
                    coach(display, Path(name)) as hint,
                ):
                    await_arrow()
                    if board is deals[0]:
                        print(f"Idle: {share_of_a_core(hint.pid, options.idle):.1%} of a core")
                        slowest = max(seconds_to_go() for _ in range(5))
                        print(f"Marks gone after minimising: {slowest:.2f} s, the slowest of 5")
                    delays += play(referee, len(solve(board).moves), options.shots)
                    wait_for(lambda: referee.counts["win"], "the win")
    print(
        f"From a drop to the next arrow, over {len(delays)} moves: median {median(delays):.3f} s, "
        f"nine in ten within {quantiles(delays, n=10)[-1]:.3f} s"
    )


if __name__ == "__main__":
    main()
