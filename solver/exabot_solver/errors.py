"""What the solver raises when it is handed something it cannot work with."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

_MAX_QUOTE_CHARACTERS = 30


class InputError(ValueError):
    """A board, move or option is wrong. The message names the fault."""


class NotTextError(InputError):
    """The bytes are not text in any encoding."""


class Choice(NamedTuple):
    """Something that a text may mean, and what says so: an edit, options, or a batch."""

    meaning: str
    edit: str = ""
    puzzle: str = ""
    skip: int | str = ""
    columns: str = ""
    batch: bool = False


class ChoiceError(InputError):
    """A fault in a text, with the choices that settle it."""

    def __init__(self, fault: str, choices: Iterable[Choice] = ()) -> None:
        super().__init__(fault)
        self.fault, self.choices = fault, tuple(choices)

    def worded(self, spell_option: Callable[[str, int | str], str], use_batch: str) -> str:
        """The message, given the words for an option with its value, and for using a batch."""
        parts = [self.fault]
        for meaning, edit, puzzle, skip, columns, batch in self.choices:
            given = {"puzzle": puzzle, "skip": skip, "columns": columns}.items()
            options = " ".join(spell_option(name, value) for name, value in given if value != "")
            steps = edit, options and f"add {options}", use_batch if batch else ""
            parts.append(f"for {meaning}, {' and '.join(filter(None, steps))}")
        return "; ".join(parts)

    def __str__(self) -> str:
        return self.worded(
            lambda name, value: f"{name}={json.dumps(value)}", "read each on its own"
        )


def quoted(value: object, longest: int = _MAX_QUOTE_CHARACTERS) -> str:
    """Users' text as it may appear in a message: short, with control codes spelt out."""
    text = repr(value)
    return text if len(text) <= longest else f"{text[:longest]}..."
