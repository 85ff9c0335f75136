#!/usr/bin/env python3
"""Sets exabot up in .venv beside this file, when needed, and runs it.

    python start.py                 guides you through a run
    python start.py demo            or any other arguments of exabot
    python start.py test [ARGS]     runs pytest
    python start.py download        on Windows, builds the download that needs no Python

This file needs only the standard library, and keeps to syntax that an old Python can parse.
"""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
EXIT_NOT_READY = 3
EXIT_STOPPED = 130

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROGRAMS = PYTHON.parent
TOOLS = {"test": "pytest", "download": "download.build"}
"""The module that each word runs. An extra of the same name has what it needs."""


class SetupError(Exception):
    """The message says what failed and how to mend it."""


def main(arguments: "list[str]") -> int:
    tool = arguments[0] if arguments and arguments[0] in TOOLS else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        require_python()
        set_up(f".[{tool}]" if tool else ".")
    except (SetupError, OSError) as error:
        say(f"Cannot set up exabot. {error}")
        if not arguments and sys.stdin and sys.stdin.isatty():
            # A window that a double click opened would close before this could be read.
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close. ")
        return EXIT_NOT_READY
    except KeyboardInterrupt:
        say("Stopped. The next start will finish setting up.")
        return EXIT_STOPPED
    if tool:
        os.chdir(PROJECT)
        return hand_over([str(PYTHON), "-m", TOOLS[tool], *arguments[1:]])
    os.environ.setdefault("EXABOT_COMMAND", as_typed())
    return hand_over([str(PROGRAMS / "exabot"), *arguments])


def require_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        raise SetupError(
            f"It needs Python {oldest} or later, and this is {sys.version.split()[0]}. "
            "Get a newer one from https://www.python.org/downloads/"
        )
    if sys.maxsize < 2**32:
        raise SetupError(
            "It needs a 64-bit Python, and this one is 32-bit. "
            "Get the 64-bit installer from https://www.python.org/downloads/"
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
    # One that an interrupted set-up left behind could keep Python from starting.
    for file in path_files():
        file.unlink()
    create_environment()
    pip_install("--editable", target)
    for file in path_files():
        make_relative(file)
    receipt.write_text(" ".join([*installed, ".", target]))


def create_environment() -> None:
    """Create the environment, or mend one that was cut off or whose Python has gone."""
    for link in PROGRAMS.glob("python*"):
        if not link.exists():
            link.unlink()
    if not PYTHON.exists() or not any(PROGRAMS.glob("pip*")):
        advice = "On Debian and Ubuntu, first run: sudo apt install python3-venv"
        run([sys.executable, "-m", "venv", str(VENV)], f"No environment could be made. {advice}")


def path_files() -> "list[Path]":
    """The files by which an editable install on Windows points Python at the source."""
    return list(VENV.glob("Lib/site-packages/*exabot*.pth"))


def make_relative(path_file: Path) -> None:
    """Leave the user's folder names out of it: Python 3.11 reads it in the legacy code page."""
    folders = path_file.read_text(encoding="utf-8").splitlines()
    here = path_file.parent.resolve()
    path_file.write_text("\n".join(os.path.relpath(folder, here) for folder in folders if folder))


def pip_install(*arguments: str) -> None:
    # An older Mac has no wheel of the newest OpenCV, which pip would then build from source.
    options = ["--prefer-binary", "--quiet", "--disable-pip-version-check"]
    run(
        [str(PYTHON), "-m", "pip", "install", *options, *arguments],
        f"pip failed, as shown above. Check the network, or delete {VENV}, and try again.",
    )


def run(command: "list[str]", failure: str) -> None:
    # Standard input and output belong to exabot.
    if subprocess.call(command, cwd=PROJECT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        raise SetupError(failure)


def as_typed() -> str:
    """How the user starts this file, for exabot's advice to repeat."""
    if sys.platform == "win32":
        python = ["py", "-3"] if shutil.which("py") else ["python"]
        return subprocess.list2cmdline([*python, sys.argv[0]])
    return " ".join(map(shlex.quote, [Path(sys.executable).name, sys.argv[0]]))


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
