"""Moves and solutions, in words and in JSON."""

from typing import Any

from exabot.console import count, say
from exabot.printing import BoardPrinter
from exabot.puzzles import puzzle_of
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
        | ({"message": solution.explanation} if solution.explanation else {})
    )


def print_solution(board: Board[Any] | WinBanner, solution: Solution[Any], *, steps: bool) -> None:
    """The board, each move (with the board after it, for `steps`), and how the search ended."""
    if not isinstance(board, WinBanner):
        _print_moves(board, solution, steps)
    say(f"{verdict(solution)} {solution.explanation}".strip())
    if solution.expanded:
        say(f"Expanded {count(solution.expanded, 'position')} in {solution.seconds:.3f} s.")


def _print_moves(board: Board[Any], solution: Solution[Any], steps: bool) -> None:
    printer = BoardPrinter()
    printer.show(board)
    say()
    digits = len(str(len(solution.moves)))
    for number, move in enumerate(solution.moves, 1):
        say(f"{number:{digits}}. {puzzle_of(board).describe_move(board, move)}")
        board = board.apply(move)
        if steps:
            printer.show(board, move)
        if steps or number == len(solution.moves):
            say()
