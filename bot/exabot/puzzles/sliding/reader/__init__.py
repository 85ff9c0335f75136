"""Reads a sliding board from any program's picture."""

from exabot.puzzles.sliding.reader.reader import read_sliding

__all__ = ["read_sliding"]
