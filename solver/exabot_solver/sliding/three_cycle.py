"""The construction from group theory: every even permutation is a product of 3-cycles.

The basic rotation takes the blank once round the top left 2x2 block, which cycles the other three
tiles there. Fetching any tile into the block, rotating, and undoing the fetch (a conjugate of the
rotation) cycles that tile with the block's top two, the pockets, and leaves all others in place.
"""

from collections.abc import Iterator
from typing import NamedTuple

from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.mover import CORNER, DOWN, RIGHT, Spot, TileMover

POCKETS = (CORNER, RIGHT)
DOCK, REST = DOWN, DOWN + RIGHT
"""Where a fetched tile goes, and where the blank waits between cycles."""
ROTATION = (DOCK, CORNER, RIGHT, REST)
BACKWARDS = (RIGHT, CORNER, DOCK, REST)

BESIDE_POCKETS = 2 * RIGHT
SHIFT = (DOCK, CORNER, RIGHT, BESIDE_POCKETS, BESIDE_POCKETS + DOWN, REST)
"""Fetches the tile beside the pockets, which may be walled in, by moving all three along."""


class Group(NamedTuple):
    """Moves that belong together, and the tiles they turn: each to where the next one was."""

    moves: list[int]
    tiles: tuple[int, ...] = ()


def three_cycle_groups(grid: Grid) -> Iterator[Group]:
    """A long plan for any solvable grid: the blank walks to its rest, and after the cycles home."""
    if grid.tiles == tuple(range(grid.shape.cells)):
        return
    cornered, way_home = grid.cornered()
    names = dict(zip(cornered.tiles, grid.tiles, strict=True))
    mover = TileMover(cornered)
    # With the blank where the order wanted has it, what remains is an even permutation.
    mover.walk(REST)
    yield Group(mover.take_plan())
    wanted = TileMover(Grid(grid.shape, tuple(range(grid.shape.cells))))
    wanted.slide([RIGHT, REST])
    mover.free -= set(POCKETS)

    others = [spot for spot in mover.homes if spot in mover.free]
    for other in others:
        while mover.tile_at[other] != wanted.tile_at[other]:
            bound_for = {pocket: wanted.spot_of[mover.tile_at[pocket]] for pocket in POCKETS}
            trips = [(pocket, spot) for pocket, spot in bound_for.items() if spot not in POCKETS]
            # If both pocket tiles belong there, one is lent out to pick up a misplaced tile.
            pocket, spot = trips[0] if trips else (CORNER, other)
            turned = [mover.tile_at[at] for at in (pocket, spot, CORNER + RIGHT - pocket)]
            _cycle(mover, pocket, spot)
            yield Group(mover.take_plan(), tuple(names[tile] for tile in turned))
    yield Group([mover.cell_at[RIGHT], mover.cell_at[CORNER], *way_home])


def _cycle(mover: TileMover, pocket: Spot, spot: Spot) -> None:
    """Make the 3-cycle of the pockets and the spot that sends this pocket's tile to the spot."""
    if spot == BESIDE_POCKETS:
        mover.slide(SHIFT)
    else:
        mover.carry(mover.tile_at[spot], DOCK, blank_to=REST)
    undo = mover.trail[:-1][::-1]
    mover.slide(ROTATION if pocket == CORNER else BACKWARDS)
    mover.slide(undo)
