"""The window that is played: where it is, what covers it, and when it may come to the front."""

import math
from collections.abc import Callable, Iterator
from itertools import takewhile

from exabot.desktop.choice import Choice
from exabot.desktop.system import System, Window
from exabot.errors import UnavailableError
from exabot.geometry import Box, Point, Transform
from exabot.play.devices import Clock, poll

IDLE_SECONDS = 60
"""How long the user must be away before the game may take the front from their window."""
_RISING_SECONDS = 3.0
"""A window that is restored may take this long to come up and draw itself."""
_ANIMATION_SECONDS = 0.4
_LOOK_SECONDS = 0.05
_COVERS_SECONDS = 0.5
"""A window may begin to let clicks through with no change in the list of windows."""


class GameWindow:
    def __init__(self, system: System, clock: Clock) -> None:
        self.system, self.choice, self._clock = system, Choice(system), clock
        self.idle_seconds: Callable[[], float] = lambda: 0
        """For how long the user is known to have been away."""
        self.on_move: Callable[[], None] = lambda: None
        self.box: Box | None = None
        """Where the window was last in view."""
        self.board: Box | None = None
        """Where the board was found, carried along as the window moves."""
        self.tried: Window | None = None
        """The window that was last searched for a board."""
        self._users_window = system.focused()
        self._raised: set[tuple[int, int]] = set()
        self._windows: list[Window] = []
        self._covers: dict[int, tuple[Box, ...]] = {}
        self._refused = False
        self._listed_at = self._covers_at = self._contested_at = -math.inf

    @property
    def window(self) -> Window | None:
        """The chosen window as it is now, unless it is closed."""
        return self.choice.chosen and self._current(self.choice.chosen)

    def pin(self, title: str) -> None:
        """Play only the window of that title which exabot has opened itself."""
        self.choice.only_new(title)

    def tour(self, area: Box) -> Iterator[Window]:
        """Each window in which to look for a board: first as it lies, and then once raised."""
        candidates = self.choice.candidates(area)
        for window in candidates:
            yield from self._try(window)
        for window in candidates:
            if self._raise_once(window):
                for _ in poll(self._clock, _RISING_SECONDS, _LOOK_SECONDS):
                    yield from self._try(window)

    def attach(self, board: Box) -> None:
        """The board was found there, in the window that `tour` gave last."""
        assert self.tried
        if not self.window:
            # Another window that was tried may have been raised over this one.
            self._raised.discard(self.tried.identity)
            self.choice.settle(self.tried)
        self.board = board
        self.on_move()
        self._raise_once(self.tried)

    def covers(self, window: Window) -> tuple[Box, ...]:
        """The windows that lie on this one and take clicks, which overlays do not."""
        windows = self._list()
        if window.id not in self._covers:
            above = takewhile(lambda each: each.id != window.id, windows)
            self._covers[window.id] = tuple(
                part
                for each in above
                if each.in_view
                and (part := each.outline.overlap(window.box)).area
                and self.system.window_at(part.centre) == each.id
            )
        return self._covers[window.id]

    def is_in_front(self, window: Window) -> bool:
        now = self._current(window)
        return bool(now and now.in_view and self.system.window_at(now.box.centre) == now.id)

    def require_pointer(self, place: Point) -> None:
        self._require(self.system.window_at(place), "Another window covers the game.")

    def require_keyboard(self) -> None:
        self._require(self.system.focused(), "Another window has the keyboard.")

    def uncover(self) -> None:
        """Raise a covered game once the user is away. A window that comes back over it has won."""
        if not (window := self.window) or not (self._refused or self._hides_board(window)):
            return
        now, idle = self._clock.now(), self.idle_seconds()
        user_has_been = now - idle > self._contested_at
        if not user_has_been and now - self._contested_at < IDLE_SECONDS:
            self._contested_at = now
        elif idle >= IDLE_SECONDS:
            self._contested_at = now
            self.system.bring_forward(window.id)

    def can_hand_back(self) -> bool:
        """Whether the user started from another window than the game, and that is still open."""
        others = [each.id for each in self._list() if not self._is_game(each)]
        return self._users_window in others

    def hand_back(self) -> None:
        """Put the window that the user started from in front again, if the game took its place."""
        focused = self.system.focused()
        is_in_game = any(each.id == focused and self._is_game(each) for each in self._list())
        if self._users_window and is_in_game and self.can_hand_back():
            self.system.bring_forward(self._users_window)

    def _is_game(self, window: Window) -> bool:
        chosen = self.choice.chosen
        return window.identity == chosen.identity if chosen else self.choice.is_named(window)

    def _require(self, receiver: int | None, complaint: str) -> None:
        window = self.window
        self._refused = window is None or receiver != window.id
        if self._refused:
            raise UnavailableError(complaint if window else "The game's window is closed.")

    def _try(self, window: Window) -> Iterator[Window]:
        if (now := self._current(window)) and now.in_view:
            self.tried = now
            self._follow(now)
            yield now

    def _raise_once(self, window: Window) -> bool:
        """Returns whether it had to be raised. Later it is the user who puts others over it."""
        if window.identity in self._raised:
            return False
        self._raised.add(window.identity)
        if self.system.focused() == window.id and not self._hides_board(window):
            return False
        self.system.bring_forward(window.id)
        any(self.is_in_front(window) for _ in poll(self._clock, _RISING_SECONDS, _LOOK_SECONDS))
        self._clock.sleep(_ANIMATION_SECONDS)
        return True

    def _hides_board(self, window: Window) -> bool:
        board = self.board or window.box
        return not window.in_view or any(each.overlap(board).area for each in self.covers(window))

    def _current(self, window: Window) -> Window | None:
        return next((each for each in self._list() if each.identity == window.identity), None)

    def _list(self) -> list[Window]:
        now = self._clock.now()
        if now >= self._listed_at + self.system.listing_seconds:
            before, self._windows, self._listed_at = self._windows, self.system.windows(), now
            if self._windows != before or now > self._covers_at + _COVERS_SECONDS:
                self._covers, self._covers_at = {}, now
                for each in self._windows:
                    if self.tried and each.identity == self.tried.identity and each.in_view:
                        self._follow(each)
        return self._windows

    def _follow(self, window: Window) -> None:
        if window.box != self.box:
            if self.box and self.board:
                self.board = Transform.between(self.box, window.box).box(self.board)
            self.box = window.box
            self.on_move()
