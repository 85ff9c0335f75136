"""The faces and the back of our cards, each with its corner at (0, 0)."""

import math
from functools import cache

import PIL.Image

from exabot.drawing.canvas import Canvas, Colour
from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot_solver.solitaire.cards import SUITS, Card, is_red, mark_of
from exabot_solver.solitaire.rules import LOCKED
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
