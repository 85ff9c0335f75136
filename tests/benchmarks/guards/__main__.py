"""Take out each of the readers' guards in turn: `python -m tests.benchmarks.guards [PUZZLE...]`.

The test that a guard names must pass with it and fail without it. Each puzzle lists its `GUARDS`,
and the folder or file of their `TESTS`, in a module beside this one. The edits are made in a copy.
"""

import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PUZZLES = sorted({path.stem for path in Path(__file__).parent.glob("[a-z]*.py")} - {"guard"})


def run_tests(copy, folder, names):
    packages = os.pathsep.join(map(str, (copy, ROOT / "solver", ROOT / "templates")))
    environment = os.environ | {"PYTHONPATH": packages, "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-x", folder, "-k", " or ".join(names)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True).returncode


def verdict(copy, folder, guard):
    file = copy / "exabot" / guard.file
    source = file.read_text("utf-8")
    if source.count(guard.code) != 1:
        return "STALE"
    file.write_text(source.replace(guard.code, guard.without), "utf-8")
    try:
        status = run_tests(copy, folder, [guard.test])
    finally:
        file.write_text(source, "utf-8")
    return "held" if status == pytest.ExitCode.TESTS_FAILED else "NOT HELD"


def main(puzzles):
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        shutil.copytree(ROOT / "bot" / "exabot", copy / "exabot")
        for puzzle in puzzles:
            listed = importlib.import_module(f"{__package__}.{puzzle}")
            if run_tests(copy, listed.TESTS, [guard.test for guard in listed.GUARDS]):
                sys.exit(f"The {puzzle} tests fail with every guard in place.")
            for guard in listed.GUARDS:
                verdicts.append(verdict(copy, listed.TESTS, guard))
                print(f"{verdicts[-1]:8}  {puzzle:9}  {guard.test}", flush=True)
    print(f"{verdicts.count('held')} of {len(verdicts)} guards are held by a test.")
    return set(verdicts) != {"held"}


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or PUZZLES))
