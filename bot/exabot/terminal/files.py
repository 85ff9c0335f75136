"""The user's files: whatever goes wrong with one becomes a message that names it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path

from exabot.terminal.invocation import command, quoted
from exabot_solver.atomic import write_whole
from exabot_solver.errors import InputError

FORMAT_NAMES = "PNG, JPEG, BMP, WebP or GIF"
PICTURE_SUFFIXES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".webp": "WebP"}
SIGNATURE_BYTES = 18
_SIGNATURES = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)|(?P<BMP>BM.{13}\0\0\0)|(?P<WebP>RIFF.{4}WEBP)"
    rb"|(?P<GIF>GIF8[79]a)",
    re.DOTALL,
)


def picture_format(start: bytes) -> str | None:
    """The format of a file that starts with these bytes, if it is a picture."""
    found = _SIGNATURES.match(start)
    return found.lastgroup if found else None


def refuse_report(name: str, start: bytes) -> None:
    """A report is the only zip file that exabot writes, and it is no board."""
    if start.startswith(b"PK\x03\x04") and Path(name).suffix.lower() == ".zip":
        replay = command(f"replay {quoted(name)}")
        raise InputError(f"{name} looks like a report, not a board; to read it: {replay}")


def open_input(path: Path) -> BufferedReader:
    with _explained("read", path):
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file")
        try:
            return path.open("rb")
        except FileNotFoundError:
            raise InputError(f"there is no such file: {path}") from None


def check_output(path: Path | None, source: BufferedReader | None = None) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is the input."""
    if path is None:
        return
    with _explained("write", path):
        folder = path.resolve().parent
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is not an ordinary file")
        if not folder.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {folder}")
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
    with suppress(OSError):
        if source and os.path.samestat(path.stat(), os.fstat(source.fileno())):
            raise InputError(f"cannot write {path}: it is the input; choose another name")


def write_output(path: Path, data: bytes) -> None:
    with _explained("write", path):
        # Resolved, so that a link keeps pointing at its file instead of being replaced.
        write_whole(path.resolve(), data)


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {path}: {error.strerror or error}") from error
