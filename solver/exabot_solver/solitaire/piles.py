"""Every pile that can arise in one game, numbered, with tables of what can be done with each.

A column is only ever what is left of its deal plus one run, so a game has under 300 piles.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from exabot_solver.solitaire.cards import (
    DECK,
    RANKS,
    SUIT_SIZE,
    SUITS,
    TAKES,
    TENS,
    Card,
    Cards,
)
from exabot_solver.solitaire.rules import CELL, LOCKED, Solitaire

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


class PileTables:
    """Arrays by the number of a pile. The columns are numbered first, then the cell's piles."""

    def __init__(self, board: Solitaire) -> None:
        numbers = {column: number for number, column in enumerate(_possible_columns(board))}
        empty_cell = len(numbers)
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
