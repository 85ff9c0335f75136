"""Keeps a game in view: finds it on any monitor, reads it, and follows it when it moves."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import cv2

from exabot.errors import NoGameError, NotFoundError, UnavailableError, UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Clock, Frame, Screen, poll
from exabot.play.game import Game, ScreenReader, Snapshot
from exabot.play.listener import Listener
from exabot.vision.observation import Observation

SEARCH_INTERVAL = 1.0
"""When nothing has been readable for this long, the window may have moved."""
LOOK_INTERVAL = 0.03


class Tracker:
    """The only part of a run that captures the screen, so that all checks share each frame."""

    def __init__(
        self, reader: ScreenReader, screen: Screen, clock: Clock, listener: Listener
    ) -> None:
        self._reader, self._screen, self._clock, self._listener = reader, screen, clock, listener
        self._search_due = -math.inf
        self.snapshot: Snapshot | None = None
        """What the last capture showed, if it could be read."""
        self.region: Box | None = None
        """Where the game was last found."""
        self.frame: Frame | None = None
        """What was captured last."""
        self.captured_at = -math.inf
        self.fault: UnreadableError = NotFoundError("no window shows a board")
        """Why the last look that failed did."""

    def look(self) -> Snapshot | None:
        """What the screen shows now, or None if that cannot be said for certain."""
        if self.snapshot is None and self._clock.now() >= self._search_due:
            self._search()
            self._search_due = self._clock.now() + SEARCH_INTERVAL
        if self.region is not None:
            self.grab()
        return self.snapshot

    def grab(self) -> Frame:
        """Capture the game where it was last found. An unchanged picture is the same `Frame`."""
        assert self.region is not None
        frame, self.captured_at = self._screen.grab(self.region), self._clock.now()
        if self.frame is None or not _alike(self.frame, frame):
            self.frame = frame
            self._read(frame)
        if self.snapshot is not None:
            self._search_due = self._clock.now() + SEARCH_INTERVAL
        return self.frame

    def cause(self) -> UnreadableError:
        """Why the game cannot be read, with what the system knows of other windows."""
        if absence := self._screen.absence():
            return NotFoundError(absence)
        frame, place = self.frame, self.fault.place
        if frame is None or not frame.foreign:
            return self.fault
        at_fault = frame.to_desktop.box(place) if place else frame.region
        if any(window.overlap(at_fault).area for window in frame.foreign):
            return UnreadableError("another window covers the game", place)
        return self.fault

    def _read(self, frame: Frame) -> None:
        try:
            self.snapshot = Snapshot(frame, self._reader.read(frame))
        except UnreadableError as fault:
            if self.snapshot is not None and isinstance(fault, NotFoundError):
                self._search_due = -math.inf
            self.snapshot, self.fault = None, fault.with_traceback(None)
        self._listener.on_frame(frame, self.snapshot.observation if self.snapshot else self.fault)

    def _search(self) -> None:
        """Look everywhere. If the game is nowhere, it may only be covered: keep its place."""
        faults = []
        for frame in self._screen.search():
            self.frame = frame
            try:
                self.region = self._reader.find(frame).overlap(frame.region)
            except UnreadableError as fault:
                faults.append(fault.with_traceback(None))
            else:
                self.frame = None
                self._screen.attach(self.region)
                return
        # A board that cannot be read in one window says more than none at all in the next.
        self.fault = min(faults, key=lambda f: isinstance(f, NotFoundError), default=self.fault)


def _alike(one: Frame, other: Frame) -> bool:
    if (one.region, one.foreign, one.image.shape) != (
        other.region,
        other.foreign,
        other.image.shape,
    ):
        return False
    # Every third row is plenty to notice anything move, and this runs hundreds of times a second.
    return cv2.norm(one.image[::3], other.image[::3], cv2.NORM_INF) == 0


def observe(
    game: Game, screen: Screen, clock: Clock, wait: float = 0, listener: Listener | None = None
) -> Observation[Any]:
    """The board on screen, as soon as a run could begin on it, within `wait` seconds.

    Raises `NotReadyError` if no game is in view, and `UnreadableError` if one is, but cannot be
    read or has something on the places that a run would press first.
    """
    tracker = Tracker(game, screen, clock, listener or Listener())

    def check(snapshot: Snapshot) -> None:
        game.check_first_press(snapshot)
        frame, seen = snapshot
        for box in [label.box for label in seen.labels] or [seen.area]:
            screen.check_press(frame.to_desktop.point(box.centre))

    snapshot = await_board(tracker, clock, wait, check)
    details = {"win_count": game.win_count(snapshot)} if game.has_counter else {}
    return replace(snapshot.observation, details=details)


def await_game(tracker: Tracker, clock: Clock, wait: float) -> None:
    """Look until the game is found, readable or not. Raises `NotReadyError` if it is not."""
    for _ in poll(clock, wait, LOOK_INTERVAL):
        error = None
        try:
            tracker.look()
        except UnavailableError as unavailable:
            error = unavailable
        if tracker.region is not None:
            return
    raise error or NoGameError(tracker.fault)


def await_board(
    tracker: Tracker, clock: Clock, wait: float, check: Callable[[Snapshot], None] = lambda _: None
) -> Snapshot:
    deadline = clock.now() + wait
    await_game(tracker, clock, wait)
    for _ in poll(clock, deadline - clock.now(), LOOK_INTERVAL):
        try:
            if (snapshot := tracker.look()) is None:
                raise tracker.cause()
            check(snapshot)
        except (UnreadableError, UnavailableError) as error:
            fault = error
        else:
            return snapshot
    raise fault
