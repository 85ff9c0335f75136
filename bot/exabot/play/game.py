"""What the playing loop needs to know about one puzzle on screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import dropwhile
from subprocess import Popen
from typing import Any, NamedTuple

from exabot.errors import GameOverError
from exabot.geometry import Box, Image, Point
from exabot.play.devices import Clock, Frame, Mouse, Screen
from exabot.play.mover import Mover, Timing
from exabot.vision.observation import Observation
from exabot_solver.board import Board, replay
from exabot_solver.search.budget import OnProgress

MARGIN = 0.2
"""How much is watched round the board, as a share of its size."""
PARKING_INSET_PIXELS = 8
"""The pointer is parked clear of a corner of the screen, which would stop the run."""


class ScreenReader:
    """Reads each frame as a picture by itself. Both methods raise `UnreadableError`."""

    def __init__(self, read: Callable[[Image], Observation[Any]]) -> None:
        self._read = read

    def find(self, frame: Frame) -> Box:
        """The part of the desktop to watch."""
        area = frame.to_desktop.box(self._read(frame.image).area)
        return area.grown(MARGIN * min(area.width, area.height))

    def read(self, frame: Frame) -> Observation[Any]:
        return self._read(frame.image)


class Step(NamedTuple):
    before: Board[Any]
    move: Any
    after: Board[Any]


class Snapshot(NamedTuple):
    """A frame, and what was read from it."""

    frame: Frame
    observation: Observation[Any]

    @property
    def board(self) -> Any:
        return self.observation.board


class Game(ScreenReader, ABC):
    """A puzzle needs `plan` and `move`. Each other method has a default that suits a plain game."""

    can_deal = False
    has_counter = False

    def find(self, frame: Frame) -> Box:
        watched = super().find(frame)
        inside = watched.overlap(frame.region).grown(-PARKING_INSET_PIXELS)
        self._parking_point = Point(inside.right, inside.bottom)
        return watched

    def begin(self, mover: Mover) -> None:
        """The mouse is the run's from now on. It is called again after each interruption."""
        self._mover = mover

    @abstractmethod
    def plan(self, snapshot: Snapshot, on_progress: OnProgress) -> list[Step] | None:
        """The steps to a win, or None if it is proved that there are none. Asked before each."""

    @abstractmethod
    def move(self, snapshot: Snapshot, plan: Sequence[Step]) -> Timing | None:
        """Make the plan's first step, and return `end_move()`. The next look says if it landed.

        Returns None if it needs a newer snapshot first, and raises `UnreadableError` if a place
        that it would touch is covered.
        """

    def is_settled(self, snapshot: Snapshot) -> bool:
        """Whether the game has finished showing this board, and acknowledged it if it is won."""
        return True

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        """Learn from what came of the step. False if it failed, and haste cannot be to blame."""
        return True

    def park(self) -> bool:
        """Take the pointer to where it hides nothing. False if that is not safe just yet."""
        self._mover.move(self._parking_point)
        return True

    def recover(self, on_found: Callable[[str], None]) -> None:
        """The board stays unreadable: if a piece hangs on the pointer, say so and put it down."""
        return

    def deal(self, snapshot: Snapshot, pause_seconds: float) -> None:
        """Click the new-game button, with at least that pause before the press and after it."""
        raise GameOverError("This board is solved already. Shuffle it, and run again.")

    def win_count(self, snapshot: Snapshot) -> int | None:
        """The game's own count of wins, if it can be read for certain."""
        return None

    def check_first_press(self, snapshot: Snapshot) -> None:
        """Raise `UnreadableError` if a place that a run would touch first is covered."""
        return

    def learned(self) -> Mapping[str, object]:
        """What has come to light about the game's behaviour, as fields for JSON."""
        return {}

    def close(self) -> None:
        """The run is over: end any work in the background."""
        return


def rest_from(board: Board[Any], plan: list[Step]) -> list[Step]:
    """What is left of the plan once it has reached the board. Nothing, if it never does."""
    return list(dropwhile(lambda step: step.before != board, plan))


def steps_of(board: Board[Any], moves: Iterable[Any]) -> list[Step]:
    moves = list(moves)
    boards = [board, *replay(board, moves)]
    return list(map(Step, boards, moves, boards[1:]))


class Practice(NamedTuple):
    title: str
    """Of its window."""
    open_window: Callable[[], AbstractContextManager[Popen[bytes]]]
    simulate: Callable[[], tuple[Screen, Mouse, Clock]]
    """The same game in memory, for a machine with no display."""
