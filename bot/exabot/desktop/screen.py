"""The real screen, through mss."""

import math
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

import numpy as np

from exabot.desktop import macos, x11
from exabot.devices import Frame
from exabot.errors import NotReadyError
from exabot.shapes import Box, Point
from exabot_solver.errors import InputError

if TYPE_CHECKING:
    from mss import MSS
    from mss.models import Monitor

_BRIGHTEST_BLACK = 8
_BLACK_SAMPLE_STEP = 5


@contextmanager
def open_screen(monitor: int | None = None, region: Box | None = None) -> Iterator["RealScreen"]:
    """Open the screen for looking at one region, one monitor (the first is 1) or everything."""
    if sys.platform == "linux":
        x11.require_display()
    elif sys.platform == "darwin":
        macos.require_screen_recording()
    with closing(RealScreen(monitor, region)) as screen:
        # A wrong choice, or a display that forbids capture, is better reported now than later.
        frame = screen.grab(screen.areas()[-1])
        if x11.in_wayland_session() and is_black(frame) and x11.is_xwayland():
            raise NotReadyError(f"This is a Wayland desktop.\n{x11.WAYLAND_ADVICE}")
        yield screen


class RealScreen:
    """A `Screen`, for use on one thread."""

    def __init__(self, monitor: int | None, region: Box | None) -> None:
        self._monitor = monitor
        self._region = region
        self._connect()

    def areas(self) -> list[Box]:
        # mss lists the monitors only once, but a game may change the resolution as it starts.
        # The old connection goes last, since an X server may reset when it has no client.
        outdated = self._capture
        self._connect()
        _disconnect(outdated)
        if self._monitor is not None and not 1 <= self._monitor <= len(self.monitors):
            raise InputError(f"There is no monitor {self._monitor}. Found {self.describe()}.")
        if self._region is not None:
            return [self._visible_part(self._region)]
        if self._monitor is not None:
            return [self.monitors[self._monitor - 1]]
        # The whole desktop comes last, for a window that straddles two monitors.
        return list(dict.fromkeys([self._primary, *self.monitors, self._desktop]))

    def grab(self, region: Box) -> Frame:
        part = region.overlap(self._desktop)
        if not part.area:
            raise NotReadyError(f"The area to watch, {_describe(region)}, has left the screen.")
        left, top = math.floor(part.x), math.floor(part.y)
        edges = (left, top, math.ceil(part.right), math.ceil(part.bottom))
        with _explained("The screen could not be captured"):
            shot = self._capture.grab(edges)
        # The picture's own size counts: on Retina it may be twice the region's.
        image = np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)
        return Frame(image, Box.between(*edges))

    def describe(self) -> str:
        return "; ".join(
            f"monitor {number}: {_describe(box)}" for number, box in enumerate(self.monitors, 1)
        )

    def close(self) -> None:
        _disconnect(self._capture)

    def _connect(self) -> None:
        import mss

        with _explained("The display could not be opened"):
            self._capture: MSS = mss.MSS()
            whole, *listed = self._capture.monitors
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


def is_black(frame: Frame) -> bool:
    """Whether the capture shows nothing at all, which is how several faults look."""
    sample = frame.image[::_BLACK_SAMPLE_STEP, ::_BLACK_SAMPLE_STEP, :3]
    return bool(sample.max() <= _BRIGHTEST_BLACK)


def black_capture_advice() -> str:
    if x11.in_wayland_session():
        return x11.WAYLAND_ADVICE
    return (
        "Exclusive full screen is captured as black: set the game to windowed or borderless. "
        "Check too that the display is awake and unlocked."
    )


@contextmanager
def _explained(fault: str) -> Iterator[None]:
    from mss import ScreenShotError

    try:
        yield
    except (ScreenShotError, AssertionError) as error:  # The second is a lost X server.
        advice = "Unlock the screen, answer any system prompt, and keep remote desktops in view."
        if sys.platform == "linux":
            advice = x11.LIBRARY_ADVICE if "libxcb" in str(error) else x11.display_advice()
        cause = str(error) or "no answer"
        raise NotReadyError(f"{fault} ({cause}).\n{advice}") from error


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
