"""Solve a stream of boards on several cores, with the answers in order.

This process starts alone, and hands boards to workers only once it falls behind. It also solves
whatever a worker has failed at. Beside each board's future, a narrow channel carries the progress
of the board that is due, and the word to stop.
"""

import math
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any, NamedTuple

from exabot_solver.api import solve
from exabot_solver.errors import InputError
from exabot_solver.puzzles import DEFAULT_METHOD
from exabot_solver.search.budget import MEMORY, OnProgress, Progress
from exabot_solver.solution import Interrupted, Solution

MOST_JOBS = 16
"""Unless more are asked for. Each worker takes some 30 MB before it does anything."""
MOST_JOBS_ON_WINDOWS = 61
"""Python's pool refuses more there, as Windows waits for at most 64 handles at once."""
CPU_QUOTA_FILE = Path("/sys/fs/cgroup/cpu.max")
WORKERS_MEMORY = MEMORY // 2
"""For the searches of all workers together. A board that needs more is solved again, here."""
READ_AHEAD = 256
"""How many boards may be under way, so that the others go on while one takes long."""

SECONDS_ALONE = 0.05
"""Of processor time. Work that is over by then starts no process."""
SECONDS_TO_HAND_OVER = 0.001
"""Nor do any number of boards that each take less than this."""
SECONDS_BETWEEN_REPORTS = 0.05
"""Every wait is cut into such pieces. On Windows, Ctrl-C could not end it otherwise."""
SECONDS_TO_STOP = 2.0
STOP = -1
"""In place of the number of the board that is due."""

Answer = Solution[Any] | InputError


class Problem(NamedTuple):
    board: Any
    """Or the `InputError` that took its place, which is then its answer."""
    method: str = DEFAULT_METHOD
    timeout: float | None = None
    label: Any = None
    """Whatever the caller wants back with the answer."""
    heuristic: Any = None


def default_jobs() -> int:
    """The cores that this process may use, within its container's quota if it has one."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    with suppress(OSError, ValueError):  # There is no such file, or its quota is "max".
        quota, period = map(int, CPU_QUOTA_FILE.read_bytes().split())
        cores = min(cores, math.ceil(quota / period))
    return min(cores, MOST_JOBS)


def solve_all(
    problems: Iterable[Problem], jobs: int | None, on_progress: OnProgress
) -> Generator[tuple[Problem, Answer], None, None]:
    """Each problem with its answer, once those before it are out. Close it to end the workers.

    On Ctrl-C it first yields the best plan so far for the problem that is due, if there is one.
    """
    with closing(_Batch(problems, jobs, on_progress)) as batch:
        for problem, answer in batch.answers():
            if isinstance(answer, Solution) and answer.stopped_by == "user":
                if answer.status == "solved":
                    yield problem, answer
                raise KeyboardInterrupt
            yield problem, answer
            if batch.is_interrupted:
                raise KeyboardInterrupt


def _answer(problem: Problem, on_progress: OnProgress, memory: int = MEMORY) -> Answer:
    board, method, timeout, _, heuristic = problem
    if isinstance(board, InputError):
        return board
    try:
        return solve(
            board,
            method=method,
            heuristic=heuristic,
            timeout=timeout,
            on_progress=on_progress,
            memory=memory,
        )
    except InputError as error:
        return error
    except Interrupted as stop:
        return stop.solution


@dataclass
class _Task:
    number: int
    problem: Problem
    future: Future[Answer] | None = None


class _Batch:
    """A thread reads the problems, since that may block. All else happens on the caller's."""

    def __init__(self, problems: Iterable[Problem], jobs: int | None, on_progress: OnProgress):
        self.is_interrupted = False
        self._problems, self._jobs, self._on_progress = problems, jobs, on_progress
        self._in_order: SimpleQueue[_Task | Exception] = SimpleQueue()
        self._unclaimed: deque[_Task] = deque()
        self._room = Semaphore(READ_AHEAD)
        self._is_closed = False
        self._workers: _Workers | None = None
        self._alone_until = time.thread_time() + SECONDS_ALONE

    def answers(self) -> Iterator[tuple[Problem, Answer]]:
        if self._jobs == 1:
            yield from ((each, _answer(each, self._on_progress)) for each in self._problems)
            return
        Thread(target=self._read, daemon=True).start()
        while task := self._next_due():
            if task.future is None:
                self._unclaimed.popleft()
            self._share()
            answer = self._from_worker(task) or _answer(task.problem, self._report_and_share)
            if not self._workers:
                earned = self._alone_until + SECONDS_TO_HAND_OVER
                self._alone_until = min(earned, time.thread_time() + SECONDS_ALONE)
            yield task.problem, answer

    def close(self) -> None:
        self._is_closed = True
        self._room.release()
        if self._workers:
            self._workers.close()

    def _read(self) -> None:
        try:
            for number, problem in enumerate(self._problems):
                self._room.acquire()
                if self._is_closed:
                    return
                self._unclaimed.append(task := _Task(number, problem))
                self._in_order.put(task)
            self._in_order.put(StopIteration())
        except Exception as error:
            self._in_order.put(error)

    def _next_due(self) -> _Task | None:
        while True:
            try:
                task = self._in_order.get(timeout=SECONDS_BETWEEN_REPORTS)
            except Empty:
                continue
            if isinstance(task, StopIteration):
                return None
            if isinstance(task, Exception):
                raise task
            self._room.release()
            return task

    def _from_worker(self, task: _Task) -> Answer | None:
        """Wait for the answer. None if no worker has the task, or it has failed."""
        if task.future is None or self._workers is None:
            return None
        try:
            self._workers.due.value = task.number
            while not wait([task.future], SECONDS_BETWEEN_REPORTS).done:
                self._share()
        except KeyboardInterrupt:
            self.is_interrupted, self._workers.due.value = True, STOP
            if not wait([task.future], SECONDS_TO_STOP).done or task.future.exception():
                raise
        return None if task.future.exception() else task.future.result()

    def _report_and_share(self, progress: Progress) -> None:
        self._on_progress(progress)
        self._share()

    def _share(self) -> None:
        """If this process is behind, hand over what is unclaimed. Pass on the workers' reports."""
        try:
            if self._jobs != 1 and self._unclaimed and time.thread_time() > self._alone_until:
                self._hand_over()
        except (OSError, NotImplementedError, BrokenExecutor):
            self._jobs = 1  # No process can start, or one was killed. The rest is done here.
        while self._workers and not self._workers.reports.empty():
            self._on_progress(self._workers.reports.get())

    def _hand_over(self) -> None:
        self._jobs = self._jobs or default_jobs()
        if sys.platform == "win32":
            self._jobs = min(self._jobs, MOST_JOBS_ON_WINDOWS)
        if self._jobs > 1:
            self._workers = self._workers or _Workers(self._jobs, len(self._unclaimed))
            while self._unclaimed and self._workers.are_ready():
                self._unclaimed[0].future = self._workers.submit(self._unclaimed[0])
                self._unclaimed.popleft()


