"""Opens a report. It comes from a stranger, so nothing in it is trusted, and nothing unpacked."""

import json
import os
import struct
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import Meta, Struct, ValidationError, convert

from exabot.geometry import Box, Image, Point
from exabot.play.devices import Frame
from exabot.reports import format
from exabot.reports.format import Patch, apply_patches
from exabot.terminal.files import explained, is_underway, open_input
from exabot.vision.pictures import decode_picture
from exabot_solver.board import Json
from exabot_solver.errors import InputError

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError, RuntimeError)
_MOST_PATCH_BYTES = 4 * format.MOST_FRAME_PIXELS
_ENTRY = struct.Struct("<4s10xL4xLH2x")
"""What precedes each file in a zip: a signature, its checksum, its size, and its name's length."""

_Number = Annotated[float, Meta(gt=-1e9, lt=1e9)]
_Length = Annotated[float, Meta(ge=1, lt=1e9)]
_Positive = Annotated[int, Meta(ge=1)]


class _Options(Struct):
    puzzle: str | None = None
    goal: str | None = None


class _Summary(Struct):
    options: _Options
    outcome: Json


class _Refusal(Struct):
    refusal: str


class _Board(Struct):
    board: Json
    details: Json


class _Patch(Struct):
    file: str
    at: tuple[int, int]


class _Picture(Struct):
    size: tuple[_Positive, _Positive]
    region: tuple[_Number, _Number, _Length, _Length]
    patches: list[_Patch]


class _Event(Struct):
    event: str
    time: _Number
    at: tuple[_Number, _Number] | None = None
    pointer: tuple[_Number, _Number] | None = None
    reading: Json = {}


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
    with open_input(path) as source, ExitStack() as stack:
        if os.fstat(source.fileno()).st_size > format.MOST_BYTES:
            raise _too_large(path, f"{format.MOST_BYTES:,} bytes")
        if not source.peek().startswith(b"PK"):
            fault = "it is not a zip file" if source.peek() else "it is empty"
            raise InputError(f"{path} is not a report: {fault}")
        file: IO[bytes] = source
        if unfinished := is_underway(source.peek()):
            with explained("make a whole copy of", path):
                file = stack.enter_context(tempfile.TemporaryFile())
                _complete(source, file)
        try:
            archive = stack.enter_context(ZipFile(file))
        except _DAMAGE as error:
            raise InputError(f"{path} is a cut-off or damaged zip file") from error
        yield Report(archive, path, unfinished)


def _complete(recording: IO[bytes], copy: IO[bytes]) -> None:
    """Make a report of a recording that never got its ending, from its journal."""
    summary = json.dumps({"format": format.FORMAT, "version": format.VERSION}).encode()
    batches = []
    with ZipFile(copy, "w") as archive:
        for name, data in islice(_whole_files(recording), format.MOST_FILES):
            if name.startswith(format.PATCHES):
                archive.writestr(name, data)
            elif name.startswith(format.JOURNAL) and data:
                summary, _, events = data.partition(b"\n")
                batches.append(events)
        archive.writestr(format.SUMMARY, summary)
        archive.writestr(format.EVENTS, b"".join(batches))


def _whole_files(file: IO[bytes]) -> Iterator[tuple[str, bytes]]:
    """The files of a zip that lacks its directory, up to the first that is cut off or packed."""
    while len(header := file.read(_ENTRY.size)) == _ENTRY.size:
        signature, checksum, size, name_length = _ENTRY.unpack(header)
        name, data = file.read(name_length), file.read(min(size, _MOST_PATCH_BYTES))
        if signature != b"PK\3\4" or len(data) != size or zlib.crc32(data) != checksum:
            return
        yield name.decode(errors="replace"), data


