"""Chooses all the tiles of a board together, as one permutation."""

from collections.abc import Sequence

import lap
import numpy as np
from numpy.typing import NDArray

from exabot.vision.numbers import Number

_NEAR_TIE = 0.05
"""How much worse than its best reading a tile's chosen number may fit."""
_CLEAR_LEAD = 0.06
"""How much worse every exchange of two tiles must fit."""


class DoubtfulTileError(Exception):
    """The numbers make no permutation for certain."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index


def choose_tiles(numbers: Sequence[Number], first: int) -> list[int]:
    """Give each its own value, counting from `first`. This settles near ties and no more."""
    values = np.arange(first, first + len(numbers))
    doubts = np.array([number.doubts(values) for number in numbers])
    chosen: NDArray[np.int_] = lap.lapjv(doubts)[1]
    doubts = doubts[:, chosen]
    tiles: list[int] = values[chosen].tolist()

    own = doubts.diagonal()
    worst = int(own.argmax())
    if own[worst] > _NEAR_TIE:
        raise DoubtfulTileError(
            worst, f"reads as {numbers[worst].value}, but the tile missing is {tiles[worst]}"
        )
    exchanges = doubts + doubts.T - own - own[:, None]
    np.fill_diagonal(exchanges, np.inf)
    one, other = divmod(int(exchanges.argmin()), len(tiles))
    if exchanges[one, other] < _CLEAR_LEAD:
        raise DoubtfulTileError(one, f"may be {tiles[one]} or {tiles[other]}")
    return tiles
