"""Solve any of the three puzzles, and check the plan before anyone sees it."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, reduce
from importlib import import_module
from typing import Any

from exabot_solver.board import Board, Move
from exabot_solver.errors import InputError
from exabot_solver.search.best import run_any_time
from exabot_solver.search.budget import MEMORY, Budget, Progress
from exabot_solver.solution import Interrupted, Solution

Method = Callable[[Any, Budget], Solution[Any]]


def solve(
    board: Board[Move],
    *,
    method: str = "auto",
    timeout: float | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    memory: int = MEMORY,
) -> Solution[Move]:
    """Find a plan for the board, within `timeout` seconds if given, and `memory` bytes.

    Raises `InputError` if the method does not fit the puzzle or its size. On Ctrl-C it raises
    `Interrupted`, a `KeyboardInterrupt` that holds the best solution so far.
    """
    methods: Mapping[str, Method] = import_module(f"exabot_solver.{board.puzzle}.solving").METHODS
    if method not in methods:
        raise InputError(
            f"the method {method!r} does not fit a {board.puzzle} board; "
            f"choose from: {', '.join(methods)}"
        )
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the timeout must be zero or more seconds, not {timeout}")

    started = time.perf_counter()
    budget = Budget(math.inf if timeout is None else timeout, memory, on_progress)
    solution = run_any_time(partial(methods[method], board, budget), budget)
    if solution.status == "solved":
        end = reduce(lambda position, move: position.apply(move), solution.moves, board)
        if not end.won:
            raise RuntimeError(f"the plan of the method {method!r} does not win")
    solution = replace(solution, expanded=budget.expanded, seconds=time.perf_counter() - started)
    if solution.stopped_by == "user":
        raise Interrupted(solution)
    return solution
