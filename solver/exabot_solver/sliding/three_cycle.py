"""The construction from group theory: every even permutation is a product of 3-cycles.

The basic rotation takes the blank once round the top left 2x2 block, which cycles the other three
tiles there. Fetching any tile into the block, rotating, and undoing the fetch (a conjugate of the
rotation) cycles that tile with the block's top two, the pockets, and leaves all others in place.
"""

from exabot_solver.sliding.grid import Grid
from exabot_solver.sliding.hand import CORNER, DOWN, RIGHT, Hand, Spot

POCKETS = (CORNER, RIGHT)
DOCK, REST = DOWN, DOWN + RIGHT
"""Where a fetched tile goes, and where the blank waits between cycles."""
ROTATION = (DOCK, CORNER, RIGHT, REST)
BACKWARDS = (RIGHT, CORNER, DOCK, REST)

BESIDE_POCKETS = 2 * RIGHT
SHIFT = (DOCK, CORNER, RIGHT, BESIDE_POCKETS, BESIDE_POCKETS + DOWN, REST)
"""Fetches the tile beside the pockets, which may be walled in, by moving all three along."""


def three_cycle_plan(grid: Grid) -> list[int]:
    """A long plan for any solvable grid."""
    hand = Hand(grid)
    # With the blank where the order wanted has it, what remains is an even permutation.
    hand.walk(REST)
    wanted = Hand(Grid(grid.shape, tuple(range(grid.shape.cells))))
    wanted.slide([RIGHT, REST])
    hand.free -= set(POCKETS)

    while misplaced := [s for s in hand.free if hand.tile_at[s] != wanted.tile_at[s]]:
        bound_for = {pocket: wanted.spot_of[hand.tile_at[pocket]] for pocket in POCKETS}
        trips = [(pocket, spot) for pocket, spot in bound_for.items() if spot not in POCKETS]
        if not trips:
            # Both pocket tiles belong there. Lend one out, to pick up a misplaced tile.
            trips = [(CORNER, min(misplaced, key=hand.cell_at.__getitem__))]
        _cycle(hand, *trips[0])
    hand.slide([RIGHT, CORNER])
    return hand.plan


def _cycle(hand: Hand, pocket: Spot, spot: Spot) -> None:
    """Make the 3-cycle of the pockets and the spot that sends this pocket's tile to the spot."""
    first = len(hand.trail) - 1
    if spot == BESIDE_POCKETS:
        hand.slide(SHIFT)
    else:
        hand.carry(hand.tile_at[spot], DOCK, blank_to=REST)
    undo = hand.trail[first:-1][::-1]
    hand.slide(ROTATION if pocket == CORNER else BACKWARDS)
    hand.slide(undo)
