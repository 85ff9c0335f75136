"""Sliding boards, as many different programs might draw them."""

import cv2
import numpy as np

from exabot_solver import Sliding
from tests.support.styles.canvas import BLACK, WHITE, Canvas, backdrop, blend, colour, standing_out

SHAPES = (
    [(4, 4)] * 8 + [(3, 3)] * 5 + [(5, 5)] * 3 + [(4, 3), (3, 5), (3, 2), (6, 6), (8, 7), (11, 10)]
)
TILES = ("flat", "flat", "rounded", "rounded", "bevelled", "shaded", "round", "ruled", "bare")


def random_board(rng):
    width, height = rng.choice(SHAPES)
    first = 2 if rng.random() < 0.05 else 1
    tiles = [0, *range(first, first + width * height - 1)]
    rng.shuffle(tiles)
    return Sliding(tiles[start : start + width] for start in range(0, len(tiles), width))


def draw_board(rng, rows, font=None):
    """The rows need not make a valid board."""
    columns = len(rows[0])
    down = rng.uniform(44, max(56, 620 / max(columns, len(rows))))
    across = down * rng.choice([1, 1, 1, 1, rng.uniform(0.9, 1.6)])
    left, top = rng.uniform(4, 200), rng.choice([8, rng.uniform(70, 260)])
    right, bottom = left + columns * across, top + len(rows) * down
    canvas = Canvas(right + rng.uniform(4, 200), bottom + top, backdrop(rng), font)
    if rng.random() < 0.15:
        faded = blend(canvas.background, colour(rng), 0.3)
        canvas.shade((0, 0, canvas.width, canvas.height), canvas.background, faded)
    if top > 8:
        canvas.captions(rng, top - rng.uniform(35, 50), rng.uniform(12, 30))
        canvas.captions(rng, bottom + rng.uniform(35, 50), rng.uniform(12, 30))
    tray = rng.choice([canvas.background, backdrop(rng)])
    canvas.box((left - 4, top - 4, right + 4, bottom + 4), tray)

    style = _TileStyle(rng, tray, down, len(str(max(map(max, rows)))))
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            x, y = left + column * across, top + row * down
            style.draw(canvas, tile, (x, y, x + across, y + down))
    return canvas.image()


class _TileStyle:
    def __init__(self, rng, tray, side, digits):
        self.kind = rng.choice(TILES)
        self.gap = 0 if self.kind == "ruled" else rng.uniform(0, 0.06) * side
        self.radius = rng.uniform(0.05, 0.25) * side if self.kind == "rounded" else 0
        self.rule = standing_out(rng, tray, 40)
        self.outlined = self.kind == "ruled" or rng.random() < 0.25
        faces = [colour(rng) for _ in range(rng.choice([1, 1, 1, 2, 7]))]
        faces = [tray] if self.kind in ("ruled", "bare") else faces
        self.colours = [(face, standing_out(rng, face)) for face in faces]
        self.in_corner = self.kind != "round" and rng.random() < 0.08
        largest = 0.36 if digits > 2 or self.in_corner else 0.5 if self.kind == "round" else 0.62
        self.size = max(16, rng.uniform(0.2, largest) * side)
        self.effect = rng.choice([None] * 10 + ["shadow", "outline"]) if self.size > 28 else None
        self.prints_blank = self.kind in ("ruled", "bare") and rng.random() < 0.2

    def draw(self, canvas, tile, cell):
        left, top, right, bottom = (
            edge + self.gap * side for edge, side in zip(cell, (1, 1, -1, -1), strict=True)
        )
        face, ink = self.colours[tile % len(self.colours)]
        if tile or self.kind == "ruled":
            self._draw_face(canvas, face, (left, top, right, bottom))
        if not tile and not self.prints_blank:
            return
        x, y, anchor = (left + right) / 2, (top + bottom) / 2, "mm"
        if self.in_corner:
            x, y, anchor = left + 0.4 * self.size, top + 0.8 * self.size, "lm"
        if self.effect == "shadow":
            offset = self.size / 20
            canvas.text(
                x + offset, y + offset, str(tile), self.size, blend(face, BLACK, 0.4), anchor
            )
        outline = tuple(255 - part for part in ink) if self.effect == "outline" else None
        canvas.text(x, y, str(tile), self.size, ink, anchor, outline)

    def _draw_face(self, canvas, face, corners):
        left, top, right, bottom = corners
        outline = self.rule if self.outlined else None
        if self.kind == "round":
            canvas.oval(corners, face, outline)
        elif self.kind == "shaded":
            canvas.shade(corners, blend(face, WHITE, 0.25), blend(face, BLACK, 0.25))
        elif self.kind != "bare":
            canvas.box(corners, face, outline, radius=self.radius)
        if self.kind == "bevelled":
            canvas.line((left, bottom, left, top, right, top), blend(face, WHITE, 0.6), 3)
            canvas.line((left, bottom, right, bottom, right, top), blend(face, BLACK, 0.5), 3)


