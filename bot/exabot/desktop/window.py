"""The game's window among the others: what each system must tell of them, and our manners.

Pixels say where the cards are. The system says whose window it is.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from exabot.errors import UnavailableError
from exabot.geometry import Box, Point, Transform
from exabot.play.devices import Clock, poll

IDLE_SECONDS = 60
"""How long the user must be away before the game may take the front from their window."""
_RISING_SECONDS = 3.0
"""A window that is restored may take this long to come up and draw itself."""
_FADING_SECONDS = 0.4
"""A window's pixels outlast it by an animation."""
_LOOK_SECONDS = 0.05
_MARGIN = 0.15
"""The share of a watched box, on each side, that may lie beyond the board and its window."""
_NEARLY_ALL = 0.999
SMALLEST_SIDE = 100
"""Programs and window managers keep tiny windows that nobody sees, under their own names too."""
_PLANE = Box(-1e6, -1e6, 2e6, 2e6)


@dataclass(frozen=True)
class Window:
    id: int
    box: Box
    """What its program draws."""
    outline: Box
    """With its frame."""
    see_through: bool = False
    """Whether what shows in its place may belong to a window behind it."""


class System(Protocol):
    """What exabot asks of Windows, macOS or an X server. Windows go by their ids."""

    lists_all: bool = True
    """Whether everything on the screen is drawn by some window of the list."""

    def windows(self) -> Iterable[Window]:
        """Those that are in view, front to back."""

    def titled(self, title: str) -> int | None:
        """It may be minimised, or on another workspace."""

    def exists(self, window: int) -> bool: ...

    def window_at(self, place: Point) -> int | None:
        """The one that would take a press there."""

    def focused(self) -> int | None:
        """The one that has the keyboard."""

    def bring_forward(self, window: int) -> None:
        """Restore it, raise it and give it the keyboard. The system may decline, or be slow."""

    def button_is_down(self) -> bool: ...

    def hearing_keys(self, on_key: Callable[[str], None]) -> AbstractContextManager[bool]:
        """Tell of each press, on another thread: "escape", an arrow, or "" for any other key.

        Gives whether this system lets keys be heard.
        """


