"""Different boards that can be solved, at an exact distance from the goal if that is asked."""

import math
import time
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from exabot_solver.api import solve
from exabot_solver.errors import InputError
from exabot_solver.puzzles import puzzle_meant, puzzle_named
from exabot_solver.search.budget import OnProgress, Progress
from exabot_solver.search.state_graph import StateGraph

MOST_BOARDS = 100_000
DEEPEST_MOVES = 10_000
NEAR_STATES = 30_000
"""Of a space that is not small, only about so many are listed: those nearest to the goal."""
STIRRING_STEP_SHARE = 0.05
PATIENCE_SECONDS = 10.0


def generate(
    puzzle: str,
    size: str | int | tuple[int, int] | None = None,
    *,
    count: int = 1,
    depth: int | None = None,
    seed: int | None = None,
    goal: Any = None,
    timeout: float = PATIENCE_SECONDS,
    on_progress: OnProgress = lambda _: None,
) -> list[Any]:
    """Different solvable boards of a size such as `"3x3"`, or of so many pancakes.

    `depth` is the length of their shortest plans. Raises `InputError` if there are not so many
    boards, or if `timeout` seconds pass with no new one proved to have that depth.
    """
    puzzle_meant(puzzle, goal=goal)
    _check_limits(count, depth)
    if isinstance(size, tuple | list):
        size = "x".join(map(str, size))
    graph = puzzle_named(puzzle).graph_type().of_size(None if size is None else str(size), goal)
    chance = Random(seed)

    if depth is None:
        _check_count(count, graph.count, "of this size can be solved")
    elif depth > graph.most_moves:
        raise InputError(f"no board of this size needs more than {graph.most_moves} moves")
    elif (layer := _whole_layer(graph, depth)) is not None:
        _check_count(count, len(layer), f"of this size have a depth of {depth}")
        return [graph.board(state) for state in chance.sample(layer, count)]

    boards: dict[Any, None] = {}
    deadline = time.monotonic() + timeout

    def report(progress: Progress | None = None) -> None:
        nonlocal deadline
        if progress and (progress.share is not None or progress.notice):
            deadline = time.monotonic() + timeout  # The one-off building of tables is not counted.
        else:
            progress = Progress("generating boards", 0, len(boards) / count)
        on_progress(progress)
        if depth is not None and time.monotonic() > deadline:
            raise InputError(
                f"no new board was proved to need exactly {depth} moves in {timeout:g} s; "
                "ask for a likelier depth, or give a longer timeout"
            )

    shuffled = iter(partial(graph.shuffled, chance), None)
    candidates = shuffled if depth is None else _at_depth(graph, depth, chance, report)
    while len(boards) < count:
        if (board := next(candidates)) not in boards:
            boards[board], deadline = None, time.monotonic() + timeout
        report()
    return list(boards)


def _check_limits(count: int, depth: int | None) -> None:
    if not 1 <= count <= MOST_BOARDS:
        raise InputError(f"the count is 1 to {MOST_BOARDS:,} boards, not {count:,}")
    if depth is not None and depth not in range(DEEPEST_MOVES + 1):
        raise InputError(
            f"the depth is a whole number of moves, up to {DEEPEST_MOVES:,}, not {depth}"
        )


def _check_count(wanted: int, available: int | None, which: str) -> None:
    if available is not None and wanted > available:
        raise InputError(f"{wanted:,} different boards are too many: only {available:,} {which}")


def _whole_layer(graph: StateGraph, depth: int) -> list[Any] | None:
    """Every state of the depth, or None if they are too many to list."""
    if graph.goal is None:
        return None
    branching = len(graph.successors(graph.goal))
    for distance, layer in enumerate(graph.layers(graph.goal)):
        if distance == depth:
            return layer
        if not graph.is_small and len(layer) * branching > NEAR_STATES:
            return None
    raise InputError(f"no board of this size needs more than {distance} moves")


def _at_depth(graph: StateGraph, depth: int, chance: Random, report: OnProgress) -> Iterator[Any]:
    """Stir the goal and solve it. After a board that is too easy, stir more, and else less."""
    moves = depth
    while True:
        report(Progress("stirring", 0))
        board = graph.stirred(chance, moves)
        at_least, at_most = _length_of(board, depth, report)
        if at_least == depth == at_most:
            yield board
            continue
        # An even step, since on a sliding board the parity of the stirring is that of every plan.
        step = 2 * math.ceil(STIRRING_STEP_SHARE * moves / 2)
        moves = moves + step if at_most < depth else max(depth, moves - step)


class _OtherDepthError(Exception):
    """Ends a solve that has ruled out the wanted depth."""


def _length_of(board: Any, depth: int, report: OnProgress) -> tuple[float, float]:
    """Bounds on the shortest plan, narrowed only until they rule the depth in or out."""

    def watch(progress: Progress) -> None:
        report(progress)
        bounds = progress.lower_bound, math.inf if progress.length is None else progress.length
        if not bounds[0] <= depth <= bounds[1]:
            raise _OtherDepthError(*bounds)

    try:
        solution = solve(board, on_progress=watch)
    except _OtherDepthError as settled:
        return settled.args[0], settled.args[1]
    return solution.lower_bound, len(solution.moves)
