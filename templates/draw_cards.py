"""Draw the cards' corner marks: `python templates/draw_cards.py`.

Lengths are in pixels of the game at 1920x1080, from the card's corner.
"""

from PIL import Image, ImageDraw, ImageFont

from exabot.puzzles.solitaire.layout import MARK_HEIGHT, MARK_WIDTH
from exabot_templates import CARD_FONT, MARK_ZOOM, card_mark

OVERSAMPLING = 4
ZOOM = MARK_ZOOM * OVERSAMPLING
INK = 255

FONT_SIZE = 17.6
BASELINE = 18.3
# Where each digit of a number starts.
NUMBERS = {"6": (6.25,), "7": (6.3,), "8": (6.1,), "9": (6.05,), "10": (5.8, 17.6)}

SUIT_AXIS = 13.5
# The right half of each suit from top to bottom, as (distance from the axis, y).
SUITS = {
    "s": ((0, 6.05), (8.65, 14.7), (4.3, 19.0), (0.55, 15.2), (0.55, 17.7), (4.4, 21.6)),
    "h": ((0, 12.8), (4.2, 8.6), (8.9, 13.2), (0, 22.1)),
    "d": ((0, 6.45), (8.5, 14.95), (0, 23.45)),
    "c": (
        *((0, 5.6), (4.0, 9.6), (0.7, 13.0), (0.7, 14.2)),
        *((1.6, 14.2), (5.0, 10.8), (9.2, 14.9), (5.0, 19.0), (1.6, 15.6)),
        *((0.7, 15.6), (0.7, 18.1), (4.1, 21.45)),
    ),
}


def draw_number(pen: ImageDraw.ImageDraw, number: str) -> None:
    font = ImageFont.truetype(CARD_FONT, FONT_SIZE * ZOOM)
    for digit, left in zip(number, NUMBERS[number], strict=True):
        pen.text((left * ZOOM, BASELINE * ZOOM), digit, INK, font, anchor="ls")


def draw_suit(pen: ImageDraw.ImageDraw, suit: str) -> None:
    right_half = SUITS[suit]
    outline = [*right_half, *((-x, y) for x, y in reversed(right_half))]
    pen.polygon([((SUIT_AXIS + x) * ZOOM, y * ZOOM) for x, y in outline], INK)


def draw_mark(name: str) -> Image.Image:
    picture = Image.new("L", (MARK_WIDTH * ZOOM, MARK_HEIGHT * ZOOM))
    draw = draw_suit if name in SUITS else draw_number
    draw(ImageDraw.Draw(picture), name)
    return picture.reduce(OVERSAMPLING)


def main() -> None:
    for name in (*NUMBERS, *SUITS):
        draw_mark(name).save(card_mark(name), optimize=True)


if __name__ == "__main__":
    main()
