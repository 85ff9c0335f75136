"""Reads a stack of pancakes from any program's picture."""

from exabot.puzzles.pancake.reader.reader import read_pancakes

__all__ = ["read_pancakes"]
