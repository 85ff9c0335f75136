"""Listens to a run and watches its mouse, at little cost to the playing loop."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from exabot.errors import MouseTakenError, NotFoundError, UnreadableError
from exabot.geometry import Image, Point
from exabot.play.devices import Arrow, Clock, Frame, Mouse
from exabot.play.game import Step
from exabot.play.listener import Listener
from exabot.puzzles import puzzle_of
from exabot.reports.format import Json, reading_json
from exabot.reports.history import Event, History
from exabot.reports.patches import find_patches
from exabot.reports.privacy import anonymous
from exabot.vision.observation import Observation

BYTES_A_SECOND = 10_000_000
"""Moving cards change fewer pixels than this. A picture that flickers all over is thinned out."""
BURST_SECONDS = 1.0
BUSY_SECONDS = 1.0
"""This long after the last press, frames begin to be kept ever more seldom: a long wait must not
push out what led to it."""
MOST_STRAY_POSITIONS = 4
"""After each move: enough to show a pointer that was late or taken, without following the user."""


class _Capture(NamedTuple):
    fields: Json
    frame: Frame
    result: Observation[Any] | UnreadableError


class Recorder(Listener):
    """A frame is kept or skipped only once the next has come, so one that stayed is never lost."""

    def __init__(self, clock: Clock, history: History) -> None:
        self._clock, self._history = clock, history
        self._started = clock.now()
        self._latest: _Capture | None = None
        self._since_latest: list[Event] = []
        self._kept_picture: Image | None = None
        self._kept_at = self._affordable_at = -math.inf
        self._pressed_at: float | None = None
        self._skipped = 0
        self._waits: set[str] = set()
        self.pointer: Point | None = None
        self.learned: Json = {}
        self.last_board: Any = None
        self.last_picture: Image | None = None

    @property
    def seconds(self) -> float:
        return self._clock.now() - self._started

    def on_frame(self, frame: Frame, result: Observation[Any] | UnreadableError) -> None:
        if self._pressed_at is None:
            self._pressed_at = self.seconds
        self._settle(keep=self._is_due(idle=self.seconds - self._pressed_at))
        self._latest = _Capture(self._fields("frame", pointer=self.pointer), frame, result)
        if isinstance(result, Observation):
            self.last_board = result.board

    def on_goal(self, games: int) -> None:
        self.add("goal", games=games)

    def on_step(self, step: Step, steps_left: int) -> None:
        puzzle = puzzle_of(step.before)
        self.add("step", move=puzzle.move_json(step.move), steps_left=steps_left)

    def on_deal(self) -> None:
        self.add("deal")

    def on_wait(self, reason: str) -> None:
        if reason not in self._waits:
            self._waits.add(reason)
            self.add("wait", text=anonymous(reason))

    def on_win(self) -> None:
        self.add("win")

    def on_news(self, text: str) -> None:
        self.add("news", text=anonymous(text))

    def on_learned(self, facts: Mapping[str, object]) -> None:
        self.learned = dict(facts)

    def on_press(self) -> None:
        self.add("press")
        self._pressed_at = self.seconds
        self._waits.clear()

    def add(self, kind: str, **fields: object) -> None:
        event = Event(self._fields(kind, **fields))
        if self._latest:
            self._since_latest.append(event)
        else:
            self._history.add(event)

    def flush(self) -> None:
        """Put the latest frame, and all that came after it, into the history."""
        self._settle(keep=True)

    def _fields(self, kind: str, **fields: object) -> Json:
        return {"time": round(self.seconds, 4), "event": kind, **fields}

    def _is_due(self, idle: float) -> bool:
        gap = (idle - BUSY_SECONDS) / 2
        return self.seconds >= max(self._affordable_at, self._kept_at + gap)

    def _settle(self, keep: bool) -> None:
        if self._latest and keep:
            self._keep(*self._latest)
        elif self._latest:
            self._skipped += 1
        self._latest = None
        while self._since_latest:
            self._history.add(self._since_latest.pop(0))

    def _keep(self, fields: Json, frame: Frame, result: Observation[Any] | UnreadableError) -> None:
        fields = fields | {"region": frame.region, "reading": reading_json(result)}
        if self._skipped:
            fields["skipped"] = self._skipped
        self._kept_at, self._skipped = self.seconds, 0
        if isinstance(result, NotFoundError):
            # Where the game was, there is now something of the user's own.
            self._history.add(Event(fields))
            return
        height, width = frame.image.shape[:2]
        # Should Ctrl-C strike in between, the next picture is stored whole.
        before, self._kept_picture = self._kept_picture, None
        event = Event(fields | {"size": (width, height)}, find_patches(before, frame.image))
        self._history.add(event)
        self._kept_picture = self.last_picture = frame.image
        saved_since = max(self._affordable_at, self._kept_at - BURST_SECONDS)
        self._affordable_at = saved_since + event.nbytes / BYTES_A_SECOND


class RecordedMouse(Mouse):
    """A `Mouse` that tells the recorder what it was made to do, and where it was found instead."""

    def __init__(self, mouse: Mouse, recorder: Recorder) -> None:
        self._mouse, self._recorder = mouse, recorder
        self._strays = 0
        self._down = False

    def position(self) -> Point:
        place = self._mouse.position()
        known = self._recorder.pointer
        if (known is None or math.dist(place, known) > 1) and self._strays < MOST_STRAY_POSITIONS:
            self._strays += 1
            self._recorder.add("position", at=place)
        self._recorder.pointer = place
        return place

    def check(self) -> None:
        try:
            self._mouse.check()
        except MouseTakenError:
            self.position()
            raise

    def move(self, point: Point) -> None:
        self._mouse.move(point)
        self._recorder.pointer = Point(round(point.x), round(point.y))
        self._recorder.add("move", at=self._recorder.pointer)
        self._strays = 0

    def press(self) -> None:
        self._mouse.press()
        self._down = True
        self._recorder.on_press()

    def clear_button(self) -> None:
        self._mouse.clear_button()

    def set_key(self, key: Arrow, down: bool) -> None:
        self._mouse.set_key(key, down)

    def release(self) -> None:
        self._mouse.release()
        if self._down:
            self._down = False
            self._recorder.add("release")