EFFECTS = ("gradient", "outline", "shadow", "bevel", "texture", "blur")


def draw_styled_board(rng, rows, font=None, effects=None):
    """Large, heavy numbers, dressed up as in a paint program."""
    effects = effects or rng.sample(EFFECTS, rng.randint(1, 3))
    side, margin = rng.randint(44, 760 // max(len(rows), len(rows[0]))), rng.randint(10, 90)
    width, height = (count * side + 2 * margin for count in (len(rows[0]), len(rows)))
    face, gap = colour(rng), rng.uniform(0.005, 0.04) * side
    ink, bold = standing_out(rng, face), rng.choice([WHITE, None])
    size = side * rng.uniform(0.5, 0.68 if len(rows) * len(rows[0]) > 10 else 0.95)
    tiles, print_ = Canvas(width, height, backdrop(rng), font), Canvas(width, height, BLACK, font)
    if margin > 60:
        tiles.captions(rng, margin / 2, 18)
    for (row, column), tile in np.ndenumerate(np.array(rows, object)):
        x, y = margin + column * side, margin + row * side
        if tile:
            tiles.box((x + gap, y + gap, x + side - gap, y + side - gap), face, BLACK)
            print_.text(x + side / 2, y + side / 2, str(tile), size, WHITE, outline=bold)
    image, shape = tiles.image().astype(np.float32), print_.image().astype(np.float32) / 255
    phase = (np.arange(height) - margin) / side
    return _dressed(rng, image, shape, phase, (face, ink), size, effects)


def _dressed(rng, image, shape, phase, colours, size, effects):
    """`phase` says how many tiles down each row of pixels is."""
    (face, ink), (height, width) = colours, image.shape[:2]
    fill, step = np.full_like(image, ink[::-1]), max(1, round(size / 25))

    def paint(mask, colours):
        image[:] += mask * (colours - image)

    if "texture" in effects:
        grain = np.random.default_rng(height).normal(
            0, 12, (height // 2, width // rng.choice([2, 20]))
        )
        grain = cv2.resize(grain, (width, height))[..., None]
        image += grain
        fill -= grain
    if "gradient" in effects:
        wave = np.cos(phase * np.pi * rng.choice([2, 4])) / 2 + 0.5
        fill += wave[:, None, None] * (np.array(standing_out(rng, face, 40)[::-1]) - ink[::-1])
    if "bevel" in effects:
        relief = cv2.GaussianBlur(shape, (0, 0), step)
        fill += 250 * (relief - np.roll(relief, (step, step), (0, 1)))
    if "shadow" in effects:
        paint(0.6 * cv2.GaussianBlur(np.roll(shape, (step, step), (0, 1)), (0, 0), step / 2), 0)
    if "outline" in effects:
        paint(
            cv2.dilate(shape, np.ones((2 * step + 1,) * 2)), np.array(standing_out(rng, ink)[::-1])
        )
    paint(shape, fill.clip(0, 255))
    if "blur" in effects:
        image = cv2.GaussianBlur(image, (0, 0), size * rng.uniform(0.02, 0.04))
    return image.clip(0, 255).astype(np.uint8)
