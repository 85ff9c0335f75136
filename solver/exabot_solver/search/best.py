"""What several searches of one puzzle have found and proved between them."""

from collections.abc import Callable, Sequence

from exabot_solver.search.budget import Budget
from exabot_solver.search.space import Outcome, Space
from exabot_solver.solution import Solution


class Best:
    """The shortest plan so far and the highest lower bound, closing in on each other."""

    def __init__(self, moves: Sequence[int], lower_bound: int) -> None:
        self.moves = moves
        self.lower_bound = lower_bound

    @property
    def proved(self) -> bool:
        return len(self.moves) == self.lower_bound

    def improve(
        self, search: Callable[..., Outcome], space: Space, budget: Budget, **options: int
    ) -> None:
        """Let a search try to beat the plan, unless it is already proved shortest."""
        if self.proved:
            return
        outcome = search(space, budget, below=len(self.moves), **options)
        self.lower_bound = max(self.lower_bound, outcome.lower_bound)
        self.offer(outcome.moves)

    def offer(self, moves: Sequence[int] | None) -> None:
        if moves is not None and len(moves) < len(self.moves):
            self.moves = moves

    def solution(self, budget: Budget) -> Solution[int]:
        reason = "is out of reach" if budget.seconds_left else "was not found in time"
        explanation = (
            "" if self.proved else f"A shorter plan, or a proof that there is none, {reason}."
        )
        return Solution("solved", tuple(self.moves), self.lower_bound, explanation=explanation)


def proof_budget(budget: Budget, positions: float) -> Budget:
    """All the time that the user has offered, or else a fixed effort."""
    return budget if budget.has_deadline else budget.part(positions)
