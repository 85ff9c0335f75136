"""What the solver knows of one puzzle: how its boards are read, and how they are solved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, ClassVar

from exabot_solver.errors import InputError
from exabot_solver.search.budget import Budget
from exabot_solver.solution import Solution
from exabot_solver.text.lines import Text

Method = Callable[[Any, Budget], Solution[Any]]
DEFAULT_METHOD = "auto"


class Puzzle(ABC):
    name: ClassVar[str]
    board_type: ClassVar[type]
    json_key: ClassVar[str]
    """The field that holds the board in its JSON."""
    default_goal: ClassVar[str | None] = None
    """None if there is no choice of goals."""

    @abstractmethod
    def methods(self) -> Mapping[str, Method]:
        """The ways to solve it, by name. One is the `DEFAULT_METHOD`."""

    @abstractmethod
    def read_text(self, text: Text) -> Any: ...

    @abstractmethod
    def read_json(self, record: Mapping[str, Any]) -> Any: ...

    def wins(self, board: Any, moves: Iterable[Any]) -> bool:
        """Replay a plan through the plain rules."""
        return bool(reduce(lambda position, move: position.apply(move), moves, board).won)

    def belongs(self, token: str) -> bool:
        """Whether the token could be part of a board, and so is no sign of a title."""
        return True

    def recognises(self, text: Text) -> bool:
        """Whether the text is meant as this puzzle, rightly written or not."""
        return False

    def resembles(self, text: Text) -> bool:
        """Whether a text that no puzzle recognised would still be a whole board of this one."""
        return False

    def check_goal(self, goal: Any) -> None:
        """Refuse a goal that no board could have."""
        raise InputError(f"a {self.name} board has no choice of goals")

    def with_goal(self, board: Any, goal: Any) -> Any:
        raise InputError(f"a {self.name} board has no choice of goals")
