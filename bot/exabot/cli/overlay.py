"""Marks drawn over the game, and a view of the screen that does not have them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageDraw

from exabot.desktop.strip import ShowInPane, open_pane
from exabot.geometry import Box, Image, Point
from exabot.play.devices import Frame, Screen

Polygons = Sequence[tuple[Sequence[Point], Sequence[int]]]
"""The corners and the colour of each."""

_SLACK_PIXELS = 2
"""The marks may land this far from their place, by rounding or on a scaled display."""


class _Covered(NamedTuple):
    """The pixels that lie under the marks."""

    frame: Frame
    places: tuple[NDArray[np.intp], ...]
    pixels: Image


class Overlay(Screen):
    """A capture may show the marks too, so the frame that they were drawn on fills in for them."""

    def __init__(self, screen: Screen, show: ShowInPane) -> None:
        self._screen, self._show = screen, show
        self._covered: _Covered | None = None

    def draw(self, frame: Frame, polygons: Polygons) -> None:
        """Show polygons that are given in the frame's pixels."""
        if not polygons:
            self.clear()
            return
        placed = [(list(map(frame.to_desktop.point, each)), colour) for each, colour in polygons]
        self._show(bounds(placed).grown(1).widened, placed)
        mask = PIL.Image.new("1", frame.image.shape[1::-1])
        pen = ImageDraw.Draw(mask)
        for corners, _ in polygons:
            pen.polygon(corners, 1)
            pen.line([*corners, *corners[:2]], 1, 2 * _SLACK_PIXELS + 1, "curve")
        places = np.nonzero(np.asarray(mask))
        self._covered = _Covered(frame, places, frame.image[places])

    def clear(self) -> None:
        if self._covered:
            self._covered = None
            self._show(None, [])

    def grab(self, region: Box) -> Frame:
        frame, covered = self._screen.grab(region), self._covered
        is_window_alone = frame.retake is None
        if is_window_alone or covered is None or _extent(covered.frame) != _extent(frame):
            return frame
        image = frame.image.copy()
        image[covered.places] = covered.pixels
        return replace(frame, image=image)

    def areas(self) -> list[Box]:
        return self._screen.areas()

    def search(self) -> Iterator[Frame]:
        return self._screen.search()

    def absence(self) -> str | None:
        return self._screen.absence()

    def attach(self, board: Box) -> None:
        self._screen.attach(board)


@contextmanager
def open_overlay(screen: Screen, wanted: bool = True) -> Iterator[Overlay]:
    with open_pane(wanted) as show:
        yield Overlay(screen, show)


def bounds(polygons: Polygons) -> Box:
    return Box.around(Box(*corner, 0, 0) for corners, _ in polygons for corner in corners)


def _extent(frame: Frame) -> tuple[Box, tuple[int, ...]]:
    return frame.region, frame.image.shape
