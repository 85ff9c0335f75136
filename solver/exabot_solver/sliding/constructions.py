"""Two long plans that need no search, both made by carrying one tile at a time as a person does.

Line by line is the way people solve a board: finish the far row or column, and never touch it
again. Three-cycles are the way of group theory: every even permutation is a product of them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.rules import BLANK

Spot = complex
"""A cell as its column plus its row times `DOWN`, so that spots and directions add up."""
CORNER, RIGHT, DOWN = 0j, 1 + 0j, 1j
DIRECTIONS = (RIGHT, DOWN, -RIGHT, -DOWN)
RING = [side * bend for side in DIRECTIONS for bend in (1, 1 + 1j)]
"""The way to each of a spot's eight neighbours, clockwise."""

TUCK_IN = ((0, 1), (0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0), (0, 1))
"""The blank's route, as steps along a line and in from it, that puts its last tile in place.

It begins two in from the tile's home, with the tile between, and restores the tile before.
"""
CLOCKWISE = (RIGHT, RIGHT + DOWN, DOWN, CORNER)
ANTICLOCKWISE = (DOWN, RIGHT + DOWN, RIGHT, CORNER)
"""The blank's two laps of the last 2x2 block, one of which finishes it."""

POCKETS = (CORNER, RIGHT)
DOCK, REST = DOWN, DOWN + RIGHT
"""Where a fetched tile goes, and where the blank waits between cycles."""
ROTATION = (DOCK, CORNER, RIGHT, REST)
BACKWARDS = (RIGHT, CORNER, DOCK, REST)

BESIDE_POCKETS = 2 * RIGHT
SHIFT = (DOCK, CORNER, RIGHT, BESIDE_POCKETS, BESIDE_POCKETS + DOWN, REST)
"""Fetches the tile beside the pockets, which may be walled in, by moving all three along."""


class Carrier:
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


def line_by_line_plan(grid: Grid) -> list[int]:
    """A plan for any solvable grid, in next to no time."""
    cornered, way_home = grid.cornered()
    carrier = Carrier(cornered)
    finish_lines(carrier, leaving=4)
    carrier.walk(CORNER)
    if carrier.spot_of[1] != RIGHT:
        carrier.slide(ANTICLOCKWISE if carrier.spot_of[1] == DOWN else CLOCKWISE)
    carrier.follow(way_home)
    return carrier.plan


def finish_lines(carrier: Carrier, *, leaving: int) -> None:
    """Finish rows and columns until only so many are left, the two counted together."""
    height, width = carrier.unfinished.height, carrier.unfinished.width
    while height + width > leaving:
        if height >= width:
            height -= 1
            _finish(carrier, [column + height * DOWN for column in range(width)], inward=-DOWN)
        else:
            width -= 1
            _finish(carrier, [width + row * DOWN for row in range(height)], inward=-RIGHT)
    carrier.unfinished = Shape(height, width)


def _finish(carrier: Carrier, line: list[Spot], inward: Spot) -> None:
    *others, end = line
    for home in others:
        carrier.carry(carrier.cell_at[home], home)
        carrier.free.remove(home)
    if carrier.blank == end:
        carrier.slide([end + inward])
    carrier.free.remove(end)
    if carrier.spot_of[last := carrier.cell_at[end]] != end:
        carrier.carry(last, end + inward, blank_to=end + 2 * inward)
        carrier.slide(end + back * (others[-1] - end) + steps * inward for back, steps in TUCK_IN)


class Group(NamedTuple):
    """Moves that belong together, and the tiles they turn: each to where the next one was."""

    moves: list[int]
    tiles: tuple[int, ...] = ()


def three_cycle_groups(grid: Grid) -> Iterator[Group]:
    """A plan for any solvable grid: the blank walks to its rest, and after the cycles home.

    The basic rotation takes the blank once round the top left 2x2 block, which cycles the other
    three tiles there. Fetching any tile into the block, rotating, and undoing the fetch cycles that
    tile with the block's top two, the pockets, and leaves all others in place.
    """
    if grid.tiles == tuple(range(grid.shape.cells)):
        return
    cornered, way_home = grid.cornered()
    names = dict(zip(cornered.tiles, grid.tiles, strict=True))
    carrier = Carrier(cornered)
    # With the blank where the order wanted has it, what remains is an even permutation.
    carrier.walk(REST)
    yield Group(carrier.take_plan())
    wanted = Carrier(Grid(grid.shape, tuple(range(grid.shape.cells))))
    wanted.slide([RIGHT, REST])
    carrier.free -= set(POCKETS)

    others = [spot for spot in carrier.homes if spot in carrier.free]
    for other in others:
        while carrier.tile_at[other] != wanted.tile_at[other]:
            bound_for = {pocket: wanted.spot_of[carrier.tile_at[pocket]] for pocket in POCKETS}
            trips = [(pocket, spot) for pocket, spot in bound_for.items() if spot not in POCKETS]
            # If both pocket tiles belong there, one is lent out to pick up a misplaced tile.
            pocket, spot = trips[0] if trips else (CORNER, other)
            turned = [carrier.tile_at[at] for at in (pocket, spot, CORNER + RIGHT - pocket)]
            _cycle(carrier, pocket, spot)
            yield Group(carrier.take_plan(), tuple(names[tile] for tile in turned))
    yield Group([carrier.cell_at[RIGHT], carrier.cell_at[CORNER], *way_home])


def _cycle(carrier: Carrier, pocket: Spot, spot: Spot) -> None:
    """Make the 3-cycle of the pockets and the spot that sends this pocket's tile to the spot."""
    if spot == BESIDE_POCKETS:
        carrier.slide(SHIFT)
    else:
        carrier.carry(carrier.tile_at[spot], DOCK, blank_to=REST)
    undo = carrier.trail[:-1][::-1]
    carrier.slide(ROTATION if pocket == CORNER else BACKWARDS)
    carrier.slide(undo)
