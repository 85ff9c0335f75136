"""How fast the game can be played, learned from how it answers."""

from collections import deque
from statistics import median

FIRST_GAP, SHORTEST_GAP, LONGEST_GAP = 0.04, 0.02, 0.32
FIRST_LAG = 0.1
PROOF = 2
"""Moves that must go well before the gap is halved, unless halving it has just gone wrong."""
TRIAL = 3
"""A failure within this many moves of speeding up is blamed on the speed."""


class Pace:
    """The pause between mouse events. It shrinks to nothing while moves land, and grows if not.

    A game that loses the odd drop by chance is soon back at full speed. One that needs the pause
    fails each time it is cut, so the next try is put off for ever longer.
    """

    def __init__(self, least_gap: float = 0) -> None:
        self.least_gap = least_gap
        self._gap = FIRST_GAP
        self._proof = PROOF
        self._streak = 0
        self._on_trial = False
        self._lags: deque[float] = deque([FIRST_LAG], maxlen=9)

    @property
    def gap(self) -> float:
        return max(self._gap, self.least_gap)

    @property
    def lag(self) -> float:
        """How long the picture usually takes to show what the mouse did."""
        return median(self._lags)

    def succeeded(self, lag: float) -> None:
        self._lags.append(lag)
        self._streak += 1
        if self._on_trial and self._streak >= TRIAL:
            self._on_trial, self._proof = False, PROOF
        if self._gap and not self._on_trial and self._streak >= self._proof:
            self._gap = self._gap / 2 if self._gap > SHORTEST_GAP else 0
            self._streak, self._on_trial = 0, True

    def failed(self) -> None:
        if self._on_trial:
            self._proof *= 4
        self._gap = min(max(2 * self._gap, SHORTEST_GAP), LONGEST_GAP)
        self._streak, self._on_trial = 0, False
