"""What several searches of one board have found and proved between them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import UNREACHABLE, Outcome, Space
from exabot_solver.solution import Limit, Solution

_WHY_NOT: dict[Limit, str] = {
    "time": "was not found in time",
    "memory": "was not found before memory ran out",
    "effort": "is out of reach",
    "user": "was not found before the search was stopped",
}


class Best:
    """The shortest plan so far and the highest lower bound, closing in on each other.

    `translate` turns a plan in the moves of the spaces into the moves of the board.
    """

    def __init__(
        self,
        moves: Sequence[int] | None,
        lower_bound: int,
        translate: Callable[[Sequence[int]], tuple[Any, ...]] = tuple,
    ) -> None:
        self.moves = moves
        self.lower_bound = lower_bound
        self._translate = translate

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


def proof_budget(budget: Budget, positions: float) -> Budget:
    """All the time that the user has offered, or else a fixed effort."""
    return budget if budget.has_deadline else budget.part(positions)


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
