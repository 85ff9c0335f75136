"""The way people solve a board: finish the far row or column, and never touch it again."""

from exabot_solver.sliding.grid import Grid, Shape
from exabot_solver.sliding.hand import CORNER, DOWN, RIGHT, Hand, Spot

TUCK_IN = ((0, 1), (0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0), (0, 1))
"""The blank's route, as steps along a line and in from it, that puts its last tile in place.

It begins two in from the tile's home, with the tile between, and restores the tile before.
"""
CLOCKWISE = (RIGHT, RIGHT + DOWN, DOWN, CORNER)
ANTICLOCKWISE = (DOWN, RIGHT + DOWN, RIGHT, CORNER)
"""The blank's two laps of the last 2x2 block, one of which finishes it."""


def line_by_line_plan(grid: Grid) -> list[int]:
    """A plan for any solvable grid, in next to no time."""
    hand = Hand(grid)
    finish_lines(hand, leaving=4)
    hand.walk(CORNER)
    if hand.spot_of[1] != RIGHT:
        hand.slide(ANTICLOCKWISE if hand.spot_of[1] == DOWN else CLOCKWISE)
    return hand.plan


def finish_lines(hand: Hand, *, leaving: int) -> None:
    """Finish rows and columns until only so many are left, the two counted together."""
    height, width = hand.unfinished.height, hand.unfinished.width
    while height + width > leaving:
        if height >= width:
            height -= 1
            _finish(hand, [column + height * DOWN for column in range(width)], inward=-DOWN)
        else:
            width -= 1
            _finish(hand, [width + row * DOWN for row in range(height)], inward=-RIGHT)
    hand.unfinished = Shape(height, width)


def _finish(hand: Hand, line: list[Spot], inward: Spot) -> None:
    *others, end = line
    for home in others:
        hand.carry(hand.cell_at[home], home)
        hand.free.remove(home)
    if hand.blank == end:
        hand.slide([end + inward])
    hand.free.remove(end)
    if hand.spot_of[last := hand.cell_at[end]] != end:
        hand.carry(last, end + inward, blank_to=end + 2 * inward)
        hand.slide(end + back * (others[-1] - end) + steps * inward for back, steps in TUCK_IN)
