"""Boards on standard output, in colour on a terminal."""

import re
from textwrap import indent
from typing import Any

from rich.text import Text

from exabot.puzzles import puzzle_of
from exabot.terminal.console import plain, rich_console, say
from exabot_solver.board import Board

_MOVED, HOME, NOTHING, RED = "reverse", "green", "dim", "red"
_INDENT = "    "


class BoardPrinter:
    """Prints boards for people, marking what the last move brought where it is."""

    def __init__(self) -> None:
        self._console = console = rich_console(stderr=False)
        # An old Windows console takes UTF-8, but its font may have little beyond ASCII.
        modern = console.encoding.startswith("utf") and not console.legacy_windows
        self._signs = console.is_terminal and not console.is_dumb_terminal and modern

    def show(self, board: Board[Any], last_move: Any = None) -> None:
        puzzle = puzzle_of(board)
        text = plain(puzzle.printed(board, self._signs))
        # The goal was shown with the first board, and no move changes it.
        text = indent(text if last_move is None else text.partition("\ngoal:")[0], _INDENT)
        if not self._console.is_terminal:
            say(text)
            return
        is_word = len(text.split()) == 1
        tokens = re.finditer(r"\S" if is_word else r"\S+", text)
        styled = Text(text)
        for token, style in zip(tokens, puzzle.styles(board, last_move), strict=False):
            styled.stylize(style, *token.span())
        self._console.print(styled, soft_wrap=True)


def marked(style: str, moved: bool) -> str:
    return f"{style} {_MOVED}".strip() if moved else style
