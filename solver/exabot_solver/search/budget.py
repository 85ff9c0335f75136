"""How much time and memory a solve may use, and how it reports on itself."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """A report from long work. `share` runs from 0 to 1 where the end is known."""

    activity: str
    expanded: int
    share: float | None = None


class Budget:
    """One allowance, shared by all the searches of a solve. The clock starts at construction."""

    def __init__(
        self,
        seconds: float = math.inf,
        memory: int = 1_200_000_000,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self.memory = memory
        self.expanded = 0
        self._deadline = time.monotonic() + seconds
        self._on_progress = on_progress

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    @property
    def has_deadline(self) -> bool:
        return math.isfinite(self._deadline)

    def spend(
        self, expanded: int, activity: str, *, held: int = 0, share: float | None = None
    ) -> bool:
        """Record work, and say whether a search that holds `held` bytes may go on."""
        self.expanded += expanded
        if self._on_progress:
            self._on_progress(Progress(activity, self.expanded, share))
        return held <= self.memory and self.seconds_left > 0

    def part(self, positions: float) -> "Budget":
        """An allowance within this one, which also ends after so many positions are expanded."""
        return _Part(self, positions)


class _Part(Budget):
    def __init__(self, whole: Budget, positions: float) -> None:
        super().__init__(whole.seconds_left, whole.memory)
        self._whole = whole
        self._positions = positions

    def spend(
        self, expanded: int, activity: str, *, held: int = 0, share: float | None = None
    ) -> bool:
        self.expanded += expanded
        allowed = self._whole.spend(expanded, activity, held=held, share=share)
        return allowed and self.expanded < self._positions
