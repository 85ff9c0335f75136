"""Different boards that can be solved, at an exact distance from the goal if that is asked."""

import time
from collections.abc import Iterator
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
    if not 1 <= count <= MOST_BOARDS:
        raise InputError(f"the count is 1 to {MOST_BOARDS:,} boards, not {count:,}")
    if depth is not None and depth not in range(DEEPEST_MOVES + 1):
        raise InputError(
            f"the depth is a whole number of moves, up to {DEEPEST_MOVES:,}, not {depth}"
        )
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
    while len(boards) < count:
        progress = Progress("generating boards", 0, len(boards) / count)
        on_progress(progress)
        if depth is None:
            boards[graph.shuffled(chance)] = None
        else:
            proved = _proved_boards(graph, depth, chance, timeout, progress, on_progress)
            boards[next(board for board in proved if board not in boards)] = None
    return list(boards)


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


def _proved_boards(
    graph: StateGraph,
    depth: int,
    chance: Random,
    timeout: float,
    progress: Progress,
    on_progress: OnProgress,
) -> Iterator[Any]:
    """Stir the goal and solve it. The stirring grows or shrinks by what the last board missed."""
    deadline = time.monotonic() + timeout

    def watch(report: Progress) -> None:
        nonlocal deadline
        if report.share is not None:  # The one-off building of tables is not counted.
            deadline = time.monotonic() + timeout
        if time.monotonic() > deadline:
            raise InputError(
                f"no new board was proved to need exactly {depth} moves in {timeout:g} s; "
                "ask for a lower depth, or give a longer timeout"
            )
        on_progress(progress if report.share is None and not report.notice else report)

    moves = depth
    while True:
        watch(Progress("stirring", 0))
        solution = solve(board := graph.stirred(chance, moves), on_progress=watch)
        if solution.optimal and len(solution.moves) == depth:
            yield board
        moves = max(depth, moves + depth - len(solution.moves))
