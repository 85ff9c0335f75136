"""What the playing loop needs to know about one puzzle on screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from subprocess import Popen
from typing import Any, NamedTuple

from exabot.geometry import Box, Image, Point
from exabot.play.devices import Clock, Frame, Mouse, Screen
from exabot.play.mover import Mover
from exabot.vision.observation import Observation
from exabot_solver.board import Board, replay
from exabot_solver.search.budget import OnProgress

MARGIN = 0.2
"""How much is watched round the board, as a share of its size."""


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
    """Where a method takes a step or None, None stands for a click on the new-game button."""

    can_deal = False
    has_counter = False

    def win_count(self, snapshot: Snapshot) -> int | None:
        """The game's own count of wins, if it can be read for certain."""
        return None

    def shows_win(self, snapshot: Snapshot) -> bool:
        """Whether the game has acknowledged a win."""
        return bool(snapshot.board.won)

    def confirms(self, snapshot: Snapshot, step: Step) -> bool:
        """Whether the game has taken the step and finished showing it."""
        return bool(snapshot.board == step.after)

    @abstractmethod
    def plan(self, snapshot: Snapshot, on_progress: OnProgress) -> list[Step] | None:
        """The steps to a win, or None if it is proved that there are none."""

    def revise(self, snapshot: Snapshot, plan: list[Step]) -> list[Step]:
        """Asked before each step: what is left of the plan, a better one, or none to plan anew."""
        return plan

    @abstractmethod
    def press_point(self, snapshot: Snapshot, step: Step | None) -> Point:
        """Where on the desktop the step begins.

        Raises `UnreadableError` unless every place that the step touches is the game's own.
        """

    def check_first_press(self, snapshot: Snapshot) -> None:
        """Raise what `press_point` would at the start of a run."""
        plan = None if self.shows_win(snapshot) else self.plan(snapshot, lambda _: None)
        if plan != []:
            self.press_point(snapshot, plan[0] if plan else None)

    def early_press_point(self, snapshot: Snapshot, step: Step, following: Step) -> Point | None:
        """Where the following step may be pressed on before this one shows, if that is harmless.

        It must be, whatever has come of this step, as long as it is let go at the parking point.
        """
        return None

    def could_take_last_piece(self, step: Step) -> bool:
        """Whether the step would make another move if pressed where the last one ended."""
        return False

    def is_still_clear(self, snapshot: Snapshot, step: Step | None, frame: Frame) -> bool:
        """Whether a later frame shows nothing that the game has drawn over the press point.

        Other windows are the mouse's business.
        """
        return True

    @abstractmethod
    def perform(self, snapshot: Snapshot, step: Step, mover: Mover) -> None:
        """Make the step from its press point. Whether it took is for the next look to say."""

    def may_retry(self, step: Step) -> bool:
        """Whether trying again is harmless even if the picture of a failure is only late."""
        return True

    def review(self, step: Step, outcome: Snapshot, landed: bool) -> bool:
        """Learn from what came of the step. False if it failed, and haste cannot be to blame."""
        return True

    def put_down(self, mover: Mover, on_found: Callable[[str], None]) -> None:
        """The board stays unreadable: if a piece hangs on the pointer, say so and be rid of it."""
        return

    @abstractmethod
    def parking_point(self) -> Point:
        """Where, by the game as last found, the pointer hides nothing and can drop nothing."""

    def learned(self) -> Mapping[str, object]:
        """What has come to light about the game's behaviour, as fields for JSON."""
        return {}

    def close(self) -> None:
        """The run is over: end any work in the background."""
        return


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
