"""Finding and reading the solitaire table."""

from exabot.puzzles.solitaire.reader.counter import read_win_count
from exabot.puzzles.solitaire.reader.locating import is_in_place, locate_table
from exabot.puzzles.solitaire.reader.marks import Memory
from exabot.puzzles.solitaire.reader.reader import (
    WIN_BANNER,
    read_piles,
    read_solitaire,
    read_table,
    to_observation,
)

__all__ = [
    "WIN_BANNER",
    "Memory",
    "is_in_place",
    "locate_table",
    "read_piles",
    "read_solitaire",
    "read_table",
    "read_win_count",
    "to_observation",
]
