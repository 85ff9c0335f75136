"""Moves and solutions, in words and in JSON."""

from typing import Any

from exabot.cli.console import count, say
from exabot.cli.steps import BoardPrinter
from exabot_solver import CardMove, Pancakes, Sliding, Solution
from exabot_solver.board import Board
from exabot_solver.sliding.rules import BLANK


def describe_move(board: Board[Any], move: Any) -> str:
    """What a person does to make the move on this board."""
    if isinstance(board, Sliding):
        step = board.tiles.index(BLANK) - board.tiles.index(move)
        directions = {1: "right", -1: "left", board.width: "down", -board.width: "up"}
        return f"slide {move} {directions[step]}"
    return f"flip the top {move}" if isinstance(board, Pancakes) else f"move {move}"


def move_json(move: Any) -> Any:
    return move.to_json() if isinstance(move, CardMove) else move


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


def solution_json(puzzle: str, solution: Solution[Any]) -> dict[str, Any]:
    return {
        "puzzle": puzzle,
        "status": solution.status,
        "optimal": solution.optimal,
        "moves": [move_json(move) for move in solution.moves],
        "seconds": round(solution.seconds, 6),
        "lower_bound": None if solution.status == "unsolvable" else solution.lower_bound,
        "expanded": solution.expanded,
    } | ({"message": solution.explanation} if solution.explanation else {})


def print_solution(board: Board[Any] | None, solution: Solution[Any], *, steps: bool) -> None:
    """The board, each move (with the board after it, for `steps`), and how the search ended."""
    if board is not None:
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
        say(f"{number:{digits}}. {describe_move(board, move)}")
        board = board.apply(move)
        if steps:
            printer.show(board, move)
        if steps or number == len(solution.moves):
            say()
