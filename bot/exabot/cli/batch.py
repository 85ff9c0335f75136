"""`exabot solve --batch`: one board a line, and one result a line."""

import sys
from typing import Any

from exabot.cli.exits import ExitCode
from exabot.cli.plans import solution_json, verdict
from exabot.cli.solve import Request
from exabot.cli.sources import open_source
from exabot.console import count, is_terminal, note, say, say_json
from exabot.files import SIGNATURE_BYTES, picture_format
from exabot.progress import ProgressDisplay
from exabot_solver import InputError
from exabot_solver.board import Board
from exabot_solver.parsing import parse_batch
from exabot_solver.search.budget import Progress


def solve_batch(source: str, request: Request) -> int:
    boards = faults = 0
    with open_source(source) as (file, name), ProgressDisplay() as display:
        if picture_format(file.peek(SIGNATURE_BYTES)):
            raise InputError(f"{name} is a picture, but --batch takes text with one board a line")
        for line, board in parse_batch(file, request.puzzle, request.goal):
            boards += 1
            faults += not _answer_line(line, board, request, display)
            display.update(Progress(f"{count(boards, 'board')} done", expanded=0))
    if not boards:
        raise InputError(f"{name} is empty, or holds only comments")
    if faults:
        note(f"Error: {faults:,} of {count(boards, 'line')} could not be used.")
    return ExitCode.BAD_INPUT if faults else ExitCode.DONE


def _answer_line(
    line: int, board: Board[Any] | InputError, request: Request, display: ProgressDisplay
) -> bool:
    """Print the line's result, and say whether it held a board that the method fits."""
    try:
        if isinstance(board, InputError):
            raise board
        solution = request.solve(board, display)
    except InputError as error:
        record = {"status": "error", "error": str(error)}
        words = f"Error: {str(error).removeprefix(f'line {line}: ')}"
    else:
        record = solution_json(board, solution)
        moves = ", ".join(map(str, solution.moves))
        words = f"{verdict(solution)} {f'Moves: {moves}' if moves else solution.explanation}"

    if is_terminal(sys.stdout):
        display.clear()
    if request.as_json:
        say_json(record | {"line": line})
    else:
        say(f"line {line}: {' '.join(words.split())}")
    return record["status"] != "error"
