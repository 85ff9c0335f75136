"""The plain rules of a pancake stack, on one position."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Self

from exabot_solver.errors import InputError

MOST_PANCAKES = 1000


@dataclass(frozen=True, init=False)
class Pancakes:
    """Comparable items, top first, to be put in ascending order. Equal ones are allowed.

    A move is how many pancakes are flipped.
    """

    puzzle: ClassVar[str] = "pancake"
    stack: tuple[Any, ...]

    def __init__(self, stack: Iterable[Any]) -> None:
        items = tuple(stack)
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
        return type(self)(self.stack[move - 1 :: -1] + self.stack[move:])

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "stack": list(self.stack)}

    def __str__(self) -> str:
        spells_a_word = all(isinstance(item, str) and len(item) == 1 for item in self.stack)
        return ("" if spells_a_word else " ").join(map(str, self.stack))
