"""New games: the shuffle, and the cards flying from the deck."""

import random
from collections.abc import Iterator

from exabot.puzzles.solitaire.drawing.scene import Loose, Scene, place
from exabot_solver.solitaire.cards import Cards
from exabot_solver.solitaire.rules import CELL, LOCKED, Solitaire

_FLIGHT = 0.12
"""The share of the whole deal that one card spends in the air."""


def shuffled_deals(seed: int | None = None) -> Iterator[Solitaire]:
    """Uniformly random deals without end. About one in 250 cannot be won."""
    chance = random.Random(seed)
    while True:
        yield Solitaire.shuffled(chance)


def dealing_scene(board: Solitaire, progress: float) -> Scene:
    """The board partway through being dealt, row by row, from a deck on the cell."""
    spots = sorted(
        (row, pile) for pile, cards in enumerate(board.piles) for row in range(len(cards))
    )
    piles: list[Cards] = [() for _ in board.piles]
    flying = []
    for turn, (row, pile) in enumerate(spots):
        card = board.piles[pile][row : row + 1]
        flown = (progress - (1 - _FLIGHT) * (turn + 1) / len(spots)) / _FLIGHT
        if flown >= 1:
            piles[pile] += card
        elif flown > 0:
            flying.append(Loose(card, place(CELL, 0)).towards(place(pile, row), flown))
        else:
            piles[CELL] = LOCKED  # The deck looks like a locked stack.
    return Scene(tuple(piles), tuple(flying))
