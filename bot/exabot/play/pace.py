"""How fast the game can be played, learned from how it answers."""

import math
from collections import deque
from statistics import median_low

GAPS = (0.0, 0.02, 0.06, 0.2)
FIRST_LEVEL = 2
TOO_FAST = 3
"""This many failures in a row are blamed on the speed. Fewer are put down to chance."""
FIRST_PROOF, LONGEST_PROOF, PROOF_GROWTH = 1, 900, 30
"""How many moves must land before a shorter gap is tried."""
FIRST_LAG, LONGEST_LAG = 0.1, 1.0
TIMINGS_KEPT = 9
STREAK_TO_TRUST = 4
FIRST_HOLD, HOLD_GROWTH = 0.6, 0.1
"""A share of the time that a lift takes to show. The rest is the picture trailing the game."""


class Pace:
    """The pause between mouse events. It shrinks to nothing while moves land, and grows if not.

    A game that loses the odd drop by chance is played with no pause. One that needs a pause fails
    as soon as it is cut, and then the next try is put off for much longer.
    """

    def __init__(self, least_gap: float = 0) -> None:
        self.least_gap = least_gap
        self._level, self._proof, self._hold = FIRST_LEVEL, FIRST_PROOF, FIRST_HOLD
        self._just_sped_up = False
        self._successes_at_level = 0
        self._successes_in_a_row = self._failures_in_a_row = 0
        self._lags: deque[float] = deque([FIRST_LAG], TIMINGS_KEPT)
        self._lifts: deque[float] = deque(maxlen=TIMINGS_KEPT)

    @property
    def gap(self) -> float:
        return max(GAPS[self._level], self.least_gap)

    @property
    def lag(self) -> float:
        """How long the picture usually takes to show what the mouse did."""
        return min(median_low(self._lags), LONGEST_LAG)

    @property
    def sure_hold(self) -> float:
        """How long after a press the game has the card, where that can be trusted unseen."""
        going_well = not self.gap and self._successes_in_a_row >= STREAK_TO_TRUST
        if going_well and self._lifts and self._hold < 1:
            return self._hold * median_low(self._lifts)
        return math.inf

    @property
    def has_just_failed(self) -> bool:
        return self._failures_in_a_row > 0

    def saw_lift(self, seconds: float) -> None:
        self._lifts.append(seconds)

    def succeeded(self, lag: float) -> None:
        self._lags.append(lag)
        self._successes_in_a_row, self._failures_in_a_row = self._successes_in_a_row + 1, 0
        self._successes_at_level += 1
        if self._level and self._successes_at_level >= self._proof:
            self._change_level(-1)

    def failed(self) -> None:
        if self.sure_hold < math.inf:
            self._hold += HOLD_GROWTH
        self._successes_in_a_row, self._failures_in_a_row = 0, self._failures_in_a_row + 1
        if self._failures_in_a_row % TOO_FAST == 0 and self._level + 1 < len(GAPS):
            if self._just_sped_up and self._successes_at_level < TOO_FAST:
                self._proof = min(self._proof * PROOF_GROWTH, LONGEST_PROOF)
            self._change_level(+1)

    def _change_level(self, change: int) -> None:
        self._level += change
        self._successes_at_level, self._just_sped_up = 0, change < 0
