"""Moves and solutions, in words and in JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from exabot.puzzles import puzzle_of
from exabot.terminal.boards import BoardPrinter
from exabot.terminal.console import count, say
from exabot.vision.observation import WinBanner
from exabot_solver import Solution
from exabot_solver.board import Board


def verdict(solution: Solution[Any]) -> str:
    """How the search ended, in one sentence."""
    if solution.status == "unsolvable":
        return "Unsolvable."
    if solution.status == "unknown":
        bound = f"; any takes at least {count(solution.lower_bound, 'move')}"
        return f"No solution was found{bound if solution.lower_bound else ''}."
    if not solution.moves:
        return "Already solved: no moves are needed."
    proof = f"not proved shortest (lower bound {solution.lower_bound:,})"
    length = count(len(solution.moves), "move")
    return f"Solved in {length}, {'the shortest possible' if solution.optimal else proof}."


def one_line(board: Board[Any], solution: Solution[Any]) -> str:
    """A whole result, for a batch."""
    moves = ", ".join(map(str, solution.moves))
    details = f"Moves: {moves}" if moves else solution.explanation
    return " ".join(f"{verdict(solution)} {heading(board)}. {details}".split())


def heading(board: Board[Any] | WinBanner) -> str:
    """Every printed result names its puzzle, so that a misread text shows."""
    return f"Puzzle: {board.puzzle}"


def warning_json(warnings: Sequence[str]) -> dict[str, str]:
    return {"warning": "; also, ".join(warnings)} if warnings else {}


def solution_json(board: Board[Any] | WinBanner, solution: Solution[Any]) -> dict[str, Any]:
    puzzle = puzzle_of(board)
    return (
        {
            "puzzle": puzzle.name,
            "status": solution.status,
            "optimal": solution.optimal,
            "moves": [puzzle.move_json(move) for move in solution.moves],
            "seconds": round(solution.seconds, 6),
            "lower_bound": None if solution.status == "unsolvable" else solution.lower_bound,
            "expanded": solution.expanded,
        }
        | puzzle.plan_fields(board, solution.moves)
        | ({"stopped_by": solution.stopped_by} if solution.stopped_by else {})
        | ({"message": solution.explanation} if solution.explanation else {})
    )


def print_solution(
    board: Board[Any] | WinBanner,
    solution: Solution[Any],
    *,
    steps: bool,
    notes: Mapping[int, str] | None = None,
) -> None:
    """The board, each move (with the board after it, for `steps`), and how the search ended.

    Each note goes above the move of its index.
    """
    say(heading(board))
    if not isinstance(board, WinBanner):
        _print_moves(board, solution, steps, notes or {})
    say(f"{verdict(solution)} {solution.explanation}".strip())
    if isinstance(board, WinBanner):
        return
    for name, value in puzzle_of(board).plan_fields(board, solution.moves).items():
        if value:
            say(f"{name.capitalize()}: {value}")
    if solution.expanded:
        say(f"Expanded {count(solution.expanded, 'position')} in {solution.seconds:.3f} s.")


def _print_moves(
    board: Board[Any], solution: Solution[Any], steps: bool, notes: Mapping[int, str]
) -> None:
    printer = BoardPrinter()
    printer.show(board)
    say()
    digits = len(str(len(solution.moves)))
    for number, move in enumerate(solution.moves, 1):
        if number - 1 in notes:
            say(notes[number - 1])
        say(f"{number:{digits}}. {puzzle_of(board).describe_move(board, move)}")
        board = board.apply(move)
        if steps:
            printer.show(board, move)
        if steps or number == len(solution.moves):
            say()
