"""The solitaire's rules on arrays of positions.

A column is only ever what is left of its deal plus one run, so a game has under 300 different
piles. They are numbered once; a state is ten such numbers, and a move is two table look-ups.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search.space import Children, Integers, Space, States, rows_as_keys
from exabot_solver.solitaire.cards import (
    DECK,
    RANKS,
    SUIT_SIZE,
    SUITS,
    TAKES,
    TENS,
    Card,
    Cards,
    fits,
    top_run,
)
from exabot_solver.solitaire.rules import CELL, LOCKED, PILES, CardMove, Solitaire, settle

LONGEST_RUN = len(RANKS)
RUNS_WHEN_WON = 8
MOVE_SHAPE = (LONGEST_RUN, len(PILES), len(PILES))
"""A move's number packs how many cards of the run stay behind, the source and the target."""
CARD_BIT = {card: 1 << place for place, card in enumerate(DECK)}
SINGLE_CARD = 1 << len(DECK)


def _runs_from(card: Card) -> Iterator[Cards]:
    run: Cards = (card,)
    yield run
    while run[-1] in TAKES and run.count(card) < SUIT_SIZE:
        run += (TAKES[run[-1]],)
        yield run


RUNS_FROM = {card: list(_runs_from(card)) for card in DECK}
RUNS = [run for runs in RUNS_FROM.values() for run in runs]
RUN_NUMBER = {run: number for number, run in enumerate(RUNS)}


class PileTables:
    """Every pile that can arise from one position, and what can be done with each."""

    def __init__(self, board: Solitaire) -> None:
        columns = _possible_columns(board)
        cells: list[Cards] = [(), *((card,) for card in DECK)]
        in_column = {pile: number for number, pile in enumerate(columns)}
        in_cell = {pile: number for number, pile in enumerate(cells, len(columns))}
        piles = columns + cells

        self.start = [*(in_column[column] for column in board.columns), in_cell[board.piles[CELL]]]
        # By how many cards of its top run stay behind, and by pile: what is lifted, what is left.
        self.lifted = np.zeros((LONGEST_RUN, len(piles)), np.int16)
        self.left = np.zeros_like(self.lifted)
        # A run fits on a pile when what it offers and what the pile wants share a bit.
        self.offers = np.zeros(self.lifted.shape, np.uint16)
        self.wants = np.array([*map(_wants, columns), SINGLE_CARD, *[0] * len(DECK)], np.uint16)
        # By pile and by the run dropped on it: the pile that results.
        self.joined = np.zeros((len(piles), len(RUNS)), np.int16)
        for numbers in (in_column, in_cell):
            for pile, number in numbers.items():
                for kept, run in enumerate(_liftable(pile)):
                    self.lifted[kept, number] = RUN_NUMBER[run]
                    self.left[kept, number] = numbers[settle(pile[: -len(run)])]
                    self.offers[kept, number] = CARD_BIT[run[0]] | SINGLE_CARD * (len(run) == 1)
                for run in _droppable(pile):
                    self.joined[number, RUN_NUMBER[run]] = numbers.get(settle(pile + run), 0)

        self.debt = np.array([*map(_debt, columns), *map(_debt_in_cell, cells)], np.int8)
        self.foot_suit = np.array([*map(_foot_suit, columns), *[0] * len(cells)], np.uint16)


class SolitaireSpace(Space):
    """One game, for the search core. It works on transposed batches, where NumPy is fastest."""

    def __init__(self, tables: PileTables, *, split_runs: bool) -> None:
        self.start = np.array([tables.start], np.int16)
        self._tables = tables
        self._offers = tables.offers if split_runs else tables.offers[:1]

    def expand(self, states: States, limit: int) -> Children:
        tables = self._tables
        offers, wants = self._offers.take(states.T, axis=1), tables.wants.take(states.T)
        legal = (offers[:, :, None] & wants) != 0
        legal[:, PILES, PILES] = False
        lifts, parents = np.divmod(np.flatnonzero(legal), len(states))
        kept, sources, targets = np.unravel_index(lifts, MOVE_SHAPE)

        children = states.take(parents, axis=0)
        piles, rows = children.reshape(-1), np.arange(0, children.size, len(PILES))
        sources, targets = rows + sources, rows + targets
        lifted_from = piles[sources]
        piles[sources] = tables.left[kept, lifted_from]
        piles[targets] = tables.joined[piles[targets], tables.lifted[kept, lifted_from]]
        return Children(children, parents, lifts.astype(np.int16))

    def bound(self, states: States) -> Integers:
        """One move for each run too many, each 10 off a foot, and each suit with no foot.

        No move mends more than one of these, so the bound never falls by two.
        """
        piles = np.ascontiguousarray(states.T, np.intp)
        footed = np.bitwise_count(np.bitwise_or.reduce(self._tables.foot_suit.take(piles)))
        debt = self._tables.debt.take(piles).sum(axis=0, dtype=np.int8)
        return np.asarray(debt - footed + (len(SUITS) - RUNS_WHEN_WON))

    def key(self, states: States) -> NDArray[Any]:
        """The order of the columns does not matter."""
        return rows_as_keys(np.sort(states, axis=1))


def card_moves(board: Solitaire, numbers: Sequence[int]) -> tuple[CardMove, ...]:
    """Turn a plan of move numbers into moves of the plain rules."""
    moves = []
    for number in numbers:
        kept, source, target = map(int, np.unravel_index(number, MOVE_SHAPE))
        moves.append(CardMove(source, target, top_run(board.piles[source])[kept:]))
        board = board.apply(moves[-1])
    return tuple(moves)


def _possible_columns(board: Solitaire) -> list[Cards]:
    dealt = [column[:kept] for column in board.columns for kept in range(len(column) + 1)]
    grown = [pile + run for pile in dict.fromkeys(dealt) for run in _droppable(pile)]
    return list(dict.fromkeys([LOCKED, *map(settle, dealt + grown)]))


def _liftable(pile: Cards) -> list[Cards]:
    run = () if pile == LOCKED else top_run(pile)
    return [run[kept:] for kept in range(len(run))]


def _droppable(pile: Cards) -> list[Cards]:
    if not pile:
        return RUNS
    runs = RUNS_FROM.get(TAKES.get(pile[-1], ""), [])
    return runs[: SUIT_SIZE - pile.count(pile[-1])] if pile[-1] in SUITS else runs


def _wants(column: Cards) -> int:
    return CARD_BIT.get(TAKES.get(column[-1], ""), 0) if column else sum(CARD_BIT.values())


def _debt(column: Cards) -> int:
    """The column's runs and buried tens. A locked stack's one run is offset by its footed suit."""
    if column in ((), LOCKED):
        return 0
    breaks = sum(not fits(card, base) for base, card in pairwise(column))
    return 1 + breaks + sum(card in TENS for card in column[1:])


def _debt_in_cell(cell: Cards) -> int:
    return len(cell) + sum(card in TENS for card in cell)


def _foot_suit(column: Cards) -> int:
    """One bit for the suit of the most covered card, if it has one."""
    return CARD_BIT[column[0]] if column and column[0] in SUITS else 0
