"""The command line as a whole: run one command, and turn its end into a message and an exit code.

Typer and the commands are imported late, so that Ctrl-C or a broken library ends tidily too.
"""

import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from itertools import takewhile
from types import FrameType
from typing import Annotated, Any

from exabot.cli.exits import ExitCode, UsageError, explain
from exabot.terminal.console import (
    ask,
    command,
    discard,
    has_said_json,
    is_terminal,
    note,
    prepare_streams,
    say,
    say_json,
)

COMMANDS = (
    "run",
    "demo",
    "solve",
    "recognize",
    "hint",
    "doctor",
    "replay",
    "stats",
    "generate",
    "compare",
    "play",
)
"""Each is a function, in the module of its name."""
_EXAMPLES = (
    "run --until 100",
    "demo",
    "solve screenshot.png",
    "recognize screenshot.png",
    "hint",
    "doctor",
    "replay report.zip",
    "stats solitaire",
    "generate sliding 3x3 --count 30 --depth 20",
    "compare boards.txt",
    "play pancake",
)
_END_WITH_A_TALLY = ("run", "demo")
_EMPTY_TALLY = {"wins": 0, "redeals": 0, "moves": 0, "retries": 0, "seconds": 0.0}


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
        with _interruptible():
            return invoke(words), None
    except BrokenPipeError as error:
        discard(sys.stdout)
        return ExitCode.PIPE_CLOSED, error
    except (Exception, KeyboardInterrupt) as error:
        return _report(error, words), error


def invoke(words: list[str]) -> int:
    """Run the command that the words name, or with none the guided start."""
    if not words:
        from exabot.cli.guide import guide

        return guide()

    from typer import Exit, TyperException

    group = _command_group()
    try:
        with group.make_context(command(), list(words)) as context:
            return int(group.invoke(context))
    except Exit as end:
        return end.exit_code
    except TyperException as error:
        message = " ".join(error.format_message().split())
        if "extra argument" in message:
            message += "; put a board or a path with spaces in quotes"
        failed = getattr(error, "ctx", None)
        fault = UsageError(message)
        fault.add_note(f"Try '{failed.command_path if failed else command()} --help'.")
        raise fault from error


def _command_group() -> Any:
    from typer import Exit, Option, Typer
    from typer.main import get_command

    from exabot.cli.options import Debug, examples

    def show_version(wanted: bool) -> None:
        if wanted:
            from importlib.metadata import version

            say(f"exabot {version('exabot')}")
            raise Exit

    version_option = Option(
        "--version", is_eager=True, callback=show_version, help="Show the version."
    )

    def exabot(version: Annotated[bool, version_option] = False, debug: Debug = False) -> None:
        """Wins the solitaire in EXAPUNKS from the screen. Solves sliding boards and pancake stacks.

        With no command, in a terminal, it leads you step by step to the achievement.
        """

    settings = {"help_option_names": ["-h", "--help"]}
    app = Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback(epilog=examples(*_EXAMPLES))(exabot)
    for name in COMMANDS:
        module = import_module(f"exabot.cli.{name}")
        app.command(epilog=module.EXAMPLES)(getattr(module, name))
    return get_command(app)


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
            say_json(_EMPTY_TALLY)
    return code


@contextmanager
def _interruptible() -> Iterator[None]:
    """Once Ctrl-C is pressed, any error that leaves the block is a `KeyboardInterrupt`.

    An extension that is interrupted as it loads prints a traceback through the system's hooks,
    and then raises `ImportError` or `SystemError` instead.
    """
    pressed = False

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        sys.excepthook, sys.unraisablehook = _print_nothing, _print_nothing
        raise KeyboardInterrupt

    with ExitStack() as restore:
        for hook in ("excepthook", "unraisablehook"):
            restore.callback(setattr, sys, hook, getattr(sys, hook))
        # Only the main thread may set a handler, and an ignored Ctrl-C stays ignored.
        usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if usual and threading.current_thread() is threading.main_thread():
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        try:
            yield
        except Exception as error:
            if pressed:
                stop = KeyboardInterrupt()
                stop.__notes__ = getattr(error, "__notes__", [])
                raise stop from error
            raise


def _print_nothing(*_: object) -> None:
    pass
