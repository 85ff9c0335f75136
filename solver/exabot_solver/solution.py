"""The answer to "solve this board"."""

from dataclasses import dataclass
from typing import Any, Generic, Literal

from exabot_solver.board import Move

Status = Literal["solved", "unsolvable", "unknown"]
Limit = Literal["time", "memory", "effort", "user"]


@dataclass(frozen=True)
class Solution(Generic[Move]):
    """A plan, a proof that there is none (`unsolvable`), or neither in time (`unknown`)."""

    status: Status
    moves: tuple[Move, ...] = ()
    lower_bound: int = 0
    """No plan is shorter than this: proved."""
    expanded: int = 0
    seconds: float = 0.0
    explanation: str = ""
    stopped_by: Limit | None = None
    """What ended the search short of a proof. `effort` is the limit where there is no timeout."""
    generated: int | None = None
    stored: int | None = None
    """The most states held at once. Only the textbook searches count these two."""

    @property
    def optimal(self) -> bool:
        """Whether the plan is proved to be a shortest one."""
        return self.status == "solved" and len(self.moves) == self.lower_bound


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a solve, with the best that was known by then."""

    def __init__(self, solution: Solution[Any]) -> None:
        super().__init__(solution)
        self.solution = solution
