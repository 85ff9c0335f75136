"""The `exabot` command, and `python -m exabot`."""

import sys


def main(arguments: list[str] | None = None) -> int:
    """Returns the exit code."""
    try:
        # Nothing is imported before this point, so that an early Ctrl-C shows no traceback.
        from exabot.cli.main import start

        return start(arguments)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
