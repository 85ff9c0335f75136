"""Lets a signal end a run the way Ctrl-C does: through every `finally`, at a safe moment."""

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from exabot.errors import StoppedError, TerminatedError

_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
_CTRL_CLOSE_EVENT = 2
_CLOSING_SECONDS = 5
"""How long Windows waits for a program whose console is closed."""


@contextmanager
def stop_on_signals() -> Iterator[None]:
    """Within the block, a request to terminate or a closed terminal raises TerminatedError."""
    with _closed_console_as_signal(), _handled(_STOP_SIGNALS, _terminate):
        yield


@contextmanager
def stoppable(message: str) -> Iterator[Callable[[], None]]:
    """A function with which another thread can raise `StoppedError` in the block, once."""
    asked = threading.Event()

    def stop() -> None:
        if not asked.is_set():
            asked.set()
            _thread.interrupt_main(signal.SIGTERM)

    def on_signal(number: int, frame: FrameType | None) -> None:
        if asked.is_set():
            raise StoppedError(message)
        _terminate(number, frame)

    with _handled([signal.SIGTERM], on_signal):
        yield stop


def _terminate(number: int, _frame: FrameType | None) -> None:
    raise TerminatedError(f"Stopped by {signal.Signals(number).name}.")


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and the stop signals until the block has ended."""
    held: list[int] = []
    try:
        with _handled([signal.SIGINT, *_STOP_SIGNALS], lambda number, _: held.append(number)):
            yield
    finally:
        if held:
            signal.raise_signal(held[0])


@contextmanager
def _closed_console_as_signal() -> Iterator[None]:
    """Windows ends the process as soon as its console handlers return, so this one waits."""
    if sys.platform != "win32":
        yield
        return
    ended = threading.Event()

    def on_event(event: int) -> bool:
        if event >= _CTRL_CLOSE_EVENT:  # Logging off and shutting down are the later ones.
            _thread.interrupt_main(signal.SIGBREAK)
            ended.wait(_CLOSING_SECONDS)
        return False

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_event)
    set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
    set_handler(handler, True)
    try:
        yield
    finally:
        ended.set()
        set_handler(handler, False)


@contextmanager
def _handled(
    numbers: Iterable[int], handler: Callable[[int, FrameType | None], None]
) -> Iterator[None]:
    with ExitStack() as restore:
        # Only the main thread is ever interrupted, and only it may set handlers.
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                # An ignored signal stays ignored, as under nohup. None is another library's.
                if (previous := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                    restore.callback(signal.signal, number, previous)
                    signal.signal(number, handler)
        yield
