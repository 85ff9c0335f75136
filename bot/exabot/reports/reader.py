"""Opens a report. It comes from a stranger, so nothing in it is trusted, and nothing unpacked."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from exabot.geometry import Box, Image, Point
from exabot.play.devices import Frame
from exabot.reports import format
from exabot.reports.format import Json
from exabot.reports.patches import Patch, apply_patches
from exabot.terminal.files import open_input
from exabot.vision.pictures import decode_picture
from exabot_solver.errors import InputError

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError, RuntimeError)
_LARGEST_NUMBER = 1e9
_MOST_PATCH_BYTES = 4 * format.MOST_FRAME_PIXELS


@dataclass(frozen=True)
class Moment:
    """One event, with the state of the screen and the mouse just after it."""

    time: float
    kind: str
    fields: Json
    frame_number: int
    """Of the latest frame, counted from 1."""
    frame: Frame | None
    """The latest frame, if its picture was saved."""
    pointer: Point | None
    pressed: bool


class _RefusedError(InputError):
    """A refusal that has its words already."""


@contextmanager
def open_report(path: Path) -> Iterator["Report"]:
    """Raises `InputError` for what is no report, or is damaged, too large or too new."""
    with open_input(path) as file:
        if os.fstat(file.fileno()).st_size > format.MOST_BYTES:
            raise _too_large(path, f"{format.MOST_BYTES:,} bytes")
        if not file.peek().startswith(b"PK"):
            fault = "it is not a zip file" if file.peek() else "it is empty"
            raise InputError(f"{path} is not a report: {fault}")
        try:
            archive = ZipFile(file)
        except _DAMAGE as error:
            raise InputError(f"{path} is a cut-off or damaged zip file") from error
        with archive:
            yield Report(archive, path)


class Report:
    def __init__(self, archive: ZipFile, path: Path) -> None:
        self._zip, self._path = archive, path
        self._check_sizes()
        # Unpacked and zipped again, a report often ends up inside a folder.
        found = [name for name in archive.namelist() if Path(name).name == format.SUMMARY]
        if not found:
            raise InputError(f"{path} is not a report: it has no {format.SUMMARY}")
        self._folder = min(found, key=len).removesuffix(format.SUMMARY)
        with self._reading(format.SUMMARY):
            self.summary = _object(json.loads(self._read(format.SUMMARY, format.MOST_JSON_BYTES)))
        self._check_summary()

    def moments(self) -> Iterator[Moment]:
        """Every event in order. Raises `InputError` on coming to one that is damaged."""
        picture: Image | None = None
        frame, pointer, pressed, frames = None, None, False, 0
        for number, line in self._lines():
            with self._reading(f"line {number} of {format.EVENTS}"):
                fields = _object(json.loads(line))
                kind, (time,) = str(fields["event"]), _numbers([fields["time"]], 1)
                if kind == "frame":
                    _check_reading(fields["reading"])
                    frames, frame = frames + 1, None
                    if "size" in fields:
                        picture = self._picture(picture, fields)
                        frame = Frame(picture, _box(fields["region"]))
                place = fields.get("pointer" if kind == "frame" else "at")
                pointer = pointer if place is None else Point(*_numbers(place, 2))
                pressed = kind == "press" or (pressed and kind != "release")
            yield Moment(time, kind, fields, frames, frame, pointer, pressed)

    def _check_sizes(self) -> None:
        entries = self._zip.infolist()
        if len(entries) > format.MOST_FILES:
            raise _too_large(self._path, f"{format.MOST_FILES:,} files")
        if sum(entry.file_size for entry in entries) > format.MOST_BYTES:
            raise _too_large(self._path, f"{format.MOST_BYTES:,} bytes, unpacked")
        # Other methods cannot be unpacked a little at a time.
        if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
            raise InputError(f"{self._path} is packed by a method that reports do not use")

    def _check_summary(self) -> None:
        if self.summary.get("format") != format.FORMAT:
            raise InputError(f"{self._path} is not a report: its {format.SUMMARY} is another's")
        with self._reading(format.SUMMARY):
            (version,) = _numbers([self.summary["version"]], 1)
            if version > format.VERSION:
                raise _RefusedError(
                    f"{self._path} is a report of version {version}, and this exabot reads up to "
                    f"version {format.VERSION}: update exabot"
                )
            if version < 1:
                raise ValueError(version)
            for section in ("versions", "system", "options", "outcome", "tally", "learned"):
                _object(self.summary.setdefault(section, {}))
            options = self.summary["options"]
            if not all(isinstance(options.get(name), str | None) for name in ("puzzle", "goal")):
                raise TypeError(options)

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        with self._reading(format.EVENTS), self._zip.open(self._entry(format.EVENTS)) as file:
            lines = iter(lambda: file.readline(format.MOST_JSON_BYTES + 1), b"")
            for number, line in enumerate(lines, 1):
                if len(line) > format.MOST_JSON_BYTES:
                    raise _too_large(self._path, f"{format.MOST_JSON_BYTES:,} bytes an event")
                if number > format.MOST_EVENTS:
                    raise _too_large(self._path, f"{format.MOST_EVENTS:,} events")
                yield number, line

    def _picture(self, before: Image | None, fields: Json) -> Image:
        width, height = _numbers(fields["size"], 2)
        if width * height > format.MOST_FRAME_PIXELS:
            raise _too_large(self._path, f"{format.MOST_FRAME_PIXELS:,} pixels a frame")
        whole = _box([0, 0, width, height])
        patches = (self._patch(patch, whole) for patch in fields["patches"])
        return apply_patches(None if before is None else before.copy(), (width, height), patches)

    def _patch(self, fields: Json, frame: Box) -> Patch:
        name, (x, y) = fields["file"], _numbers(fields["at"], 2)
        with self._reading(name):
            pixels = decode_picture(self._read(name, _MOST_PATCH_BYTES), "it")
        box = Box(x, y, pixels.shape[1], pixels.shape[0])
        if box.overlap(frame) != box:
            raise _RefusedError(f"{self._path} is damaged: {name} does not fit its frame")
        return Patch(x, y, pixels)

    def _entry(self, name: str) -> str:
        try:
            return self._zip.getinfo(self._folder + name).filename
        except KeyError:
            raise _RefusedError(f"{self._path} is damaged: {name} is missing") from None

    def _read(self, name: str, most_bytes: int) -> bytes:
        entry = self._zip.getinfo(self._entry(name))
        if entry.file_size > most_bytes:
            raise _too_large(self._path, f"{most_bytes:,} bytes for {name}")
        with self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)

    @contextmanager
    def _reading(self, part: str) -> Iterator[None]:
        try:
            yield
        except _RefusedError:
            raise
        except InputError as error:
            raise _RefusedError(f"{self._path} is damaged at {part}: {error}") from error
        except (*_DAMAGE, LookupError, TypeError) as error:
            raise _RefusedError(f"{self._path} is damaged: {part} cannot be read") from error


def _too_large(path: Path, limit: str) -> InputError:
    return _RefusedError(f"{path} is too large for a report: the limit is {limit}")


def _object(value: object) -> Json:
    if not isinstance(value, dict):
        raise TypeError(value)
    return value


def _numbers(values: Any, count: int) -> list[Any]:
    if len(values) != count or not all(abs(value) < _LARGEST_NUMBER for value in values):
        raise ValueError(values)
    return list(values)


def _box(values: object) -> Box:
    box = Box(*_numbers(values, 4))
    if min(box.width, box.height) < 1:
        raise ValueError(box)
    return box


def _check_reading(reading: object) -> None:
    fields = _object(reading)
    if "refusal" not in fields:
        _object(fields["board"])
        _object(fields["details"])
