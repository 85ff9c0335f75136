"""The real screen, through mss."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from exabot.desktop import x11
from exabot.desktop.system import Window
from exabot.desktop.window import GameWindow
from exabot.errors import NotReadyError, UnavailableError
from exabot.geometry import Box, Image, Point
from exabot.play.devices import Frame, Screen
from exabot_solver.errors import InputError

if TYPE_CHECKING:
    from mss import MSS
    from mss.models import Monitor

_BRIGHTEST_BLACK = 8
_BLACK_SAMPLE_STEP = 5


class RealScreen(Screen):
    """A `Screen` that shows only the window that may be played. It is for use on one thread."""

    def __init__(self, monitor: int | None, region: Box | None, game: GameWindow) -> None:
        if monitor is not None and region is not None:
            raise InputError("--monitor and --region both say where to look: give only one")
        self.game = game
        self.on_missed: Callable[[], None] = lambda: None
        """Called after each search that found no board."""
        self._monitor = monitor
        self._region = game.choice.region = region
        self._connect()

    def areas(self) -> list[Box]:
        self._reconnect()
        if self._monitor is not None and not 1 <= self._monitor <= len(self.monitors):
            raise InputError(f"There is no monitor {self._monitor}. Found {self.describe()}.")
        if self._region is not None:
            return [self._visible_part(self._region)]
        if self._monitor is not None:
            return [self.monitors[self._monitor - 1]]
        # The whole desktop comes last, for a window that straddles two monitors.
        return list(dict.fromkeys([self._primary, *self.monitors, self._desktop]))

    def search(self) -> Iterator[Frame]:
        area = self.areas()[-1]
        for window in self.game.tour(area):
            # Where the pixels are the window's own, a board can be found under another window.
            covers = () if self.game.system.plays_from_window else self.game.covers(window)
            yield self._frame_of(window, area, covers)
        self.on_missed()

    def grab(self, region: Box) -> Frame:
        """Cut to the game's window too. While that is out of view, the frame is black."""
        box, window = self._on_desktop(region), self.game.window
        if window is None or not window.in_view:
            return _black(box)
        return self._frame_of(window, box, self.game.covers(window))

    def grab_desktop(self, region: Box) -> Frame:
        """All that shows there, in whichever window."""
        from mss import ScreenShotError

        box = self._on_desktop(region)
        try:
            return Frame(self._pixels(box), box, retake=lambda: None)
        except (ScreenShotError, AssertionError) as error:  # The second is a lost X server.
            self._reconnect()
            raise _unavailable("The screen could not be captured", error) from error

    def absence(self) -> str | None:
        window = self.game.window
        if self.game.choice.chosen is None or (window and window.in_view):
            return None
        return f"the game's window is {'minimised' if window else 'closed'}"

    def check_press(self, place: Point) -> None:
        self.game.require_pointer(place)

    def attach(self, board: Box) -> None:
        self.game.attach(board)

    def uncover(self) -> None:
        self.game.uncover()

    def describe(self) -> str:
        return "; ".join(
            f"monitor {number}: {_describe(box)}" for number, box in enumerate(self.monitors, 1)
        )

    def close(self) -> None:
        _disconnect(self._capture)

    def _on_desktop(self, region: Box) -> Box:
        if not (part := region.overlap(self._desktop)).area:
            raise UnavailableError(f"The area to watch, {_describe(region)}, has left the screen.")
        return part.widened

    def _frame_of(self, window: Window, box: Box, covers: tuple[Box, ...]) -> Frame:
        if not (part := box.overlap(window.box)).area:
            return _black(box)
        part, system = part.widened, self.game.system
        foreign = tuple(each for cover in covers if (each := cover.overlap(part)).area)
        own_pixels = partial(system.capture, window, part)
        if not system.plays_from_window:
            frame = Frame(self.grab_desktop(part).image, part, foreign, retake=own_pixels)
        elif (image := own_pixels()) is not None:
            frame = Frame(image, part, foreign)
        else:
            return _black(part)
        for each in foreign:
            frame.image[frame.to_desktop.inverse.box(each).widened.slices] = 0
        return frame

    def _pixels(self, box: Box) -> Image:
        shot = self._capture.grab((int(box.x), int(box.y), int(box.right), int(box.bottom)))
        # The picture's own size counts: on Retina it may be twice the region's.
        return np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)

    def _reconnect(self) -> None:
        """mss lists the monitors only once, but a game may change the resolution as it starts."""
        # The old connection goes last, since an X server may reset when it has no client.
        outdated = self._capture
        try:
            self._connect()
        except NotReadyError as error:
            if sys.platform == "linux":
                raise x11.lost_display_error() from error
            raise
        _disconnect(outdated)

    def _connect(self) -> None:
        import mss

        try:
            self._capture: MSS = mss.MSS()
            whole, *listed = self._capture.monitors
        except mss.ScreenShotError as error:
            if sys.platform == "linux":
                raise x11.connection_error(error) from error
            raise _unavailable("The display could not be opened", error) from error
        # An X server without RandR lists no monitors, only the whole.
        listed = listed or [whole]
        self._desktop = _box(whole)
        self.monitors = [_box(monitor) for monitor in listed]
        self._primary = _box(max(listed, key=_primacy))

    def _visible_part(self, region: Box) -> Box:
        if not any(region.overlap(monitor).area > 0 for monitor in self.monitors):
            raise InputError(
                f"The region {_describe(region)} is not on any monitor. Found {self.describe()}."
            )
        return region.overlap(self._desktop)


def _black(box: Box) -> Frame:
    return Frame(np.zeros((int(box.height), int(box.width), 4), np.uint8), box)


def is_black(frame: Frame) -> bool:
    """Whether the capture shows nothing at all, which is how several faults look."""
    sample = frame.image[::_BLACK_SAMPLE_STEP, ::_BLACK_SAMPLE_STEP, :3]
    return bool(sample.max() <= _BRIGHTEST_BLACK)


def black_capture_advice() -> str:
    if x11.in_wayland_session():
        return (
            "On Wayland exabot sees only the windows of X11 programs. Open the game. "
            "If it is open, start it with SDL_VIDEODRIVER=x11."
        )
    return (
        "Check that the game is open, and the display awake and unlocked. "
        "If the game is set to Fullscreen, choose Windowed in its options."
    )


def _unavailable(fault: str, cause: Exception) -> UnavailableError:
    return UnavailableError(
        f"{fault} ({str(cause) or 'no answer'}).\n"
        "Unlock the screen, answer any system prompt, and keep remote desktops in view."
    )


def _disconnect(capture: "MSS") -> None:
    from mss import ScreenShotError

    # A display that has gone away needs no goodbye.
    with suppress(ScreenShotError):
        capture.close()


def _primacy(monitor: "Monitor") -> tuple[bool, bool]:
    """Windows and X11 mark the primary monitor; on macOS it is the one at the origin."""
    return bool(monitor.get("is_primary")), _box(monitor).contains(Point(0, 0))


def _box(monitor: "Monitor") -> Box:
    return Box(monitor["left"], monitor["top"], monitor["width"], monitor["height"])


def _describe(box: Box) -> str:
    return f"{box.width:g}x{box.height:g} at {box.x:g},{box.y:g}"
