"""`exabot hint`: whether a position can still be won, and by which next moves."""

import math
from typing import Any

from exabot.cli.console import count, say, say_json
from exabot.cli.exits import ExitCode
from exabot.cli.plans import describe_move, move_json, solution_json
from exabot.cli.progress import ProgressDisplay
from exabot.cli.steps import BoardPrinter
from exabot_solver import Solitaire, Solution, solve
from exabot_solver.board import Board
from exabot_solver.search.budget import Budget
from exabot_solver.solitaire.advice import Advice, advise

_WINNABLE = {"solved": True, "unsolvable": False, "unknown": None}


def hint(board: Board[Any] | None, timeout: float | None, *, as_json: bool) -> int:
    """Advise on the board; None stands for the solitaire's win banner."""
    advice = None
    solution: Solution[Any] = Solution("solved")
    with ProgressDisplay() as display:
        if isinstance(board, Solitaire):
            seconds = math.inf if timeout is None else timeout
            advice = advise(board, Budget(seconds, on_progress=display.update))
            solution = advice.solution
        elif board is not None:
            solution = solve(board, timeout=timeout, on_progress=display.update)

    if as_json:
        puzzle = Solitaire.puzzle if board is None else board.puzzle
        say_json(_hint_json(puzzle, solution) | (_advice_json(advice) if advice else {}))
    else:
        _print_hint(board, solution)
        if advice and solution.moves:
            _print_other_moves(advice)
    return ExitCode.DONE if solution.status == "solved" else ExitCode.FELL_SHORT


def _hint_json(puzzle: str, solution: Solution[Any]) -> dict[str, Any]:
    record = solution_json(puzzle, solution)
    # The effort of one search would say little about a hint, which takes many.
    del record["seconds"], record["expanded"]
    best = move_json(solution.moves[0]) if solution.moves else None
    return record | {"winnable": _WINNABLE[solution.status], "best": best}


def _advice_json(advice: Advice) -> dict[str, Any]:
    return {
        "safe": [move.to_json() | {"length": length} for move, length in advice.safe.items()],
        "losing": [move.to_json() for move in advice.losing],
        "undecided": [move.to_json() for move in advice.undecided],
    }


def _print_hint(board: Board[Any] | None, solution: Solution[Any]) -> None:
    if board is not None:
        BoardPrinter().show(board)
        say()
    if board is None or board.won:
        say("The game is already won.")
    elif solution.status == "solved":
        length = count(len(solution.moves), "move")
        say(f"It can be won, in {length}{'' if solution.optimal else ' or perhaps fewer'}.")
        say(f"{'Best' if solution.optimal else 'Next'}: {describe_move(board, solution.moves[0])}")
    elif solution.status == "unsolvable":
        say(f"It cannot be won. {solution.explanation}")
    else:
        say(f"Whether it can be won is not known. {solution.explanation}")


def _print_other_moves(advice: Advice) -> None:
    safe = [f"{move} (wins in {length})" for move, length in advice.safe.items()]
    groups = {
        "Moves that keep the win": safe,
        "Moves that lose": advice.losing,
        "Moves not judged in time": advice.undecided,
    }
    for heading, moves in groups.items():
        if moves:
            say("\n  ".join([f"\n{heading}:", *map(str, moves)]))
    if not advice.losing and not advice.undecided:
        say("\nNo move loses.")
