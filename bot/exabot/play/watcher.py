"""Keeps a game in sight: finds it on any monitor, reads it, and follows it when it moves."""

import math
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import cv2

from exabot.devices import Clock, Frame, Screen
from exabot.errors import NotFoundError, UnreadableError
from exabot.shapes import Box
from exabot.vision.observation import Observation
from exabot_solver.board import Board

SEARCH_INTERVAL = 0.5
"""When nothing has been readable for this long, the window may have moved."""


@dataclass(frozen=True)
class Sight:
    """A board that was read for certain, and the frame that showed it."""

    frame: Frame
    reading: Observation[Any]

    @property
    def board(self) -> Any:
        return self.reading.board

    @property
    def area_on_desktop(self) -> Box:
        return self.frame.to_desktop.box(self.reading.area)

    @property
    def won(self) -> bool:
        return bool(self.board.won)

    def confirms(self, board: Board[Any]) -> bool:
        """Whether the game has taken the move that leads to this board."""
        return bool(self.board == board)


AnySight = TypeVar("AnySight", bound=Sight, covariant=True)


class Eye(Protocol[AnySight]):
    """How one puzzle is seen. Both methods raise `UnreadableError`."""

    def find(self, frame: Frame) -> Box:
        """The part of the desktop to watch."""

    def read(self, frame: Frame) -> AnySight: ...


class Watcher(Generic[AnySight]):
    def __init__(self, eye: Eye[AnySight], screen: Screen, clock: Clock) -> None:
        self._eye, self._screen, self._clock = eye, screen, clock
        self._region: Box | None = None
        self._search_due = -math.inf
        self._sight: AnySight | None = None
        self.frame: Frame | None = None
        """What was captured last."""
        self.fault: UnreadableError = NotFoundError("nothing has been looked at")
        """Why the last look that failed did."""

    @property
    def has_found(self) -> bool:
        return self._region is not None

    def look(self) -> AnySight | None:
        """What the screen shows now, or None if that cannot be said for certain."""
        searching = self._sight is None and self._clock.now() >= self._search_due
        if searching:
            self._search()
        if searching or self._sight is not None:
            self._search_due = self._clock.now() + SEARCH_INTERVAL
        if self._region is None:
            return None
        last, self.frame = self.frame, self._screen.grab(self._region)
        if searching or last is None or not _alike(last, self.frame):
            try:
                self._sight = self._eye.read(self.frame)
            except UnreadableError as fault:
                self._sight, self.fault = None, fault.with_traceback(None)
        return self._sight

    def _search(self) -> None:
        """Look at every area. If the game is in none, it may only be covered: keep its place."""
        for area in self._screen.areas():
            self.frame = self._screen.grab(area)
            try:
                self._region = self._eye.find(self.frame).overlap(area)
            except UnreadableError as fault:
                self.fault = fault.with_traceback(None)
            else:
                return


def _alike(one: Frame, other: Frame) -> bool:
    if one.region != other.region or one.image.shape != other.image.shape:
        return False
    # Every third row is plenty to notice anything move, and this runs hundreds of times a second.
    return cv2.norm(one.image[::3], other.image[::3], cv2.NORM_INF) == 0
