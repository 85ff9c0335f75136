"""Our own artwork: the cards, each with its corner at (0, 0), and the rest of the table."""

import math
from functools import cache

import PIL.Image

from exabot.drawing.canvas import Canvas, Colour, text_width
from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot_solver.solitaire.cards import SUITS, Card, is_red, mark_of
from exabot_solver.solitaire.rules import CELL, COLUMNS, LOCKED
from exabot_templates import MARK_ZOOM, card_mark

(FACE_DOWN,) = LOCKED
CARD = Box(0, 0, layout.CARD_WIDTH, layout.CARD_HEIGHT)
CARD_BOUNDS = CARD.grown(5)
"""A card with its shadow."""
CARD_RADIUS = 8

# The game's outline straddles a card's top and bottom edges.
_OUTLINE = Box.between(0, -0.5, CARD.right, CARD.bottom + 0.5)
_OUTLINE_COLOUR = (87, 70, 58)
_SHADOW = CARD.moved(-2, 3.5)
_SHADOW_COLOUR = (60, 40, 28, 170)
_BORDER = CARD.grown(-6)
_MARK_GAP = 4
_BACK_PATTERN = (168, 154, 120)


def paint_card(canvas: Canvas, card: Card) -> None:
    canvas.box(_SHADOW, _SHADOW_COLOUR, CARD_RADIUS)
    canvas.box(_OUTLINE, _OUTLINE_COLOUR, CARD_RADIUS)
    if card == FACE_DOWN:
        _paint_back(canvas)
        return
    canvas.box(_OUTLINE.grown(-1), layout.PAPER, CARD_RADIUS - 1)
    ink = layout.RED_INK if is_red(card) else layout.BLACK_INK
    _paint_border(canvas, mark_of(card), ink)
    paint_middle = _paint_suit if card in SUITS else _paint_number
    paint_middle(canvas, mark_of(card), ink)


def paint_mark(canvas: Canvas, mark: str, centre: Point, zoom: float, ink: Colour) -> None:
    """A corner mark as an ornament: enlarged, and centred on its ink."""
    shape, box = _mark(mark)
    width, height = box.width * zoom, box.height * zoom
    canvas.stamp(shape, Box(centre.x - width / 2, centre.y - height / 2, width, height), ink)


def _paint_back(canvas: Canvas) -> None:
    canvas.box(_OUTLINE.grown(-1), layout.CARD_BACK, CARD_RADIUS - 1)
    for size, colour in zip(range(50, 10, -10), (_BACK_PATTERN, layout.GOLD) * 2, strict=True):
        canvas.polygon(_rhombus(CARD.centre, size, size * 1.5), colour)
    canvas.polygon(_rhombus(CARD.centre, 8, 12), layout.PAPER)


def _paint_border(canvas: Canvas, mark: str, ink: Colour) -> None:
    """A gold line round the card, broken by the mark in two corners."""
    canvas.box(_BORDER, layout.GOLD, radius=3)
    canvas.box(_BORDER.grown(-1), layout.PAPER, radius=2)
    shape, box = _mark(mark)
    gap = Box.between(_BORDER.x - 1, _BORDER.y - 1, box.right + _MARK_GAP, box.bottom + _MARK_GAP)
    canvas.box(gap, layout.PAPER)
    canvas.box(_opposite(gap), layout.PAPER)
    canvas.stamp(shape, box, ink)
    canvas.stamp(shape.rotate(180), _opposite(box), ink)


def _paint_number(canvas: Canvas, number: str, ink: Colour) -> None:
    """The number, ringed by that many pips."""
    x, y = CARD.centre
    canvas.text(number, CARD.centre, 40, ink)
    for pip in range(int(number)):
        angle = math.tau * pip / int(number)
        centre = Point(x + 41 * math.sin(angle), y - 50 * math.cos(angle))
        canvas.polygon(_rhombus(centre, 6, 6), ink)


