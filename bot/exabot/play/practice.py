"""A stand-in for a game, on which the bot can show what it does."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from subprocess import Popen
from typing import NamedTuple

from exabot.devices import Clock, Mouse, Screen


class Practice(NamedTuple):
    title: str
    """Of its window."""
    open_window: Callable[[], AbstractContextManager[Popen[bytes]]]
    simulate: Callable[[], tuple[Screen, Mouse, Clock]]
    """The same game in memory, for a machine with no display."""
