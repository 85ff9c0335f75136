"""How often a random deal can be won, and in how many moves."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

from exabot_solver.errors import InputError
from exabot_solver.solitaire.rules import Solitaire

CONFIDENCE = 0.95


@dataclass(frozen=True)
class DealStats:
    deals: int
    lengths: dict[int, int]
    """How many deals were won in each number of moves, shortest first."""

    @property
    def wins(self) -> int:
        return sum(self.lengths.values())

    @property
    def share(self) -> float:
        return self.wins / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's confidence interval for the share: unlike the usual one, it holds near 100%."""
        z_squared = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
        centre = self.wins + z_squared / 2
        spread = math.sqrt(z_squared * (self.wins * (1 - self.share) + z_squared / 4))
        weight = self.deals + z_squared
        return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)

    @property
    def mean_length(self) -> float | None:
        total = sum(length * count for length, count in self.lengths.items())
        return total / self.wins if self.wins else None


def random_deals(deals: int, seed: int | None = None) -> Iterator[Solitaire]:
    """So many uniformly shuffled deals."""
    if deals < 1:
        raise InputError(f"statistics need at least one deal, not {deals}")
    chance = random.Random(seed)
    return (Solitaire.shuffled(chance) for _ in range(deals))
