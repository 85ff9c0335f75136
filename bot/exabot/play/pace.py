"""How long the game needs between one mouse event and the next, learned from which moves land.

A failed move does not say which pause was too short, or whether the game lost it by chance. So
every combination of needs has a probability, and each try updates them all by Bayes' rule.
"""

from collections import deque
from functools import reduce
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Chances = NDArray[np.float64]

FRAME = 0.017
"""Just over a frame at 60 a second. The game may miss anything shorter."""
SLOW_FRAME = 0.052
"""Even a game at 20 frames a second has seen the mouse by then."""
IN_STEP = 0.024
"""Nearly always enough at 30 frames a second, since a move begins just as a frame shows."""


class Gaps(NamedTuple):
    """The pauses in a move, in seconds."""

    hover: float
    """From arriving to the press."""
    hold: float
    """After a press or a release, for the game to see it before the pointer moves on."""
    carry: float
    """From arriving with the button down to the release."""
    rest: float
    """From the event that ends a move to the next move's press."""
    again: float
    """From a release to another press of the same move."""


NEEDS = (
    (0, FRAME, 0.035, 0.06, 0.11, 0.25),
    (FRAME, IN_STEP, 0.035, 0.052, 0.085, 0.14, 0.3),
    (0, FRAME, 0.035, 0.06, 0.15),
    (0, 0.05, 0.08, 0.118, 0.138, 0.168, 0.218, 0.268, 0.32, 0.42, 0.53, 0.7, 1.05),
    (0, 0.11, 0.27),
)
"""What the game may need of each of the `Gaps`, and so the pauses to choose from. The longer rests
are round times plus the frame in which the game notices a release."""
NEEDS_NOTHING = (0.8, 0.7, 0.8, 0.5, 0.9)
"""How likely the least of each is, before any move is made."""
LOSSES = {0.01: 0.8, 0.07: 0.14, 0.22: 0.055, 0.5: 0.005}
"""The shares of moves that the game may lose at any pace, and how likely each is."""
LUCK = 0.3
"""How often a pause that is too short is taken to work all the same. Needs vary from move to move,
so a few landings must not rule one out."""
CHANGE = 3e-4
"""The chance, at each try, that the needs have changed, as on a machine that is no longer busy."""
RETRY_SECONDS, LAGS_IN_A_RETRY = 0.4, 4
"""About what it takes to notice a failed move and make it again."""
HORIZON = 45
"""A pause that proves too short fails once, while one that will do saves time on every move. So
a trial is weighed against the savings of this many."""
TRIES_KEPT = 6
SURE = 0.95
FIRST_LAG, LONGEST_LAG, LAGS_KEPT = 0.25, 1.0, 9


class Pace:
    """Chooses the pauses that promise the least time for each move that lands."""

    def __init__(self, least: float = 0) -> None:
        self._choices = [np.unique(np.maximum(needs, least)) for needs in NEEDS]
        priors = [
            np.array([first, *[(1 - first) / (len(needs) - 1)] * (len(needs) - 1)])
            for first, needs in zip(NEEDS_NOTHING, NEEDS, strict=True)
        ]
        self._belief = self._prior = _outer([*priors, np.array(list(LOSSES.values()))])
        self._overruns = deque([np.full(len(NEEDS), np.inf)], TRIES_KEPT)
        self._lags: deque[float] = deque([FIRST_LAG], LAGS_KEPT)
        self.failures_in_a_row = 0
        self.gaps = self._choose()
        """For the next try."""

    @property
    def lag(self) -> float:
        """How long the picture usually takes to show a move."""
        return min(median_low(self._lags), LONGEST_LAG)

    def chance_enough(self, gap: str) -> float:
        """How likely that one of the `gaps` is to be enough, with no time passing anyway."""
        axis = Gaps._fields.index(gap)
        by_need = np.moveaxis(self._belief, axis, 0).reshape(len(NEEDS[axis]), -1).sum(axis=1)
        return float(by_need[np.less_equal(NEEDS[axis], self.gaps[axis])].sum())

    def landed(self, gaps: Gaps, lag: float) -> None:
        """A move worked with those pauses, which are infinite where it had none."""
        self._lags.append(lag)
        self.failures_in_a_row = 0
        self._update(gaps, landed=True)

    def failed(self, gaps: Gaps | None) -> None:
        """A move failed: with those pauses, or for a known reason that is not the pace."""
        self.failures_in_a_row += 1
        if gaps is not None:
            self._update(gaps, landed=False)

    def _update(self, gaps: Gaps, landed: bool) -> None:
        chance = _outer([*map(_chance_of_doing, gaps, NEEDS), 1 - np.array(list(LOSSES))])
        belief = self._belief * (chance if landed else 1 - chance)
        self._belief = belief / belief.sum() + CHANGE * self._prior
        self._overruns.append(np.where(np.subtract(gaps, self.gaps) > FRAME / 2, gaps, 0))
        # Nothing beats the shortest pauses while they work, and the next move is waiting.
        if not landed or self.gaps != tuple(each[0] for each in self._choices):
            self.gaps = self._choose()

    def _choose(self) -> Gaps:
        """Safe pauses for a retry, ever more so. A first try may be a trial of shorter ones."""
        # What passes anyway, as in waiting for the picture, is free and counts towards the pause.
        free = np.min(self._overruns, axis=0)
        lands = will_do = self._belief @ np.ones(len(LOSSES))
        for choices, least, needs in zip(self._choices, free, NEEDS, strict=True):
            chance = _chance_of_doing(np.maximum(choices, least), needs)
            lands = np.tensordot(lands, chance, (0, 1))
            will_do = np.tensordot(will_do, chance > SURE, (0, 1))
        hover, hold, carry, rest, again = np.ix_(
            *(np.maximum(each - least, 0) for each, least in zip(self._choices, free, strict=True))
        )
        seconds = hover + 2 * hold + carry + rest + again
        retry = (RETRY_SECONDS + LAGS_IN_A_RETRY * self.lag) * 2 ** min(self.failures_in_a_row, 9)
        cost = seconds + retry * (1 / lands - 1)
        if not self.failures_in_a_row:
            cost = will_do * seconds + (1 - will_do) * (cost.min() + retry / HORIZON)
        # In a slow game even the shortest hold works five times in six, which looks like chance.
        if self.lag > 3 * FRAME and self._belief[..., 0].sum() < 0.5:
            cost[:, self._choices[1] < IN_STEP] = np.inf
        best = np.unravel_index(cost.round(9).argmin(), cost.shape)
        return Gaps(*(float(each[index]) for each, index in zip(self._choices, best, strict=True)))


def _chance_of_doing(gaps: ArrayLike, needs: tuple[float, ...]) -> Chances:
    """By gap and by need. A gap that is only a little short may still span the game's frame."""
    short = -np.subtract.outer(gaps, needs)
    return np.asarray(np.clip(1 - short / np.clip(needs, 1e-9, 2 * FRAME), LUCK, 1))


def _outer(factors: list[Chances]) -> Chances:
    # From the right, so that NumPy's inner loops are the long ones.
    return reduce(lambda right, left: np.multiply.outer(left, right), reversed(factors))
