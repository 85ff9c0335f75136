"""Following a board on screen while its player moves, and keeping a hint in step with it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from exabot import desktop
from exabot.cli.hint_output import find_hint
from exabot.cli.looking import looking_for
from exabot.cli.overlay import Overlay, bounds, open_overlay
from exabot.desktop.strip import is_screen_exclusive
from exabot.desktop.window import GameWindow
from exabot.errors import NoGameError, NotFoundError, UnavailableError
from exabot.geometry import Box
from exabot.play.devices import Clock, SystemClock
from exabot.play.game import ScreenReader, Snapshot
from exabot.play.listener import Listener
from exabot.play.tracker import Tracker, await_board
from exabot.play.waiting import same_board
from exabot.puzzles import frontend_named, live_game, puzzle_asked
from exabot.puzzles.frontend import Hint
from exabot.puzzles.marks import marks
from exabot.terminal.console import note
from exabot.vision.observation import Goal
from exabot_solver import InputError

_CALM_LOOK_SECONDS = 0.1
_QUICK_LOOK_SECONDS = 0.03
_SETTLING_SECONDS = 0.25
"""A move hides the board for about this long. Meanwhile looks are quick, and no fault is told."""
_CLOSED_SECONDS = 10
"""A game that is closed for this long ends the watch."""
_DETAILS = re.compile(r"( around)? \(.*?\)|[.:;].*", re.DOTALL)
"""The parts of a fault that give pixels and pieces in codes which the player cannot see."""


class Lesson(NamedTuple):
    """What is shown of a hint."""

    words: str
    best: Any = None
    losing: tuple[Any, ...] = ()


THINKING = Lesson("Thinking...")


class Display:
    """The words on the strip and the marks on the board."""

    def __init__(self, overlay: Overlay, show_words: Callable[[str], None]) -> None:
        self._overlay, self._show_words = overlay, show_words
        self._shown: object = None

    def show(self, lesson: Lesson, snapshot: Snapshot) -> None:
        frame, observation = snapshot
        shown = lesson, frame.region, frame.foreign, [round(side) for side in observation.area]
        if shown == self._shown:
            return
        shapes = marks(observation, lesson.best, lesson.losing)
        marked = frame.to_desktop.box(bounds(shapes) if shapes else Box(0, 0, 0, 0))
        # The marks lie above every window, so they must stay off those that cover the game.
        if any(marked.overlap(cover).area for cover in frame.foreign):
            self.withdraw("another window covers the game")
        else:
            self._show_words(lesson.words)
            self._overlay.draw(frame, shapes)
        self._shown = shown

    def withdraw(self, reason: object) -> None:
        self._shown = None
        self._overlay.clear()
        if reason:
            self._show_words(f"Waiting: {_DETAILS.sub('', str(reason))}.")


class BoardChangedError(Exception):
    """Another board shows, so whatever was being done for the last one is of no use."""


class Watcher:
    """Keeps the board in view. Any method that looks may raise `BoardChangedError`."""

    def __init__(
        self, tracker: Tracker, first: Snapshot, game: GameWindow, clock: Clock, display: Display
    ) -> None:
        self._tracker, self._game, self._clock, self._display = tracker, game, clock, display
        self.snapshot = first
        """The latest view of the board that is believed."""
        self._lesson = THINKING
        self._last_seen: Snapshot | None = self.snapshot
        self._looked_at = self._steady_at = self._open_at = clock.now()

    def current_hint(self, timeout: float | None) -> Hint:
        while True:
            with suppress(BoardChangedError):
                return self.search(timeout)

    def search(self, timeout: float | None) -> Hint:
        def look_if_due(_progress: object) -> None:
            if self._seconds_to_look() <= 0:
                self._look()

        return find_hint(self.snapshot.board, timeout, look_if_due)

    def teach(self, lesson: Lesson) -> None:
        """Show the lesson whenever its board is in view."""
        self._lesson = lesson
        if self._last_seen is self.snapshot:
            self._display.show(lesson, self.snapshot)

    def await_change(self) -> None:
        while True:
            self._clock.sleep(max(0, self._seconds_to_look()))
            self._look()

    def _seconds_to_look(self) -> float:
        is_moving = self._last_seen is not self.snapshot and self._is_settling()
        pause = _QUICK_LOOK_SECONDS if is_moving else _CALM_LOOK_SECONDS
        return self._looked_at + pause - self._clock.now()

    def _is_settling(self) -> bool:
        return self._looked_at - self._steady_at < _SETTLING_SECONDS

    def _look(self) -> None:
        self._looked_at, before = self._clock.now(), self._last_seen
        try:
            seen = self._tracker.look()
            fault: Exception | None = None if seen else self._tracker.cause()
        except UnavailableError as error:
            seen, fault = None, error
        self._last_seen = seen
        self._end_if_closed()
        if seen and same_board(seen.board, self.snapshot.board):
            self.snapshot, self._steady_at = seen, self._looked_at
            self._display.show(self._lesson, seen)
        elif self._is_carrying(fault):
            # The player needs the arrow most while the cards are in the air.
            self._last_seen, self._steady_at = None, self._looked_at
        elif seen and before and same_board(seen.board, before.board):
            # The first look may have been through the old marks, and this one was not.
            self.snapshot, self._steady_at, self._lesson = seen, self._looked_at, THINKING
            raise BoardChangedError
        else:
            self._display.withdraw(None if self._is_settling() else fault)

    def _is_carrying(self, fault: Exception | None) -> bool:
        # The cause differs from the reader's fault only when the window is covered or gone.
        is_in_view = fault in (None, self._tracker.fault) and not isinstance(fault, NotFoundError)
        return is_in_view and self._game.system.button_is_down()

    def _end_if_closed(self) -> None:
        if self._game.window:
            self._open_at = self._looked_at
        elif self._looked_at - self._open_at > _CLOSED_SECONDS:
            advice = "Open it and start again to go on."
            raise NoGameError(f"its window has been closed for {_CLOSED_SECONDS} s", advice)


class Target(NamedTuple):
    """What to look for, where, and for how long."""

    puzzle: str | None
    goal: Goal
    monitor: int | None
    region: Box | None
    window: str | None
    wait: float


@contextmanager
def watch_screen(target: Target, *, draws: bool, escape_stops: bool) -> Iterator[Watcher]:
    puzzle = puzzle_asked(target.puzzle, target.goal)
    try:
        reader: ScreenReader = live_game(puzzle, target.goal)
    except InputError:  # What cannot be played can still be read.
        reader = ScreenReader(frontend_named(puzzle).read)
    with (
        desktop.stop_on_signals(),
        desktop.open_screen(target.monitor, target.region) as screen,
        desktop.open_strip(screen, draws) as show_words,
        open_overlay(screen, draws) as overlay,
        desktop.stop_on_escape(screen) if escape_stops else nullcontext() as hears_escape,
    ):
        if target.wait:
            note(f"Looking for the game, for up to {target.wait:g} s...")
        clock = SystemClock()
        tracker = Tracker(reader, overlay, clock, Listener())
        with looking_for(screen, puzzle, reader, "hint", target.window):
            first = await_board(tracker, clock, target.wait)
        if escape_stops:
            note(f"Following the game. Press {'Escape' if hears_escape else 'Ctrl-C'} to stop.")
        if draws and is_screen_exclusive():
            note("Nothing can be drawn over exclusive full screen. Choose Windowed in the game.")
        yield Watcher(tracker, first, screen.game, clock, Display(overlay, show_words))
