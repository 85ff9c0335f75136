"""Writes reports: at one go, or while a run goes on. Also keeps the log folder within bounds."""

import io
import json
import logging
import os
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from itertools import count
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import cv2
import platformdirs

from exabot.geometry import Image
from exabot.reports import format
from exabot.reports.format import Event
from exabot.reports.replay import Rereader
from exabot.terminal.files import REPORT, UNDERWAY, check_output, explained, write_output
from exabot_solver.board import Json
from exabot_solver.errors import InputError

BYTES_AT_ONCE = 16_000_000
BYTES_A_SECOND = 1_000_000
MOST_RECORDED_BYTES = 200_000_000
"""A recording stops growing here, but for the last seconds of its run."""
JOURNAL_SECONDS = 0.25
_MOST_WAITING_BYTES = 32_000_000
_FINISHED = "journal/finished"
"""As long as `UNDERWAY`, whose place it takes."""

MOST_REPORTS = 10
MOST_LOG_BYTES = 100_000
_OWN_NAME = re.compile(r"failed-run-\d{8}-\d{6}(-\d+)?\.zip")


class Ending(NamedTuple):
    """What completes a report."""

    summary: Json
    events: Iterable[Event]
    """Their first picture is whole."""
    board: str = ""
    picture: Image | None = None


def write_report(path: Path, ending: Ending) -> None:
    """Raises `InputError` if it cannot be written."""
    file = io.BytesIO()
    with _Archive(file, "w") as archive:
        archive.end(ending)
    write_output(path, file.getvalue())


class Journal:
    """A report that grows in place, on a thread of its own, and that can be read after a kill.

    A zip has its directory at the end, and takes one file at a time. So each batch of events goes
    into a file of its own, after its patches, where a reader can find it by walking from the start.
    Where there is an earlier report, the new one grows beside it and replaces it once it is whole.
    """

    def __init__(self, path: Path, summary: Json, on_fault: Callable[[InputError], None]) -> None:
        self.path, self._summary, self._on_fault = path, summary, on_fault
        self.draft = path
        """Where it grows."""
        self.written, self.written_until = 0, 0.0
        """How many events, and the time of the last."""
        self.fault: InputError | None = None
        self._archive: _Archive | None = None
        self._resources = ExitStack()
        self._reread = Rereader(summary)
        self._waiting: deque[Event] = deque()
        self._bytes = self._bytes_added = self._bytes_taken = 0
        self._is_wanted = not path.exists()
        """An earlier report stays unless the game has been found."""
        self._is_taking, self._is_finished = True, False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, event: Event) -> None:
        self._is_wanted |= event.fields["event"] == "frame"
        if self._is_taking:
            self._bytes_added += event.nbytes
            self._waiting.append(event)

    def can_afford_picture(self, seconds: float) -> bool:
        """That far into the run. Pixels that are yet to be encoded count at their full size."""
        waiting = self._bytes_added - self._bytes_taken
        left = BYTES_AT_ONCE + BYTES_A_SECOND * seconds - self._bytes
        return not self._is_taking or waiting < min(left, _MOST_WAITING_BYTES)

    def stop(self) -> bool:
        """Write all that waits. Returns whether the file was ever begun."""
        self._stop.set()
        self._thread.join()
        return self._archive is not None

    def finish(self, ending: Ending) -> None:
        """Raises `InputError` if it cannot be written."""
        assert self._archive is not None
        with explained("write", self.path):
            marker, *others = self._archive.infolist()
            batches = (each for each in others if each.filename.startswith(format.JOURNAL))
            lines = b"".join(self._archive.read(each).partition(b"\n")[2] for each in batches)
            self._archive.end(ending._replace(events=map(self._reread, ending.events)), lines)
            marker.filename = _FINISHED
            self._archive.close()
            self._file.seek(0)
            self._file.write(marker.FileHeader())
            self._file.flush()
            os.fsync(self._file.fileno())
            self._file.close()
            if self.draft != self.path:
                check_output(self.path, REPORT)
                # Resolved, so that a link keeps pointing at its file instead of being replaced.
                self.draft.replace(self.path.resolve())
        self._is_finished = True

    def close(self) -> None:
        """An unfinished recording stays, unless it holds nothing."""
        has_begun = self.stop()
        with suppress(OSError):
            self._resources.close()
        if has_begun and not self._is_finished and not self.written:
            with suppress(OSError):
                self.draft.resolve().unlink()

    def _work(self) -> None:
        try:
            with explained("write", self.path):
                self._write_waiting()
                while not self._stop.wait(JOURNAL_SECONDS):
                    self._write_waiting()
                self._write_waiting()
        except InputError as fault:
            self.fault, self._is_taking = fault, False
            self._on_fault(fault)

    def _write_waiting(self) -> None:
        if self._archive is None and self._is_wanted:
            self._begin()
        while self._archive is not None and self._waiting and self._is_taking:
            self._write_batch(self._archive)

    def _begin(self) -> None:
        check_output(self.path, REPORT)
        if self.path.exists():
            earlier = self.path.resolve()
            self.draft = _free_name(earlier.parent, f"{earlier.stem}-unfinished")
            self.draft.touch(earlier.stat().st_mode & 0o777, exist_ok=False)
        self._file = self._resources.enter_context(self.draft.open("w+b"))
        self._archive = self._resources.enter_context(_Archive(self._file, "w"))
        self._archive.put(UNDERWAY, b"")
        self._write_batch(self._archive)

    def _write_batch(self, archive: "_Archive") -> None:
        lines: list[bytes] = []
        for _ in range(len(self._waiting)):
            self._is_taking = self._has_room(archive, self.written + len(lines))
            if not self._is_taking:
                break
            event = self._waiting.popleft()
            lines.append(archive.put_patches(self._reread(event)))
            self._bytes, self.written_until = self._file.tell(), event.fields["time"]
            self._bytes_taken += event.nbytes
        batch = b"".join([_line(_stamped(self._summary)), *lines])
        archive.put(f"{format.JOURNAL}{len(archive.infolist()):06}.jsonl", batch)
        self._file.flush()
        self.written += len(lines)

    def _has_room(self, archive: ZipFile, events: int) -> bool:
        """Half of what the format allows is kept for the ending."""
        return (
            self._bytes < MOST_RECORDED_BYTES
            and len(archive.infolist()) < format.MOST_FILES / 2
            and events < format.MOST_EVENTS / 2
        )


