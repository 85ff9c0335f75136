"""Moves and solutions, in words and in JSON."""

from typing import Any

from exabot.cli.console import count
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
