"""Boards on standard output, in colour on a terminal."""

import re
from typing import Any

from rich.text import Text

from exabot.console import plain, rich_console, say
from exabot.puzzles import puzzle_of
from exabot_solver.board import Board

_MOVED, HOME, NOTHING, RED = "reverse", "green", "dim", "red"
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
        is_word = len(str(board).split()) == 1
        tokens = re.finditer(r"\S" if is_word else r"\S+", text)
        styled = Text(text)
        for token, style in zip(tokens, puzzle_of(board).styles(board, last_move), strict=False):
            styled.stylize(style, *token.span())
        self._console.print(styled, soft_wrap=True)


def marked(style: str, moved: bool) -> str:
    return f"{style} {_MOVED}".strip() if moved else style
