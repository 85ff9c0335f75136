"""Where things are on the solitaire table, in pixels of the game at 1920x1080.

The game scales this layout evenly. The reader, the player and the practice table all take it
from here.
"""

from exabot.geometry import Box, Point
from exabot_solver.solitaire.rules import CELL

SCREEN = Box(0, 0, 1920, 1080)
PLAY_AREA = Box.between(333, 146, 1588, 928)
HEADER = Box.between(PLAY_AREA.x, PLAY_AREA.y, PLAY_AREA.right, 297)
STRIPES = tuple(
    Box.between(PLAY_AREA.x, top, PLAY_AREA.right, bottom)
    for top, bottom in ((297, 314), (320, 329.5), (335.5, 342.5), (348.5, 353.5), (359.5, 362.5))
)
CELL_FRAME = Box.between(1346.5, 193, 1510, 417.5)
BOTTOM_BAR = Box.between(PLAY_AREA.x, 879, PLAY_AREA.right, 919)
WIN_COUNTER = Box.between(500, 887.5, 609, 911)
INSTRUCTIONS = Box.between(1006, BOTTOM_BAR.y, 1245, BOTTOM_BAR.bottom)
NEW_GAME = Box.between(1256, BOTTOM_BAR.y, 1495, BOTTOM_BAR.bottom)
TABLEAU = Box.between(358, 445, 1564, 856)
"""Where the nine columns can reach."""
BANNER = Box.between(PLAY_AREA.x, 515, PLAY_AREA.right, 706)

CARD_WIDTH, CARD_HEIGHT = 120, 180
COLUMN_PITCH, ROW_PITCH = 134, 30
MOST_ROWS = 8
MARK_WIDTH, MARK_HEIGHT = 32, 28
"""The part of a card, from its corner, that holds its mark."""
COUNTER_FONT_SIZE, COUNTER_DIGIT_PITCH, COUNTER_DIGIT_HEIGHT = 16, 10.67, 11.1
LOCKED_RISE = 7.5
"""A locked stack's card back lies this much higher than a card."""
GRIP = Point(60, 15)
"""Where to hold a card, from its corner: in the strip that shows when it is covered."""

# Red, green, blue.
PAPER = (237, 230, 224)
BLACK_INK = (3, 0, 15)
RED_INK = (221, 64, 46)
GOLD = (142, 123, 80)
TITLE_RED = (217, 33, 0)
CARD_BACK = (152, 137, 102)
EMPTY_SLOT = (219, 210, 200)


def card_box(pile: int, row: int) -> Box:
    if pile == CELL:
        return Box(1368.5, 215.5, CARD_WIDTH, CARD_HEIGHT)
    return Box(365 + COLUMN_PITCH * pile, 459 + ROW_PITCH * row, CARD_WIDTH, CARD_HEIGHT)


def mark_box(pile: int, row: int) -> Box:
    return card_box(pile, row)._replace(width=MARK_WIDTH, height=MARK_HEIGHT)


def grip(pile: int, row: int) -> Point:
    box = card_box(pile, row)
    return Point(box.x + GRIP.x, box.y + GRIP.y)
