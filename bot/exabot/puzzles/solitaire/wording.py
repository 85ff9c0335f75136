"""The solitaire in words and on a terminal."""

from collections.abc import Iterator
from itertools import repeat, zip_longest

from exabot.terminal.boards import NOTHING, RED, marked
from exabot_solver import CardMove, Solitaire
from exabot_solver.solitaire.cards import DECK, SUIT_NAMES, SUIT_SIGNS, Cards, is_red
from exabot_solver.solitaire.rules import CELL, COLUMNS, pile_name

_NO_CARD = "."


def describe_move(board: Solitaire, move: CardMove) -> str:
    source, target, cards = move
    return f"move {describe_cards(cards)} from {pile_name(source)} to {pile_name(target)}"


def describe_cards(cards: Cards) -> str:
    """Face cards go by their suit's name, whether the board shows its letter or its sign."""
    suit = SUIT_NAMES.get(cards[0])
    if suit is None:
        return " ".join(cards)
    return f"{len(cards)} {suit}" if len(cards) > 1 else f"a {suit.removesuffix('s')}"


def printed(board: Solitaire, signs: bool) -> str:
    """The board under its column numbers. They are a comment, so it still reads as a board."""
    names = SUIT_SIGNS if signs else {}
    columns = [
        [str(number), *(names.get(card, card) for card in column)]
        for number, column in enumerate(board.columns, 1)
    ]
    widths = [max(map(len, ("r10", *column))) for column in columns]
    numbers, *rows = (
        "  ".join(map(str.ljust, row, widths)).rstrip()
        for row in zip_longest(*columns, fillvalue=_NO_CARD)
    )
    if board.cell is not None:
        rows.append(f"cell: {names.get(board.cell, board.cell)}")
    return "\n  ".join([f"# {numbers}", *rows])


def styles(board: Solitaire, move: CardMove | None) -> Iterator[str]:
    def style(pile: int, row: int) -> str:
        cards = board.piles[pile]
        if row >= len(cards):
            return NOTHING
        colour = RED if cards[row] in DECK and is_red(cards[row]) else ""
        landed = move is not None and pile == move.target and row >= len(cards) - len(move.cards)
        return marked(colour, landed)

    # The comment sign, then the column numbers.
    yield from repeat(NOTHING, 1 + COLUMNS)
    for row in range(max(map(len, board.columns))):
        yield from (style(column, row) for column in range(COLUMNS))
    # The cell's label, then its card.
    yield from (NOTHING, style(CELL, 0))
