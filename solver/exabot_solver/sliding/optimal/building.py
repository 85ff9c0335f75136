"""Building a pattern table: a breadth-first search from the goal, with a bit for each placing.

The pattern's tiles wall off rooms, and within its room the blank roams for free. A scene is a set
of cells for the tiles, and one of the rooms. The order of the tiles has no bearing on which moves
there are, so each scene has a row of bits, one for each order, and a move carries a whole row.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exabot_solver.search import Budget
from exabot_solver.search.space import Integers
from exabot_solver.sliding.grid import NO_CELL, Shape
from exabot_solver.sliding.optimal.placings import TAIL, cell_sets, orders

Table = NDArray[np.uint8]
Pattern = tuple[int, ...]
"""Tiles in ascending order, each named after the cell where it belongs."""
Bits = NDArray[np.uint32]

WORD = np.dtype("<u4")
"""Holds 24 bits: the orders that differ only within the tail."""
HALF_WORD = 12
WORDS_IN_BATCH = 50_000
WALL = -1


def build_tables(
    shape: Shape, blank: int, patterns: list[Pattern], budget: Budget, activity: str
) -> Table | None:
    """By cell set, pattern and order: the fewest moves of its tiles that bring them all home.

    Patterns of one size, four tiles or more, can share a search: their rows lie side by side.
    """
    search = _Search(shape, blank, patterns)
    for _ in search.run():
        if not budget.spend(0, activity, share=search.share):
            return None
    return search.table.reshape(len(search.table), len(patterns), -1)


class _Moves(NamedTuple):
    """One step between two cells, in all the scenes where it takes a tile between two ranks."""

    scenes_before: Integers
    scenes_after: Integers
    reorder: Callable[[Bits], Bits]


class _Search:
    def __init__(self, shape: Shape, blank: int, patterns: list[Pattern]) -> None:
        tiles = len(patterns[0])
        sets = cell_sets(shape, tiles)
        rooms = _rooms(shape, sets)
        self._room_counts = rooms.max(axis=1) + 1
        self._first_scenes = self._room_counts.cumsum() - self._room_counts
        scenes = np.where(rooms == WALL, WALL, self._first_scenes[:, None] + rooms)
        self._moves = _all_moves(shape, sets, scenes)
        self._goals = scenes[sets.searchsorted((1 << np.array(patterns)).sum(axis=1)), blank]

        self.table = np.zeros((len(sets), len(patterns) * math.factorial(tiles)), np.uint8)
        words = self.table.shape[1] // _word_bits(tiles)
        self._reached = np.zeros((self._room_counts.sum(), words), WORD)
        self._sums = np.zeros(len(self._reached), np.uint64)
        self._entered = np.zeros((len(sets), words), WORD)
        self._entries = 0
        self._used_bytes = np.flatnonzero(
            np.arange(words * WORD.itemsize) % WORD.itemsize * 8 < _word_bits(tiles)
        )

    @property
    def share(self) -> float:
        return self._entries / self.table.size

    def run(self) -> Iterator[None]:
        """Fill the table, pausing after each batch."""
        moves = []
        for move in self._moves:
            moves.append(move)
            yield
        by_pattern = self._reached.reshape(len(self._reached), len(self._goals), -1)
        by_pattern[self._goals, range(len(self._goals)), 0] = 1
        touched, distance = np.isin(np.arange(len(self._reached)), self._goals), 0
        while touched.any():
            frontier = np.zeros_like(touched)
            for scenes in self._batches(touched):
                frontier[scenes] = self._have_grown(scenes)
                yield
            for sets in self._batches(np.logical_or.reduceat(frontier, self._first_scenes)):
                self._enter(sets, distance)
                yield
            # Each move changes the parity of the cells, so one pattern's frontier is never written.
            earlier = self._reached if len(self._goals) == 1 else self._reached.copy()
            touched, distance = np.zeros_like(touched), distance + 1
            for before, after, reorder in moves:
                for batch in self._batches(frontier[before]):
                    self._reached[after[batch]] |= reorder(earlier[before[batch]])
                    touched[after[batch]] = True
                    yield

    def _batches(self, wanted: NDArray[np.bool_]) -> Iterator[Integers]:
        places, size = np.flatnonzero(wanted), WORDS_IN_BATCH // self._reached.shape[1]
        return (places[first : first + size] for first in range(0, len(places), size))

    def _have_grown(self, scenes: Integers) -> NDArray[np.bool_]:
        """Bits are only ever set, so a row has new ones exactly if its sum has risen."""
        before = self._sums[scenes]
        self._sums[scenes] = self._reached[scenes].sum(axis=1, dtype=np.uint64)
        return self._sums[scenes] > before

    def _enter(self, sets: Integers, distance: int) -> None:
        """Give the distance to the placings that have just been reached, in whichever room."""
        first, counts = self._first_scenes[sets], self._room_counts[sets]
        reached = self._reached[first]
        for room in range(1, counts.max()):
            reached[counts > room] |= self._reached[first[counts > room] + room]
        fresh = reached ^ self._entered[sets]
        self._entered[sets] = reached
        self._entries += int(np.bitwise_count(fresh).sum())
        some = fresh.any(axis=1)
        packed = fresh[some].view(np.uint8).take(self._used_bytes, axis=1)
        bits = np.unpackbits(packed, axis=1, count=self.table.shape[1], bitorder="little")
        bits *= np.uint8(distance)
        for number, row in zip(sets[some].tolist(), bits, strict=True):
            self.table[number] += row


def _word_bits(tiles: int) -> int:
    return math.factorial(min(tiles, TAIL))


def _rooms(shape: Shape, sets: Integers) -> Integers:
    """By cell set and cell: the number of the room, or `WALL`."""
    cells = np.arange(shape.cells, dtype=np.int8)
    is_wall = (sets >> cells[:, None] & 1).astype(bool)
    neighbours = shape.neighbours()
    neighbours = np.where(neighbours == NO_CELL, cells[:, None], neighbours)
    # Each room takes the name of its lowest cell, which spreads one step in each round.
    names = np.where(is_wall, np.int8(shape.cells), cells[:, None])
    for _ in cells:
        names = np.where(is_wall, names, np.minimum(names, names[neighbours].min(axis=1)))
    numbers = np.cumsum(names == cells[:, None], axis=0) - 1
    return np.where(is_wall, WALL, np.take_along_axis(numbers, names % shape.cells, axis=0)).T


def _all_moves(shape: Shape, sets: Integers, scenes: Integers) -> Iterator[_Moves]:
    """A tile steps from its source to a target in the blank's room, and leaves the blank behind."""
    tiles, reordering = int(sets[0]).bit_count(), cache(_reordering)
    for source, around in enumerate(shape.neighbours().tolist()):
        for target in set(around) - {NO_CELL}:
            before = np.flatnonzero((scenes[:, source] == WALL) & (scenes[:, target] != WALL))
            after = sets.searchsorted(sets[before] ^ 1 << source ^ 1 << target)
            old_ranks = np.bitwise_count(sets[before] & (1 << source) - 1).astype(int)
            new_ranks = np.bitwise_count(sets[after] & (1 << target) - 1).astype(int)
            # Between equal ranks nothing is reordered, so all those moves can go together.
            changes = np.where(old_ranks == new_ranks, 0, old_ranks * tiles + new_ranks)
            for change in np.unique(changes).tolist():
                these = changes == change
                yield _Moves(
                    scenes[before[these], target],
                    scenes[after[these], source],
                    reordering(tiles, *divmod(change, tiles)),
                )


