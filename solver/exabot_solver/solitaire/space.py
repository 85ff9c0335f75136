"""The solitaire's rules on arrays of positions.

A column is only ever what is left of its deal plus one run, so a game has under 300 different
piles. They are numbered once; a state is ten such numbers, and a move is two table look-ups.
"""

from collections.abc import Iterator, Sequence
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

NONE = -1
LONGEST_RUN = len(RANKS)
RUNS_WHEN_WON = 8
MOVE_SHAPE = (len(PILES), len(PILES), LONGEST_RUN + 1)
"""A move's number packs its source, its target and how many cards it carries."""


def _runs_from(card: Card) -> Iterator[Cards]:
    run: Cards = (card,)
    yield run
    while run[-1] in TAKES and run.count(card) < SUIT_SIZE:
        run += (TAKES[run[-1]],)
        yield run


RUNS_FROM = {card: list(_runs_from(card)) for card in DECK}
RUNS = [run for runs in RUNS_FROM.values() for run in runs]
RUN_NUMBER = {run: number for number, run in enumerate(RUNS)}
RUN_LENGTH = np.array([len(run) for run in RUNS])


class PileTables:
    """Every pile that can arise from one position, and what can be done with each."""

    def __init__(self, board: Solitaire) -> None:
        columns = _possible_columns(board)
        cells: list[Cards] = [(), *((card,) for card in DECK)]
        in_column = {pile: number for number, pile in enumerate(columns)}
        in_cell = {pile: number for number, pile in enumerate(cells, len(columns))}
        piles = columns + cells

        self.start = [*(in_column[column] for column in board.columns), in_cell[board.piles[CELL]]]
        # By pile and by how many cards of its top run stay behind: what is lifted, what is left.
        self.lifted = np.full((len(piles), LONGEST_RUN), NONE, np.int16)
        self.left = self.lifted.copy()
        # By pile and by the run dropped on it: the pile that results.
        self.joined = np.full((len(piles), len(RUNS)), NONE, np.int16)
        for numbers in (in_column, in_cell):
            for pile, number in numbers.items():
                for kept, run in enumerate(_liftable(pile)):
                    self.lifted[number, kept] = RUN_NUMBER[run]
                    self.left[number, kept] = numbers[settle(pile[: -len(run)])]
                for run in _droppable(pile):
                    self.joined[number, RUN_NUMBER[run]] = numbers.get(settle(pile + run), NONE)

        self.debt = np.array([_debt(pile) for pile in columns] + [_debt_in_cell(c) for c in cells])
        self.foot_suit = np.array([_foot_suit(pile) for pile in columns] + [0] * len(cells))


class SolitaireSpace(Space):
    """One game, for the search core."""

    def __init__(self, tables: PileTables, *, split_runs: bool) -> None:
        self.start = np.array([tables.start], np.int16)
        self._tables = tables
        self._lifted = tables.lifted if split_runs else tables.lifted[:, :1].copy()

    def expand(self, states: States, limit: int) -> Children:
        parents, sources, kept = np.nonzero(self._lifted[states] != NONE)
        piles = states[parents, sources]
        runs = self._lifted[piles, kept]
        joined = self._tables.joined[states[parents], runs[:, None]]
        joined[np.arange(len(runs)), sources] = NONE
        lifts, targets = np.nonzero(joined != NONE)

        children, each = states[parents[lifts]], np.arange(len(lifts))
        children[each, sources[lifts]] = self._tables.left[piles, kept][lifts]
        children[each, targets] = joined[lifts, targets]
        moves = np.ravel_multi_index((sources[lifts], targets, RUN_LENGTH[runs[lifts]]), MOVE_SHAPE)
        return Children(children, parents[lifts], moves.astype(np.int16))

    def bound(self, states: States) -> Integers:
        """One move for each run too many, each 10 off a foot, and each suit with no foot.

        No move mends more than one of these, so the bound never falls by two.
        """
        footed = np.bitwise_count(np.bitwise_or.reduce(self._tables.foot_suit[states], axis=1))
        debt: Integers = self._tables.debt[states].sum(axis=1)
        return np.asarray(debt - footed + (len(SUITS) - RUNS_WHEN_WON))

    def key(self, states: States) -> NDArray[Any]:
        """The order of the columns does not matter."""
        return rows_as_keys(np.sort(states, axis=1))


def card_moves(board: Solitaire, numbers: Sequence[int]) -> tuple[CardMove, ...]:
    """Turn a plan of move numbers into moves of the plain rules."""
    moves = []
    for number in numbers:
        source, target, count = map(int, np.unravel_index(number, MOVE_SHAPE))
        moves.append(CardMove(source, target, board.piles[source][-count:]))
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


def _debt(column: Cards) -> int:
    """The column's runs and buried tens. A locked stack's one run is offset by its footed suit."""
    if column in ((), LOCKED):
        return 0
    breaks = sum(not fits(card, base) for base, card in zip(column, column[1:], strict=False))
    return 1 + breaks + sum(card in TENS for card in column[1:])


def _debt_in_cell(cell: Cards) -> int:
    return len(cell) + sum(card in TENS for card in cell)


def _foot_suit(column: Cards) -> int:
    """One bit for the suit of the most covered card, if it has one."""
    return 1 << SUITS.index(column[0]) if column and column[0] in SUITS else 0
