"""Tables that take seconds to build, kept in the user's cache. Losing one only costs time."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from exabot_solver.atomic import write_whole

Table = NDArray[np.uint8]

FORMAT_VERSION = 1
CHECKSUM_BYTES = 4

_in_memory: dict[Path, Table] = {}


def cached_table(name: str, build: Callable[[], Table | None]) -> Table | None:
    """The table from memory, from its file, or else from `build`, which may give up."""
    folder = os.environ.get("EXABOT_CACHE_DIR") or user_cache_path("exabot", appauthor=False)
    path = Path(folder, f"{name}.v{FORMAT_VERSION}.table")
    table = _in_memory.get(path)
    if table is None:
        table = _read(path)
    if table is None:
        table = build()
        if table is None:
            return None
        _write(path, table)
    _in_memory[path] = table
    return table


def _read(path: Path) -> Table | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    table = np.frombuffer(content, np.uint8)[CHECKSUM_BYTES:]
    return table if content[:CHECKSUM_BYTES] == _checksum(path, table) else None


def _write(path: Path, table: Table) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _checksum(path, table) + table.tobytes())


def _checksum(path: Path, table: Table) -> bytes:
    """Covers the name too, so that a sound table under another's name is not trusted."""
    return zlib.crc32(table.data, zlib.crc32(path.name.encode())).to_bytes(CHECKSUM_BYTES)
