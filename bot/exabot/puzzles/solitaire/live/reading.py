"""Reading the table frame after frame, without looking for it again in each."""

import math
from contextlib import suppress

from exabot.errors import NotFoundError, UnclearError
from exabot.geometry import Box, Image, Point, Transform
from exabot.play.devices import Frame
from exabot.play.game import ScreenReader
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.live.view import TableObservation, TableView
from exabot.puzzles.solitaire.reader import read_piles, read_solitaire, to_observation
from exabot.puzzles.solitaire.reader.locating import is_in_place, locate_table
from exabot.puzzles.solitaire.reader.marks import Memory
from exabot.vision.observation import WinBanner

WATCHED = layout.PLAY_AREA.grown(20)
MOVED_PIXELS = 12
"""A table this far from where it was found is looked for afresh, so that only it is watched."""


class TableReader(ScreenReader):
    def __init__(self) -> None:
        super().__init__(read_solitaire)
        self._watched: Box | None = None
        """The part of the desktop in which the last search found the table."""
        self._placed: tuple[Box, Transform] | None = None
        """The last frame's region, and the transform from the layout to its picture."""
        self._to_desktop = Transform()
        self._memory = Memory()

    def on_desktop(self, point: Point) -> Point:
        """Where that point of the layout was last seen."""
        return self._to_desktop.point(point)

    def find(self, frame: Frame) -> Box:
        self._to_desktop, self._placed = locate_table(frame.image).then(frame.to_desktop), None
        self._watched = self._to_desktop.box(WATCHED)
        return self._watched

    def read(self, frame: Frame) -> TableObservation:
        if table := self._table_in(frame):
            # A blurred mark may come clear once the table is placed anew, to a fraction of a pixel.
            with suppress(UnclearError):
                return _observe(frame.image, table.transform, self._memory)
        transform = locate_table(frame.image)
        to_desktop = transform.then(frame.to_desktop)
        if self._watched and math.dist(self._watched, to_desktop.box(WATCHED)) > MOVED_PIXELS:
            raise NotFoundError("the table has moved")
        self._to_desktop = to_desktop
        self._placed, self._memory = (frame.region, transform), Memory()
        return _observe(frame.image, transform, self._memory)

    def _table_in(self, frame: Frame) -> TableView | None:
        """The table without its cards, if it lies where it did in the last frame."""
        if self._placed is None:
            return None
        region, transform = self._placed
        is_there = region == frame.region and is_in_place(frame.image, transform)
        return TableView(frame, transform, ()) if is_there else None


def _observe(image: Image, transform: Transform, memory: Memory) -> TableObservation:
    piles = read_piles(image, transform, memory)
    return TableObservation(
        **vars(to_observation(piles, transform)),
        transform=transform,
        piles=() if isinstance(piles, WinBanner) else piles,
    )
