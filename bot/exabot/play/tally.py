"""How a run is going."""

from dataclasses import dataclass


@dataclass
class Tally:
    wins: int = 0
    redeals: int = 0
    """Deals given up because they were proved lost."""
    moves: int = 0
    retries: int = 0
    """Moves and clicks that did not do what was planned."""

    def to_json(self, seconds: float) -> dict[str, float]:
        return vars(self) | {"seconds": round(seconds, 1)}
