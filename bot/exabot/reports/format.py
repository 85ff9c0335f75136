"""The report as a stored format: a zip of events and patches, which docs/reports.md describes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from exabot.errors import UnreadableError
from exabot.geometry import Image
from exabot.vision.observation import Observation
from exabot_solver.board import Json

FORMAT = "exabot-report"
VERSION = 1
"""Raised only for a change that older readers would misread. They skip what they do not know."""

SUMMARY = "report.json"
EVENTS = "events.jsonl"
PATCHES = "frames/"
JOURNAL = "journal/"
LAST_FRAME = "last-frame.png"
LAST_BOARD = "board.txt"

MOST_BYTES = 2_000_000_000
"""For the zip, and for its files once unpacked."""
MOST_FILES = 200_000
MOST_EVENTS = 1_000_000
MOST_JSON_BYTES = 1_000_000
"""For the summary, and for each event."""
MOST_FRAME_PIXELS = 40_000_000
"""An 8K monitor has 33 million."""

_WIDEST_GAP = 32
"""Changes that lie closer than this, side by side, share a patch."""

FrameReading = Observation[Any] | UnreadableError


class Patch(NamedTuple):
    x: int
    y: int
    pixels: Image


class Event(NamedTuple):
    fields: Json
    """With a `size`, it has a picture: the one before, with the patches pasted in."""
    patches: Sequence[Patch] = ()

    @property
    def nbytes(self) -> int:
        return sum(patch.pixels.nbytes for patch in self.patches)

    @property
    def has_picture(self) -> bool:
        return "size" in self.fields

    def with_picture(self, picture: Image, before: Image | None = None) -> "Event":
        return Event(self.fields | {"size": picture.shape[1::-1]}, find_patches(before, picture))


def reading_json(reading: FrameReading) -> Json:
    if isinstance(reading, UnreadableError):
        return {"refusal": str(reading)}
    return {"board": reading.board.to_json(), "details": dict(reading.details)}


def find_patches(before: Image | None, after: Image) -> list[Patch]:
    """Copies of what has changed: the whole picture, if there is none like it before."""
    if before is None or before.shape != after.shape:
        return [Patch(0, 0, _copy(after))]
    changed = _as_words(before) != _as_words(after)
    columns = np.flatnonzero(changed.any(axis=0).any(axis=1))
    if not columns.size:
        return []
    patches = []
    for band in np.split(columns, np.flatnonzero(np.diff(columns) > _WIDEST_GAP) + 1):
        left, right = int(band[0]), int(band[-1]) + 1
        rows = np.flatnonzero(changed[:, left:right].any(axis=(1, 2)))
        top, bottom = int(rows[0]), int(rows[-1]) + 1
        patches.append(Patch(left, top, _copy(after[top:bottom, left:right])))
    return patches


def apply_patches(picture: Image | None, size: tuple[int, int], patches: Iterable[Patch]) -> Image:
    """Paste into the picture, or into a new one if its width and height are not `size`."""
    width, height = size
    if picture is None or picture.shape[:2] != (height, width):
        picture = np.zeros((height, width, 3), np.uint8)
    for x, y, pixels in patches:
        picture[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
    return picture


def _as_words(picture: Image) -> Image:
    # A capture has four bytes a pixel, which compare three times as fast when taken as one word.
    return picture.view(np.uint32) if picture.shape[2] == 4 else picture


def _copy(pixels: Image) -> Image:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR), np.uint8)
