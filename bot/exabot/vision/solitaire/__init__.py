"""Finding and reading the solitaire table."""

from exabot.vision.solitaire.reader import read_solitaire

__all__ = ["read_solitaire"]
