"""The command line. `commands` declares the options, and each command has a module for its body."""

from exabot.cli.entry import main

__all__ = ["main"]
