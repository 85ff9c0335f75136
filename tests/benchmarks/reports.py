"""What recording costs on the replica, as a ratio of the pace. Needs Linux and Xvfb.

python -m tests.benchmarks.reports [--games N] [--rounds N] [--screen WxH] [REPLICA OPTIONS]

With `--grain 4` the picture is noisy all over, which shows the bound on the zip.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean

from tests.support.command_line import COMMAND
from tests.support.replica import replica, running
from tests.support.xvfb import virtual_display

DEAF = (
    "import sys; from exabot.__main__ import main; from exabot.reports.recorder import Recorder; "
    "Recorder.on_frame = Recorder.add = lambda *_, **__: None; sys.exit(main())"
)
WAYS = {
    "no recorder": [sys.executable, "-c", DEAF, "run"],
    "last seconds": [*COMMAND, "run"],
    "--record": [*COMMAND, "run", "--record", "run.zip"],
}


def measure(command, display, games, faults):
    """Seconds a move, CPU seconds, peak megabytes, megabytes of zip, and seconds of the run."""
    data = Path(os.environ["EXABOT_REFERENCE_DATA"]).resolve()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        tempfile.TemporaryDirectory() as folder,
        replica(data, display, Path(folder), "--seed", 1, "--seconds", 10**5, *faults) as referee,
    ):
        os.environ["EXABOT_LOG_DIR"] = folder
        started = time.monotonic()
        with running([*command, "--games", games], display, cwd=folder, **quiet) as bot:
            _, status, usage = os.wait4(bot.pid, 0)
        seconds = time.monotonic() - started
        if status:
            sys.exit(f"{command} failed: {dict(referee.counts)}")
        events = [each for each in referee.events if each["event"] in ("move", "new_game")]
        size = sum(path.stat().st_size for path in Path(folder).glob("*.zip"))
    gaps = [b["t"] - a["t"] for a, b in pairwise(events) if a["event"] == b["event"] == "move"]
    return mean(gaps), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, size / 1e6, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--screen", default="1920x1080")
    options, faults = parser.parse_known_args()
    results = defaultdict(list)
    with virtual_display(*options.screen.split("x")) as display:
        for _ in range(options.rounds):
            for way, command in WAYS.items():
                results[way].append(measure(command, display, options.games, faults))
    bare = mean(result[0] for result in results["no recorder"])
    for way, rounds in results.items():
        pace, cpu, memory, size, seconds = map(mean, zip(*rounds, strict=True))
        print(
            f"{way:12}  {1000 * pace:5.1f} ms a move ({pace / bare:.3f} x)  {cpu:5.1f} s of CPU  "
            f"{memory:4.0f} MB at most  zip {size:.0f} MB in {seconds:.0f} s"
        )


if __name__ == "__main__":
    main()
