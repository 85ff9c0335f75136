"""The sliding board, as the rest of the solver sees it."""

from collections.abc import Iterable, Mapping
from typing import Any

from exabot_solver.errors import InputError
from exabot_solver.puzzle import Method, Puzzle
from exabot_solver.sliding.goals import DEFAULT_GOAL, NAMED_GOALS, read_goal
from exabot_solver.sliding.rules import Sliding
from exabot_solver.sliding.text.goal_label import split_off_goal
from exabot_solver.sliding.text.rows import is_grid, read_rows
from exabot_solver.sliding.text.signs import NOT_A_TILE, belongs_to_grid, holds_whole_board
from exabot_solver.text.lines import Text, quoted
from exabot_solver.text.records import each


class SlidingPuzzle(Puzzle):
    name, board_type, json_key = Sliding.puzzle, Sliding, "rows"
    default_goal = DEFAULT_GOAL

    def methods(self) -> Mapping[str, Method]:
        from exabot_solver.sliding.solving import METHODS

        return METHODS

    def read_text(self, text: Text) -> Sliding:
        board, goal = split_off_goal(text, NAMED_GOALS)
        return Sliding(read_rows(board), DEFAULT_GOAL if goal is None else goal)

    def read_json(self, record: Mapping[str, Any]) -> Sliding:
        goal = record.get("goal") or DEFAULT_GOAL
        if isinstance(goal, list) and all(type(tile) is int for tile in goal):
            goal = " ".join(map(str, goal))
        return Sliding(_rows(record["rows"]), goal if isinstance(goal, str) else _rows(goal))

    def wins(self, board: Sliding, moves: Iterable[int]) -> bool:
        return board.apply_all(moves).won

    def belongs(self, token: str) -> bool:
        return belongs_to_grid(token)

    def recognises(self, text: Text) -> bool:
        board, goal = split_off_goal(text, NAMED_GOALS)
        return goal is not None or is_grid(board)

    def resembles(self, text: Text) -> bool:
        return holds_whole_board(text.lines[-1])

    def check_goal(self, goal: Any) -> None:
        # Whether tiles make a goal can depend on the size of the board.
        if isinstance(goal, str) and not any(map(str.isdecimal, goal)):
            read_goal(goal)

    def with_goal(self, board: Sliding, goal: Any) -> Sliding:
        return Sliding(board.rows, goal)


def _rows(values: object) -> list[list[int]]:
    return each(values, lambda row: each(row, _tile))


def _tile(value: object) -> int:
    if type(value) is not int:
        raise InputError(f"{quoted(value)} {NOT_A_TILE}")
    return value
