"""Draw the digits of the win counter: `python templates/draw_counter.py`.

They stand side by side from 0 to 9, each in the middle of a square cell, white on black.
"""

from PIL import Image, ImageDraw, ImageFont

from exabot.puzzles.solitaire.layout import COUNTER_DIGIT_HEIGHT, COUNTER_FONT_SIZE
from exabot_templates import CARD_FONT, COUNTER_DIGITS, MARK_ZOOM

CELL = COUNTER_FONT_SIZE * MARK_ZOOM


def draw_counter_digits() -> Image.Image:
    sheet = Image.new("L", (10 * CELL, CELL))
    font = ImageFont.truetype(CARD_FONT, CELL)
    baseline = (CELL + COUNTER_DIGIT_HEIGHT * MARK_ZOOM) / 2
    for digit in range(10):
        ImageDraw.Draw(sheet).text(((digit + 0.5) * CELL, baseline), str(digit), 255, font, "ms")
    return sheet


if __name__ == "__main__":
    draw_counter_digits().save(COUNTER_DIGITS, optimize=True)
