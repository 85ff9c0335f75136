"""The way people solve a board: finish the far row or column, and never touch it again."""

from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.mover import CORNER, DOWN, RIGHT, Spot, TileMover

TUCK_IN = ((0, 1), (0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0), (0, 1))
"""The blank's route, as steps along a line and in from it, that puts its last tile in place.

It begins two in from the tile's home, with the tile between, and restores the tile before.
"""
CLOCKWISE = (RIGHT, RIGHT + DOWN, DOWN, CORNER)
ANTICLOCKWISE = (DOWN, RIGHT + DOWN, RIGHT, CORNER)
"""The blank's two laps of the last 2x2 block, one of which finishes it."""


def line_by_line_plan(grid: Grid) -> list[int]:
    """A plan for any solvable grid, in next to no time."""
    cornered, way_home = grid.cornered()
    mover = TileMover(cornered)
    finish_lines(mover, leaving=4)
    mover.walk(CORNER)
    if mover.spot_of[1] != RIGHT:
        mover.slide(ANTICLOCKWISE if mover.spot_of[1] == DOWN else CLOCKWISE)
    mover.follow(way_home)
    return mover.plan


def finish_lines(mover: TileMover, *, leaving: int) -> None:
    """Finish rows and columns until only so many are left, the two counted together."""
    height, width = mover.unfinished.height, mover.unfinished.width
    while height + width > leaving:
        if height >= width:
            height -= 1
            _finish(mover, [column + height * DOWN for column in range(width)], inward=-DOWN)
        else:
            width -= 1
            _finish(mover, [width + row * DOWN for row in range(height)], inward=-RIGHT)
    mover.unfinished = Shape(height, width)


def _finish(mover: TileMover, line: list[Spot], inward: Spot) -> None:
    *others, end = line
    for home in others:
        mover.carry(mover.cell_at[home], home)
        mover.free.remove(home)
    if mover.blank == end:
        mover.slide([end + inward])
    mover.free.remove(end)
    if mover.spot_of[last := mover.cell_at[end]] != end:
        mover.carry(last, end + inward, blank_to=end + 2 * inward)
        mover.slide(end + back * (others[-1] - end) + steps * inward for back, steps in TUCK_IN)
