"""A worker process, seen from both ends of its pipe.

This module imports little, so that a new worker is deaf to Ctrl-C almost from its start.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exabot_solver.search.budget import Progress

OnProgress = Callable[["Progress"], None]
Work = Callable[[Any, OnProgress], Any]
"""From an item to its result. It must report progress often: that is where it can be stopped."""

SECONDS_BETWEEN_REPORTS = 0.05


class WorkError(Exception):
    """The work raised an exception, and the worker is ready for another item."""


class Worker:
    """A process that works on one item at a time, until `closing` is set.

    If the process cannot start, dies or is closing, that raises `OSError` or `EOFError`.
    """

    def __init__(self, closing: Event) -> None:
        from multiprocessing import get_context

        # Windows can only spawn, and elsewhere it is unsafe to fork a process that has threads.
        context = get_context("spawn")
        self._closing = closing
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, _ctrl_c_blocked():
            self._process.start()

    def load(self, work: Work) -> None:
        """Hand over the work, and wait until the process is ready for it."""
        self._pipe.send(work)
        self._receive()

    def do(self, item: Any, on_progress: OnProgress, interrupt: Event) -> Any:
        """The item's result.

        Setting `interrupt` raises `KeyboardInterrupt` within the work, which must be the last.
        """
        self._pipe.send(item)
        while True:
            match self._receive():
                case "progress", progress:
                    on_progress(progress)
                    if interrupt.is_set():
                        self._pipe.send("interrupt")
                case "result", result:
                    return result
                case _:
                    raise WorkError

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self) -> Any:
        while not self._closing.is_set():
            if self._pipe.poll(SECONDS_BETWEEN_REPORTS):
                return self._pipe.recv()
        raise EOFError


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block it in this thread, and so in a process that this thread starts. Windows cannot."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Its start would undo the block.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _serve(pipe: Any) -> None:
    """The worker's life. It ends without a word once the other end of the pipe is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reported = time.monotonic()

    def report(progress: "Progress") -> None:
        nonlocal reported
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            pipe.send(("progress", progress))
            reported = time.monotonic()
            if pipe.poll():
                raise KeyboardInterrupt

    with suppress(OSError, EOFError):
        work = pipe.recv()
        pipe.send("ready")
        while True:
            item, reported = pipe.recv(), time.monotonic()
            try:
                pipe.send(("result", work(item, report)))
            except (Exception, KeyboardInterrupt):
                pipe.send(("failure", None))
