"""How fast the game can be played, learned from how it answers."""

from collections import deque
from statistics import median

GAPS = (0.0, 0.02, 0.06, 0.2)
FIRST_LEVEL = 2
FIRST_LAG = 0.1
TOO_FAST = 3
"""This many failures in a row are blamed on the speed. Fewer are put down to chance."""
FIRST_PROOF, LONGEST_PROOF, PROOF_GROWTH = 1, 900, 30
"""How many moves must land before a shorter gap is tried."""


class Pace:
    """The pause between mouse events. It shrinks to nothing while moves land, and grows if not.

    A game that loses the odd drop by chance is played at full speed. One that needs a pause fails
    as soon as it is cut, and then the next try is put off for much longer.
    """

    def __init__(self, least_gap: float = 0) -> None:
        self.least_gap = least_gap
        self._level = FIRST_LEVEL
        self._proof = FIRST_PROOF
        self._successes = self._failures_in_a_row = 0
        self._on_trial = False
        self._lags: deque[float] = deque([FIRST_LAG], maxlen=9)

    @property
    def gap(self) -> float:
        return max(GAPS[self._level], self.least_gap)

    @property
    def lag(self) -> float:
        """How long the picture usually takes to show what the mouse did."""
        return median(self._lags)

    def succeeded(self, lag: float) -> None:
        self._lags.append(lag)
        self._successes, self._failures_in_a_row = self._successes + 1, 0
        if self._level and self._successes >= self._proof:
            self._change_level(-1)

    def failed(self) -> None:
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= TOO_FAST and self._level + 1 < len(GAPS):
            if self._on_trial and self._successes < TOO_FAST:
                self._proof = min(self._proof * PROOF_GROWTH, LONGEST_PROOF)
            self._change_level(+1)

    def _change_level(self, change: int) -> None:
        self._level += change
        self._successes = self._failures_in_a_row = 0
        self._on_trial = change < 0
