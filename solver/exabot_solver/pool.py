"""Work on a stream of items in several processes, with the results in order."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Condition, Event, Thread
from typing import Any, Literal

from exabot_solver.process import SECONDS_BETWEEN_REPORTS, OnProgress, Work, Worker, WorkError
from exabot_solver.search.budget import Progress

MOST_JOBS = 16
"""Unless more are asked for. Each worker takes some 30 MB before it does anything."""
READ_AHEAD = 256
"""How many items may be under way, so that the others go on while one takes long."""
SECONDS_ALONE = 0.05
"""Work that is over by then starts no process."""
SECONDS_TO_STOP = 2.0

_State = Literal["free", "in a worker", "done", "here"]


def default_jobs() -> int:
    """The cores that this process may use, within its container's quota if it has one."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        with suppress(OSError, ValueError):
            quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
            cores = min(cores, math.ceil(quota / period))
    return min(cores, MOST_JOBS)


def in_order(
    items: Iterable[Any], *, here: Work, in_worker: Work, jobs: int, on_progress: OnProgress
) -> Generator[Any, None, None]:
    """Yield each item's result as soon as those before it are out. Close it to end the workers.

    This process does whatever is due and no worker has taken, or has failed at. Progress is that
    of the item that is due, and Ctrl-C reaches the work on that item wherever it runs.
    """
    if jobs == 1:
        yield from (here(item, on_progress) for item in items)
        return
    with closing(_Pool(items, in_worker, jobs)) as pool:
        while task := pool.next_due():
            try:
                while not pool.wait_for(task, SECONDS_BETWEEN_REPORTS):
                    if task.progress:
                        on_progress(task.progress)
            except KeyboardInterrupt:
                pool.interrupt.set()
                if pool.wait_for(task, SECONDS_TO_STOP) and task.state == "done":
                    yield task.result
                raise
            yield task.result if task.state == "done" else here(task.item, on_progress)


@dataclass(eq=False)
class _Task:
    item: Any
    state: _State = "free"
    progress: Progress | None = None
    result: Any = None

    def report(self, progress: Progress) -> None:
        self.progress = progress


class _Pool:
    """One thread reads the items, since that may block, and one thread serves each worker."""

    def __init__(self, items: Iterable[Any], work: Work, jobs: int) -> None:
        self.interrupt = Event()
        self._jobs = jobs
        self._closing = Event()
        self._changed = Condition()
        self._tasks: deque[_Task] = deque()
        """All that are not yet due. The free ones are the last."""
        self._free: deque[_Task] = deque()
        self._due: _Task | None = None
        self._busy_workers = 0
        self._end: BaseException | None = None
        """What ended the items."""
        Thread(target=self._read, args=(items,), daemon=True).start()
        self._servers = [
            Thread(target=self._serve, args=(work, rank), daemon=True) for rank in range(jobs)
        ]
        for server in self._servers:
            server.start()

    def next_due(self) -> _Task | None:
        """The next task in order, which is this process's own if it was still free."""
        with self._changed:
            self._due = None
            # On Windows, Ctrl-C cannot end a wait that has no timeout.
            while not (self._tasks or self._end):
                self._changed.wait(SECONDS_BETWEEN_REPORTS)
            if self._tasks:
                self._due = self._tasks.popleft()
                if self._due.state == "free":
                    self._free.popleft().state = "here"
                self._changed.notify_all()
            elif self._end and not isinstance(self._end, StopIteration):
                raise self._end
            return self._due

    def wait_for(self, task: _Task, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: task.state != "in a worker", seconds)

    def close(self) -> None:
        self._closing.set()
        with self._changed:
            self._changed.notify_all()
        for server in self._servers:
            server.join(SECONDS_TO_STOP)

    def _read(self, items: Iterable[Any]) -> None:
        end: BaseException = StopIteration()
        try:
            for task in map(_Task, items):
                with self._changed:
                    if not self._wait_until(lambda: len(self._tasks) < READ_AHEAD):
                        return
                    self._tasks.append(task)
                    self._free.append(task)
                    self._changed.notify_all()
        except Exception as error:
            end = error
        with self._changed:
            self._end = end
            self._changed.notify_all()

    def _serve(self, work: Work, rank: int) -> None:
        """Start a worker once there is enough to do for so many, and keep it busy."""
        self._closing.wait(SECONDS_ALONE)
        with self._changed:
            if not self._wait_until(lambda: bool(self._free) and len(self._tasks) > rank):
                return
        with suppress(OSError, EOFError), closing(Worker(self._closing)) as worker:
            worker.load(work)
            while task := self._take():
                state: _State = "here"
                try:
                    with suppress(WorkError):
                        task.result = worker.do(task.item, task.report, self.interrupt)
                        state = "done"
                finally:
                    self._hand_in(task, state)

    def _take(self) -> _Task | None:
        with self._changed:
            if not self._wait_until(lambda: bool(self._free) and self._busy() < self._jobs):
                return None
            self._busy_workers += 1
            self._free[0].state = "in a worker"
            return self._free.popleft()

    def _hand_in(self, task: _Task, state: _State) -> None:
        with self._changed:
            self._busy_workers -= 1
            task.state = state
            self._changed.notify_all()

    def _busy(self) -> int:
        return self._busy_workers + (self._due is not None and self._due.state == "here")

    def _wait_until(self, condition: Callable[[], bool]) -> bool:
        """Wait, holding the lock. False if the pool is to take on no more."""
        self._changed.wait_for(lambda: self._closing.is_set() or condition())
        return not (self._closing.is_set() or self.interrupt.is_set())
