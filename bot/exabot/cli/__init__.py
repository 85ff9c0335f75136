"""The command line. `app` declares the commands, and each has its body in a module of its own."""

from exabot.cli.entry import main

__all__ = ["main"]
