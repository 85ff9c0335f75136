"""Lets a signal end a run the way Ctrl-C does: through every `finally`, at a safe moment."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FrameType

from exabot.errors import StoppedError

_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


def stop_on_signals() -> AbstractContextManager[None]:
    """Within the block, a request to terminate or a closed terminal raises StoppedError."""

    def stop(number: int, _frame: FrameType | None) -> None:
        raise StoppedError(f"Stopped by {signal.Signals(number).name}.")

    return _handled(_STOP_SIGNALS, stop)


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
