"""How fast the game can be played, learned from which moves land."""

from collections import deque
from itertools import accumulate
from statistics import median_low

FRAME = 0.017
"""Just over a frame at 60 a second. The game may miss anything shorter."""
GAPS = (0.0, FRAME, 0.035, 0.052, 0.075, 0.1, 0.14, 0.2, 0.28, 0.4)
"""The pauses between mouse events to choose from."""
GAPS_IN_A_MOVE = 4
RETRY_GAP = 0.05
RETRY_SECONDS, LAGS_IN_A_RETRY = 0.3, 3
"""About what it takes to notice a failed move and make it again."""
OUTCOMES_KEPT = 50
TRIALS = 2
"""How many moves at a new gap are followed on screen before any is made unseen."""
FIRST_LAG, LONGEST_LAG, LAGS_KEPT = 0.2, 1.0, 9


class Pace:
    """Chooses the gap that costs least time for each move that lands.

    Drops that a game loses by chance are lost at every gap, so they do not slow it down.
    """

    def __init__(self, least_gap: float = 0) -> None:
        gaps = (least_gap, *(gap for gap in GAPS if gap > least_gap))
        self._outcomes: dict[float, deque[bool]] = {
            gap: deque(maxlen=OUTCOMES_KEPT) for gap in gaps
        }
        self._lags: deque[float] = deque([FIRST_LAG], LAGS_KEPT)
        self._moves = 0
        self.best_gap = least_gap
        self.failures_in_a_row = 0

    @property
    def gap(self) -> float:
        """The pause between the events of the next move. Each retry is slower than the last."""
        if not self.failures_in_a_row:
            return self.best_gap
        doubled = RETRY_GAP * 2.0 ** min(self.failures_in_a_row - 1, len(GAPS))
        return max(self.best_gap, min(doubled, GAPS[-1]))

    @property
    def hold(self) -> float:
        """The pause after a press or a release, which the game must see before the next move."""
        return max(self.gap, FRAME)

    @property
    def is_proven(self) -> bool:
        """Whether the next move is a first try, at a gap that has worked before."""
        return not self.failures_in_a_row and sum(self._outcomes[self.best_gap]) >= TRIALS

    @property
    def lag(self) -> float:
        """How long the picture usually takes to show a move."""
        return min(median_low(self._lags), LONGEST_LAG)

    def landed(self, lag: float) -> None:
        self._lags.append(lag)
        self._record(landed=True)
        self.failures_in_a_row = 0

    def failed(self) -> None:
        self._record(landed=False)
        self.failures_in_a_row += 1

    def _record(self, landed: bool) -> None:
        # A retry is slower and comes later, so it says nothing of the gap.
        if not self.failures_in_a_row:
            self._moves += 1
            self._outcomes[self.best_gap].append(landed)
            self.best_gap = min(self._outcomes, key=self._cost)

    def _cost(self, gap: float) -> float:
        """Seconds a move. What fails at slower gaps would fail at this one too."""
        slower = (list(outcomes) for other, outcomes in self._outcomes.items() if other >= gap)
        rate = max(map(self._failure_rate, accumulate(slower)))
        retry = RETRY_SECONDS + LAGS_IN_A_RETRY * self.lag
        return max(GAPS_IN_A_MOVE * gap, FRAME) + retry * rate / (1 - rate)

    def _failure_rate(self, outcomes: list[bool]) -> float:
        """A low estimate, since a few failures may be bad luck.

        It sinks as the run goes on, so a gap that was given up is tried again, ever more rarely.
        """
        if not (failures := outcomes.count(False)):
            return 0
        return float(failures / len(outcomes) * (self._moves + 1) ** (-1 / failures))
