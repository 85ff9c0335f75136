"""Gathers a run's frames and mouse events for its report."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np

from exabot.errors import MouseTakenError, NotFoundError
from exabot.geometry import Image, Point
from exabot.play.devices import Arrow, Clock, Frame, Mouse, Screen
from exabot.play.game import Step
from exabot.play.listener import Listener
from exabot.puzzles import frontend_of
from exabot.reports.format import Event, FrameReading, apply_patches, reading_json
from exabot.reports.machine import describe_machine
from exabot.reports.privacy import anonymous
from exabot.reports.writer import Ending, Journal, log_report
from exabot.vision.observation import Observation
from exabot_solver.board import Json
from exabot_solver.errors import InputError

MOST_BYTES = 64_000_000
MOST_EVENTS = 3000
"""These two bound the last seconds, which are held in memory."""
BYTES_A_SECOND = 10_000_000
"""Moving cards change fewer pixels than this. A picture that flickers all over is thinned out."""
BURST_SECONDS = 1.0
RETAKING_SHARE = 0.1
"""The share of a run's time that may go on capturing the game's window a second time."""
BUSY_SECONDS = 1.0
"""This long after the last press, frames begin to be kept ever more seldom: a long wait must not
push out what led to it."""
MOST_STRAY_POSITIONS = 4
"""After each move: enough to show a pointer that was late or taken, without following the user."""


class Recorder(Listener):
    """Holds the last seconds of a run and, given a path, writes all of it there as it goes.

    A fault in writing is told to `on_fault` at once, and stops no run.
    """

    def __init__(
        self,
        clock: Clock,
        summary: Json,
        path: Path | None = None,
        on_fault: Callable[[InputError], None] = lambda _: None,
    ) -> None:
        self.summary: Json = describe_machine() | {"learned": {}} | summary
        self.journal = Journal(path, self.summary, on_fault) if path else None
        self.pointer: Point | None = None
        self.last_picture: Image | None = None
        self._last_board: Any = None
        self._clock, self._started = clock, clock.now()
        self._last_seconds = _LastSeconds()
        self._held: tuple[Json, Frame, FrameReading] | None = None
        """The latest frame. It will be kept once that is due, if no other comes first."""
        self._since_held: deque[Event] = deque()
        self._kept_at = self._affordable_at = -math.inf
        self._pressed_at: float | None = None
        self._skipped = 0
        self._waits: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.journal:
            self.journal.close()

    @property
    def seconds(self) -> float:
        return self._clock.now() - self._started

    def watch(self, mouse: Mouse) -> Mouse:
        return _RecordedMouse(mouse, self)

    def describe(self, screen: Screen) -> None:
        self.summary["monitors"] = anonymous(screen.describe())

    def save_whole_run(self) -> bool:
        """False if an earlier report was left, for lack of anything new. Raises `InputError`."""
        assert self.journal
        self._settle(keep=True)
        has_begun = self.journal.stop()
        if self.journal.fault:
            raise self.journal.fault
        if has_begun:
            if self.journal.written < self._last_seconds.forgotten:
                self.summary["left_out_from"] = self.journal.written_until
            self.journal.finish(self._ending(self.journal.written))
        return has_begun

    def save_last_seconds(self) -> Path:
        """Put a report in the log folder, and say where. Raises `InputError`."""
        self._settle(keep=True)
        return log_report(self._ending(0))

    def on_frame(self, frame: Frame, result: FrameReading) -> None:
        if self._pressed_at is None:
            self._pressed_at = self.seconds
        if isinstance(result, Observation):
            self._last_board = result.board
        self._settle(keep=self._is_due())
        self._held = self._fields("frame", pointer=self.pointer), frame, result
        if frame.retake:
            # By the next event the window may show something else.
            self._keep_if_due()

    def on_goal(self, games: int) -> None:
        self.add("goal", games=games)

    def on_step(self, step: Step, steps_left: int) -> None:
        self.add("step", move=frontend_of(step.before).move_json(step.move), steps_left=steps_left)

    def on_deal(self) -> None:
        self.add("deal")

    def on_wait(self, reason: str) -> None:
        if reason not in self._waits:
            self._waits.add(reason)
            self.add("wait", text=anonymous(reason))
        self._keep_if_due()

    def on_pause(self, seconds_left: float) -> None:
        self._settle(keep=True)

    def on_win(self) -> None:
        self.add("win")

    def on_news(self, text: str) -> None:
        self.add("news", text=anonymous(text))

    def on_learned(self, facts: Mapping[str, object]) -> None:
        self.summary["learned"] = dict(facts)

    def on_press(self) -> None:
        self.add("press")
        self._pressed_at = self.seconds
        self._waits.clear()

    def add(self, kind: str, **fields: object) -> None:
        self._since_held.append(Event(self._fields(kind, **fields)))
        # Keeping a frame takes a millisecond, which the move that it allows cannot spare.
        if kind not in ("step", "move") or self._held is None:
            self._keep_if_due()

    def _fields(self, kind: str, **fields: object) -> Json:
        return {"time": round(self.seconds, 4), "event": kind, **fields}

    def _is_due(self) -> bool:
        now = self.seconds
        gap = (now - (self._pressed_at or 0) - BUSY_SECONDS) / 2
        is_affordable = self.journal is None or self.journal.can_afford_picture(now)
        return is_affordable and now >= max(self._affordable_at, self._kept_at + gap)

    def _keep_if_due(self) -> None:
        if self._held is None or self._is_due():
            self._settle(keep=True)

    def _settle(self, keep: bool) -> None:
        """Keep or skip the frame that is held, and store what came after it."""
        if self._held and keep:
            self._keep(*self._held)
        elif self._held:
            self._skipped += 1
        self._held = None
        while self._since_held:
            self._store(self._since_held.popleft())

    def _keep(self, fields: Json, frame: Frame, reading: FrameReading) -> None:
        fields = fields | {"region": frame.region, "reading": reading_json(reading)}
        if self._skipped:
            fields["skipped"] = self._skipped
        self._kept_at, self._skipped = self.seconds, 0
        if (picture := self._own_picture(frame, reading)) is None:
            self._store(Event(fields))
            return
        if frame.retake and not np.array_equal(picture[..., :3], frame.image[..., :3]):
            fields["retaken"] = True
        # Should Ctrl-C strike in between, the next picture is stored whole.
        before, self.last_picture = self.last_picture, None
        event = Event(fields).with_picture(picture, before)
        self._store(event)
        self.last_picture = picture
        saved_since = max(self._affordable_at, self._kept_at - BURST_SECONDS)
        self._affordable_at = saved_since + event.nbytes / BYTES_A_SECOND

    def _own_picture(self, frame: Frame, reading: FrameReading) -> Image | None:
        """A report holds only pixels that the system gave as those of the game's own window."""
        if isinstance(reading, NotFoundError):
            # The same window may now show something else, as a browser does.
            return None
        if frame.retake is None:
            return frame.image
        picture = frame.retake()
        retaken_at = self._kept_at + (self.seconds - self._kept_at) / RETAKING_SHARE
        self._affordable_at = max(self._affordable_at, retaken_at)
        return picture

    def _store(self, event: Event) -> None:
        if self.journal:
            self.journal.add(event)
        self._last_seconds.add(event)

    def _ending(self, first_event: int) -> Ending:
        board = "" if self._last_board is None else f"# Last read:\n{self._last_board}\n"
        return Ending(self.summary, self._last_seconds.since(first_event), board, self.last_picture)


