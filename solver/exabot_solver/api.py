"""The whole way from a text to a plan, which is replayed before anyone sees it."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

from exabot_solver.board import Board, Move
from exabot_solver.errors import InputError
from exabot_solver.parsing import parse_board
from exabot_solver.puzzles import DEFAULT_METHOD, puzzle_meant, puzzle_of
from exabot_solver.search.budget import MEMORY, Budget, OnProgress, run_any_time
from exabot_solver.solution import Interrupted, Solution


def solve(
    board: Board[Move] | str | bytes | Mapping[str, Any],
    *,
    method: str = DEFAULT_METHOD,
    timeout: float | None = None,
    on_progress: OnProgress | None = None,
    on_plan: Callable[[tuple[Move, ...]], None] | None = None,
    memory: int = MEMORY,
    light: bool = False,
) -> Solution[Move]:
    """Find a plan for a board, its text or its JSON, within `timeout` seconds and `memory` bytes.

    `on_plan` gets each better plan as it is found, and an exception from either callback ends the
    search. A `light` solve uses no big table and little memory, so it can run beside other work.

    Raises `InputError` if the method does not fit the puzzle or its size. On Ctrl-C it raises
    `Interrupted`, a `KeyboardInterrupt` that holds the best solution so far.
    """
    if isinstance(board, str | bytes | Mapping):
        board = cast(Board[Move], parse_board(board, method=method))
    puzzle = puzzle_of(board)
    puzzle_meant(puzzle.name, method=method)
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the timeout must be zero or more seconds, not {timeout}")

    def checked(moves: tuple[Move, ...]) -> tuple[Move, ...]:
        if not puzzle.wins(board, moves):
            raise RuntimeError(f"the plan of the method {method!r} does not win")
        return moves

    started = time.perf_counter()
    seconds = math.inf if timeout is None else timeout
    pass_on = (lambda moves: on_plan(checked(moves))) if on_plan else None
    budget = Budget(seconds, memory, on_progress, on_plan=pass_on, light=light)
    solution = run_any_time(partial(puzzle.methods()[method], board, budget), budget)
    if solution.status == "solved":
        checked(solution.moves)
    solution = replace(solution, expanded=budget.expanded, seconds=time.perf_counter() - started)
    if solution.stopped_by == "user":
        raise Interrupted(solution)
    return solution
