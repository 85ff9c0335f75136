"""The solitaire in words and on a terminal."""

from collections.abc import Iterator

from exabot.printing import NOTHING, RED, marked
from exabot_solver import CardMove, Solitaire
from exabot_solver.solitaire.cards import DECK, is_red
from exabot_solver.solitaire.rules import CELL, COLUMNS


def describe_move(board: Solitaire, move: CardMove) -> str:
    return f"move {move}"


def styles(board: Solitaire, move: CardMove | None) -> Iterator[str]:
    def style(pile: int, row: int) -> str:
        cards = board.piles[pile]
        if row >= len(cards):
            return NOTHING
        colour = RED if cards[row] in DECK and is_red(cards[row]) else ""
        landed = move is not None and pile == move.target and row >= len(cards) - len(move.cards)
        return marked(colour, landed)

    for row in range(max(map(len, board.columns))):
        yield from (style(column, row) for column in range(COLUMNS))
    # The cell's label, then its card.
    yield from (NOTHING, style(CELL, 0))
