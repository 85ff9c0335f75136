"""One board's hint: finding it, and giving it in words or in JSON."""

from typing import Any

from exabot.cli.output import solution_json
from exabot.puzzles import frontend_of
from exabot.puzzles.frontend import Hint
from exabot.terminal.console import count, say
from exabot.vision.observation import WinBanner
from exabot_solver import Solution
from exabot_solver.board import Board, Json
from exabot_solver.search.budget import OnProgress

_WINNABLE = {"solved": True, "unsolvable": False, "unknown": None}


def find_hint(
    board: Board[Any] | WinBanner, timeout: float | None, on_progress: OnProgress
) -> Hint:
    if isinstance(board, WinBanner):
        return Hint(Solution("solved"))
    frontend = frontend_of(board)
    return frontend.hint(board, frontend.hint_seconds if timeout is None else timeout, on_progress)


def hint_json(board: Board[Any] | WinBanner, hint: Hint) -> Json:
    record = solution_json(board, hint.solution)
    # The effort of one search would say little about a hint, which takes many.
    del record["seconds"], record["expanded"]
    best = next(iter(record["moves"]), None)
    return record | {"winnable": _WINNABLE[hint.solution.status], "best": best} | hint.fields


def _lines(board: Board[Any] | WinBanner, hint: Hint) -> list[str]:
    solution = hint.solution
    if board.won:
        return ["The game is already won."]
    if solution.status == "unsolvable":
        return [f"It cannot be won. {solution.explanation}"]
    if solution.status == "unknown":
        return [f"Whether it can be won is not known. {solution.explanation}"]
    first = frontend_of(board).describe_move(board, solution.moves[0])
    length = count(len(solution.moves), "move")
    return [
        f"{'Best' if solution.optimal else 'Next'}: {first}",
        f"It can be won, in {length}{'' if solution.optimal else ' or perhaps fewer'}.",
        *hint.text.splitlines(),
    ]


def print_hint(board: Board[Any] | WinBanner, hint: Hint) -> None:
    if not isinstance(board, WinBanner):
        say(f"Puzzle: {board.puzzle}")
        frontend_of(board).show(board)
        say()
    say("\n".join(_lines(board, hint)))
