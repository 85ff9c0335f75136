"""Runs the command for the solver's benchmarks, and measures its time and memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.support.positions import known_positions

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

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB"

    def total(self, field):
        return sum(result[field] for result in self.results)


class Command:
    """This checkout's command, with pattern tables and bytecode of its own."""

    def __init__(self, scratch):
        self.cache = Path(scratch, "tables")
        packages = (str(Path(HERE, name).resolve()) for name in ("bot", "solver", "templates"))
        self.environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(packages),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(Path(scratch, "bytecode")),
            "EXABOT_CACHE_DIR": str(self.cache),
        }
        self.batch(["3 1 2"])  # Users meet the command with its modules compiled.

    def run(self, *arguments, lines=()):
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
        return self.run("solve", "--batch", "-", *options, lines=lines)

    def prove(self, known, *options):
        """Solve the boards as one batch, and hold each answer against the known length."""
        run = self.batch([text for text, _ in known], *options)
        for (text, shortest), found in zip(known, run.results, strict=True):
            answer = len(found["moves"]) if found["optimal"] else found["status"]
            if answer != ("unsolvable" if shortest is None else shortest):
                sys.exit(f"WRONG: {text} needs {shortest} moves, but got {found}")
        return run


class NoReferenceDataError(Exception):
    pass


def positions(name):
    folder = os.environ.get("EXABOT_REFERENCE_DATA")
    if not folder:
        raise NoReferenceDataError
    return known_positions(Path(folder, "positions", f"{name}.txt"))


def run_sections(description, *sections):
    """Run the sections that the command line names, or all."""
    named = {section.__name__.replace("_", "-"): section for section in sections}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(named))
    parser.add_argument("--whole", action="store_true", help="every board, where few are usual")
    options = parser.parse_args()
    if unknown := set(options.sections) - named.keys():
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory() as scratch:
        command = Command(scratch)
        for name in options.sections or named:
            print(f"{name}: {named[name].__doc__}", flush=True)
            try:
                named[name](command, options.whole)
            except NoReferenceDataError:
                print("  skipped: EXABOT_REFERENCE_DATA is not set")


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