class _Workers:
    """A pool of processes that are deaf to Ctrl-C, and end with this one."""

    def __init__(self, jobs: int, needed_now: int) -> None:
        import multiprocessing  # Slow to import, and a small batch does without.
        from concurrent.futures import ProcessPoolExecutor

        # If this process is killed, a helper of Python's tidies up, and need not say so.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
        # Windows can only spawn, and elsewhere it is unsafe to fork a process that has threads.
        context = multiprocessing.get_context("spawn")
        self.due, self.reports = context.RawValue("q", 0), context.SimpleQueue()
        self._memory = WORKERS_MEMORY // jobs
        self._children = multiprocessing.active_children
        self._others = set(self._children())
        self._pool = ProcessPoolExecutor(jobs, context, _begin_work, (self.due, self.reports))
        with _ctrl_c_blocked():
            self._starts = [self._pool.submit(os.getpid) for _ in range(min(jobs, needed_now))]

    def are_ready(self) -> bool:
        return any(start.done() for start in self._starts)

    def submit(self, task: _Task) -> Future[Answer]:
        with _ctrl_c_blocked():
            return self._pool.submit(_work, task.number, task.problem, self._memory)

    def close(self) -> None:
        for process in set(self._children()) - self._others:
            process.kill()
        self._pool.shutdown()


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block it in this thread, and so in a process that this thread starts. Windows cannot."""
    with ExitStack() as restore:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


# What follows runs in a worker.

_channel: Any = None


def _begin_work(due: Any, reports: Any) -> None:
    global _channel
    _channel = due, reports
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(number: int, problem: Problem, memory: int) -> Answer:
    due, reports = _channel
    reported = time.monotonic()

    def report(progress: Progress) -> None:
        nonlocal reported
        if due.value == STOP:
            raise KeyboardInterrupt
        is_time = due.value == number and time.monotonic() - reported > SECONDS_BETWEEN_REPORTS
        if is_time or progress.notice:
            reports.put(progress)
            reported = time.monotonic()

    answer = _answer(problem, report, memory)
    if isinstance(answer, Solution) and answer.stopped_by == "memory":
        raise MemoryError
    return answer
