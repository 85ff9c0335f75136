"""Finding and reading the solitaire table."""

from exabot.puzzles.solitaire.reader.reader import read_solitaire

__all__ = ["read_solitaire"]