class Report:
    def __init__(self, archive: ZipFile, path: Path, unfinished: bool) -> None:
        self._zip, self._path = archive, path
        self.unfinished = unfinished
        """Whether its run was killed, or its disk filled up."""
        self._check_sizes()
        # Unpacked and zipped again, a report often ends up inside a folder.
        found = [name for name in archive.namelist() if Path(name).name == format.SUMMARY]
        if not found:
            raise InputError(f"{path} is not a report: it has no {format.SUMMARY}")
        self._folder = min(found, key=len).removesuffix(format.SUMMARY)
        with self._reading(format.SUMMARY):
            self.summary = self._summary()

    def moments(self) -> Iterator[Moment]:
        """Every event in order. Raises `InputError` on coming to one that is damaged."""
        picture: Image | None = None
        frame, pointer, pressed, frames = None, None, False, 0
        for number, line in self._lines():
            with self._reading(f"line {number} of {format.EVENTS}"):
                fields = json.loads(line)
                event = convert(fields, _Event)
                if event.event == "frame":
                    for reading in (event.reading, fields.get("reread", event.reading)):
                        convert(reading, _Refusal if "refusal" in reading else _Board)
                    frames, frame = frames + 1, None
                    if "size" in fields:
                        frame = self._frame(picture, convert(fields, _Picture))
                        picture = frame.image
            if place := event.pointer or event.at:
                pointer = Point(*place)
            pressed = event.event == "press" or (pressed and event.event != "release")
            yield Moment(event.time, event.event, fields, frames, frame, pointer, pressed)

    def _check_sizes(self) -> None:
        entries = self._zip.infolist()
        if len(entries) > format.MOST_FILES:
            raise _too_large(self._path, f"{format.MOST_FILES:,} files")
        if sum(entry.file_size for entry in entries) > format.MOST_BYTES:
            raise _too_large(self._path, f"{format.MOST_BYTES:,} bytes, unpacked")
        # Other methods cannot be unpacked a little at a time.
        if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
            raise InputError(f"{self._path} is packed by a method that reports do not use")

    def _summary(self) -> Json:
        summary = convert(json.loads(self._read(format.SUMMARY, format.MOST_JSON_BYTES)), Json)
        if summary.get("format") != format.FORMAT:
            raise _RefusedError(f"{self._path} is not a report: its {format.SUMMARY} is another's")
        if (version := convert(summary.get("version"), _Positive)) > format.VERSION:
            raise _RefusedError(
                f"{self._path} is a report of version {version}, and this exabot reads up to "
                f"version {format.VERSION}: update exabot"
            )
        for section in ("versions", "system", "options", "outcome", "tally", "learned"):
            summary.setdefault(section, {})
        convert(summary, _Summary)
        return summary

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        with self._reading(format.EVENTS), self._zip.open(self._entry(format.EVENTS)) as file:
            lines = iter(lambda: file.readline(format.MOST_JSON_BYTES + 1), b"")
            for number, line in enumerate(lines, 1):
                if len(line) > format.MOST_JSON_BYTES:
                    raise _too_large(self._path, f"{format.MOST_JSON_BYTES:,} bytes an event")
                if number > format.MOST_EVENTS:
                    raise _too_large(self._path, f"{format.MOST_EVENTS:,} events")
                yield number, line

    def _frame(self, before: Image | None, picture: _Picture) -> Frame:
        whole = Box(0, 0, *picture.size)
        if whole.area > format.MOST_FRAME_PIXELS:
            raise _too_large(self._path, f"{format.MOST_FRAME_PIXELS:,} pixels a frame")
        patches = (self._patch(patch, whole) for patch in picture.patches)
        image = apply_patches(None if before is None else before.copy(), picture.size, patches)
        return Frame(image, Box(*picture.region))

    def _patch(self, patch: _Patch, frame: Box) -> Patch:
        with self._reading(patch.file):
            pixels = decode_picture(self._read(patch.file, _MOST_PATCH_BYTES), "it")
        if not frame.holds(Box.of(pixels).moved(*patch.at)):
            raise _RefusedError(f"{self._path} is damaged: {patch.file} does not fit its frame")
        return Patch(*patch.at, pixels)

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
        except (*_DAMAGE, ValidationError) as error:
            raise _RefusedError(f"{self._path} is damaged: {part} cannot be read") from error


def _too_large(path: Path, limit: str) -> InputError:
    return _RefusedError(f"{path} is too large for a report: the limit is {limit}")
