"""The user's files: whatever goes wrong with one becomes a message that names it."""

import io
import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZipFile

from exabot.terminal.console import command, for_shell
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

Input = str | Path | IO[bytes] | None


class Kind(NamedTuple):
    """What an output is. It may replace only a file of its own kind."""

    name: str
    suffixes: tuple[str, ...]


GIF = Kind("GIF", (".gif", ""))
PICTURE = Kind("still picture", (*PICTURE_SUFFIXES, ""))
PAGE = Kind("plan page", (".html", ".htm"))
COMPARISON = Kind("comparison table", (".csv",))
REPORT = Kind("report", (".zip",))


UNDERWAY = "journal/underway"
"""The first file in a recording that has not got its ending, and so is no whole zip."""


def is_underway(start: bytes) -> bool:
    return start.startswith(b"PK\3\4") and start[30:].startswith(UNDERWAY.encode())


def picture_format(start: bytes) -> str | None:
    """The format of a file that starts with these bytes, if it is a picture."""
    found = _SIGNATURES.match(start)
    return found.lastgroup if found else None


def refuse_report(name: str, start: bytes) -> None:
    """A report is the only zip file that exabot writes, and it is no board."""
    if start.startswith(b"PK\x03\x04") and Path(name).suffix.lower() == ".zip":
        replay = command(f"replay {for_shell(name)}")
        raise InputError(f"{name} looks like a report, not a board; to read it: {replay}")


def open_input(path: Path) -> BufferedReader:
    with explained("read", path):
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file")
        try:
            return path.open("rb")
        except FileNotFoundError:
            raise InputError(f"there is no such file: {path}") from None


def check_output(path: Path | None, kind: Kind, inputs: Iterable[Input] = ()) -> None:
    """Refuse, before any work, a path that cannot be written or where something would be lost.

    `inputs` are all that the command reads. One that turns out to name no file is passed over.
    """
    if path is None:
        return
    with explained("write", path):
        if fault := _why_unwritable(path) or _why_harmful(path, kind, inputs):
            raise InputError(f"cannot write {path}: {fault}")


def write_output(path: Path, data: bytes) -> None:
    """Checks once more, since a file may have appeared while the work was done."""
    kind = _kind_of(io.BytesIO(data))
    assert kind
    check_output(path, kind)
    with explained("write", path):
        # Resolved, so that a link keeps pointing at its file instead of being replaced.
        write_whole(path.resolve(), data)


def make_empty_folder(folder: Path) -> None:
    with explained("make the folder", folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder} is not empty: name a new folder")


def _why_unwritable(path: Path) -> str | None:
    target = Path(os.path.realpath(path))
    folder = target.parent
    if path.is_dir():
        return "it is a folder"
    if (path.exists() or target.is_symlink()) and not path.is_file():
        return "it is not an ordinary file"
    if not folder.is_dir():
        return f"there is no folder {folder}"
    if not os.access(path if path.exists() else folder, os.W_OK):
        return "it is read-only"
    return None


def _why_harmful(path: Path, kind: Kind, inputs: Iterable[Input]) -> str | None:
    for source in filter(None, inputs):
        with suppress(OSError, ValueError):
            if path.samefile(source) if isinstance(source, str | Path) else _is_open(path, source):
                return "it is the input; choose another name"
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if _kind_of(file) != kind:
                return f"it exists and is not a {kind.name}; choose another name"
    if path.suffix.lower() not in kind.suffixes:
        return f"a {kind.name}'s name must end in {' or '.join(filter(None, kind.suffixes))}"
    return None


def _is_open(path: Path, file: IO[bytes]) -> bool:
    return os.path.samestat(path.stat(), os.fstat(file.fileno()))


def _kind_of(file: IO[bytes]) -> Kind | None:
    start = file.read(100)
    if found := picture_format(start):
        return GIF if found == "GIF" else PICTURE
    if start.startswith(b"<!DOCTYPE html>") and b'"exabot-plan"' in start:
        return PAGE
    if start.removeprefix(BOM_UTF8).startswith(b"line,id,board,method,heuristic,"):
        return COMPARISON
    if is_underway(start):
        return REPORT
    # A foreign zip can fail in many ways, and each means the same.
    with suppress(Exception), ZipFile(file) as archive, archive.open("report.json") as summary:
        if b'"exabot-report"' in summary.read(100):
            return REPORT
    return None


@contextmanager
def explained(verb: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {verb} {path}: {error.strerror or error}") from error
