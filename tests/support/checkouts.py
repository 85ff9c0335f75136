"""Runs the command of this checkout and of a released one, so that benchmarks can give ratios."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parents[2]
SECONDS_BETWEEN_SAMPLES = 0.25


class Run(NamedTuple):
    results: list[dict]
    """One for each line of JSON."""
    seconds: float
    cpu_seconds: float
    """Of the command and its workers. Zero on Windows."""
    megabytes: float
    """The sampled peak of the command and its workers together. Zero except on Linux."""

    def total(self, field):
        return sum(result[field] for result in self.results)


class Checkout:
    """The source in one folder, with pattern tables and bytecode of its own."""

    def __init__(self, root, scratch):
        self.cache = Path(scratch, "tables")
        packages = (str(Path(root, name).resolve()) for name in ("bot", "solver", "templates"))
        self.environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(packages),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(Path(scratch, "bytecode")),
            "EXABOT_CACHE_DIR": str(self.cache),
        }
        self.batch(["3 1 2"])  # Users meet the command with its modules compiled.

    def exabot(self, *arguments, lines=()):
        """Run the command with `--json`, and with the lines on its standard input."""
        command = [sys.executable, "-m", "exabot", *map(str, arguments), "--json"]
        with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
            given.write("\n".join(lines))
            given.seek(0)
            started, cpu_before = time.perf_counter(), _children_cpu_seconds()
            with subprocess.Popen(
                command,
                env=self.environment,
                stdin=given,
                stdout=printed,
                stderr=subprocess.DEVNULL,
            ) as process:
                megabytes = _peak_megabytes(process)
            seconds, cpu = time.perf_counter() - started, _children_cpu_seconds() - cpu_before
            printed.seek(0)
            results = [json.loads(line) for line in printed]
        if process.returncode not in (0, 1):
            sys.exit(f"{' '.join(command)} ended with {process.returncode}: {results[-1:]}")
        return Run(results, seconds, cpu, megabytes)

    def batch(self, lines, *options):
        return self.exabot("solve", "--batch", "-", *options, lines=lines)


def add_release_option(parser):
    parser.add_argument(
        "--release", type=Path, metavar="FOLDER", help="a checkout of the release, to compare with"
    )


@contextmanager
def checkouts(release):
    """This checkout, and the one in the folder `release`, or None without one."""
    if release and not Path(release, "bot", "exabot").is_dir():
        sys.exit(f"{release} is not a checkout of exabot")
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        yield Checkout(HERE, ours), release and Checkout(release, theirs)


def _children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def _peak_megabytes(process):
    """Wait for the process, sampling its memory now and then."""
    peak, sampled = 0.0, 0.0
    while process.poll() is None:
        if time.monotonic() - sampled > SECONDS_BETWEEN_SAMPLES:
            peak, sampled = max(peak, _megabytes(process.pid)), time.monotonic()
        time.sleep(0.005)
    return peak


def _megabytes(pid):
    """The memory of a process and its descendants, counting shared pages once."""
    with suppress(OSError, IndexError):
        folder = Path("/proc", str(pid))
        own = int((folder / "smaps_rollup").read_text().split("Pss:")[1].split()[0]) * 1024 / 1e6
        children = " ".join(file.read_text() for file in folder.glob("task/*/children"))
        return own + sum(map(_megabytes, children.split()))
    return 0.0
