"""The plain rules of a pancake stack, on one position."""

import json
import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Self

import numpy as np

from exabot_solver.errors import InputError
from exabot_solver.text.lines import is_number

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
        return self.unchecked(self.stack[move - 1 :: -1] + self.stack[move:])

    @classmethod
    def unchecked(cls, stack: tuple[Any, ...]) -> Self:
        """For a valid stack in another order. Checking again would dominate a long replay."""
        board = object.__new__(cls)
        vars(board).update(stack=stack)
        return board

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "stack": list(self.stack)}

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from exabot_solver.svg import GOLD, Box, picture

        narrowest, widest, thickness = 40, 240, max(4, min(20, 600 // len(self.stack)))
        ordered, boxes = sorted(self.stack), []
        for level, item in enumerate(self.stack):
            width = narrowest + (widest - narrowest) * (ordered.index(item) + 1) / len(ordered)
            left, top = (widest - width) / 2, level * thickness
            boxes.append(Box(left, top, width, thickness, str(item), thickness, GOLD))
        return picture(widest, len(ordered) * thickness, boxes)

    def __str__(self) -> str:
        """Numbers or a word; or JSON, where those could be read as anything else."""
        names = list(map(str, self.stack))
        if all(isinstance(item, str) for item in self.stack):
            text = "".join(names)
            is_exact = set(map(len, names)) == {1} and _is_plain_word(text)
        elif all(type(item) in (int, float) for item in self.stack):
            text = " ".join(names)
            is_exact = all(map(is_number, names)) and _is_plain_row(self.stack)
        else:
            return " ".join(names)
        # With a word for each pancake, like the other forms, so that a terminal can colour them.
        return text if is_exact else json.dumps({"stack": self.stack}, separators=(", ", ":"))


def _is_plain_word(word: str) -> bool:
    """Text is read in lower case, digits as numbers or tiles, and 36 letters perhaps as a deal."""
    is_folded = word == word.lower() and unicodedata.is_normalized("NFKC", word)
    return is_folded and word.isalpha() and len(word) != 36 and word not in [*"shdc"]


def _is_plain_row(sizes: Sequence[float]) -> bool:
    """Whether the numbers pass for no count, burnt pancakes, tiles, deal or word of digits."""
    count, different = len(sizes), set(sizes)
    is_square = math.isqrt(count) ** 2 == count > 1
    return not any(
        [
            sizes[0] == count - 1 > 2 and different == set(range(1, count)),
            min(sizes) < 0 and set(map(abs, sizes)) == set(range(1, count + 1)),
            different & {0, -1} and (is_square or (count > 9 and different != set(range(count)))),
            count == 36 > len(different),
            max(len(str(size)) for size in sizes) >= (2 if count == 1 else 9),
            count == 3 and len(set("".join(map(str, sizes)))) == 9,
        ]
    )
