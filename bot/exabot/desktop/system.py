"""What exabot asks of Windows, macOS or an X server."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from exabot.geometry import Box, Image, Point

SMALLEST_SIDE_PIXELS = 100
"""Programs and window managers keep tiny windows that nobody sees, under their own names too."""


@dataclass(frozen=True)
class Window:
    id: int
    box: Box
    """What its program draws."""
    outline: Box
    """With its frame."""
    title: str = ""
    program: str = ""
    """In lower case."""
    process: int = 0
    in_view: bool = True
    """False if it is minimised, or on another workspace."""
    is_ordinary: bool = True
    """False for the desktop, a panel, a menu or an overlay."""

    @property
    def identity(self) -> tuple[int, int]:
        """A system may give the id of a closed window to another program's."""
        return self.id, self.process

    @property
    def is_large(self) -> bool:
        return min(self.box.width, self.box.height) >= SMALLEST_SIDE_PIXELS


class System(Protocol):
    lists_all: bool = True
    """Whether `windows` has those of every program."""
    listing_seconds: float = 0.1
    """How long a list of the windows is used, since making one takes milliseconds."""
    plays_from_window: bool = False
    """Whether `capture` is quick and current enough to play from, in place of the screen."""

    def windows(self) -> list[Window]:
        """Front to back, with those that are out of view."""

    def capture(self, window: Window, part: Box) -> Image | None:
        """The window's own pixels in that part of the desktop, whatever lies over them."""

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
