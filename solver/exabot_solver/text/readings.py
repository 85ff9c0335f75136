"""The one rule of reading: one board is the answer, and several are a question.

A puzzle lists the forms in which its boards are written. Each form looks at the same `Text`, and
gives a `Reading`, or raises the reason why the text is no board, or gives None if the text has
another shape altogether.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.text.lines import Line

Item = TypeVar("Item")

_LONGEST_BOARD_SHOWN = 60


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
    source: Line = Line(1, "", [])  # noqa: RUF009
    """The whole text as it was given, with the number of its first line."""


class Reading(NamedTuple):
    """One thing that a text may mean."""

    board: Any
    """None for a meaning that cannot be solved as it is written, and so must be asked about."""
    meaning: str
    edit: str = ""
    """How to write it, so that no other form of its puzzle fits."""


Form = Callable[[Text], Reading | None]
Outcome = Reading | InputError


def outcomes(forms: Iterable[Form], text: Text) -> list[Outcome]:
    """What each form that fits the shape of the text makes of it."""
    found: list[Outcome] = []
    for form in forms:
        try:
            if reading := form(text):
                found.append(reading)
        except InputError as fault:
            found.append(_noting_title(fault, text))
    return found


def _noting_title(fault: InputError, text: Text) -> InputError:
    """A first row with many slips may have passed for prose."""
    if not text.title or isinstance(fault, ChoiceError):
        return fault
    last = text.title[-1]
    return InputError(f"{fault} (line {last.number}, {quoted(last.text)}, was taken for a title)")


def one_board(found: Mapping[str, Sequence[Outcome]]) -> Any:
    """The only board among each puzzle's outcomes. Failing any, the first fault is the nearest."""
    readings: dict[Any, tuple[str, Reading]] = {}
    for puzzle, own in found.items():
        for outcome in own:
            if isinstance(outcome, Reading):
                readings.setdefault(outcome.board or outcome.meaning, (puzzle, outcome))
    if not readings:
        faults = (fault for own in found.values() for fault in own if isinstance(fault, InputError))
        raise next(faults, InputError(f"this is no {' or '.join(found)} board"))

    puzzles = [puzzle for puzzle, _ in readings.values()]
    (_, first), *others = readings.values()
    if first.board and not others:
        return first.board
    choices = [
        Choice(
            reading.meaning,
            reading.edit if puzzles.count(puzzle) > 1 or not reading.board else "",
            puzzle if len(set(puzzles)) > 1 else "",
        )
        for puzzle, reading in readings.values()
    ]
    raise ChoiceError("this can be read in more than one way", choices)


def shown(rows: Iterable[Iterable[object]]) -> str:
    """A board on one short line, for a message."""
    return quoted(" / ".join(" ".join(map(str, row)) for row in rows), _LONGEST_BOARD_SHOWN)


def each(values: object, read: Callable[[Any], Item]) -> list[Item]:
    """The items of a list in JSON."""
    if not isinstance(values, list | tuple):
        raise InputError(f"the JSON has {quoted(values)} where a list belongs")
    return [read(value) for value in values]
