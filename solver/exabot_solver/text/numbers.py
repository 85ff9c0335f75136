"""Numbers among the tokens of a line."""

import re
from collections.abc import Sequence
from functools import lru_cache

from exabot_solver.text.lines import Line

# Bounded, so that every match is a finite number that Python agrees to convert.
_INTEGER = re.compile(r"[-+]?\d{1,100}")
_NUMBER = re.compile(r"[-+]?(\d{1,100}(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?")


def is_number(token: str) -> bool:
    return bool(_NUMBER.fullmatch(token))


def number(token: str) -> int | float:
    return int(token) if _INTEGER.fullmatch(token) else float(token)


@lru_cache(maxsize=1024)
def whole_number(token: str) -> int | None:
    return int(number(token)) if is_number(token) and float(token).is_integer() else None


def lone_number(line: Line) -> int | None:
    """The whole number that is all that the line holds."""
    tokens = line.tokens
    return whole_number(tokens[0]) if len(tokens) == 1 else None


def is_permutation(tokens: Sequence[str], start: int | None = None) -> bool:
    """Whether the tokens are each number once, counted from `start`, or else from 0 or 1."""
    numbers = set(map(whole_number, tokens))
    starts = (0, 1) if start is None else (start,)
    return any(numbers == set(range(first, first + len(tokens))) for first in starts)


def is_counted_row(rows: Sequence[Line]) -> bool:
    """Whether there is one row, below a number that says how long it is."""
    if len(rows) != 2:
        return False
    tokens = rows[1].tokens
    is_word = len(tokens) == 1 and tokens[0].isalpha()
    return lone_number(rows[0]) == len(tokens[0] if is_word else tokens) > 1
