"""Boards in colour, and histograms."""

import math
import re
from collections.abc import Iterable, Mapping
from textwrap import indent

from exabot.terminal.console import plain, rich_console, say

_MOVED, HOME, NOTHING, RED = "reverse", "green", "dim", "red"
_INDENT = "    "
_LONGEST_BAR = 40


def can_show_signs() -> bool:
    """Whether standard output is a terminal whose font goes beyond ASCII."""
    console = rich_console(stderr=False)
    # An old Windows console takes UTF-8, but its font may have little else.
    modern = console.encoding.startswith("utf") and not console.legacy_windows
    return console.is_terminal and not console.is_dumb_terminal and modern


def print_board(text: str, styles: Iterable[str]) -> None:
    """On a terminal each token gets its style, or each letter if the board is one word."""
    from rich.text import Text

    text, console = indent(plain(text), _INDENT), rich_console(stderr=False)
    if not console.is_terminal:
        say(text)
        return
    tokens = re.finditer(r"\S" if len(text.split()) == 1 else r"\S+", text)
    styled = Text(text)
    for token, style in zip(tokens, styles, strict=False):
        styled.stylize(style, *token.span())
    console.print(styled, soft_wrap=True)


def marked(style: str, moved: bool) -> str:
    return f"{style} {_MOVED}".strip() if moved else style


def histogram(measure: str, things: str, counts: Mapping[int, int]) -> str:
    most = max(counts.values())
    rows = [
        f"{value:5} {how_many:8}  {'#' * math.ceil(_LONGEST_BAR * how_many / most)}"
        for value, how_many in counts.items()
    ]
    return "\n".join([f"{measure:>5} {things:>8}", *rows])