class _Archive(ZipFile):
    _patches = 0

    def put(self, name: str, data: bytes, method: int = ZIP_STORED) -> None:
        # A zip knows no date before 1980, which a machine with a flat battery may show.
        entry = ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
        entry.external_attr = 0o644 << 16
        self.writestr(entry, data, method)

    def put_patches(self, event: Event) -> bytes:
        """Returns the event's line, which names them."""
        patches = []
        for x, y, pixels in event.patches:
            self._patches += 1
            name = f"{format.PATCHES}{self._patches:06}.png"
            self.put(name, _png(pixels))
            patches.append({"file": name, "at": (x, y)})
        return _line(event.fields | ({"patches": patches} if event.has_picture else {}))

    def end(self, ending: Ending, earlier_lines: bytes = b"") -> None:
        lines = b"".join([earlier_lines, *map(self.put_patches, ending.events)])
        if ending.picture is not None:
            self.put(format.LAST_FRAME, _png(ending.picture))
        if ending.board:
            self.put(format.LAST_BOARD, ending.board.encode())
        summary = json.dumps(_stamped(ending.summary), indent=2, default=str)
        self.put(format.SUMMARY, summary.encode(), ZIP_DEFLATED)
        self.put(format.EVENTS, lines, ZIP_DEFLATED)


def _stamped(summary: Json) -> Json:
    return {"format": format.FORMAT, "version": format.VERSION} | summary


def _line(fields: Json) -> bytes:
    return f"{json.dumps(fields, default=str)}\n".encode()


def _png(picture: Image) -> bytes:
    # OpenCV's default settings are its quickest, and it lets the playing loop run meanwhile.
    return cv2.imencode(".png", picture[..., :3])[1].tobytes()


def _free_name(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.zip" for number in count(1))
    return next(path for path in paths if not path.exists())


def log_folder() -> Path:
    """Made if need be. Raises `OSError`."""
    chosen = os.environ.get("EXABOT_LOG_DIR")
    folder = Path(chosen or platformdirs.user_log_dir("exabot", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def log_report(ending: Ending) -> Path:
    """Save it in the log folder, in place of the oldest there. Raises `InputError`."""
    with explained("write", "in the log folder"):
        folder = log_folder()
        newest = _free_name(folder, f"failed-run-{datetime.now():%Y%m%d-%H%M%S}")
    write_report(newest, ending._replace(events=map(Rereader(ending.summary), ending.events)))
    with suppress(OSError):
        own = [path for path in folder.iterdir() if _OWN_NAME.fullmatch(path.name)]
        own.sort(key=lambda path: (path == newest, path.stat().st_mtime_ns))
        for path in own[:-MOST_REPORTS]:
            path.unlink()
    # The Microsoft Store's Python writes elsewhere than it is told to.
    return newest.resolve()


def log_run(fields: Json) -> None:
    """Add a line to the log of runs. A log that cannot be written is no reason to fail."""
    ended = datetime.now(UTC).astimezone().isoformat(timespec="seconds")
    logging.raiseExceptions = False
    with (
        suppress(OSError),
        closing(RotatingFileHandler(log_folder() / "runs.jsonl", "a", MOST_LOG_BYTES, 1)) as log,
    ):
        log.handle(logging.makeLogRecord({"msg": json.dumps({"ended": ended} | fields)}))
