"""A check against misreads, and the edit that takes it out."""

from typing import NamedTuple


class Guard(NamedTuple):
    file: str
    """Under bot/exabot."""
    code: str
    """Text that the file holds exactly once."""
    without: str
    """What stands there once the guard is gone."""
    test: str
    """The name of the test that must then fail."""
