"""Writes a report, encoding its pictures on a thread of its own."""

import json
import secrets
import shutil
import tempfile
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import cv2

from exabot.geometry import Image
from exabot.reports import format
from exabot.reports.format import Json
from exabot.reports.history import Event

_MOST_WAITING_BYTES = 32_000_000
_SHARE_BEFORE_ENDING = 0.9
"""Of each limit of the format. The rest is kept for the last seconds, which matter most."""


class ReportWriter:
    """Nothing is at `path` until `finish`, which raises any `OSError` that was met on the way."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._draft = self._path.with_name(f".exabot-{secrets.token_hex(8)}.tmp")
        self._waiting: deque[tuple[Future[None], int]] = deque()
        self._fault: BaseException | None = None
        self._bytes = self._files = self._events = 0
        self.left_out_from: float | None = None
        """The time at which a run grew too long to be kept whole."""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.callback(self._draft.unlink, missing_ok=True)
            self._zip = stack.enter_context(ZipFile(self._draft, "x"))
            # A zip takes one file at a time, so the events wait until the pictures are in.
            self._lines = stack.enter_context(tempfile.TemporaryFile(dir=self._draft.parent))
            self._thread = ThreadPoolExecutor(1)
            stack.callback(self._thread.shutdown, cancel_futures=True)
            self._resources = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # A draft that is thrown away need not be written to its end.
            self._resources.close()

    def add(self, event: Event) -> None:
        """Returns at once, unless the disk has fallen far behind."""
        if self.left_out_from is None and self._share_used() > _SHARE_BEFORE_ENDING:
            self.left_out_from = event.fields["time"]
        if self.left_out_from is None and self._fault is None:
            self._waiting.append((self._thread.submit(self._write, event), event.nbytes))
            self._catch_up(_MOST_WAITING_BYTES)

    def finish(
        self, ending: Iterable[Event], summary: Json, board: str = "", picture: Image | None = None
    ) -> None:
        """Add the last events, whose first frame must be whole, and put the report in place."""
        self._catch_up(-1)
        if self._fault:
            raise self._fault
        for event in ending:
            self._write(event)
        if picture is not None:
            self._zip.writestr(_entry(format.LAST_FRAME), _png(picture))
        if board:
            self._zip.writestr(_entry(format.LAST_BOARD), board)
        summary = {"format": format.FORMAT, "version": format.VERSION} | summary
        if self.left_out_from is not None:
            summary["left_out_from"] = self.left_out_from
        self._zip.writestr(_entry(format.SUMMARY), json.dumps(summary, indent=2, default=str))
        self._lines.seek(0)
        with self._zip.open(_entry(format.EVENTS), "w") as file:
            shutil.copyfileobj(self._lines, file)
        self._zip.close()
        self._draft.replace(self._path)

    def _share_used(self) -> float:
        return max(
            self._bytes / format.MOST_BYTES,
            self._files / format.MOST_FILES,
            self._events / format.MOST_EVENTS,
        )

    def _catch_up(self, most_bytes: int) -> None:
        while self._waiting and (
            self._waiting[0][0].done() or sum(size for _, size in self._waiting) > most_bytes
        ):
            fault = self._waiting[0][0].exception()
            self._fault = self._fault or fault
            self._waiting.popleft()

    def _write(self, event: Event) -> None:
        patches = []
        for x, y, pixels in event.patches:
            self._files += 1
            name, data = f"{format.PATCHES}/{self._files:06}.png", _png(pixels)
            self._zip.writestr(_entry(name), data)
            self._bytes += len(data)
            patches.append({"file": name, "at": (x, y)})
        fields = event.fields | ({"patches": patches} if "size" in event.fields else {})
        self._bytes += self._lines.write(f"{json.dumps(fields, default=str)}\n".encode())
        self._events += 1


def _entry(name: str) -> ZipInfo:
    # A zip knows no date before 1980, which a machine with a flat battery may show.
    entry = ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
    entry.external_attr = 0o644 << 16
    if not name.endswith(".png"):
        entry.compress_type = ZIP_DEFLATED
    return entry


def _png(picture: Image) -> bytes:
    # OpenCV's default settings are its quickest, and it lets the playing loop run meanwhile.
    return cv2.imencode(".png", picture[..., :3])[1].tobytes()
