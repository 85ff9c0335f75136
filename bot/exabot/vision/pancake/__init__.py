"""Reads a stack of pancakes from any program's picture."""

from exabot.vision.pancake.reader import read_pancakes

__all__ = ["read_pancakes"]
