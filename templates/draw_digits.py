"""Draws the sheet of digits that tile numbers are matched against.

    python templates/draw_digits.py

Each font in fonts/digits gives one row, 0 to 9 in square cells, white on black. To teach the
reader another style of digit, put an open font there, with its licence, and run this again.
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FONTS = Path(__file__).parent / "fonts" / "digits"
SHEET = Path(__file__).parent / "exabot_templates" / "digits.png"
DIGITS = "0123456789"
CELL = 56
DIGIT_HEIGHT = 36


def draw_sheet() -> Image.Image:
    paths = sorted(path for path in FONTS.iterdir() if path.suffix != ".txt")
    sheet = Image.new("L", (CELL * len(DIGITS), CELL * len(paths)))
    pen = ImageDraw.Draw(sheet)
    for row, path in enumerate(paths):
        font = _at_digit_height(path)
        for column, digit in enumerate(DIGITS):
            left, top, right, bottom = font.getbbox(digit)
            x = column * CELL + (CELL - left - right) // 2
            y = row * CELL + (CELL - top - bottom) // 2
            pen.text((x, y), digit, fill=255, font=font)
    return sheet


def _at_digit_height(path: Path) -> ImageFont.FreeTypeFont:
    trial = ImageFont.truetype(path, 100)
    _, top, _, bottom = trial.getbbox("8")
    return ImageFont.truetype(path, round(trial.size * DIGIT_HEIGHT / (bottom - top)))


if __name__ == "__main__":
    draw_sheet().save(SHEET, optimize=True)
