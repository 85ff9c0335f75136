"""The solitaire's rules on arrays of positions.

A state is the numbers of its ten piles, so a move is two table look-ups. The work is done on
transposed batches, a row for each pile, where NumPy is fastest.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Children, Flags, Integers, PartialSpace, States, rows_as_keys
from exabot_solver.solitaire.cards import SUIT_SIZE, SUITS, top_run
from exabot_solver.solitaire.piles import (
    ANY_CARD,
    CARD_BIT,
    EMPTY_COLUMN,
    LONGEST_RUN,
    RUNS,
    SUIT_DIGIT,
    TEN_BITS,
    PileTables,
)
from exabot_solver.solitaire.rules import PILES, CardMove, Solitaire, settle

KEPT, SOURCE, TARGET = np.indices((LONGEST_RUN, len(PILES), len(PILES))).reshape(3, -1)
"""By the number of a move: how many cards of the run stay behind, and its two piles."""

# By the sum of a state's `first_suit`: how many columns start with each suit, and what follows.
_STARTED = np.arange((SUIT_SIZE + 1) ** len(SUITS))[:, None] // [*SUIT_DIGIT.values()]
_STARTED %= SUIT_SIZE + 1
_SUIT_BITS = np.array([CARD_BIT[suit] for suit in SUITS], np.uint16)
SUITS_STARTED = (_STARTED > 0).sum(axis=1, dtype=np.int8)
SUITS_STARTED_ONCE = (_STARTED == 1) @ _SUIT_BITS
CARDS_TO_START_WITH = (_STARTED == 0) @ _SUIT_BITS | TEN_BITS


class SolitaireSpace(PartialSpace):
    """One game, for the search core."""

    def __init__(self, tables: PileTables, *, split_runs: bool) -> None:
        self.start = np.array([tables.start], np.int16)
        self._tables = tables
        self._offers = tables.offers if split_runs else tables.offers[:1]

        # What `descend` needs: whole runs only, none to the cell, and empty columns set apart.
        whole_runs = tables.offers[0] & ANY_CARD
        self._lone_run = whole_runs * (tables.left[0] == EMPTY_COLUMN)
        self._whole_run = whole_runs & ~(self._lone_run & TEN_BITS)
        self._room = tables.wants * (tables.wants == ANY_CARD)
        self._next_card = tables.wants - self._room
        self._cut = tables.left[1].astype(np.int32)

    def expand(self, states: States, limit: int) -> Children:
        offers = self._offers.take(states.T, axis=1)
        return self._make_moves(states, offers, self._tables.wants.take(states.T))

    def descend(self, states: States) -> Children:
        """A run that must move goes whole onto a card, or starts a column where it may stay."""
        piles = np.ascontiguousarray(states.T, np.intp)
        started = self._tables.first_suit.take(piles).sum(axis=0, dtype=np.int16)
        staying = self._lone_run.take(piles) & SUITS_STARTED_ONCE.take(started)
        starting = self._room.take(piles) & CARDS_TO_START_WITH.take(started)
        offers = self._whole_run.take(piles) ^ staying
        return self._make_moves(states, offers[None], self._next_card.take(piles) | starting)

    def won(self, states: States) -> Flags:
        return np.equal(self.bound(states), 0)

    def bound(self, states: States) -> Integers:
        """The runs that must still move, which is all but those that may stay for good.

        A run may stay if it starts its column with a 10, and so may one run of each suit that
        starts a column. A move carries one run, so the bound never falls by two.
        """
        piles = np.ascontiguousarray(states.T, np.intp)
        started = self._tables.first_suit.take(piles).sum(axis=0, dtype=np.int16)
        runs = self._tables.runs_to_move.take(piles).sum(axis=0, dtype=np.int16)
        return np.asarray(runs - SUITS_STARTED.take(started))

    def key(self, states: States) -> NDArray[Any]:
        """The order of the columns does not matter."""
        return _unordered(states.astype(np.int32))

    def descent_key(self, states: States) -> NDArray[Any]:
        """Cut each exposed run to its first card: its last takes a card wherever it lies."""
        return _unordered(self._cut.take(states))

    def _make_moves(self, states: States, offers: Integers, wants: Integers) -> Children:
        """Every move in which a pile's offer meets what another pile wants."""
        tables = self._tables
        legal = (offers[:, :, None] & wants).astype(bool)
        legal.reshape(len(offers), len(PILES) ** 2, -1)[:, :: len(PILES) + 1] = False
        moves, parents = np.divmod(legal.ravel().nonzero()[0], len(states))

        children = states.take(parents, axis=0)
        piles, rows = children.reshape(-1), np.arange(0, children.size, len(PILES))
        sources, targets = rows + SOURCE.take(moves), rows + TARGET.take(moves)
        lifts = KEPT.take(moves) * tables.left.shape[1] + piles.take(sources)
        drops = piles.take(targets) * len(RUNS) + tables.lifted.take(lifts)
        piles[sources], piles[targets] = tables.left.take(lifts), tables.joined.take(drops)
        return Children(children, parents, moves.astype(np.int16))


class CoarseSpace(SolitaireSpace):
    """Whole runs only, and the coarser key throughout.

    A search of it is quick, and right about whether the bound can be met. Beyond that it may
    miss the shortest plan.
    """

    def __init__(self, tables: PileTables) -> None:
        super().__init__(tables, split_runs=False)

    def key(self, states: States) -> NDArray[Any]:
        return self.descent_key(states)


def _unordered(rows: NDArray[np.int32]) -> NDArray[Any]:
    rows.sort()  # NumPy sorts 32-bit rows much sooner than 16-bit ones.
    return rows_as_keys(rows.astype(np.int16))


def splits_a_run(numbers: Sequence[int]) -> bool:
    return any(KEPT[number] for number in numbers)


def card_moves(board: Solitaire, numbers: Sequence[int]) -> tuple[CardMove, ...]:
    """Turn a plan of move numbers into moves of the plain rules."""
    piles, moves = list(board.piles), []
    for number in numbers:
        source, target = int(SOURCE[number]), int(TARGET[number])
        cards = top_run(piles[source])[KEPT[number] :]
        piles[source] = settle(piles[source][: -len(cards)])
        piles[target] = settle(piles[target] + cards)
        moves.append(CardMove(source, target, cards))
    return tuple(moves)
