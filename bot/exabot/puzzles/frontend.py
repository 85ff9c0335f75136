"""What a puzzle may offer the bot: its wording, reader, drawing, live game and statistics."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from exabot.errors import NotFoundError
from exabot.geometry import Box, Image, Point
from exabot.terminal.console import command
from exabot.terminal.tables import print_board
from exabot.vision.observation import Goal, GoalPicture, Observation, Seen
from exabot_solver import InputError, Solution, solve
from exabot_solver.puzzles import with_goal
from exabot_solver.search.budget import OnProgress

if TYPE_CHECKING:
    from contextlib import AbstractContextManager
    from subprocess import Popen

    from exabot.drawing.animation import Animation
    from exabot.drawing.page import Cutouts
    from exabot.play.game import Game, Practice


@dataclass(frozen=True)
class Hint:
    solution: Solution[Any]
    fields: dict[str, Any] = field(default_factory=dict)
    """What is known of the other moves, as JSON."""
    text: str = ""
    """The same in words."""
    losing: tuple[Any, ...] = ()
    """The moves that would throw the win away."""
    undecided: tuple[Any, ...] = ()
    """The moves that could not be judged in time."""


class Statistics(NamedTuple):
    fields: dict[str, Any]
    text: str


@dataclass(frozen=True)
class StatisticsOptions:
    size: str | None = None
    jobs: int | None = None
    flags: Mapping[str, Any] = field(default_factory=dict)
    """Those that were given, such as `{"--seed": 7}`."""

    def size_error(self, what: str, example: str) -> InputError:
        given = "" if self.size is None else f", not {self.size!r}"
        return InputError(f"say {what}, as in '{command(f'stats {example}')}'{given}")

    def whole_size(self, what: str, example: str) -> int:
        try:
            return int(self.size or "")
        except ValueError:
            raise self.size_error(what, example) from None


class Drawing(Protocol):
    """What a puzzle's `drawing` module offers."""

    def draw(self, board: Any) -> Seen: ...

    def outline(self, observation: Observation[Any], move: Any) -> Box:
        """Where the observed picture shows what the move takes."""

    def arrow(self, observation: Observation[Any], move: Any) -> tuple[Point, Point]:
        """The tail and the tip of an arrow that shows the move in the observed picture."""

    def animation(self, board: Any, smooth: bool, seen: Seen | None) -> "Animation": ...

    def cutouts(self, board: Any, seen: Seen | None) -> "Cutouts": ...


class Frontend:
    """Only the name is needed: the rest adds to what the bot can do with the puzzle.

    A subclass imports its reader, drawing and game inside the method that needs them, so that
    solving text loads no OpenCV.
    """

    name: ClassVar[str]
    noun: ClassVar[str] = "board"
    """What a picture of it shows."""
    hint_seconds: ClassVar[float] = 1
    """How long a hint may take, unless the user says otherwise."""
    statistics_flags: ClassVar[tuple[str, ...]] = ()

    def describe_move(self, board: Any, move: Any) -> str:
        """What a person does to make the move on this board."""
        return f"move {move}"

    def name_move(self, board: Any, move: Any, numbered: bool = True) -> str:
        """The move for someone who sees the game, and not exabot's printed board.

        Tiles that are cut from a picture are not `numbered`.
        """
        return self.describe_move(board, move)

    def move_json(self, move: Any) -> Any:
        return move

    def plan_fields(self, board: Any, moves: Sequence[Any]) -> dict[str, Any]:
        """Further JSON fields for a plan."""
        return {}

    def plan_summary(self, board: Any, moves: Sequence[Any]) -> list[str]:
        """Further lines to print under a plan."""
        return []

    def step_notes(self, board: Any, solution: Solution[Any], method: str) -> dict[int, str]:
        """What the method sets out to do, by the index of the move where it starts on that."""
        return {}

    def show(self, board: Any, last_move: Any = None) -> None:
        """Print the board for people, marking what the last move brought where it is."""
        text = self.printed(board)
        # The goal was shown with the first board, and no move changes it.
        text = text if last_move is None else text.partition("\ngoal:")[0]
        print_board(text, self.styles(board, last_move))

    def printed(self, board: Any) -> str:
        return str(board)

    def styles(self, board: Any, last_move: Any) -> Iterator[str]:
        """A terminal style for each token of the printed board."""
        return repeat("")

    def hint(self, board: Any, timeout: float, on_progress: OnProgress) -> Hint:
        return Hint(solve(board, timeout=timeout, light=True, on_progress=on_progress))

    def read(self, image: Image) -> Observation[Any]:
        """Raises `NotFoundError` if the puzzle is not there, or another `UnreadableError`."""
        raise NotFoundError(f"{self.name} is not read from pictures")

    def read_unnamed(self, image: Image) -> Observation[Any]:
        """Like `read`, when the user has not said that the picture shows this puzzle."""
        return self.read(image)

    def read_by_goal(self, image: Image, goal: Image) -> Observation[Any]:
        """Read a board whose pieces are cut from the goal picture."""
        raise InputError(f"a {self.name} board is not cut from a picture")

    def read_fallback(self, image: Image) -> Observation[Any] | None:
        """A slower look, once no `read` has found a puzzle. It may raise `UnreadableError`."""
        return None

    def drawing(self) -> Drawing:
        raise InputError(f"a {self.name} board cannot be drawn")

    def live_game(self, goal: Goal) -> "Game":
        """How the puzzle is seen and played on a screen."""
        raise InputError(f"{self.name} is not played on screen")

    def practice(self, seed: int | None) -> "Practice":
        raise InputError(f"{self.name} has no practice table")

    def open_trainer(self, seed: int | None, board: Any) -> "AbstractContextManager[Popen[bytes]]":
        """The practice table for a person to play: first the board, unless that is None."""
        raise InputError(f"{self.name} has no practice table")

    def statistics(self, options: StatisticsOptions, on_progress: OnProgress) -> Statistics:
        raise InputError(f"there are no statistics for {self.name}")

    def play_in_terminal(self, seed: int | None) -> None:
        raise InputError(f"{self.name} is not played in the terminal")


def read_board(frontends: Sequence[Frontend], image: Image, goal: Goal = None) -> Observation[Any]:
    """The first of those puzzles that the picture shows. Raises `UnreadableError` for none.

    Once a reader has found its puzzle its refusal stands, and no other reader gets to guess.
    """
    if isinstance(goal, GoalPicture):
        return frontends[0].read_by_goal(image, goal.image)
    for frontend in frontends:
        try:
            seen = frontend.read_unnamed(image) if len(frontends) > 1 else frontend.read(image)
        except NotFoundError as error:
            absence = error
        else:
            return replace(seen, board=with_goal(seen.board, goal))
    for frontend in frontends:
        if found := frontend.read_fallback(image):
            return replace(found, board=with_goal(found.board, goal))
    *others, last = (frontend.noun for frontend in frontends)
    raise (NotFoundError(f"no {', '.join(others)} or {last} was recognised") if others else absence)
