"""What the solver raises when it is handed something it cannot work with."""

from collections.abc import Iterable
from typing import NamedTuple

_LONGEST_QUOTE = 30


class InputError(ValueError):
    """A board, move or option is wrong. The message names the fault."""


class NotTextError(InputError):
    """The bytes are not text in any encoding."""


class Choice(NamedTuple):
    """Something that a text may mean, and what says so: an edit, a puzzle's name, or a batch."""

    meaning: str
    edit: str = ""
    puzzle: str = ""
    batch: bool = False


class ChoiceError(InputError):
    """A fault in a text, with the choices that settle it."""

    def __init__(self, fault: str, choices: Iterable[Choice] = ()) -> None:
        super().__init__(fault)
        self.fault, self.choices = fault, tuple(choices)

    def worded(self, name_puzzle: str, use_batch: str) -> str:
        """The message, given the words for the two options. `{}` stands for the puzzle."""
        parts = [self.fault]
        for meaning, edit, puzzle, batch in self.choices:
            steps = edit, puzzle and name_puzzle.format(puzzle), use_batch if batch else ""
            parts.append(f"for {meaning}, {' and '.join(filter(None, steps))}")
        return "; ".join(parts)

    def __str__(self) -> str:
        return self.worded('add puzzle="{}"', "read each on its own")


def quoted(value: object, longest: int = _LONGEST_QUOTE) -> str:
    """Users' text as it may appear in a message: short, with control codes spelt out."""
    text = repr(value)
    return text if len(text) <= longest else f"{text[:longest]}..."
