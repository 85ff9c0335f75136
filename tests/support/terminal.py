"""A terminal in memory."""

import io
import os
import re
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest.mock import patch

from exabot.__main__ import main


class _Screen(io.TextIOWrapper):
    def isatty(self):
        return True

    def getvalue(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


@contextmanager
def on_terminal(typed="", *, encoding="utf-8", columns=80, legacy_windows=False):
    """Put all three streams on one terminal, whose `getvalue()` is all that it was sent."""
    screen = _Screen(io.BytesIO(), encoding, newline="")
    with (
        redirect_stdout(screen),
        redirect_stderr(screen),
        patch("sys.stdin", _Screen(io.BytesIO(typed.encode()), "utf-8")),
        patch("rich.console.detect_legacy_windows", return_value=legacy_windows),
        patch.dict(os.environ, TERM="xterm", COLUMNS=str(columns)),
    ):
        for setting in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
            os.environ.pop(setting, None)
        yield screen


def exabot_on_terminal(*arguments, **settings):
    """The exit code, and all that was shown."""
    with on_terminal(**settings) as terminal:
        code = main([str(argument) for argument in arguments])
    return code, terminal.getvalue()


def without_colour(shown):
    return re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", shown)