def _paint_suit(canvas: Canvas, suit: str, ink: Colour) -> None:
    """The suit, on a medallion."""
    canvas.polygon(_rhombus(CARD.centre, 44, 68), layout.GOLD)
    for radius, colour in ((46, layout.GOLD), (43, layout.PAPER), (40, ink)):
        canvas.box(Box(*CARD.centre, 0, 0).grown(radius), colour, radius)
    paint_mark(canvas, suit, CARD.centre, 3, layout.PAPER)


def _rhombus(centre: Point, across: float, down: float) -> list[Point]:
    x, y = centre
    return [Point(x, y - down), Point(x + across, y), Point(x, y + down), Point(x - across, y)]


def _opposite(box: Box) -> Box:
    """Where the box lies when the card is turned round."""
    return box._replace(x=CARD.right - box.right, y=CARD.bottom - box.bottom)


@cache
def _mark(name: str) -> tuple[PIL.Image.Image, Box]:
    """A corner mark cut to its ink, and its place on the card."""
    with PIL.Image.open(card_mark(name)) as template:
        inked = template.getbbox() or (0, 0, *template.size)
        return template.crop(inked), Box.between(*(edge / MARK_ZOOM for edge in inked))


BUTTONS = {layout.INSTRUCTIONS: "INSTRUCTIONS", layout.NEW_GAME: "NEW GAME"}
# The keys, the captions and the column numbers lie outside the play area, where no reader looks.
UNDO, RESTART, HINT = (Box(50, top, 225, 64) for top in (400, 490, 580))
KEYS = {UNDO: "UNDO", RESTART: "RESTART", HINT: "HINT"}
"""A button's key is the first letter of its name."""
CAPTIONS = Box(30, 42, layout.SCREEN.width - 60, 78)
"""Low enough to show under the strip of `hint --watch`."""
COLUMN_NUMBERS = layout.PLAY_AREA._replace(y=layout.PLAY_AREA.bottom + 32, height=26)
RULES_PAGE = Box.between(layout.PLAY_AREA.x + 20, 432, layout.PLAY_AREA.right - 20, 864)

_BEZEL = (62, 68, 82)
_LIT_GOLD = (172, 151, 102)
_SLOT_EDGE = (205, 194, 180)
_MARGIN = layout.card_box(0, 0).x
_RULES = (
    "Put a number on the next higher number of the other colour.",
    "Put a face card on another of its suit.",
    "Cards stacked in these ways can be dragged together.",
    "An empty column takes anything. The free cell holds one card.",
    "Four face cards of a suit, alone in a column, lock.",
    "To win, lock all four suits and build four runs from 10 down to 6.",
)


def paint_table(canvas: Canvas) -> None:
    canvas.box(layout.PLAY_AREA.grown(22), _BEZEL, radius=22)
    canvas.box(layout.PLAY_AREA.grown(9), layout.BLACK_INK, radius=10)
    below_header = layout.PLAY_AREA.moved(0, layout.HEADER.height).overlap(layout.PLAY_AREA)
    canvas.box(below_header, layout.PAPER)
    canvas.text("SOLITAIRE", Point(_MARGIN, 208), 80, layout.TITLE_RED, align=0)
    canvas.text("THE EXABOT PRACTICE TABLE", Point(_MARGIN + 3, 266), 17, layout.PAPER, align=0)
    for stripe in layout.STRIPES:
        canvas.box(stripe, layout.GOLD)
    _paint_cell(canvas)
    _paint_bar(canvas)


def paint_slot(canvas: Canvas) -> None:
    """An empty column, with its corner at (0, 0)."""
    canvas.box(CARD, _SLOT_EDGE, CARD_RADIUS)
    canvas.box(CARD.grown(-2), layout.EMPTY_SLOT, CARD_RADIUS - 2)
    canvas.hatch(CARD.grown(-7), _SLOT_EDGE, pitch=9, thickness=2)


