"""What the user asks of a run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    games: int = 1
    until: int | None = None
    """Play until the game's own counter shows this, whatever `games` says."""
    puzzle: str | None = None
    goal: str | None = None
    wait: float = 30
    """Seconds to look for the game at the start."""
    pace: float = 0
    """The least seconds between mouse events."""
    patience: float = 600
    """Seconds to wait for a game that is covered or gone."""
    resume: float | None = None
    """If given, taking the mouse pauses the run until the mouse has rested this long."""
