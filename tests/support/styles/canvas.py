"""What the style generators share: colours, a pen that draws smoothly, clutter and wear."""

import colorsys
import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
CAPTIONS = (
    "Moves: 12", "Time 0:47", "New Game", "Shuffle", "Best: 108", "Solve", "15 Puzzle", "Undo",
    "4 x 4", "Score 230", "Level 3", "File  Edit  Help", "00:16.7", "Step 2 of 9", "7",
)  # fmt: skip
_FINER = 2
"""Pictures are drawn this much larger and shrunk, which smooths their edges."""


def colour(rng, lightness=(0.15, 0.9), saturation=(0.3, 1)):
    shade = colorsys.hls_to_rgb(rng.random(), rng.uniform(*lightness), rng.uniform(*saturation))
    return tuple(round(255 * part) for part in shade)


def backdrop(rng):
    light, dark = colour(rng, (0.85, 0.98)), colour(rng, (0.05, 0.25), (0, 0.5))
    return rng.choice([WHITE, WHITE, BLACK, (240, 240, 240), light, dark, colour(rng)])


def brightness(rgb):
    return np.dot(rgb, (0.30, 0.59, 0.11))


def standing_out(rng, behind, least=80):
    """A colour that differs from `behind` in brightness."""
    while True:
        chosen = rng.choice([WHITE, BLACK, colour(rng)])
        if abs(brightness(chosen) - brightness(behind)) >= least:
            return chosen


def blend(first, second, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


class Canvas:
    """A picture in one font: a file, or None for Pillow's own."""

    def __init__(self, width, height, background, font=None):
        self.width, self.height = round(width), round(height)
        self.background, self._font = background, font
        self._picture = Image.new("RGB", (self.width * _FINER, self.height * _FINER), background)
        self._pen = ImageDraw.Draw(self._picture)

    def box(self, corners, fill=None, outline=None, line=1, radius=0):
        self._pen.rounded_rectangle(
            _finer(corners), int(radius * _FINER), fill, outline, round(line * _FINER)
        )

    def oval(self, corners, fill=None, outline=None, line=1):
        self._pen.ellipse(_finer(corners), fill, outline, round(line * _FINER))

    def line(self, points, fill, line=1):
        self._pen.line([part * _FINER for part in points], fill, round(line * _FINER))

    def polygon(self, points, fill, outline=None):
        self._pen.polygon([part * _FINER for part in points], fill, outline, _FINER)

    def shade(self, corners, upper, lower):
        left, top, right, bottom = corners
        for y in range(round(top), round(bottom)):
            self.box((left, y, right, y + 1), blend(upper, lower, (y - top) / (bottom - top)))

    def text(self, x, y, words, size, fill, anchor="mm", outline=None):
        pixels = max(1, round(size * _FINER))
        font = ImageFont.truetype(self._font, pixels) if self._font else None
        self._pen.text(
            (x * _FINER, y * _FINER),
            words,
            fill,
            font or ImageFont.load_default(pixels),
            anchor,
            stroke_width=max(1, pixels // 20) if outline else 0,
            stroke_fill=outline,
        )

    def captions(self, rng, y, size):
        """A line of counters and buttons."""
        ink = standing_out(rng, self.background)
        count = rng.randint(1, max(1, min(4, int(self.width / size / 8))))
        for index in range(count):
            x = self.width * (index + 0.5) / count
            if rng.random() < 0.3:
                self.box(
                    (x - 3.5 * size, y - 0.8 * size, x + 3.5 * size, y + 0.8 * size), None, ink
                )
            self.text(x, y, rng.choice(CAPTIONS), size, ink)

    def lay_sheet(self):
        """What is drawn from now on goes on a clear sheet, for `turn_sheet`."""
        self._sheet = Image.new("RGBA", self._picture.size)
        self._pen = ImageDraw.Draw(self._sheet)

    def turn_sheet(self, degrees, bottom):
        """Turns what is on the sheet, and sticks it to the picture with its lowest point there."""
        left, _, right, _ = drawn = self._sheet.getbbox()
        turned = self._sheet.crop(drawn).rotate(degrees, Image.Resampling.BILINEAR, expand=True)
        turned = turned.crop(turned.getbbox())
        corner = (left + right - turned.width) // 2, round(bottom * _FINER) - turned.height
        self._picture.paste(turned, corner, turned)
        self._pen = ImageDraw.Draw(self._picture)

    def image(self):
        """In OpenCV's order."""
        return np.array(self._picture.reduce(_FINER))[..., ::-1].copy()


def worn(rng, image):
    """As pictures arrive: some rescaled, some saved as JPEG."""
    picture = Image.fromarray(image[..., ::-1])
    scale = rng.choice([1, 1, 1, 0.75, 1.25, 2])
    how = rng.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
    picture = picture.resize([round(side * scale) for side in picture.size], how)
    if rng.random() < 0.35:
        saved = io.BytesIO()
        picture.save(saved, "JPEG", quality=rng.randint(60, 92))
        picture = Image.open(saved)
    return np.array(picture)[..., ::-1].copy()


def stretched(rng, image):
    """Wider or taller than it was drawn, as on a slide."""
    wider = rng.uniform(1.05, 1.5)
    across, down = rng.choice([(wider, 1), (1, wider), (1, 1 / wider)])
    picture = Image.fromarray(image)
    size = round(picture.width * across), round(picture.height * down)
    return np.array(picture.resize(size, Image.Resampling.BICUBIC))


def _finer(corners):
    left, top, right, bottom = (round(part * _FINER) for part in corners)
    return left, top, max(left, right - 1), max(top, bottom - 1)
