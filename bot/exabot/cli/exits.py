"""What the exit codes mean."""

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
