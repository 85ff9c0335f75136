"""Boards on standard output, in colour on a terminal."""

import re
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from exabot.cli.console import plain, rich_console, say
from exabot_solver import CardMove, Pancakes, Sliding, Solitaire
from exabot_solver.board import Board
from exabot_solver.sliding.rules import BLANK
from exabot_solver.solitaire.cards import DECK, is_red
from exabot_solver.solitaire.rules import CELL, COLUMNS

_MOVED, _HOME, _NOTHING, _RED = "reverse", "green", "dim", "red"
_INDENT = "    "


class BoardPrinter:
    """Prints boards as their usual text, marking what the last move brought where it is."""

    def __init__(self) -> None:
        self._console = rich_console(stderr=False)

    def show(self, board: Board[Any], last_move: Any = None) -> None:
        text = _INDENT + plain(str(board)).replace("\n", f"\n{_INDENT}")
        if not self._console.is_terminal:
            say(text)
            return
        is_word = isinstance(board, Pancakes) and " " not in str(board)
        tokens = re.finditer(r"\S" if is_word else r"\S+", text)
        styled = Text(text)
        for token, style in zip(tokens, _styles(board, last_move), strict=False):
            styled.stylize(style, *token.span())
        self._console.print(styled, soft_wrap=True)


def _styles(board: Board[Any], move: Any) -> Iterator[str]:
    """One style for each token of the board's text."""
    if isinstance(board, Solitaire):
        yield from _card_styles(board, move)
    elif isinstance(board, Sliding):
        for tile, wanted in zip(board.tiles, board.goal_tiles, strict=True):
            colour = _NOTHING if tile == BLANK else _HOME if tile == wanted else ""
            yield _marked(colour, tile == move)
    elif isinstance(board, Pancakes):
        for place, (size, wanted) in enumerate(zip(board.stack, sorted(board.stack), strict=True)):
            yield _marked(_HOME if size == wanted else "", place < (move or 0))


def _card_styles(board: Solitaire, move: CardMove | None) -> Iterator[str]:
    def style(pile: int, row: int) -> str:
        cards = board.piles[pile]
        if row >= len(cards):
            return _NOTHING
        colour = _RED if cards[row] in DECK and is_red(cards[row]) else ""
        landed = move is not None and pile == move.target and row >= len(cards) - len(move.cards)
        return _marked(colour, landed)

    for row in range(max(map(len, board.columns))):
        yield from (style(column, row) for column in range(COLUMNS))
    # The cell's label, then its card.
    yield from (_NOTHING, style(CELL, 0))


def _marked(style: str, moved: bool) -> str:
    return f"{style} {_MOVED}".strip() if moved else style
