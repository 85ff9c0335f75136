"""How often a random deal can be won, and in how many moves."""

import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

from exabot_solver.errors import InputError
from exabot_solver.search.budget import Budget, Progress
from exabot_solver.solitaire.rules import Solitaire
from exabot_solver.solitaire.solving import shortest_win

CONFIDENCE = 0.95


@dataclass(frozen=True)
class DealStats:
    deals: int
    lengths: dict[int, int]
    """How many deals have each shortest length, shortest first."""

    @property
    def winnable(self) -> int:
        return sum(self.lengths.values())

    @property
    def share(self) -> float:
        return self.winnable / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's confidence interval for the share: unlike the usual one, it holds near 100%."""
        z_squared = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2
        centre = self.winnable + z_squared / 2
        spread = math.sqrt(z_squared * (self.winnable * (1 - self.share) + z_squared / 4))
        weight = self.deals + z_squared
        return max(0.0, (centre - spread) / weight), min(1.0, (centre + spread) / weight)

    @property
    def mean_length(self) -> float | None:
        total = sum(length * count for length, count in self.lengths.items())
        return total / self.winnable if self.winnable else None


def deal_stats(
    deals: int, seed: int | None = None, on_progress: Callable[[Progress], None] | None = None
) -> DealStats:
    """Solve that many uniformly shuffled deals."""
    if deals < 1:
        raise InputError(f"statistics need at least one deal, not {deals}")
    chance, budget = random.Random(seed), Budget()
    lengths: Counter[int] = Counter()
    for done in range(1, deals + 1):
        solution = shortest_win(Solitaire.shuffled(chance), budget)
        if solution.status == "solved":
            lengths[len(solution.moves)] += 1
        if on_progress:
            on_progress(Progress("solving random deals", budget.expanded, done / deals))
    return DealStats(deals, dict(sorted(lengths.items())))
