"""Make Ctrl-C end as `KeyboardInterrupt`, wherever it strikes."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType


@contextmanager
def interruptible() -> Iterator[None]:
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
