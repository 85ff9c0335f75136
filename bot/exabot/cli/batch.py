"""Many boards from one file: the options that give its shape, and `solve --batch`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BufferedReader
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from exabot.cli.exits import ExitCode
from exabot.terminal.console import count, is_terminal, note, say, say_json

if TYPE_CHECKING:
    from exabot_solver import InputError, Solution
    from exabot_solver.batch import Entry

Skip = Annotated[
    int | None, Option(min=0, metavar="N", help="Leave out N lines at the top of the batch.")
]
Columns = Annotated[
    str | None,
    Option(
        metavar="A-B",
        help="Take each board of the batch from these fields, counted from 1. "
        "2- is all but the first.",
    ),
]


@contextmanager
def open_batch(
    source: str,
    puzzle: str | None,
    goal: str | None,
    *,
    method: str = "auto",
    skip: int | None = None,
    columns: str | None = None,
) -> Iterator[Iterator["Entry"]]:
    """The entries of a file or of standard input, with all advice worded as options."""
    from exabot.cli import sources
    from exabot.terminal.files import SIGNATURE_BYTES, picture_format, refuse_report
    from exabot_solver import InputError
    from exabot_solver.batch import parse_batch

    def entries() -> Iterator["Entry"]:
        entry = None
        try:
            for entry in parse_batch(file, puzzle, aim, method=method, skip=skip, columns=columns):
                if isinstance(entry.board, InputError):
                    entry = entry._replace(board=sources.in_flags(entry.board))
                yield entry
        except InputError as doubt:
            raise sources.in_flags(doubt) from None
        if entry is None:
            raise InputError(f"{name} holds no board: it is empty, or only comments or a title")

    aim = sources.written_goal(sources.goal_from_argument(goal))
    with sources.open_source(source) as (shared, name):
        # A thread reads ahead. Python aborts at exit if one is still waiting on its own stdin.
        file = BufferedReader(shared.raw)
        refuse_report(name, file.peek(SIGNATURE_BYTES))
        if picture_format(file.peek(SIGNATURE_BYTES)):
            raise InputError(f"{name} is a picture, but a batch is text")
        yield entries()


def solve_batch(
    entries: Iterator["Entry"], timeout: float | None, jobs: int | None, as_json: bool, **how: Any
) -> int:
    """Print one result for each entry. `how` is the method and the like, for each `Problem`."""
    from exabot.terminal.progress import ProgressDisplay
    from exabot_solver import InputError
    from exabot_solver.search.budget import Progress
    from exabot_solver.workers import Problem, solve_all

    boards = faults = 0

    def show(progress: Progress) -> None:
        display.update(progress, f"board {boards + 1:,}")

    problems = (Problem(entry.board, timeout=timeout, label=entry, **how) for entry in entries)
    with ProgressDisplay() as display, closing(solve_all(problems, jobs, show)) as answers:
        for problem, answer in answers:
            if is_terminal(sys.stdout):
                display.clear()
            (_print_json if as_json else _print_words)(problem.label, answer)
            boards += 1
            faults += isinstance(answer, InputError)
            display.update(Progress(f"{count(boards, 'board')} done", expanded=0))
    if faults:
        note(f"Error: {faults:,} of {count(boards, 'board')} could not be used.")
    return ExitCode.BAD_INPUT if faults else ExitCode.DONE


def _print_json(entry: "Entry", answer: "Solution[Any] | InputError") -> None:
    from exabot.cli.output import solution_json

    if isinstance(answer, Exception) or isinstance(entry.board, Exception):
        record: dict[str, object] = {"status": "error", "error": str(answer)}
    else:
        record = solution_json(entry.board, answer)
    board = None if isinstance(entry.board, Exception) else str(entry.board)
    source = {"line": entry.line, "id": entry.id, "board": board}
    say_json(record | {name: value for name, value in source.items() if value is not None})


def _print_words(entry: "Entry", answer: "Solution[Any] | InputError") -> None:
    from exabot.cli.output import verdict
    from exabot_solver.board import one_line

    named = "" if entry.id is None else f"Id: {entry.id}."
    if isinstance(answer, Exception) or isinstance(entry.board, Exception):
        fault = str(answer).removeprefix(f"line {entry.line}: ")
        words = f"Error: {fault}{named and '.'} {named}"
    else:
        board = one_line(entry.board)
        moves = ", ".join(map(str, answer.moves))
        details = f"Moves: {moves}" if moves else answer.explanation
        words = f"{verdict(answer)} Puzzle: {entry.board.puzzle}. {named} Board: {board}. {details}"
    say(f"line {entry.line}: {' '.join(words.split())}")
