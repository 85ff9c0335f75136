"""The plain rules of the solitaire, on one position."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, ClassVar, NamedTuple, Self

from exabot_solver.errors import InputError
from exabot_solver.solitaire.cards import (
    DECK,
    RANKS,
    SUIT_SIGNS,
    SUIT_SIZE,
    Card,
    Cards,
    deck_fault,
    fits,
    is_red,
    mark_of,
    top_run,
)

COLUMNS = 9
CELL = 9
"""The free cell's number as a pile, after columns 0 to 8."""
PILES = range(COLUMNS + 1)
Piles = tuple[Cards, ...]
"""The columns, then the cell."""
LOCKED: Cards = ("locked",)
"""A column that holds a locked stack. The game hides its suit, so a board does too."""


class CardMove(NamedTuple):
    """Cards, most covered first, carried from one pile to another."""

    source: int
    target: int
    cards: Cards

    def __str__(self) -> str:
        return f"{' '.join(self.cards)} from {pile_name(self.source)} to {pile_name(self.target)}"

    def to_json(self) -> dict[str, Any]:
        return {"from": self.source, "to": self.target, "cards": list(self.cards)}


def pile_name(pile: int) -> str:
    """People count columns from 1."""
    return "the cell" if pile == CELL else f"column {pile + 1}"


def settle(column: Cards) -> Cards:
    """Lock a column that holds the four face cards of one suit and nothing else."""
    return LOCKED if len(column) == SUIT_SIZE and len(set(column)) == 1 else column


@dataclass(frozen=True, init=False)
class Solitaire:
    """Nine columns, each with its most covered card first, and the free cell."""

    puzzle: ClassVar[str] = "solitaire"
    columns: tuple[Cards, ...]
    cell: Card | None

    def __init__(self, columns: Iterable[Iterable[Card]], cell: Card | None = None) -> None:
        given = [tuple(column) for column in columns]
        if len(given) != COLUMNS:
            raise InputError(f"a solitaire board has {COLUMNS} columns, not {len(given)}")
        cards = [card for column in given if column != LOCKED for card in column]
        cards += [] if cell is None else [cell]
        for card in cards:
            if card in LOCKED:
                raise InputError("a locked stack must be alone in a column")
            if card not in DECK:
                raise InputError(f"{card!r} is not a card")
        if fault := deck_fault(cards, given.count(LOCKED)):
            raise InputError(f"the cards do not add up to the deck ({fault})")
        object.__setattr__(self, "columns", tuple(map(settle, given)))
        object.__setattr__(self, "cell", cell)

    @classmethod
    def dealt(cls, cards: Sequence[Card]) -> Self:
        """A fresh deal from its 36 cards, row by row."""
        return cls(cards[column::COLUMNS] for column in range(COLUMNS))

    @classmethod
    def from_piles(cls, piles: Sequence[Cards]) -> Self:
        return cls(piles[:CELL], next(iter(piles[CELL]), None))

    @classmethod
    def shuffled(cls, chance: random.Random) -> Self:
        """A uniformly random deal."""
        return cls.dealt(chance.sample(list(DECK.elements()), DECK.total()))

    @property
    def piles(self) -> Piles:
        return (*self.columns, () if self.cell is None else (self.cell,))

    @property
    def won(self) -> bool:
        return self.cell is None and all(
            column in ((), LOCKED) or len(column) == len(top_run(column)) == len(RANKS)
            for column in self.columns
        )

    def legal_moves(self) -> list[CardMove]:
        moves = (
            CardMove(source, target, run[start:])
            for source, run in enumerate(map(top_run, self.piles))
            for start in range(len(run))
            for target in PILES
        )
        return list(filter(self.allows, moves))

    def splits_run(self, move: CardMove) -> bool:
        """Whether the move lifts only part of a run."""
        return len(move.cards) < len(top_run(self.piles[move.source]))

    def apply(self, move: CardMove) -> Self:
        if not self.allows(move):
            raise InputError(f"the rules do not allow moving {move}")
        piles = list(self.piles)
        piles[move.source] = settle(piles[move.source][: -len(move.cards)])
        piles[move.target] = settle(piles[move.target] + move.cards)
        # A move keeps the deck whole, and counting it again would slow every replay.
        moved = object.__new__(type(self))
        vars(moved).update(columns=tuple(piles[:CELL]), cell=next(iter(piles[CELL]), None))
        return moved

    def allows(self, move: CardMove) -> bool:
        source, target, cards = move
        if source == target or source not in PILES or target not in PILES or cards in ((), LOCKED):
            return False
        piles = self.piles
        if top_run(piles[source])[-len(cards) :] != cards:
            return False
        if target == CELL:
            return self.cell is None and len(cards) == 1
        return not piles[target] or fits(cards[0], piles[target][-1])

    def to_json(self) -> dict[str, Any]:
        columns = [list(column) for column in self.columns]
        return {"puzzle": self.puzzle, "columns": columns, "cell": self.cell, "won": self.won}

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows. The cell is on the right."""
        from exabot_solver.svg import BLACK, GOLD, PAPER, RED, Box, picture

        width, height, strip, pitch = 46, 64, 22, 52
        boxes = []
        for pile, cards in enumerate(self.piles):
            left = pile * pitch + (pile == CELL) * strip
            boxes.append(Box(left, 0, width, height, "cell" * (pile == CELL), strip, "gray"))
            for row, card in enumerate(cards):
                label = "lock" if cards == LOCKED else SUIT_SIGNS.get(card, mark_of(card))
                colours = GOLD if cards == LOCKED else PAPER, RED if is_red(card) else BLACK
                boxes.append(Box(left, row * strip, width, height, label, strip, *colours))
        return picture(boxes[-1].left + width, max(box.top for box in boxes) + height, boxes)

    def __str__(self) -> str:
        widths = [max(map(len, ("r10", *column))) for column in self.columns]
        lines = [
            " ".join(map(str.ljust, row, widths)).rstrip()
            for row in zip_longest(*self.columns, fillvalue=".")
        ]
        return "\n".join(lines if self.cell is None else [*lines, f"cell: {self.cell}"])


def shuffled_deals(seed: int | None = None) -> Iterator[Solitaire]:
    """Uniformly random deals without end. About one in 250 cannot be won."""
    chance = random.Random(seed)
    while True:
        yield Solitaire.shuffled(chance)
