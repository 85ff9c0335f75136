"""`exabot solve --batch`: one board a line, and one result a line."""

import sys
from contextlib import closing
from io import BufferedReader
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import one_line, solution_json, warning_json
from exabot.cli.solve import Request
from exabot.cli.sources import boards_in_batch, open_source
from exabot.terminal.console import count, is_terminal, note, say, say_json, warn
from exabot.terminal.files import SIGNATURE_BYTES, picture_format, refuse_report
from exabot.terminal.progress import ProgressDisplay
from exabot_solver import InputError, Solution
from exabot_solver.search.budget import Progress
from exabot_solver.workers import Problem, solve_all


def solve_batch(source: str, request: Request, jobs: int | None) -> int:
    boards = faults = 0

    def show(progress: Progress) -> None:
        display.update(progress, f"board {boards + 1:,}")

    with open_source(source) as (shared, name), ProgressDisplay() as display:
        # A thread reads ahead. Python aborts at exit if one is still waiting on its own stdin.
        file = BufferedReader(shared.raw)
        refuse_report(name, file.peek(SIGNATURE_BYTES))
        if picture_format(file.peek(SIGNATURE_BYTES)):
            raise InputError(f"{name} is a picture, but --batch takes text with one board a line")
        lines = boards_in_batch(file, request.puzzle, request.goal, request.method)
        problems = (
            Problem(board, request.method, request.timeout, label=(line, warnings))
            for line, board, warnings in lines
        )
        with closing(solve_all(problems, jobs, show)) as answers:
            for problem, answer in answers:
                if is_terminal(sys.stdout):
                    display.clear()
                _print_answer(problem, answer, as_json=request.as_json)
                boards += 1
                faults += isinstance(answer, InputError)
                display.update(Progress(f"{count(boards, 'board')} done", expanded=0))
    if not boards:
        raise InputError(f"{name} is empty, or holds only comments")
    if faults:
        note(f"Error: {faults:,} of {count(boards, 'line')} could not be used.")
    return ExitCode.BAD_INPUT if faults else ExitCode.DONE


def _print_answer(problem: Problem, answer: Solution[Any] | InputError, *, as_json: bool) -> None:
    line, warnings = problem.label
    for warning in warnings:
        warn(warning)
    if isinstance(answer, InputError):
        record = {"status": "error", "error": str(answer)}
        words = " ".join(f"Error: {str(answer).removeprefix(f'line {line}: ')}".split())
    else:
        record, words = solution_json(problem.board, answer), one_line(problem.board, answer)
    if as_json:
        say_json(record | warning_json(warnings) | {"line": line})
    else:
        say(f"line {line}: {words}")
