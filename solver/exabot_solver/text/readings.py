"""The one rule of reading: one board is the answer, and several are a question.

A puzzle lists the forms in which its boards are written. Each form looks at the same `Text`, and
gives a `Reading`, or raises the reason why the text is no board, or gives None if the text has
another shape altogether.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.text.lines import Line

Item = TypeVar("Item")

SEVERAL = Choice("several boards", batch=True)
UNCHECKED = "stacks of any sizes"
"""The kind of a reading that proves nothing, since a header or a row of a grid passes too."""
DECLARED = "JSON objects"
"""The kind of a reading whose text names its puzzle."""
_MAX_SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Text:
    """One board's text, as the forms see it."""

    lines: Sequence[Line]
    """Those below the title."""
    rows: Sequence[Line]
    """The same words, in the rows that slashes and brackets make."""
    is_meant: bool = False
    """Whether the puzzle is settled, by an option or by marks that only it has."""
    title: Sequence[Line] = ()
    """What is left out above the board, or as a number in front of it."""
    source: str = ""
    """The whole text as it was given."""


class Reading(NamedTuple):
    """One thing that a text may mean."""

    board: Any
    """None for a meaning that cannot be solved as it is written, and so must be asked about."""
    meaning: str
    edit: str = ""
    """How to write it, so that no other form of its puzzle fits."""
    puzzle: str = ""
    kind: str = ""
    """What it checks itself as, in the plural. By default, as one of its puzzle's boards."""


Form = Callable[[Text], Reading | None]
Attempt = Reading | InputError


def attempts(puzzle: str, forms: Iterable[Form], text: Text) -> list[Attempt]:
    """What each form that fits the shape of the text makes of it."""
    found: list[Attempt] = []
    for form in forms:
        try:
            if reading := form(text):
                found.append(
                    reading._replace(puzzle=puzzle, kind=reading.kind or f"{puzzle} boards")
                )
        except InputError as fault:
            # A first row with many slips may have passed for prose.
            for line in () if isinstance(fault, ChoiceError) else text.title[-1:]:
                fault.args = (f"{fault} (line {line.number}, {quoted(line.text)}, was the title)",)
            found.append(fault)
    return found


def one_board(found: Sequence[Attempt]) -> Any:
    """The only board among the attempts. Failing any, the first fault is the nearest."""
    readings = {each.board or each.meaning: each for each in found if isinstance(each, Reading)}
    if not readings:
        faults = (each for each in found if isinstance(each, InputError))
        raise next(faults, InputError("this is no board in any form"))
    first, *others = readings.values()
    if first.board and not others:
        return first.board
    puzzles = [reading.puzzle for reading in readings.values()]
    choices = [
        Choice(
            meaning,
            edit if puzzles.count(puzzle) > 1 or not board else "",
            puzzle if len(set(puzzles)) > 1 else "",
        )
        for board, meaning, edit, puzzle, _ in readings.values()
    ]
    raise ChoiceError("this can be read in more than one way", choices)


def shown(rows: Iterable[Iterable[object]]) -> str:
    """A board on one short line, for a message."""
    return quoted(" / ".join(" ".join(map(str, row)) for row in rows), _MAX_SHOWN_CHARACTERS)


def each(values: object, read: Callable[[Any], Item]) -> list[Item]:
    """The items of a list in JSON."""
    if not isinstance(values, list | tuple):
        raise InputError(f"the JSON has {quoted(values)} where a list belongs")
    return [read(value) for value in values]