def _reordering(tiles: int, old_rank: int, new_rank: int) -> Callable[[Bits], Bits]:
    """What becomes of rows of bits when one tile changes its rank, and the others make way."""
    if old_rank == new_rank:
        return lambda rows: rows
    was = list(range(tiles))
    was.insert(new_rank, was.pop(old_rank))
    codes, earlier = (
        ranks @ tiles ** np.arange(tiles) for ranks in (orders(tiles), np.take(was, orders(tiles)))
    )
    by_code = codes.argsort()
    sources = by_code[codes.searchsorted(earlier, sorter=by_code)]

    # Words stay whole, and the bits within them are shuffled in one of a few ways.
    word_bits = _word_bits(tiles)
    source_words, source_bits = np.divmod(sources.reshape(-1, word_bits), word_bits)
    shuffled = np.flatnonzero((source_bits != np.arange(word_bits)).any(axis=1))
    shuffles, shuffle_of_word = np.unique(source_bits[shuffled], axis=0, return_inverse=True)
    starts = (shuffle_of_word.ravel() << HALF_WORD).astype(WORD)
    halves = np.arange(2**HALF_WORD)
    low, high = (_shuffle_bits(half, shuffles) for half in (halves, halves << HALF_WORD))

    def reorder(rows: Bits) -> Bits:
        moved = rows.reshape(-1, len(source_words)).take(source_words[:, 0], axis=1)
        words = moved.take(shuffled, axis=1)
        lows, highs = words & 2**HALF_WORD - 1, words >> HALF_WORD
        moved[:, shuffled] = low.take(starts | lows) | high.take(starts | highs)
        return moved.reshape(rows.shape)

    return reorder


def _shuffle_bits(words: Integers, shuffles: Integers) -> Bits:
    """By shuffle and by word: the word with each bit taken from where the shuffle says."""
    bits = words[:, None] >> shuffles[:, None] & 1
    shuffled: Bits = (bits << np.arange(shuffles.shape[1])).sum(axis=2).astype(WORD)
    return shuffled
