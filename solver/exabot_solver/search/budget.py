"""What the searches of one solve share: an allowance, and the best that they have found."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exabot_solver.search.space import UNREACHABLE, Outcome, Space
from exabot_solver.solution import Limit, Solution

MEMORY = 1_200_000_000
"""The bytes that a search may hold, unless it is told otherwise."""
LIGHT_MEMORY = 40_000_000

Translation = Callable[[Sequence[int]], tuple[Any, ...]]
"""From a plan in the moves of the spaces to the moves of the board."""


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
    notice: str = ""
    """To be shown for good, unlike the rest: what is about to be put on the disk, and where."""


OnProgress = Callable[[Progress], None]


class Budget:
    """One allowance, shared by all the searches of a solve. The clock starts at construction."""

    def __init__(
        self,
        seconds: float = math.inf,
        memory: int = MEMORY,
        on_progress: OnProgress | None = None,
        *,
        on_plan: Callable[[tuple[Any, ...]], None] | None = None,
        light: bool = False,
    ) -> None:
        self.seconds = seconds
        self.memory = min(memory, LIGHT_MEMORY) if light else memory
        self.light = light
        """Whether to do without big tables, and with little memory."""
        self.expanded = 0
        self.generated: int | None = None
        self.stored: int | None = None
        """The most states held at once. Only the textbook searches count these two."""
        self.memory_ran_out = False
        self.on_bound: Callable[[int], None] | None = None
        self.best: Best | None = None
        """What progress reports tell of, and what is left if the solve is cut short."""
        self._deadline = time.monotonic() + seconds
        self._on_progress = on_progress
        self._on_plan = on_plan

    def keep_best(self, lower_bound: int, translate: Translation = tuple) -> "Best":
        """Begin the record of the best plan."""
        self.best = Best(None, lower_bound, translate, self._on_plan)
        return self.best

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
            self._on_progress(self._progress(activity, share))
        self.memory_ran_out |= held > self.memory
        return held <= self.memory and self.seconds_left > 0

    def announce(self, activity: str, notice: str) -> None:
        if self._on_progress:
            self._on_progress(self._progress(activity, None, notice))

    def _progress(self, activity: str, share: float | None, notice: str = "") -> Progress:
        length, lower_bound = (self.best.length, self.best.lower_bound) if self.best else (None, 0)
        return Progress(activity, self.expanded, share, length, lower_bound, notice)

    def report_bound(self, lower_bound: int) -> None:
        """Hear from a search, while it runs, that its space has no shorter plan."""
        if self.on_bound:
            self.on_bound(lower_bound)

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
        self.on_bound = on_bound

    @property
    def seconds_left(self) -> float:
        return min(super().seconds_left, self._whole.seconds_left)

    def spend(
        self, expanded: int, activity: str, *, held: int = 0, share: float | None = None
    ) -> bool:
        self.expanded += expanded
        allowed = self._whole.spend(expanded, activity, held=held, share=share)
        return allowed and self.expanded < self._positions and self.seconds_left > 0


_WHY_NOT: dict[Limit, str] = {
    "time": "was not found in time",
    "memory": "was not found before memory ran out",
    "effort": "is out of reach",
    "user": "was not found before the search was stopped",
}


class Best:
    """The shortest plan so far and the highest lower bound, closing in on each other."""

    def __init__(
        self,
        moves: Sequence[int] | None,
        lower_bound: int,
        translate: Translation = tuple,
        on_plan: Callable[[tuple[Any, ...]], None] | None = None,
    ) -> None:
        self.moves = moves
        self.lower_bound = lower_bound
        self._translate = translate
        self._on_plan = on_plan

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    @property
    def to_beat(self) -> int:
        return UNREACHABLE if self.moves is None else len(self.moves)

    @property
    def proved(self) -> bool:
        """Whether the plan is a shortest one, or there is certainly none."""
        return self.lower_bound == self.to_beat

    def improve(
        self, search: Callable[..., Outcome], space: Space, budget: Budget, **options: int
    ) -> None:
        """Let a search try to beat the plan. What it proves of the space must hold of the board."""
        if self.proved:
            return
        listening = budget.part(on_bound=self.raise_bound)
        outcome = search(space, listening, below=self.to_beat, **options)
        self.offer(outcome.moves)
        self.raise_bound(outcome.lower_bound)

    def offer(self, moves: Sequence[int] | None) -> None:
        if moves is not None and len(moves) < self.to_beat:
            self.moves = moves
            if self._on_plan:
                self._on_plan(self._translate(moves))

    def raise_bound(self, lower_bound: int) -> None:
        self.lower_bound = max(self.lower_bound, lower_bound)

    def solution(self, budget: Budget) -> Solution[Any]:
        """The answer once the searches have ended by themselves."""
        if not budget.seconds_left:
            return self.stopped_by("time")
        return self.stopped_by("memory" if budget.memory_ran_out else "effort")

    def stopped_by(self, limit: Limit) -> Solution[Any]:
        """The answer as it stands, naming the limit unless the proof is complete."""
        if self.moves is None and self.proved:
            return Solution(
                "unsolvable", explanation="Every line of play was tried, and none wins."
            )
        moves = () if self.moves is None else self._translate(self.moves)
        if self.proved:
            return Solution("solved", moves, self.lower_bound)
        wanted = "A plan" if self.moves is None else "A shorter plan"
        return Solution(
            "unknown" if self.moves is None else "solved",
            moves,
            self.lower_bound,
            explanation=f"{wanted}, or a proof that there is none, {_WHY_NOT[limit]}.",
            stopped_by=limit,
        )


def run_any_time(method: Callable[[], Solution[Any]], budget: Budget) -> Solution[Any]:
    """The method's answer, or `budget.best` if Ctrl-C or a lack of memory cuts it short."""
    limit: Limit
    try:
        return method()
    except KeyboardInterrupt:
        limit = "user"
    except MemoryError:
        limit = "memory"
    # Only out here has the traceback let go of the search's arrays.
    solution = (budget.best or Best(None, 0)).stopped_by(limit)
    return replace(solution, stopped_by=limit) if limit == "user" else solution
