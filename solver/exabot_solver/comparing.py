"""Solve each board by each method, and sum up the rows by method."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from statistics import fmean
from typing import Any, NamedTuple

from exabot_solver.api import as_board
from exabot_solver.batch import Entry
from exabot_solver.board import Json, one_line
from exabot_solver.errors import InputError
from exabot_solver.puzzles import puzzle_meant, puzzle_of
from exabot_solver.search.budget import Budget, OnProgress, Progress
from exabot_solver.search.state_graph import Heuristic, StateGraph, heuristic_name
from exabot_solver.search.textbook import SEARCHES, heuristic_for, method_name
from exabot_solver.solution import Solution
from exabot_solver.workers import Answer, Problem, solve_all

USUAL_TIMEOUT_SECONDS = 10.0
COLUMNS = (
    *("line", "id", "board", "method", "heuristic", "status", "length", "optimal", "shortest"),
    *("expanded", "generated", "stored", "branching", "seconds", "stopped_by", "error"),
)
GivenMethod = str | tuple[str, Heuristic | None]


class Method(NamedTuple):
    name: str
    heuristic: Heuristic | None


class Comparison(list[Json]):
    """A row for each board and method, with the `COLUMNS` as its keys."""

    @property
    def by_method(self) -> dict[str, list[Json]]:
        """The rows under labels such as `astar:manhattan`."""
        groups: dict[str, list[Json]] = {}
        for row in self:
            is_informed = row["method"] in SEARCHES and SEARCHES[row["method"]].is_informed
            label = f"{row['method']}:{row['heuristic']}" if is_informed else row["method"]
            groups.setdefault(label, []).append(row)
        return groups

    @property
    def summary(self) -> list[Json]:
        """A row for each method. Its means are over the boards that it solved."""
        return [_summary(rows) for rows in self.by_method.values()]


def compare(
    boards: Iterable[Any],
    methods: Iterable[GivenMethod] | None = None,
    *,
    timeout: float | None = USUAL_TIMEOUT_SECONDS,
    jobs: int | None = 1,
    on_progress: OnProgress = lambda _: None,
) -> Comparison:
    """Solve each board by each method: `"astar"`, `"astar:misplaced"` or `("astar", function)`.

    `timeout` is for each solve. `jobs` is how many cores to use, or None for all.
    """
    if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
        raise TypeError(f"compare takes a list of boards, not {type(boards).__name__}")
    entries = [Entry(line, None, as_board(board)) for line, board in enumerate(boards, 1)]
    given = [methods] if isinstance(methods, str) else list(methods or ())
    return Comparison(compared_rows(entries, given, timeout, jobs, on_progress))


def compared_rows(
    entries: Sequence[Entry],
    given: Sequence[GivenMethod],
    timeout: float | None,
    jobs: int | None,
    on_progress: OnProgress,
) -> Iterator[Json]:
    """Each row as it is done. Its `shortest` is filled in later, once that is proved."""
    boards = [entry.board for entry in entries if not isinstance(entry.board, InputError)]
    if not boards:
        fault = f": {entries[0].board}" if entries else ""
        raise InputError(f"there is no board to compare on{fault}")
    if len(puzzles := sorted({board.puzzle for board in boards})) > 1:
        raise InputError(f"a comparison is of one puzzle, not of {' and '.join(puzzles)} boards")
    methods = _methods(given, boards[0], Budget(on_progress=on_progress))
    if any(callable(method.heuristic) for method in methods):
        jobs = 1  # A function from a notebook cannot be sent to another process.

    rows: list[list[Json]] = [[] for _ in entries]
    problems = [
        Problem(entry.board, name, timeout, (entry, own_rows, label), heuristic)
        for entry, own_rows in zip(entries, rows, strict=True)
        for (name, heuristic), label in methods.items()
    ]
    for problem, answer in _answers(problems, jobs, "comparing", on_progress):
        entry, own_rows, label = problem.label
        own_rows.append(_row(entry, problem.method, label, answer))
        _set_shortest(own_rows, next((row["length"] for row in own_rows if row["optimal"]), None))
        yield own_rows[-1]

    unproved = [
        Problem(entry.board, timeout=timeout, label=own_rows)
        for entry, own_rows in zip(entries, rows, strict=True)
        if any(row["status"] == "solved" and row["shortest"] is None for row in own_rows)
    ]
    for problem, answer in _answers(unproved, jobs, "proving the shortest plans", on_progress):
        if isinstance(answer, Solution) and answer.optimal:
            _set_shortest(problem.label, len(answer.moves))


def _methods(given: Sequence[GivenMethod], board: Any, budget: Budget) -> dict[Method, str | None]:
    """Each method once, with a name for its heuristic. Refuses any that does not fit the board."""
    graph = puzzle_of(board).graph_type()(board)
    methods: dict[Method, str | None] = {}
    for each in given or _usual_methods(graph):
        name, heuristic = _split(each)
        puzzle_meant(board.puzzle, method=name)
        method = Method(name, heuristic_for(name, heuristic, type(graph)))
        label = None
        if method.heuristic is not None:
            graph.estimator(method.heuristic, budget)  # Any tables are built before the timing.
            label = heuristic_name(method.heuristic)
            # Functions may share a name, as all lambdas do.
            while (name, label) in {(other.name, known) for other, known in methods.items()}:
                label += "'"
        methods.setdefault(method, label)
    return methods


def _usual_methods(graph: StateGraph) -> Iterator[str]:
    """Each search, and A* with each heuristic. In a large space a blind one would only time out."""
    for name, search in SEARCHES.items():
        if search.is_informed or graph.is_small or not graph.HEURISTICS:
            yield name
        if name == "astar":
            yield from (f"{name}:{heuristic}" for heuristic in graph.fitting_heuristics())


def _split(given: GivenMethod) -> tuple[str, Heuristic | None]:
    if isinstance(given, str):
        name, _, heuristic = given.partition(":")
        return method_name(name), heuristic or None
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise TypeError('a method is a name, or a name and a heuristic, as in ("astar", function)')
    return method_name(given[0]), given[1]


def _answers(
    problems: Sequence[Problem], jobs: int | None, activity: str, on_progress: OnProgress
) -> Iterator[tuple[Problem, Answer]]:
    done = 0

    def report(progress: Progress | None = None) -> None:
        notice = progress.notice if progress else ""
        on_progress(Progress(activity, 0, done / len(problems), notice=notice))

    with closing(solve_all(problems, jobs, report)) as answers:
        for answer in answers:
            yield answer
            done += 1
            report()


def _row(entry: Entry, method: str, heuristic: str | None, answer: Answer) -> Json:
    row: Json = dict.fromkeys(COLUMNS)
    row.update(line=entry.line, id=entry.id, method=method, heuristic=heuristic, optimal=False)
    if not isinstance(entry.board, InputError):
        row["board"] = one_line(entry.board)
    if isinstance(answer, InputError):
        return row | {"status": "error", "error": str(answer)}
    for name in ("status", "optimal", "expanded", "generated", "stored", "stopped_by"):
        row[name] = getattr(answer, name)
    row["seconds"] = round(answer.seconds, 6)
    if answer.status == "solved":
        row["length"] = len(answer.moves)
        if answer.moves and answer.generated:
            row["branching"] = round(effective_branching(answer.generated, len(answer.moves)), 4)
    return row


def _set_shortest(rows: list[Json], length: int | None) -> None:
    for row in rows:
        row["shortest"] = length


def effective_branching(generated: int, depth: int) -> float:
    """The b for which b + b**2 + ... + b**depth is the number of states generated."""
    low, high = 1.0, generated ** (1 / depth)
    while high - low > 1e-9:
        middle = (low + high) / 2
        in_tree = middle * (middle**depth - 1) / (middle - 1)
        low, high = (middle, high) if in_tree < generated else (low, middle)
    return float(high)


def _summary(rows: list[Json]) -> Json:
    solved = [row for row in rows if row["status"] == "solved"]
    excesses = [row["length"] / row["shortest"] for row in solved if row["shortest"]]
    outcomes = [row["stopped_by"] if row["status"] == "unknown" else row["status"] for row in rows]
    return {
        "method": rows[0]["method"],
        "heuristic": rows[0]["heuristic"],
        "boards": len(rows),
        "solved": len(solved),
        "unsolvable": outcomes.count("unsolvable"),
        "out_of_time": outcomes.count("time"),
        "out_of_memory": outcomes.count("memory"),
        "gave_up": outcomes.count("effort"),
        "errors": outcomes.count("error"),
        "length_ratio": _mean(excesses),
    } | {
        name: _mean([row[name] for row in solved if row[name] is not None])
        for name in ("length", "expanded", "generated", "stored", "branching", "seconds")
    }


def _mean(values: list[float]) -> float | None:
    return round(fmean(values), 6) if values else None
