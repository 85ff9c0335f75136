"""The pancake stack, as the rest of the solver sees it."""

from collections.abc import Mapping
from typing import Any

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.pancake.text import read_pancakes
from exabot_solver.puzzle import Method, Puzzle
from exabot_solver.text.lines import Text, quoted
from exabot_solver.text.numbers import is_number
from exabot_solver.text.records import each


class PancakePuzzle(Puzzle):
    name, board_type, json_key = Pancakes.puzzle, Pancakes, "stack"

    def methods(self) -> Mapping[str, Method]:
        from exabot_solver.pancake.solving import METHODS

        return METHODS

    def read_text(self, text: Text) -> Pancakes:
        return read_pancakes(text)

    def read_json(self, record: Mapping[str, Any]) -> Pancakes:
        return Pancakes(each(record["stack"], _pancake))

    def belongs(self, token: str) -> bool:
        return is_number(token)


def _pancake(value: object) -> object:
    # Only NaN differs from itself.
    if value is None or isinstance(value, bool | list | dict) or value != value:
        raise InputError(f"{quoted(value)} is not a pancake: write numbers or letters")
    return value
