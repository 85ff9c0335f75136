"""Tables that take seconds to build, kept in the user's cache. Losing one only costs time.

A file holds a table and then its checksum.
"""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from exabot_solver.atomic import write_whole
from exabot_solver.search import Budget

Table = NDArray[np.uint8]

FORMAT_VERSION = 2
CHECKSUM_BYTES = 4
MAPPED_FROM = 2**25
"""Files this large are mapped, so that processes share them. A copy is quicker to look up in."""
BYTES_BETWEEN_REPORTS = 2**25
SECONDS_BETWEEN_TRIES = 0.05

_in_memory: dict[Path, Table] = {}


def saved_table(name: str, budget: Budget) -> Table | None:
    """The table from memory or from its file, if that is sound."""
    path = _path(name)
    if path not in _in_memory and (table := _read(path, budget)) is not None:
        _in_memory[path] = table
    return _in_memory.get(path)


def cached_table(name: str, build: Callable[[], Table | None], budget: Budget) -> Table | None:
    """The saved table, or else one from `build`, which may give up."""
    if (table := saved_table(name, budget)) is not None:
        return table
    path = _path(name)
    with _sole_builder(path.parent, budget) as may_build:
        if may_build and saved_table(name, budget) is None and (table := build()) is not None:
            _write(path, table)
            if saved_table(name, budget) is None:
                _in_memory[path] = table
    return _in_memory.get(path)


def cache_folder() -> Path:
    return Path(os.environ.get("EXABOT_CACHE_DIR") or user_cache_path("exabot", appauthor=False))


def _path(name: str) -> Path:
    return cache_folder() / f"{name}.v{FORMAT_VERSION}.table"


@contextmanager
def _sole_builder(folder: Path, budget: Budget) -> Iterator[bool]:
    """Wait until no other process is building, and say whether that came within the budget."""
    from filelock import FileLock, Timeout  # Slow to import, and seldom needed.

    with ExitStack() as stack:
        while in_time := budget.spend(0, "waiting for pattern tables"):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(folder / "building.lock", SECONDS_BETWEEN_TRIES))
            except Timeout:
                continue
            except (OSError, NotImplementedError):
                pass  # Where there can be no lock, each process builds for itself.
            break
        yield in_time


def _read(path: Path, budget: Budget) -> Table | None:
    try:
        read = partial(np.memmap, mode="r") if path.stat().st_size >= MAPPED_FROM else np.fromfile
        content = np.asarray(read(path, np.uint8))
    except OSError:
        return None
    table, checksum = content[:-CHECKSUM_BYTES], content[-CHECKSUM_BYTES:]
    return table if checksum.tobytes() == _checksum(path, table, budget) else None


def _write(path: Path, table: Table) -> None:
    with suppress(OSError):
        write_whole(path, b"".join([table.data, _checksum(path, table, Budget()) or b""]))


def _checksum(path: Path, table: Table, budget: Budget) -> bytes | None:
    """Covers the name too, so that a sound table under another's name is not trusted."""
    checksum = zlib.crc32(path.name.encode())
    for first in range(0, len(table), BYTES_BETWEEN_REPORTS):
        if not budget.spend(0, "checking pattern tables", share=first / len(table)):
            return None
        checksum = zlib.crc32(table[first : first + BYTES_BETWEEN_REPORTS].data, checksum)
    return checksum.to_bytes(CHECKSUM_BYTES)
