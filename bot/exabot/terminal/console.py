"""All that reaches the terminal: results on standard output, everything else on standard error."""

import errno
import io
import json
import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

# Control codes, but for the line feed, and the marks that reorder the text around them.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_standard_output = SimpleNamespace(has_json=False)


def prepare_streams() -> None:
    """Spell out what a legacy code page cannot show, instead of failing on it."""
    _standard_output.has_json = False
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def plain(text: str) -> str:
    """The text with its control codes spelt out, so that a terminal shows and never obeys it."""
    return _CONTROL.sub(lambda code: ascii(code[0])[1:-1], text)


def say(text: str = "", end: str = "\n") -> None:
    """Print a result."""
    _write(sys.stdout, plain(text) + end)


def say_json(record: Mapping[str, object]) -> None:
    _standard_output.has_json = True
    say(json.dumps(record))


def has_said_json() -> bool:
    """Whether any has been printed since the streams were prepared."""
    return bool(_standard_output.has_json)


def note(text: str) -> None:
    """Print a message that is not part of the result. Work goes on if nobody is there to read."""
    with suppress(OSError):
        _write(sys.stderr, plain(text) + "\n")


def ask(question: str) -> str | None:
    """The answer in lower case, or None once the input has ended."""
    say(question, end="")
    # As bytes, so that no key of any keyboard can fail to decode.
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not line or not is_terminal(sys.stdin):
        say()
    answer = unicodedata.normalize("NFKC", line.decode("utf-8-sig", "replace"))
    return answer.strip().lower() if line else None


def ring() -> None:
    """Beep, for someone who is looking at another window."""
    if is_terminal(sys.stderr):
        with suppress(OSError):
            _write(sys.stderr, "\a")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rich_console(*, stderr: bool) -> "Console":
    """For colour and live displays. It reads no markup; pass users' text through `plain` too."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def discard(stream: TextIO) -> None:
    """Give up on a broken stream, or Python would complain of it once more as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        discard(stream)
        # Windows reports a closed pipe as an invalid argument.
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def command(arguments: str = "") -> str:
    """What to type to run exabot with these arguments, such as `python start.py doctor`."""
    script = Path(sys.argv[0] if sys.argv else "")
    if launcher := os.environ.get("EXABOT_COMMAND"):
        program = launcher
    elif script.parts[-2:] == ("exabot", "__main__.py"):
        program = f"{_as_typed(Path(sys.executable))} -m exabot"
    else:
        program = _as_typed(script) if script.stem == "exabot" else "exabot"
    return f"{program} {arguments}".strip()


def for_shell(word: str) -> str:
    """The word as this system's shells take it whole."""
    if sys.platform == "win32":
        return f'"{word}"' if re.search(r"[\s,;&()'#]", word) else word
    return shlex.quote(word)


def _as_typed(program: Path) -> str:
    """The shortest way to name the program from the current folder."""
    program = program.absolute()
    if program.parent in map(Path, os.get_exec_path()):
        return program.name.removesuffix(".exe")
    if program.is_relative_to(Path.cwd()):
        return for_shell(f".{os.sep}{program.relative_to(Path.cwd())}")
    return for_shell(str(program))
