#!/usr/bin/env python3
"""Sets exabot up in .venv beside this file, when needed, and runs it.

    python start.py demo            or any other arguments of exabot
    python start.py test [ARGS]     runs pytest

This file needs only the standard library, and keeps to syntax that an old Python can parse.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
EXIT_NOT_READY = 3
EXIT_STOPPED = 130

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROGRAMS = PYTHON.parent


class SetupError(Exception):
    """The message says what failed and how to mend it."""


def main(arguments: "list[str]") -> int:
    testing = arguments[:1] == ["test"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        require_python()
        set_up(".[test]" if testing else ".")
    except (SetupError, OSError) as error:
        say(f"Cannot set up exabot. {error}")
        return EXIT_NOT_READY
    except KeyboardInterrupt:
        say("Stopped. The next start will finish setting up.")
        return EXIT_STOPPED
    if testing:
        os.chdir(PROJECT)
        return hand_over([str(PYTHON), "-m", "pytest", *arguments[1:]])
    return hand_over([str(PROGRAMS / "exabot"), *arguments])


def require_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        raise SetupError(
            f"It needs Python {oldest} or later, and this is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )


def set_up(target: str) -> None:
    """Install the target, unless a receipt shows that it was installed in full and is current."""
    # An environment holds absolute paths, so moving the project outdates it too.
    facts = (PROJECT / "pyproject.toml").read_bytes() + os.fsencode(PROJECT)
    receipt = VENV / "exabot-receipt.txt"
    fingerprint = hashlib.sha256(facts).hexdigest()
    installed = receipt.read_text().split() if receipt.exists() else []
    if installed[:1] != [fingerprint] or not PYTHON.exists():
        installed = [fingerprint]
    if target in installed:
        return
    say(f"Setting up exabot in {VENV}. This takes a minute, once.")
    receipt.unlink(missing_ok=True)
    create_environment()
    pip_install("--editable", target)
    if sys.platform == "linux":
        # pyautogui brings the outdated python3-xlib, whose files have the same names.
        pip_install("--ignore-installed", "--no-deps", "python-xlib")
    receipt.write_text(" ".join([*installed, ".", target]))


def create_environment() -> None:
    """Create the environment, or mend one that was cut off or whose Python has gone."""
    for link in PROGRAMS.glob("python*"):
        if not link.exists():
            link.unlink()
    if not PYTHON.exists() or not any(PROGRAMS.glob("pip*")):
        advice = "On Debian and Ubuntu, first run: sudo apt install python3-venv"
        run([sys.executable, "-m", "venv", str(VENV)], f"No environment could be made. {advice}")


def pip_install(*arguments: str) -> None:
    run(
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments],
        f"pip failed, as shown above. Check the network, or delete {VENV}, and try again.",
    )


def run(command: "list[str]", failure: str) -> None:
    # Standard input and output belong to exabot.
    if subprocess.call(command, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SetupError(failure)


def hand_over(command: "list[str]") -> int:
    """Run the command so that signals, and the exit code, are its own."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process, but the console sends Ctrl-C to the child as well.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    return subprocess.call(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
