"""The solitaire's rules on arrays of positions.

A column is only ever what is left of its deal plus one run, so a game has under 300 piles, and all
are numbered. A state is the numbers of its ten piles, so a move is two table look-ups. The work is
done on transposed batches, a row for each pile, where NumPy is fastest.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Children, Flags, Integers, PartialSpace, States, rows_as_keys
from exabot_solver.solitaire.cards import (
    DECK,
    RANKS,
    SUIT_SIZE,
    SUITS,
    TAKES,
    TENS,
    Card,
    Cards,
    top_run,
)
from exabot_solver.solitaire.rules import CELL, LOCKED, PILES, CardMove, Solitaire, settle

LONGEST_RUN = len(RANKS)
CARD_BIT = {card: 1 << place for place, card in enumerate(DECK)}
SINGLE_CARD = 1 << len(DECK)
ANY_CARD = SINGLE_CARD - 1
TEN_BITS = sum(CARD_BIT[ten] for ten in TENS)
SUIT_DIGIT = {suit: (SUIT_SIZE + 1) ** place for place, suit in enumerate(SUITS)}
"""A sum of these counts the cards of each suit, in a digit of its own."""


def _runs_from(card: Card) -> Iterator[Cards]:
    run: Cards = (card,)
    yield run
    while run[-1] in TAKES and run.count(card) < SUIT_SIZE:
        run += (TAKES[run[-1]],)
        yield run


def _offers(run: Cards) -> int:
    return CARD_BIT[run[0]] | SINGLE_CARD * (len(run) == 1)


def _wants(run: Cards) -> int:
    return CARD_BIT[TAKES[run[-1]]] if run[-1] in TAKES else 0


RUNS_FROM = {card: list(_runs_from(card)) for card in DECK}
RUNS: list[Cards] = [(), *(run for runs in RUNS_FROM.values() for run in runs)]
RUN_NUMBER = {run: number for number, run in enumerate(RUNS)}
CELLS: list[Cards] = [(), *((card,) for card in DECK)]

# By the number of a run.
RUN_LENGTH = np.array([len(run) for run in RUNS])
RUN_ENDS = np.array([[RUN_NUMBER[run[kept:]] for run in RUNS] for kept in range(LONGEST_RUN)])
RUN_OFFERS = np.array([0, *map(_offers, RUNS[1:])], np.uint16)
RUN_WANTS = np.array([0, *map(_wants, RUNS[1:])], np.uint16)

EMPTY_COLUMN, LOCKED_COLUMN = range(2)

KEPT, SOURCE, TARGET = np.indices((LONGEST_RUN, len(PILES), len(PILES))).reshape(3, -1)
"""By the number of a move: how many cards of the run stay behind, and its two piles."""

# By the sum of a state's `first_suit`: how many columns start with each suit, and what follows.
_STARTED = np.arange((SUIT_SIZE + 1) ** len(SUITS))[:, None] // [*SUIT_DIGIT.values()]
_STARTED %= SUIT_SIZE + 1
_SUIT_BITS = np.array([CARD_BIT[suit] for suit in SUITS], np.uint16)
SUITS_STARTED = (_STARTED > 0).sum(axis=1, dtype=np.int8)
SUITS_STARTED_ONCE = (_STARTED == 1) @ _SUIT_BITS
CARDS_TO_START_WITH = (_STARTED == 0) @ _SUIT_BITS | TEN_BITS


class PileTables:
    """What can be done with each pile, by its number. The columns come first, then the cell's."""

    def __init__(self, board: Solitaire) -> None:
        numbers = {column: number for number, column in enumerate(_possible_columns(board))}
        empty_cell = len(numbers)
        self.piles = [*numbers, *CELLS]
        self.start = [*map(numbers.get, board.columns), empty_cell + CELLS.index(board.piles[CELL])]
        under, runs, self.runs_to_move, self.first_suit = _describe(numbers)
        piles = np.arange(len(runs))
        settled = piles.astype(np.int16)
        settled[[numbers[(suit,) * SUIT_SIZE] for suit in SUITS]] = LOCKED_COLUMN

        # By how many cards of its top run stay behind, and by pile: what is lifted, what is left.
        self.lifted = RUN_ENDS.take(runs, axis=1)
        without = [piles]
        for _ in range(LONGEST_RUN):
            without.append(under.take(without[-1]))
        left = np.array(without)[RUN_LENGTH.take(self.lifted), piles]
        self.left = settled.take(left)
        # By pile and by the run dropped on it: the pile that results. A drop undoes a lift.
        self.joined = np.zeros((len(piles), len(RUNS)), np.int16)
        self.joined[left, self.lifted] = settled

        # A run fits on a pile when what it offers and what the pile wants share a bit.
        self.offers = RUN_OFFERS.take(self.lifted)
        self.wants = RUN_WANTS.take(runs) * (piles < empty_cell)
        self.wants[[EMPTY_COLUMN, empty_cell]] = ANY_CARD, SINGLE_CARD


def _possible_columns(board: Solitaire) -> list[Cards]:
    """Each comes after the column that it would be without its top card."""
    columns = (column for column in board.columns if column != LOCKED)
    dealt = [column[:kept] for column in columns for kept in range(1, len(column) + 1)]
    grown = [pile + run for pile in dealt for run in _droppable(pile)]
    return list(dict.fromkeys([(), LOCKED, *RUNS, *dealt, *grown]))


def _droppable(pile: Cards) -> list[Cards]:
    runs = RUNS_FROM.get(TAKES.get(pile[-1], ""), [])
    return runs[: SUIT_SIZE - pile.count(pile[-1])] if pile[-1] in SUITS else runs


def _describe(numbers: dict[Cards, int]) -> NDArray[np.int16]:
    """Four rows, by pile: the pile under its top card, its top run, and two terms of the bound.

    Those are its runs, but for one that starts a column with a 10, and the suit that starts it.
    """
    piles = [(EMPTY_COLUMN, 0, 0, 0), (LOCKED_COLUMN, 0, 0, 0)]
    for column in list(numbers)[len(piles) :]:
        under, card = numbers[column[:-1]], column[-1]
        _, run, to_move, _ = piles[under]
        longer = RUN_NUMBER.get((*RUNS[run], card)) if run else None
        to_move += not longer and (under != EMPTY_COLUMN or card not in TENS)
        piles.append((under, longer or RUN_NUMBER[card,], to_move, SUIT_DIGIT.get(column[0], 0)))
    piles += [(len(numbers), RUN_NUMBER[cell], len(cell), 0) for cell in CELLS]
    return np.array(piles, np.int16).T.copy()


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
