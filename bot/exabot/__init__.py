"""Wins ПАСЬЯНС from the screen, and solves sliding boards and pancake stacks.

The public API is `__all__`. It loads on first use, so that `exabot --help` need not wait for it.
"""

# Not from `typing`: while an import runs here, Ctrl-C would show a traceback.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from exabot.api import (
        InputError,
        UnreadableError,
        check_heuristic,
        compare,
        generate,
        parse_board,
        recognize,
        solve,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'exabot' has no attribute {name!r}")
        import exabot.api

        return getattr(exabot.api, name)


__all__ = [
    "InputError",
    "UnreadableError",
    "check_heuristic",
    "compare",
    "generate",
    "parse_board",
    "recognize",
    "solve",
]