def paint_button(canvas: Canvas, button: Box, lit: bool = False) -> None:
    canvas.box(button.moved(2, 3), layout.BLACK_INK, radius=7)
    canvas.box(button, _LIT_GOLD if lit else layout.GOLD, radius=7)
    if button in BUTTONS:
        canvas.text(BUTTONS[button], button.centre, 18, layout.PAPER)
        return
    name, cap = KEYS[button], button._replace(width=button.height).grown(-10)
    canvas.box(cap, layout.PAPER, radius=7)
    canvas.text(name[0], cap.centre, 28, layout.BLACK_INK)
    canvas.text(name, Point(cap.right + 16, cap.centre.y), 24, layout.PAPER, align=0)


def paint_column_numbers(canvas: Canvas, row: Box, colour: Colour) -> None:
    for column in range(COLUMNS):
        middle = Point(layout.card_box(column, 0).centre.x, row.centre.y)
        canvas.text(str(column + 1), middle, row.height, colour)


def paint_captions(canvas: Canvas, captions: tuple[str, ...]) -> None:
    """Up to two lines."""
    for line, caption in enumerate(captions):
        size = min(28, 0.95 * CAPTIONS.width / text_width(caption or " ", 1))
        middle = Point(CAPTIONS.centre.x, CAPTIONS.y + CAPTIONS.height * (0.25 + line / 2))
        canvas.text(caption, middle, size, layout.PAPER)


def paint_wins(canvas: Canvas, wins: int) -> None:
    canvas.text(str(wins), layout.WIN_COUNTER.centre, layout.COUNTER_FONT_SIZE, layout.BLACK_INK)


def paint_banner(canvas: Canvas) -> None:
    banner = layout.BANNER
    dark = banner._replace(height=banner.height * 2 / 3)
    gold = Box.between(banner.x, dark.bottom, banner.right, banner.bottom - 5)
    canvas.box(banner, layout.BLACK_INK)
    canvas.box(gold, layout.GOLD)
    canvas.box(gold._replace(height=5), layout.PAPER)
    for down in range(15, round(gold.height), 10):
        canvas.box(gold._replace(y=gold.y + down, height=1.5), _LIT_GOLD)
    x, y = dark.centre
    canvas.text("YOU WIN!", dark.centre, 62, layout.PAPER)
    for suit, across in zip(SUITS, (-540, -460, 460, 540), strict=True):
        ink = layout.RED_INK if is_red(suit) else layout.GOLD
        paint_mark(canvas, suit, Point(x + across, y), 3, ink)


def paint_rules(canvas: Canvas) -> None:
    canvas.box(RULES_PAGE, layout.GOLD, radius=14)
    canvas.box(RULES_PAGE.grown(-6), layout.PAPER, radius=9)
    left, top = RULES_PAGE.x + 60, RULES_PAGE.y + 60
    canvas.text("HOW TO PLAY", Point(left, top), 36, layout.TITLE_RED, align=0)
    for line, rule in enumerate(_RULES):
        canvas.text(rule, Point(left, top + 62 + 42 * line), 24, layout.BLACK_INK, align=0)
    footer = Point(left, RULES_PAGE.bottom - 44)
    canvas.text("Click or press Escape to go back.", footer, 18, layout.GOLD, align=0)


def _paint_cell(canvas: Canvas) -> None:
    canvas.box(layout.CELL_FRAME, layout.GOLD, radius=19)
    canvas.box(layout.CELL_FRAME.grown(-10), layout.PAPER, radius=9)
    canvas.hatch(layout.card_box(CELL, 0).grown(-3), layout.GOLD, pitch=9, thickness=0.9)


def _paint_bar(canvas: Canvas) -> None:
    bar, gap = layout.BOTTOM_BAR, layout.NEW_GAME.x - layout.INSTRUCTIONS.right
    canvas.box(Box.between(bar.x, bar.y, layout.INSTRUCTIONS.x - gap, bar.bottom), layout.GOLD)
    canvas.box(Box.between(layout.NEW_GAME.right + gap, bar.y, bar.right, bar.bottom), layout.GOLD)
    canvas.text("GAMES WON", Point(_MARGIN, bar.centre.y), 18, layout.PAPER, align=0)
    canvas.box(layout.WIN_COUNTER, layout.PAPER, radius=5)
    for button in BUTTONS:
        paint_button(canvas, button)
