"""Boards from the JSON that `to_json` gives."""

import json
import math
from collections.abc import Callable
from typing import Any, TypeVar

from exabot_solver.errors import InputError
from exabot_solver.pancake.rules import Pancakes
from exabot_solver.sliding.goals import Goal
from exabot_solver.sliding.rules import Sliding
from exabot_solver.solitaire.cards import Card
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.text.cards import CARD_SPELLINGS
from exabot_solver.text.lines import quoted, split_lines
from exabot_solver.text.numbers import NOT_A_TILE

Item = TypeVar("Item")

_BOARD_KEYS = {Solitaire.puzzle: "columns", Sliding.puzzle: "rows", Pancakes.puzzle: "stack"}


def read_record(
    text: str, line_number: int, puzzle: str | None, goal: Goal
) -> Solitaire | Sliding | Pancakes:
    """Read the JSON object with which the text starts, on the given line of its file."""
    record = _load(text, line_number)
    held = next((name for name, key in _BOARD_KEYS.items() if key in record), None)
    if held is None and record.get("won") is True:
        raise InputError("this JSON is of the win banner: the game is won, and shows no board")
    if held is None:
        keys = ", ".join(f'"{key}"' for key in _BOARD_KEYS.values())
        raise InputError(f"this JSON holds no board: it has none of {keys}")
    for wanted in (puzzle, record.get("puzzle")):
        if wanted is not None and str(wanted).lower() != held:
            raise InputError(f"this JSON holds a {held} board, not a {quoted(wanted)} one")

    content = record[_BOARD_KEYS[held]]
    if held == Solitaire.puzzle:
        cell = None if record.get("cell") is None else _card(record["cell"])
        return Solitaire(_each(content, lambda column: _each(column, _card)), cell)
    if held == Sliding.puzzle:
        return Sliding(_each(content, lambda row: _each(row, _tile)), goal)
    return Pancakes(_each(content, _pancake))


def _load(text: str, line_number: int) -> dict[str, Any]:
    try:
        record, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        line = line_number + error.lineno - 1
        raise InputError(f"line {line}: the JSON is cut off or broken ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has too long a number") from error
    if rest := split_lines(text[end:], line_number + text.count("\n", 0, end)):
        raise rest[0].fault("more follows the JSON; for one board a line, use --batch")
    return {key.lower(): value for key, value in record.items()}


def _each(values: object, read: Callable[[Any], Item]) -> list[Item]:
    if not isinstance(values, list):
        raise InputError(f"the JSON has {quoted(values)} where a list belongs")
    return [read(value) for value in values]


def _card(value: object) -> Card:
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not a card")
    name = value.strip().lower()
    return CARD_SPELLINGS.get(name, name)


def _tile(value: object) -> int:
    if type(value) is not int:
        raise InputError(f"{quoted(value)} {NOT_A_TILE}")
    return value


def _pancake(value: object) -> object:
    if type(value) in (int, str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InputError(f"{quoted(value)} is not a pancake: write numbers or letters")
