"""Pattern tables: for a few tiles, the moves they need among themselves from every placing.

Only the pattern's own tiles' moves count, so the tables of patterns that share no tile add up to
a lower bound. They take seconds to build, and are kept in the user's cache, each file ending in a
checksum. Losing one only costs time.
"""

import math
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from platformdirs import user_cache_path

from exabot_solver.atomic import write_whole
from exabot_solver.search import Budget
from exabot_solver.search.space import Integers
from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.optimal.building import Pattern, Table, build_tables
from exabot_solver.sliding.optimal.placings import (
    MOST_CELLS,
    Packed,
    orders,
    placing_index,
    placings,
)

TINY, SMALL, LARGE = 5, 7, 8
"""The most tiles in a pattern: for a light solve, a first hard board, and one that needs more."""
FIFTEEN_PUZZLE = Shape(4, 4)
FIFTEEN_PUZZLE_REGIONS: dict[int, Sequence[Sequence[int]]] = {
    TINY: [(0, 1, 4, 5, 8, 12), (2, 3, 6, 7, 11), (9, 10, 13, 14, 15)],
    SMALL: [(0, 1, 4, 5, 8, 9, 12, 13), (2, 3, 6, 7, 10, 11, 15), (14,)],
    LARGE: [(0, 1, 4, 5, 8, 9, 12, 13), (2, 3, 6, 7, 10, 11, 14, 15)],
}
"""The blank always belongs in the first region."""
MOST_TILES_WITH_GAPS = 5
"""A table this small can afford gaps, so that the packed placing itself is the index."""
ANNOUNCED_BYTES = 10_000_000

FORMAT_VERSION = 2
CHECKSUM_BYTES = 4
MAPPED_FROM = 2**25
"""Files this large are mapped, so that processes share them. A copy is quicker to look up in."""
BYTES_BETWEEN_REPORTS = 2**25
SECONDS_BETWEEN_TRIES = 0.05

_in_memory: dict[Path, Table] = {}


class PatternTable(NamedTuple):
    pattern: Pattern
    moves: Table


def patterns_for(grid: Grid, size: int) -> list[Pattern]:
    """Share out the tiles in compact groups of at most this size."""
    if grid.shape == FIFTEEN_PUZZLE:
        return [tuple(sorted({*region} - {grid.blank})) for region in FIFTEEN_PUZZLE_REGIONS[size]]
    tiles = [tile for tile in range(grid.shape.cells) if tile != grid.blank]
    return [tuple(tiles[max(0, end - size) : end]) for end in range(len(tiles), 0, -size)][::-1]


def tables_are_saved(grid: Grid, size: int, budget: Budget) -> bool:
    names = (_name(grid, pattern) for pattern in patterns_for(grid, size))
    return all(saved_table(name, budget) is not None for name in names)


def pattern_tables(grid: Grid, size: int, budget: Budget) -> list[PatternTable] | None:
    """A table for each of the grid's patterns, or `None` if the budget ends while building."""
    patterns, tables = patterns_for(grid, size), []
    missing = [pattern for pattern in patterns if saved_table(_name(grid, pattern), budget) is None]

    def build(pattern: Pattern) -> Table | None:
        kind = "large pattern table" if size == LARGE else "pattern table"
        number = patterns.index(pattern) + 1
        activity = f"building {kind} {number} of {len(patterns)} (first use only)"
        to_write = sum(math.perm(grid.shape.cells, len(pattern)) for pattern in missing)
        if to_write >= ANNOUNCED_BYTES and pattern == missing[0]:
            # Python from the Microsoft Store keeps its files elsewhere than it is told.
            place = f"{to_write / 1e6:.0f} MB of pattern tables in {_folder().resolve()}"
            budget.announce(activity, f"The proof needs {place}. They are safe to delete.")
        return _build(grid, pattern, budget, activity)

    for pattern in patterns:
        table = cached_table(_name(grid, pattern), partial(build, pattern), budget)
        if table is None:
            return None
        tables.append(PatternTable(pattern, table))
    return tables


def table_index(shape: Shape, tiles: int) -> Callable[[Packed], Integers]:
    """From packed placings of so many tiles to their places in a pattern's table."""
    return placing_index(shape, tiles) if tiles > MOST_TILES_WITH_GAPS else lambda packed: packed


def _name(grid: Grid, pattern: Pattern) -> str:
    tiles = "".join(f"{tile:x}" for tile in pattern)
    return f"sliding-{grid.shape.height}x{grid.shape.width}-{grid.blank:x}-{tiles}"


def _build(grid: Grid, pattern: Pattern, budget: Budget, activity: str) -> Table | None:
    table = build_tables(grid.shape, grid.blank, [pattern], budget, activity)
    if table is None:
        return None
    if len(pattern) > MOST_TILES_WITH_GAPS:
        return table.ravel()
    spread = np.zeros(MOST_CELLS ** len(pattern), np.uint8)
    spread[placings(grid.shape, orders(len(pattern)))] = table[:, 0]
    return spread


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


def _folder() -> Path:
    return Path(os.environ.get("EXABOT_CACHE_DIR") or user_cache_path("exabot", appauthor=False))


def _path(name: str) -> Path:
    return _folder() / f"{name}.v{FORMAT_VERSION}.table"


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
