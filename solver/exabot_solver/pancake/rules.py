"""The plain rules of a pancake stack, on one position."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from exabot_solver.errors import InputError
from exabot_solver.text.numbers import is_number

MOST_PANCAKES = 1000


@dataclass(frozen=True, init=False)
class Pancakes:
    """Comparable items, top first, to be put in ascending order. Equal ones are allowed.

    A move is how many pancakes are flipped.
    """

    puzzle: ClassVar[str] = "pancake"
    stack: tuple[Any, ...]

    def __init__(self, stack: Iterable[Any]) -> None:
        items = tuple(item.item() if isinstance(item, np.generic) else item for item in stack)
        if not 1 <= len(items) <= MOST_PANCAKES:
            raise InputError(f"a stack has 1 to {MOST_PANCAKES:,} pancakes, not {len(items):,}")
        try:
            ordered = all(small <= large for small, large in pairwise(sorted(items)))
        except TypeError:
            ordered = False
        if not ordered:
            raise InputError("the pancakes cannot all be compared with each other")
        object.__setattr__(self, "stack", items)

    @property
    def won(self) -> bool:
        return all(upper <= lower for upper, lower in pairwise(self.stack))

    def legal_moves(self) -> list[int]:
        return list(range(2, len(self.stack) + 1))

    def apply(self, move: int) -> Self:
        if not 2 <= move <= len(self.stack):
            raise InputError(f"a flip takes 2 to {len(self.stack)} pancakes, not {move}")
        # A flip keeps a stack valid, and checking again would dominate the replay of long plans.
        flipped = object.__new__(type(self))
        vars(flipped).update(stack=self.stack[move - 1 :: -1] + self.stack[move:])
        return flipped

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "stack": list(self.stack)}

    def __str__(self) -> str:
        """Numbers or a word; or JSON, where those would be read as another stack."""
        names = list(map(str, self.stack))
        if all(isinstance(item, str) for item in self.stack):
            text = "".join(names)
            is_exact = set(map(len, names)) == {1} and _is_plain_word(text)
        elif all(type(item) in (int, float) for item in self.stack):
            text = " ".join(names)
            is_exact = all(map(is_number, names)) and not (text.isdecimal() and len(text) > 1)
        else:
            return " ".join(names)
        return text if is_exact else json.dumps({"stack": self.stack})


def _is_plain_word(word: str) -> bool:
    """Text is read in lower case, digits alone as numbers, and a short mix as a card."""
    if word != word.lower() or not unicodedata.is_normalized("NFKC", word):
        return False
    return word.isalpha() or (word.isalnum() and not word.isdecimal() and len(word) > len("r10"))
