"""What the bot knows of one puzzle. Only the name is needed: the rest adds to what it can do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar

from exabot.errors import NotFoundError
from exabot.geometry import Image, Point
from exabot.vision.observation import Observation
from exabot_solver import InputError, Solution, solve
from exabot_solver.search.budget import Progress

if TYPE_CHECKING:
    from exabot.drawing.animation import Animation
    from exabot.play.game import Game, Practice
    from exabot.puzzles.statistics import Statistics, StatisticsOptions


@dataclass(frozen=True)
class Hint:
    solution: Solution[Any]
    fields: dict[str, Any] = field(default_factory=dict)
    """What is known of the other moves, as JSON."""
    text: str = ""
    """The same in words."""


class Puzzle:
    """A subclass imports its parts inside each method, so that solving text loads no OpenCV."""

    name: ClassVar[str]
    noun: ClassVar[str] = "board"
    """What a picture of it shows."""

    def describe_move(self, board: Any, move: Any) -> str:
        """What a person does to make the move on this board."""
        return f"move {move}"

    def move_json(self, move: Any) -> Any:
        return move

    def plan_fields(self, board: Any, moves: Sequence[Any]) -> dict[str, Any]:
        """Further JSON fields for a plan."""
        return {}

    def step_notes(self, board: Any, solution: Solution[Any], method: str) -> dict[int, str]:
        """What the method sets out to do, by the index of the move where it starts on that."""
        return {}

    def printed(self, board: Any, signs: bool) -> str:
        """The board for people to read. With `signs` it may go beyond ASCII."""
        return str(board)

    def styles(self, board: Any, last_move: Any) -> Iterator[str]:
        """A terminal style for each token of the printed board."""
        return repeat("")

    def hint(
        self, board: Any, timeout: float | None, on_progress: Callable[[Progress], None]
    ) -> Hint:
        return Hint(solve(board, timeout=timeout, on_progress=on_progress))

    def read(self, image: Image) -> Observation[Any]:
        """Raises `NotFoundError` if the puzzle is not there, or another `UnreadableError`."""
        raise NotFoundError(f"{self.name} is not read from pictures")

    def draw(self, board: Any) -> tuple[Image, Observation[Any]]:
        """A picture of the board, and its place in that picture."""
        raise InputError(f"a {self.name} board cannot be drawn")

    def arrow(self, observation: Observation[Any], move: Any) -> tuple[Point, Point]:
        """The tail and the tip of an arrow that shows the move in the observed picture."""
        raise InputError(f"a {self.name} move cannot be drawn")

    def animation(self, board: Any, smooth: bool) -> "Animation":
        raise InputError(f"a {self.name} board cannot be drawn")

    def live_game(self, goal: str | None) -> "Game":
        """How the puzzle is seen and played on a screen."""
        raise InputError(f"{self.name} is not played on screen")

    def practice(self, seed: int | None) -> "Practice":
        raise InputError(f"{self.name} has no practice table")

    def statistics(
        self, options: "StatisticsOptions", on_progress: Callable[[Progress], None]
    ) -> "Statistics":
        raise InputError(f"there are no statistics for {self.name}")

    def play_in_terminal(self, seed: int | None) -> None:
        raise InputError(f"{self.name} is not played in the terminal")
