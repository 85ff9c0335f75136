"""Run one command, and turn however it ends into a message and an exit code."""

import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

import typer

from exabot.cli.app import app
from exabot.cli.exits import ExitCode
from exabot.console import discard, note, prepare_streams, say_json
from exabot.invocation import command

# Typer exports no name for this class, the base of all its usage errors.
_UsageError: Any = typer.BadParameter.__base__
_PRINT_THEIR_OWN_JSON = ("run", "demo")


def main(arguments: Sequence[str] | None = None) -> int:
    """The `exabot` command. Returns its exit code."""
    words = list(map(_as_meant, sys.argv[1:] if arguments is None else arguments)) or ["--help"]
    flags = set(takewhile("--".__ne__, words))
    prepare_streams()
    # Each BLAS thread reserves memory, so under a cap NumPy could fail even to load.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    context = None
    try:
        group = typer.main.get_command(app)
        with group.make_context(command(), words) as context:
            return int(group.invoke(context))
    except typer.Exit as end:
        return end.exit_code
    except BrokenPipeError:
        discard(sys.stdout)
        return ExitCode.PIPE_CLOSED
    except (Exception, KeyboardInterrupt) as error:
        if "--debug" in flags:
            note(traceback.format_exc())
        code, message = _explain(error)
        note(message if code == ExitCode.STOPPED else f"Error: {message}")
        if isinstance(error, _UsageError):
            note(f"Try '{error.ctx.command_path if error.ctx else command()} --help'.")
        elif context and context.invoked_subcommand in _PRINT_THEIR_OWN_JSON:
            return code
        if "--json" in flags:
            with suppress(OSError):
                say_json({"status": "error", "error": message})
        return code


def _as_meant(word: str) -> str:
    """A stack that starts with a negative number is no option; Windows shells leave `~` to us."""
    if re.match(r"-[\d.]+[\s,;]", word):
        return f" {word}"
    return os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word  # noqa: PTH111


def _explain(error: BaseException) -> tuple[ExitCode, str]:
    from exabot.errors import NotReadyError, StoppedError
    from exabot_solver.errors import InputError

    if isinstance(error, _UsageError):
        message = " ".join(error.format_message().split())
        advice = "; put a board or a path with spaces in quotes" * ("extra argument" in message)
        return ExitCode.BAD_INPUT, message + advice
    match error:
        case InputError():
            return ExitCode.BAD_INPUT, str(error)
        case NotReadyError():
            return ExitCode.NOT_READY, str(error)
        case StoppedError() | KeyboardInterrupt():
            return ExitCode.STOPPED, str(error) or "Stopped."
        case MemoryError():
            return ExitCode.FELL_SHORT, "there is not enough memory for this"
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return ExitCode.FELL_SHORT, f"unexpected {cause} (--debug shows where)"
