"""The plain rules of a sliding board, on one position."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self

from exabot_solver.errors import InputError
from exabot_solver.sliding.goals import Goal, default_goal, goal_tiles, name_or_rows
from exabot_solver.sliding.tiles import BLANK, SIDES, Rows, checked_rows, flatten, in_rows

__all__ = ["BLANK", "SIDES", "Sliding"]


@dataclass(frozen=True, init=False)
class Sliding:
    """Rows of tiles and one blank, 0. Tiles count from 1, or from 2 as some programs print them.

    The goal is a name, or a board of the same tiles. With none, the blank belongs last, or first
    if the tiles count from 2. A move is the number of the tile that slides into the blank.
    """

    puzzle: ClassVar[str] = "sliding"
    tiles: tuple[int, ...]
    """Row by row."""
    width: int
    goal: Goal
    """Its name if it has one, or else its rows."""
    goal_tiles: tuple[int, ...] = field(repr=False)
    """The tiles of the won board, row by row."""
    alike: Rows | None = field(repr=False, compare=False)
    """For tiles cut from a picture, the groups of them that look the same. Otherwise None."""

    def __init__(
        self,
        rows: Iterable[Iterable[int]],
        goal: "str | Sliding | Iterable[Iterable[int]] | None" = None,
        *,
        alike: Rows | None = None,
    ) -> None:
        grid = checked_rows(rows)
        goal = default_goal(flatten(grid)) if goal is None else goal
        wanted = goal_tiles(goal.rows if isinstance(goal, Sliding) else goal, grid)
        vars(self).update(
            tiles=flatten(grid),
            width=len(grid[0]),
            goal=name_or_rows(wanted, grid),
            goal_tiles=wanted,
            alike=alike,
        )

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    @property
    def rows(self) -> Rows:
        return in_rows(self.tiles, self.width)

    @property
    def won(self) -> bool:
        return self.tiles == self.goal_tiles

    def legal_moves(self) -> list[int]:
        around = neighbours(len(self.tiles), self.width)[self.tiles.index(BLANK)]
        return [self.tiles[cell] for cell in around]

    def apply(self, move: int) -> Self:
        return self.apply_all([move])

    def apply_all(self, moves: Iterable[int]) -> Self:
        tiles, blank, width = list(self.tiles), self.tiles.index(BLANK), self.width
        for move in moves:
            for cell in neighbours(len(tiles), width)[blank]:
                if tiles[cell] == move:
                    tiles[blank], tiles[cell], blank = tiles[cell], BLANK, cell
                    break
            else:
                raise InputError(f"tile {move} is not beside the blank")
        return self.with_tiles(tiles)

    def with_tiles(self, tiles: Iterable[int]) -> Self:
        """The same tiles in another order. Checking again would dominate a long replay."""
        moved = object.__new__(type(self))
        vars(moved).update(vars(self), tiles=tuple(tiles))
        return moved

    def to_json(self) -> dict[str, Any]:
        record = {"puzzle": self.puzzle, "rows": [list(row) for row in self.rows]}
        goal = self.goal if isinstance(self.goal, str) else [list(row) for row in self.goal]
        return record if goal == default_goal(self.tiles) else record | {"goal": goal}

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows. A tile at home is gold."""
        from exabot_solver.svg import GOLD, PAPER, Box, picture

        side, boxes = 44, []
        for cell, (tile, wanted) in enumerate(zip(self.tiles, self.goal_tiles, strict=True)):
            if tile != BLANK:
                row, column = divmod(cell, self.width)
                fill = GOLD if tile == wanted else PAPER
                boxes.append(Box(column * side, row * side, side, side, str(tile), side, fill))
        return picture(self.width * side, self.height * side, boxes)

    def __str__(self) -> str:
        digits = len(str(max(self.tiles)))
        lines = [" ".join(f"{tile:{digits}}" for tile in row) for row in self.rows]
        if not isinstance(self.goal, str):
            lines.append("goal: " + " / ".join(" ".join(map(str, row)) for row in self.goal))
        elif self.goal != default_goal(self.tiles):
            lines.append(f"goal: {self.goal}")
        return "\n".join(lines)


@cache
def neighbours(cells: int, width: int) -> list[list[int]]:
    """For each cell, those above it, to its left, to its right and below it."""
    return [
        [
            other
            for other in (cell - width, cell - 1, cell + 1, cell + width)
            if 0 <= other < cells
            if other // width == cell // width or other % width == cell % width
        ]
        for cell in range(cells)
    ]
