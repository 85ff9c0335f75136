"""The ways in which a command ends: each with its exit code and its message."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    FELL_SHORT = 1
    """No solution exists, none was found in time, or a run ended short of its wins."""
    BAD_INPUT = 2
    NOT_READY = 3
    STOPPED = 130
    PIPE_CLOSED = 141
    """What a shell reports for any program whose reader has left."""


class UsageError(Exception):
    """The command line itself is wrong."""


def explain(error: BaseException) -> tuple[ExitCode, str]:
    # These come first, since they may be what cut the imports below short.
    match error:
        case KeyboardInterrupt():
            return ExitCode.STOPPED, "Stopped."
        case MemoryError():
            return ExitCode.FELL_SHORT, "there is not enough memory for this"
        case UsageError():
            return ExitCode.BAD_INPUT, str(error)
        case ImportError():
            return _unexpected(error)

    from exabot.errors import NotReadyError, StoppedError, StuckError
    from exabot_solver.errors import InputError

    match error:
        case InputError():
            return ExitCode.BAD_INPUT, str(error)
        case NotReadyError():
            return ExitCode.NOT_READY, str(error)
        case StoppedError():
            return ExitCode.STOPPED, str(error) or "Stopped."
        case StuckError():
            return ExitCode.FELL_SHORT, str(error)
    return _unexpected(error)


def _unexpected(error: BaseException) -> tuple[ExitCode, str]:
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return ExitCode.FELL_SHORT, f"unexpected {cause} (--debug shows where)"
