"""How quickly the command answers and refuses, and how a batch scales. Needs Linux or macOS.

python -m tests.benchmarks.commands
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from exabot_solver import Solitaire
from tests.support.command_line import COMMAND
from tests.support.png import blank_png

HELP_RUNS = 11
HELP_SECONDS = 0.3
REFUSAL_SECONDS = 1.0
ADDRESS_SPACE = 1_000_000_000
MEMORY_GROWTH = 1.1
TIME_GROWTH = 11


class Run(NamedTuple):
    code: int
    seconds: float
    megabytes: float
    message: str


def cap_address_space():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def run(*arguments, capped=False):
    started = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=cap_address_space if capped else None,
    ) as process:
        message = process.stderr.read().strip()
        _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(
        os.waitstatus_to_exitcode(status), time.perf_counter() - started, peak / 1e6, message
    )


def report(met, text):
    print(f"{'ok  ' if met else 'MISS'} {text}", flush=True)
    return met


def measure_help():
    runs = [run("--help") for _ in range(HELP_RUNS)]
    median = statistics.median(each.seconds for each in runs)
    met = median <= HELP_SECONDS and not any(each.code for each in runs)
    yield report(met, f"--help: {median:.3f} s, the median of {HELP_RUNS}")


def measure_refusals(folder):
    text, picture = folder / "100-MB.txt", folder / "30000x30000.png"
    with text.open("wb") as file:
        file.writelines(b"1 " * 50_000 for _ in range(1000))
    picture.write_bytes(blank_png(30_000, 30_000))
    for *command, path in (
        ("solve", text),
        ("solve", "--batch", text),
        ("solve", picture),
        ("recognize", picture),
    ):
        result = run(*command, path, capped=True)
        yield report(
            result.code == 2 and result.seconds <= REFUSAL_SECONDS,
            f"{' '.join(command)} {path.name} under a 1 GB cap: exit {result.code} "
            f"in {result.seconds:.2f} s ({result.message.replace(str(folder), '.')})",
        )


def measure_batches(folder):
    chance = random.Random(1)
    batches = {
        "deals": [str(Solitaire.shuffled(chance)).replace("\n", " ") for _ in range(100)],
        "stacks": [" ".join(map(str, chance.sample(range(6), 6))) for _ in range(1000)],
    }
    for name, lines in batches.items():
        runs = []
        # The same boards again, so that only the length differs.
        for repeats in (1, 10):
            path = folder / f"{name}-{repeats}.txt"
            path.write_text("\n".join(lines * repeats))
            runs.append(run("solve", "--batch", path, "--json"))
        short, long = runs
        yield report(
            short.code == long.code == 0
            and long.seconds <= TIME_GROWTH * short.seconds
            and long.megabytes <= MEMORY_GROWTH * short.megabytes,
            f"{len(lines):,} {name}: {short.seconds:.2f} s, {short.megabytes:.0f} MB; "
            f"ten times as many: {long.seconds:.2f} s, {long.megabytes:.0f} MB",
        )


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Time the command as users meet it: with its modules compiled.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        for warm_up in ("solve", "recognize"):
            run(warm_up, "3 1 2")
        return not all([*measure_help(), *measure_refusals(folder), *measure_batches(folder)])


if __name__ == "__main__":
    sys.exit(main())
