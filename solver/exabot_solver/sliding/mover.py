"""Moving one tile at a time, as a person does: go round it, pull it along, leave the rest alone."""

from collections.abc import Iterable

from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.rules import BLANK

Spot = complex
"""A cell as its column plus its row times `DOWN`, so that spots and directions add up."""
CORNER, RIGHT, DOWN = 0j, 1 + 0j, 1j
DIRECTIONS = (RIGHT, DOWN, -RIGHT, -DOWN)
RING = [side * bend for side in DIRECTIONS for bend in (1, 1 + 1j)]
"""The way to each of a spot's eight neighbours, clockwise."""


class TileMover:
    """A cornered grid being worked on. `walk` and `carry` keep to the `free` spots.

    Those must form a rectangle, less part of one edge from a corner on.
    """

    def __init__(self, grid: Grid) -> None:
        self._shape = grid.shape
        self.homes = _spots(grid.shape)
        self.free = set(self.homes)
        self.unfinished = grid.shape
        """The top left part of the grid that may still be out of order."""
        self.tile_at = dict(zip(self.homes, grid.tiles, strict=True))
        self.spot_of = {tile: spot for spot, tile in self.tile_at.items()}
        self.cell_at = {spot: cell for cell, spot in enumerate(self.homes)}
        self.trail = [self.blank]
        """Everywhere that the blank has been."""

    @property
    def blank(self) -> Spot:
        return self.spot_of[BLANK]

    @property
    def plan(self) -> list[int]:
        """The moves made, but for those that were taken straight back."""
        kept: list[Spot] = []
        for spot in self.trail:
            if kept[-2:-1] == [spot]:
                kept.pop()
            else:
                kept.append(spot)
        return [self.cell_at[spot] for spot in kept[1:]]

    def take_plan(self) -> list[int]:
        """The plan so far. The next one starts from here."""
        plan, self.trail = self.plan, [self.blank]
        return plan

    def remainder(self) -> tuple[Grid, list[int]]:
        """The unfinished part as a grid of its own, and the cell here of each cell there."""
        now = Grid(self._shape, tuple(self.tile_at[spot] for spot in self.homes))
        return now.part(slice(self.unfinished.height), slice(self.unfinished.width))

    def follow(self, plan: Iterable[int]) -> None:
        self.slide(self.homes[cell] for cell in plan)

    def slide(self, route: Iterable[Spot]) -> None:
        """Take the blank along the route."""
        for spot in route:
            tile, blank = self.tile_at[spot], self.blank
            self.tile_at[blank], self.spot_of[tile] = tile, blank
            self.tile_at[spot], self.spot_of[BLANK] = BLANK, spot
            self.trail.append(spot)

    def walk(self, target: Spot, *, within: float = 0) -> None:
        """Take the blank towards the target until it is near enough."""
        while abs(self.blank - target) > within:
            self.slide([min(self._steps(self.blank, target), key=self._harm)])

    def carry(self, tile: int, target: Spot, *, blank_to: Spot | None = None) -> None:
        """Bring the tile to the target, and then the blank to a spot beside it if one is given."""
        while (spot := self.spot_of[tile]) != target:
            self.walk(spot, within=abs(RIGHT + DOWN))
            routes = [
                route for step in self._steps(spot, target) for route in self._round(spot, step)
            ]
            self.slide([*min(routes, key=len), spot])
        if blank_to is not None:
            self.walk(target, within=abs(RIGHT + DOWN))
            way_round = min(self._round(target, blank_to), key=len)
            self.slide(way_round)

    def _steps(self, spot: Spot, target: Spot) -> list[Spot]:
        """The free spots beside this one that are nearer to the target, the nearest first."""
        beside = [spot + direction for direction in DIRECTIONS]
        nearer = [s for s in beside if s in self.free and abs(s - target) < abs(spot - target)]
        return sorted(nearer, key=lambda step: abs(step - target))

    def _harm(self, step: Spot) -> bool:
        """Whether the blank's step would push a tile away from its home."""
        home = self.homes[self.tile_at[step]]
        return abs(self.blank - home) > abs(step - home)

    def _round(self, centre: Spot, end: Spot) -> list[list[Spot]]:
        """The blank's free routes round the centre to the end: at most one each way."""
        start, stop = RING.index(self.blank - centre), RING.index(end - centre)
        routes = [
            [
                centre + RING[(start + turn * step) % len(RING)]
                for step in range(1, turn * (stop - start) % len(RING) + 1)
            ]
            for turn in (1, -1)
        ]
        return [route for route in routes if self.free.issuperset(route)]


def _spots(shape: Shape) -> list[Spot]:
    return [column + row * DOWN for row in range(shape.height) for column in range(shape.width)]
