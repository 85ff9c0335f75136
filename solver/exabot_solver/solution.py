"""The answer to "solve this board"."""

from dataclasses import dataclass
from typing import Generic, Literal

from exabot_solver.board import Move

Status = Literal["solved", "unsolvable", "unknown"]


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

    @property
    def optimal(self) -> bool:
        """Whether the plan is proved to be a shortest one."""
        return self.status == "solved" and len(self.moves) == self.lower_bound
