"""Finding a board's JSON in a text."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from exabot_solver.errors import InputError
from exabot_solver.text.advice import AS_BATCH
from exabot_solver.text.lines import Line, quoted, split_lines

Item = TypeVar("Item")

RECORD_START = re.compile(r"""^[ \t\ufeff]*(\{\s*["'][^"'\n]*["']\s*:)""", re.MULTILINE)


def find_record(source: Line) -> tuple[list[Line], dict[str, Any]] | None:
    """The lines above the JSON object with which the text ends, and that object."""
    start = RECORD_START.search(source.text)
    if not start:
        return None
    above, rest = source.text[: start.start(1)], source.text[start.start(1) :]
    return split_lines(above, source.number), _load(rest, source.number + above.count("\n"))


def each(values: object, read: Callable[[Any], Item]) -> list[Item]:
    if not isinstance(values, list | tuple):
        raise InputError(f"the JSON has {quoted(values)} where a list belongs")
    return [read(value) for value in values]


def _load(text: str, line_number: int) -> dict[str, Any]:
    try:
        record, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        line = line_number + error.lineno - 1
        raise InputError(f"line {line}: the JSON is cut off or broken ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or has too long a number") from error
    if rest := split_lines(text[end:], line_number + text.count("\n", 0, end)):
        raise rest[0].fault(f"more follows the JSON; {AS_BATCH}")
    return dict(record)
