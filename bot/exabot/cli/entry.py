"""Run one command, and turn however it ends into a message and an exit code."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from exabot.cli.exits import ExitCode, UsageError, explain
from exabot.cli.interrupts import interruptible
from exabot.terminal.console import (
    ask,
    discard,
    has_said_json,
    is_terminal,
    note,
    prepare_streams,
    say_json,
)

_END_WITH_A_TALLY = ("run", "demo")


def start(arguments: Sequence[str] | None) -> int:
    words = list(map(_as_meant, sys.argv[1:] if arguments is None else arguments))
    prepare_streams()
    # Each BLAS thread reserves memory, so under a cap NumPy could fail even to load.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if words or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return _execute(words or ["--help"])[0]

    code, error = _execute([])
    # A window opened by a double-click closes with the program, and takes the last words with it.
    if not _is_termination(error):
        with suppress(OSError, KeyboardInterrupt):
            ask("\nPress Enter to close.")
    return code


def _is_termination(error: BaseException | None) -> bool:
    # Without an import, which would fail again if a broken library is what ended the command.
    errors = sys.modules.get("exabot.errors")
    return errors is not None and isinstance(error, errors.TerminatedError)


def _as_meant(word: str) -> str:
    """A stack that starts with a negative number is no option; Windows shells leave `~` to us."""
    if re.match(r"-[\d.]+[\s,;]", word):
        return f" {word}"
    return os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word  # noqa: PTH111


def _execute(words: list[str]) -> tuple[int, BaseException | None]:
    """The exit code, and the error that ended the command, if one did."""
    try:
        with interruptible():
            return _load_and_run(words), None
    except BrokenPipeError as error:
        discard(sys.stdout)
        return ExitCode.PIPE_CLOSED, error
    except (Exception, KeyboardInterrupt) as error:
        return _report(error, words), error


def _load_and_run(words: list[str]) -> int:
    """With no words, the guided start."""
    if not words:
        from exabot.cli.guide import guide

        return guide()
    from exabot.cli.app import invoke

    return invoke(words)


def _report(error: BaseException, words: list[str]) -> ExitCode:
    flags = set(takewhile("--".__ne__, words))
    if "--debug" in flags:
        import traceback

        note("".join(traceback.format_exception(error)))
    code, message = explain(error)
    note(message if code == ExitCode.STOPPED else f"Error: {message}")
    for advice in getattr(error, "__notes__", ()):
        note(advice)

    name = next((word for word in words if not word.startswith("-")), None)
    if "--json" not in flags:
        return code
    with suppress(OSError):
        if isinstance(error, UsageError) or name not in _END_WITH_A_TALLY:
            say_json({"status": "error", "error": message})
        elif not has_said_json():
            # It ended while it was still loading.
            from exabot.play.player import Tally

            say_json(Tally().to_json(0.0))
    return code
