"""The whole way from a text to a plan, which is replayed before anyone sees it."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from exabot_solver.errors import InputError
from exabot_solver.parsing import parse_board
from exabot_solver.puzzles import DEFAULT_METHOD, PUZZLES, Puzzle, puzzle_meant, puzzle_of
from exabot_solver.search.budget import MEMORY, Budget, OnProgress, run_any_time
from exabot_solver.solution import Interrupted, Solution


def solve(
    board: Any,
    *,
    method: str = DEFAULT_METHOD,
    heuristic: str | Callable[[Any], float] | None = None,
    timeout: float | None = None,
    on_progress: OnProgress | None = None,
    on_plan: Callable[[tuple[Any, ...]], None] | None = None,
    memory: int = MEMORY,
    light: bool = False,
) -> Solution[Any]:
    """Find a plan for a board in any form, within `timeout` seconds and `memory` bytes.

    A `heuristic` is a name, or a function of one board, which never proves a plan shortest.
    `on_plan` gets each better plan as it is found, and an exception from either callback ends the
    search. A `light` solve uses no big table and little memory, so it can run beside other work.

    Raises `InputError` if the method or the heuristic does not fit the board. On Ctrl-C it raises
    `Interrupted`, a `KeyboardInterrupt` that holds the best solution so far.
    """
    board = as_board(board, method=method)
    puzzle = puzzle_of(board)
    run = _method(puzzle, method, heuristic)
    if timeout is not None and not timeout >= 0:
        raise InputError(f"the timeout must be zero or more seconds, not {timeout}")

    def checked(moves: tuple[Any, ...]) -> tuple[Any, ...]:
        if not puzzle.wins(board, moves):
            raise RuntimeError(f"the plan of the method {method!r} does not win")
        return moves

    started = time.perf_counter()
    seconds = math.inf if timeout is None else timeout
    pass_on = (lambda moves: on_plan(checked(moves))) if on_plan else None
    budget = Budget(seconds, memory, on_progress, on_plan=pass_on, light=light)
    solution = run_any_time(partial(run, board, budget), budget)
    if solution.status == "solved":
        checked(solution.moves)
    solution = replace(
        solution,
        expanded=budget.expanded,
        generated=budget.generated,
        stored=budget.stored,
        seconds=time.perf_counter() - started,
    )
    if solution.stopped_by == "user":
        raise Interrupted(solution)
    return solution


def as_board(given: Any, *, method: str = DEFAULT_METHOD) -> Any:
    """A board as it is, and anything else as `parse_board` reads it."""
    is_board = any(isinstance(given, puzzle.board_type) for puzzle in PUZZLES.values())
    return given if is_board else parse_board(given, method=method)


def _method(puzzle: Puzzle, name: str, heuristic: Any) -> Callable[[Any, Budget], Solution[Any]]:
    if name == DEFAULT_METHOD and heuristic is None:
        return puzzle.methods()[name]
    from exabot_solver.search.textbook import heuristic_for, method_name, solve_by

    puzzle_meant(puzzle.name, method=name)
    name, graph_type = method_name(name), puzzle.graph_type()
    heuristic = heuristic_for(name, heuristic, graph_type)
    if heuristic is None:
        return puzzle.methods()[name]
    return lambda board, budget: solve_by(name, heuristic, graph_type(board), budget)
