"""The command line. `commands` declares the options, and each command has a module for its body."""


def main(arguments: list[str] | None = None) -> int:
    """The `exabot` command. Returns its exit code."""
    try:
        # Nothing is imported before this point, so that an early Ctrl-C shows no traceback.
        from exabot.cli.entry import start

        return start(arguments)
    except KeyboardInterrupt:
        return 130
