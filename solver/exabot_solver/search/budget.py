"""How much time and memory a solve may use, and how it reports on itself."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exabot_solver.search.best import Best

MEMORY = 1_200_000_000
"""The bytes that a search may hold, unless it is told otherwise."""


@dataclass(frozen=True)
class Progress:
    """A report from long work. `share` runs from 0 to 1 where the end is known."""

    activity: str
    expanded: int
    share: float | None = None
    length: int | None = None
    """Of the best plan so far, if there is one."""
    lower_bound: int = 0
    """No plan is shorter than this: proved."""


class Budget:
    """One allowance, shared by all the searches of a solve. The clock starts at construction."""

    def __init__(
        self,
        seconds: float = math.inf,
        memory: int = MEMORY,
        on_progress: Callable[[Progress], None] | None = None,
    ) -> None:
        self.memory = memory
        self.expanded = 0
        self.memory_ran_out = False
        self.best: Best | None = None
        """What progress reports tell of, and what is left if the solve is cut short."""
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
            standing = (self.best.length, self.best.lower_bound) if self.best else (None, 0)
            self._on_progress(Progress(activity, self.expanded, share, *standing))
        self.memory_ran_out |= held > self.memory
        return held <= self.memory and self.seconds_left > 0

    def report_bound(self, lower_bound: int) -> None:
        """Hear from a search, while it runs, that its space has no shorter plan."""

    def part(
        self,
        positions: float = math.inf,
        *,
        seconds: float = math.inf,
        on_bound: Callable[[int], None] | None = None,
    ) -> "Budget":
        """An allowance within this one, which also ends after so many positions or seconds."""
        return _Part(self, positions, seconds, on_bound)


class _Part(Budget):
    def __init__(
        self,
        whole: Budget,
        positions: float,
        seconds: float,
        on_bound: Callable[[int], None] | None,
    ) -> None:
        super().__init__(min(seconds, whole.seconds_left), whole.memory)
        self._whole = whole
        self._positions = positions
        self._on_bound = on_bound

    @property
    def seconds_left(self) -> float:
        return min(super().seconds_left, self._whole.seconds_left)

    def spend(
        self, expanded: int, activity: str, *, held: int = 0, share: float | None = None
    ) -> bool:
        self.expanded += expanded
        allowed = self._whole.spend(expanded, activity, held=held, share=share)
        return allowed and self.expanded < self._positions and self.seconds_left > 0

    def report_bound(self, lower_bound: int) -> None:
        if self._on_bound:
            self._on_bound(lower_bound)
