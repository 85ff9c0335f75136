"""How a run is going, and who is told."""

from dataclasses import dataclass
from typing import Protocol

from exabot.play.game import Step


@dataclass
class Tally:
    wins: int = 0
    redeals: int = 0
    """Deals given up because they were proved lost."""
    moves: int = 0
    retries: int = 0
    """Moves and clicks that did not do what was planned."""


class Audience(Protocol):
    def on_step(self, step: Step, steps_left: int) -> None: ...

    def on_wait(self, reason: str) -> None:
        """Nothing can be done for now."""

    def on_win(self) -> None: ...

    def on_news(self, text: str) -> None:
        """Something happened that is worth a line of its own."""
