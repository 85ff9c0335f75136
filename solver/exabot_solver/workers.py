"""Solve a stream of boards on several cores."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from exabot_solver import InputError, Interrupted, Solution, solve
from exabot_solver.pool import default_jobs, in_order
from exabot_solver.process import OnProgress
from exabot_solver.puzzle import DEFAULT_METHOD
from exabot_solver.search.budget import MEMORY

WORKERS_MEMORY = MEMORY // 2
"""For the searches of all workers together. A board that needs more is solved again, here."""


class Problem(NamedTuple):
    board: Any
    """Or the `InputError` that took its place, which is then its answer."""
    method: str = DEFAULT_METHOD
    timeout: float | None = None
    label: Any = None
    """Whatever the caller wants back with the answer."""


Answer = tuple[Problem, Solution[Any] | InputError]


def solve_all(
    problems: Iterable[Problem], jobs: int | None, on_progress: OnProgress
) -> Generator[Answer, None, None]:
    """Each problem with its answer, in order. Close it to end the workers.

    On Ctrl-C it first yields the best plan so far for the problem that is due, if there is one.
    """
    jobs = jobs or default_jobs()
    answers = in_order(
        problems,
        here=partial(_answer, MEMORY),
        in_worker=partial(_answer, WORKERS_MEMORY // jobs),
        jobs=jobs,
        on_progress=on_progress,
    )
    with closing(answers):
        for problem, answer in answers:
            is_stopped = isinstance(answer, Solution) and answer.stopped_by == "user"
            if not is_stopped or answer.status == "solved":
                yield problem, answer
            if is_stopped:
                raise KeyboardInterrupt


def _answer(memory: int, problem: Problem, on_progress: OnProgress) -> Answer:
    board, method, timeout, _ = problem
    if isinstance(board, InputError):
        return problem, board
    try:
        found = solve(board, method=method, timeout=timeout, on_progress=on_progress, memory=memory)
    except InputError as error:
        return problem, error
    except Interrupted as stop:
        return problem, stop.solution
    if found.stopped_by == "memory" and memory < MEMORY:
        raise MemoryError
    return problem, found