class GameWindow:
    """Raised at the start, pinned once the board is found in it, and then the only one pressed."""

    def __init__(self, system: System, clock: Clock) -> None:
        self.system, self._clock = system, clock
        self.idle_seconds: Callable[[], float] = lambda: 0
        """For how long the user is known to have been away."""
        self.on_move: Callable[[], None] = lambda: None
        self.box: Box | None = None
        """Where the window was last in view."""
        self.board: Box | None = None
        """Where the board was found, carried along as the window moves."""
        self.was_played = False
        self._id: int | None = None
        self._title: str | None = None
        self._users_window = system.focused()
        self._fading: dict[Box, float] = {}
        self._refused = False
        self._listed_at = self._contested_at = -math.inf

    def summon(self, title: str, locate: Callable[[], Box | None]) -> bool:
        """Bring the window of that title forward, unless the board turns out to be in another.

        Returns whether it is in front, and shows no board.
        """
        self._title = title
        if (titled := self.titled()) is None:
            return False
        board = locate()
        holder = self._holder(board) if board else None
        self._raise(titled)
        if holder in (None, titled):
            self._follow(self._in_view(titled))
            return not self._wait(locate) and self._is_in_front(titled)
        if not self._wait(lambda: (board := locate()) and self._holder(board) == titled):
            self._raise(holder)
        return False

    def pin(self, title: str) -> None:
        """Only the window of that title may be played, whatever else shows a board."""
        self._id = self.system.titled(title)
        if self._id:
            self._raise(self._id)

    def titled(self) -> int | None:
        """The window of the title that was summoned, if one is open."""
        return self.system.titled(self._title) if self._title else None

    def is_hidden(self) -> bool:
        """Whether that window is out of view, or another lies on its middle."""
        return not self._is_in_front(self.titled())

    def attach(self, board: Box) -> None:
        """Pin the board's window. While that lasts, a board in any other is not the game."""
        holder, is_first = self._holder(board), self.board is None
        if self._id not in (None, holder) and self.system.exists(self._id):
            return
        window = self._in_view(holder)
        self._id, self.board, self.box = holder, board, window.box if window else None
        self.on_move()
        if is_first and holder and (self._is_covered() or self.system.focused() != holder):
            self._raise(holder)

    def before_capture(self) -> None:
        """A window that leaves during the capture must be known, if no recent one has seen it."""
        if self._clock.now() > self._listed_at + _LOOK_SECONDS:
            self.foreign(_PLANE)

    def foreign(self, region: Box) -> tuple[Box, ...] | None:
        """The parts of the region that show anything else, or did just now."""
        if self._id is None:
            return None
        covers, has_overlay = self._covers()
        now = self._listed_at = self._clock.now()
        if has_overlay or not self.system.lists_all:
            return None
        self._fading = {box: end for box, end in self._fading.items() if end > now}
        self._fading |= dict.fromkeys(covers, now + _FADING_SECONDS)
        return tuple(part for box in self._fading if (part := box.overlap(region)).area)

    def require_pointer(self, place: Point) -> None:
        self._require(self.system.window_at(place), "Another window covers the game.")

    def require_keyboard(self) -> None:
        self._require(self.system.focused(), "Another window has the keyboard.")

    def uncover(self) -> None:
        """Raise a covered game once the user is away. A window that comes back over it has won."""
        if self._id is None or not self._is_covered():
            return
        now, idle = self._clock.now(), self.idle_seconds()
        user_has_been = now - idle > self._contested_at
        if not user_has_been and now - self._contested_at < IDLE_SECONDS:
            self._contested_at = now
        elif idle >= IDLE_SECONDS:
            self._contested_at = now
            if not self.system.exists(self._id):
                self._id = self.titled() or self._id
            self.system.bring_forward(self._id)

    def hand_back(self) -> None:
        """Put the window that the user started from in front again, if the game took its place."""
        focused = self.system.focused()
        took_it = focused is not None and focused in (self._id, self.titled())
        if took_it and self._users_window not in (None, focused):
            self.system.bring_forward(self._users_window)

    def _require(self, receiver: int | None, complaint: str) -> None:
        self._refused = receiver != self._id
        if self._refused:
            raise UnavailableError(complaint)
        self.was_played = True

    def _raise(self, window: int) -> None:
        was_in_front = self.system.focused() == window
        self.system.bring_forward(window)
        self._wait(lambda: self._is_in_front(window))
        if not was_in_front:
            self._clock.sleep(_FADING_SECONDS)

    def _is_in_front(self, window: int | None) -> bool:
        """A change of workspace may show a notice in the middle of the screen for a moment."""
        seen = self._in_view(window)
        return seen is not None and self.system.window_at(seen.box.centre) == window

    def _wait(self, condition: Callable[[], object]) -> bool:
        return any(condition() for _ in poll(self._clock, _RISING_SECONDS, _LOOK_SECONDS))

    def _in_view(self, window: int | None) -> Window | None:
        return next((each for each in self.system.windows() if each.id == window), None)

    def _holder(self, board: Box) -> int | None:
        """The window whose pixels the board is. One that shows nothing may lie over it."""
        inner = board.grown(-_MARGIN * min(board.width, board.height))
        titled = self.titled()
        around = [each for each in self.system.windows() if each.box.holds(inner, _NEARLY_ALL)]
        solid = [each for each in around if not each.see_through or each.id == titled]
        return (solid or around)[0].id if around else self.system.window_at(board.centre)

    def _follow(self, window: Window | None) -> None:
        if window and window.box != self.box:
            if self.box and self.board:
                self.board = Transform.between(self.box, window.box).box(self.board)
            self.box = window.box
            self.on_move()

    def _covers(self) -> tuple[list[Box], bool]:
        """All of the plane that is not the window's, and whether an overlay lies on the rest.

        An overlay spans the window and lets clicks through. Nobody can say where it is clear.
        """
        above = []
        for ours in self.system.windows():
            if ours.id == self._id:
                break
            above.append(ours.outline)
        else:
            return [_PLANE], False
        self._follow(ours)
        spanning = [box for box in above if box.holds(ours.box, _NEARLY_ALL)]
        has_overlay = bool(spanning) and self.system.window_at(ours.box.centre) == ours.id
        covers = [box for box in above if not (has_overlay and box in spanning)]
        return [*_around(ours.box), *covers], has_overlay

    def _is_covered(self) -> bool:
        covers, _ = self._covers()
        board = self.board.overlap(self.box) if self.board and self.box else _PLANE
        return self._refused or any(cover.overlap(board).area for cover in covers)


def _around(box: Box) -> list[Box]:
    return [
        Box.between(_PLANE.x, _PLANE.y, _PLANE.right, box.y),
        Box.between(_PLANE.x, box.bottom, _PLANE.right, _PLANE.bottom),
        Box.between(_PLANE.x, box.y, box.x, box.bottom),
        Box.between(box.right, box.y, _PLANE.right, box.bottom),
    ]
