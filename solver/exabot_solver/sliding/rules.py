"""The plain rules of a sliding board, on one position."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, get_args

from exabot_solver.errors import InputError

Goal = Literal["blank-last", "blank-first"]
BLANK = 0
SIDES = range(2, 21)


@dataclass(frozen=True, init=False)
class Sliding:
    """Rows of tiles and one blank, 0. Tiles count from 1, or from 2 as some programs print them.

    A move is the number of the tile that slides into the blank.
    """

    puzzle: ClassVar[str] = "sliding"
    tiles: tuple[int, ...]
    """Row by row."""
    width: int
    goal: Goal

    def __init__(self, rows: Iterable[Iterable[int]], goal: Goal = "blank-last") -> None:
        grid = [tuple(row) for row in rows]
        if goal not in get_args(Goal):
            raise InputError(f"the goal is {' or '.join(get_args(Goal))}, not {goal!r}")
        _check_shape(grid)
        tiles = tuple(tile for row in grid for tile in row)
        _check_tiles(tiles)
        vars(self).update(tiles=tiles, width=len(grid[0]), goal=goal)

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        starts = range(0, len(self.tiles), self.width)
        return tuple(self.tiles[start : start + self.width] for start in starts)

    @cached_property
    def goal_tiles(self) -> tuple[int, ...]:
        """The tiles of the won board, row by row."""
        blank, *numbers = sorted(self.tiles)
        return (*numbers, blank) if self.goal == "blank-last" else (blank, *numbers)

    @property
    def won(self) -> bool:
        return self.tiles == self.goal_tiles

    def legal_moves(self) -> list[int]:
        row, column = divmod(self.tiles.index(BLANK), self.width)
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [
            self.tiles[y * self.width + x]
            for y, x in around
            if 0 <= y < self.height and 0 <= x < self.width
        ]

    def apply(self, move: int) -> Self:
        if move not in self.legal_moves():
            raise InputError(f"tile {move} is not beside the blank")
        tiles = list(self.tiles)
        tiles[self.tiles.index(BLANK)], tiles[self.tiles.index(move)] = move, BLANK
        # A move keeps a board valid, and checking again would dominate the replay of long plans.
        moved = object.__new__(type(self))
        vars(moved).update(vars(self), tiles=tuple(tiles))
        return moved

    def to_json(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "rows": [list(row) for row in self.rows]}

    def __str__(self) -> str:
        digits = len(str(max(self.tiles)))
        return "\n".join(" ".join(f"{tile:{digits}}" for tile in row) for row in self.rows)


def _check_shape(grid: list[tuple[int, ...]]) -> None:
    width = len(grid[0]) if grid else 0
    for number, row in enumerate(grid, 1):
        if len(row) != width:
            raise InputError(
                f"the rows are ragged: row 1 has {width} tiles, row {number} {len(row)}"
            )
    if width not in SIDES or len(grid) not in SIDES:
        raise InputError(
            f"a sliding board has {SIDES[0]} to {SIDES[-1]} rows and columns, "
            f"not {len(grid)} rows of {width}"
        )


def _check_tiles(tiles: tuple[int, ...]) -> None:
    seen = Counter(tiles)
    first = 2 if len(tiles) in seen and 1 not in seen else 1
    wanted = Counter([BLANK, *range(first, first + len(tiles) - 1)])
    wrong = {
        "missing": wanted - seen,
        "repeated": [tile for tile in seen - wanted if tile in wanted],
        "out of range": [tile for tile in seen if tile not in wanted],
    }
    faults = [
        f"{words}: {', '.join(str(tile or 'the blank') for tile in sorted(which))}"
        for words, which in wrong.items()
        if which
    ]
    if faults:
        raise InputError(f"the tiles do not add up ({'; '.join(faults)})")