class _LastSeconds:
    """The latest events, in bounded memory."""

    def __init__(self) -> None:
        self.forgotten = self._bytes = 0
        self._events: deque[Event] = deque()
        self._picture: Image | None = None
        """As the forgotten events left it."""

    def add(self, event: Event) -> None:
        self._events.append(event)
        self._bytes += event.nbytes
        while len(self._events) > (1 if self._bytes > MOST_BYTES else MOST_EVENTS):
            # It is removed last, so that Ctrl-C in between loses no patch.
            oldest = self._events[0]
            if oldest.has_picture:
                self._picture = apply_patches(self._picture, oldest.fields["size"], oldest.patches)
            self._bytes -= self._events.popleft().nbytes
            self.forgotten += 1

    def since(self, first: int) -> Iterator[Event]:
        """From that event of the run on. The first picture is whole, so they stand alone."""
        picture, is_whole = None if self._picture is None else self._picture.copy(), False
        for number, event in enumerate(self._events, self.forgotten):
            if event.has_picture and not is_whole:
                picture = apply_patches(picture, event.fields["size"], event.patches)
                if is_whole := number >= first:
                    event = event.with_picture(picture)
            if number >= first:
                yield event


class _RecordedMouse(Mouse):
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
            self._recorder.pointer = place
            self._recorder.add("position", at=place)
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
