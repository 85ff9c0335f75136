"""Boards cut from a picture, as many different programs might draw them."""

from dataclasses import dataclass

import cv2
import numpy as np

from exabot.geometry import Box
from tests.support.styles.canvas import BLACK, CAPTIONS, WHITE, backdrop, colour, standing_out


def painting(rng, width=480, height=480):
    """Blots and strokes on a wash, so that tests need nobody's photograph."""
    wash = np.array([[colour(rng) for _ in range(4)] for _ in range(4)], np.uint8)
    picture = cv2.resize(wash, (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(60):
        centre = rng.randrange(width), rng.randrange(height)
        axes = rng.randint(4, width // 7), rng.randint(4, height // 12)
        fill = rng.choice([-1, -1, 3])
        cv2.ellipse(
            picture, centre, axes, rng.randrange(180), 0, 360, colour(rng), fill, cv2.LINE_AA
        )
    return picture


def resized(picture, width, height):
    return cv2.resize(picture, (round(width), round(height)), interpolation=cv2.INTER_AREA)


def shuffled(rng, rows, columns, missing, moves=400):
    """The piece in each cell after some moves. The missing piece stands for the blank."""
    order, blank = list(range(rows * columns)), missing
    for _ in range(moves + rng.randrange(2) * (moves > 0)):
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if 0 <= blank // columns + down < rows and 0 <= blank % columns + right < columns:
            cell = blank + down * columns + right
            order[blank], order[cell], blank = order[cell], missing, cell
    return order


@dataclass
class TileStyle:
    width: int = 80
    height: int = 80
    gap: int = 2
    frame: int = 0
    """It hides the rim of each piece, where a gap leaves the piece whole."""
    frame_colour: tuple = BLACK
    bevelled: bool = False
    radius: int = 0
    tray: tuple = (70, 70, 70)
    blank: tuple = (70, 70, 70)
    margin: int = 10
    sign: str = ""
    numbered: bool = False

    @classmethod
    def random(cls, rng, rows, columns, aspect):
        height = rng.uniform(max(240, 48 * rows), 720)
        aspect = rng.choice([aspect, aspect, columns / rows, aspect * rng.uniform(0.75, 1.35)])
        down = round(height / rows)
        across = round(min(np.clip(height * aspect / columns, down / 2, down * 2), 1000 / columns))
        side, tray = min(across, down), backdrop(rng)
        gap = rng.choice([0, 0, 1, 2, 4, round(side * rng.uniform(0.03, 0.1))])
        blank = rng.choice([tray, tray, backdrop(rng)])
        return cls(
            across,
            down,
            gap,
            frame=rng.choice([0, 0, 0, 1, 2, round(side * 0.05)]),
            frame_colour=rng.choice([BLACK, WHITE, colour(rng)]),
            bevelled=rng.random() < 0.3,
            radius=round(side * rng.uniform(0.04, 0.14)) if gap and rng.random() < 0.3 else 0,
            tray=tray,
            blank=blank,
            margin=rng.choice([0, 3, 10, 24]),
            sign=rng.choice(["", "", "", "", "X", "?"]),
            numbered=side > 70 and rng.random() < 0.1,
        )

    def pieces(self, picture, rows, columns):
        whole = resized(picture, self.width * columns, self.height * rows)
        return [piece for row in np.vsplit(whole, rows) for piece in np.hsplit(row, columns)]

    def draw(self, picture, order, columns, missing):
        """The tray with its tiles, and the box of their cells."""
        rows = len(order) // columns
        across, down = self.width + self.gap, self.height + self.gap
        size = [
            count * pitch - self.gap + 2 * self.margin
            for count, pitch in ((rows, down), (columns, across))
        ]
        image = np.full((*size, 3), self.tray, np.uint8)
        pieces = self.pieces(picture, rows, columns)
        for cell, piece in enumerate(order):
            x, y = self.margin + cell % columns * across, self.margin + cell // columns * down
            face = self._blank() if piece == missing else self._tile(pieces[piece], piece + 1)
            image[y : y + self.height, x : x + self.width] = face
        corner = self.margin - self.gap / 2
        return image, Box(corner, corner, columns * across, rows * down)

    def _blank(self):
        face = np.full((self.height, self.width, 3), self.blank, np.uint8)
        ink = tuple((level + 128) % 256 for level in self.blank)
        size, place = min(face.shape[:2]) / 60, (self.width // 3, 2 * self.height // 3)
        return cv2.putText(face, self.sign, place, 0, size, ink, 2, cv2.LINE_AA)

    def _tile(self, piece, number):
        face, edge = piece.copy(), self.frame
        if edge and self.bevelled:
            face[:edge], face[:, :edge] = face[:edge] // 2 + 127, face[:, :edge] // 2 + 127
            face[-edge:], face[:, -edge:] = face[-edge:] // 2, face[:, -edge:] // 2
        elif edge:
            face[:edge] = face[-edge:] = face[:, :edge] = face[:, -edge:] = self.frame_colour
        if self.numbered:
            for ink, thickness in ((BLACK, 3), (WHITE, 1)):
                cv2.putText(face, str(number), (6, 18), 0, 0.45, ink, thickness, cv2.LINE_AA)
        y, x = np.indices(face.shape[:2])
        beyond = [np.maximum(0, self.radius - np.minimum(v, v.max() - v)) for v in (x, y)]
        face[np.hypot(*beyond) > self.radius] = self.tray
        return face


def on_desktop(rng, parts, wallpaper):
    """The parts side by side in a window, in front of others. Also the first part's corner."""
    screen = resized(wallpaper, 1920, 1080)
    for _ in range(rng.randint(1, 5)):
        size = rng.randint(300, 1100), rng.randint(200, 800)
        _window(rng, screen, *size, leading=rng.choice([22, 22, 999]), ruled=rng.random() < 0.3)
    pad = rng.randint(8, 50)
    width = sum(part.shape[1] + pad for part in parts) + pad
    height = max(map(len, parts)) + 2 * pad + 90
    x, y = _window(rng, screen, width, height, leading=height - 60)
    corner = x, y = x + pad, y + pad + 60
    for part in parts:
        screen[y : y + len(part), x : x + part.shape[1]] = part
        x += part.shape[1] + pad
    return screen, corner


def _window(rng, screen, width, height, leading, ruled=False):
    x, y = rng.randint(0, 1920 - width), rng.randint(0, 1080 - height)
    window, paper = screen[y : y + height, x : x + width], backdrop(rng)
    window[:], ink = paper, standing_out(rng, paper)
    if ruled:
        window[:: rng.randint(18, 40)] = window[:, :: rng.randint(50, 120)] = ink
    window[:30] = colour(rng)
    for line in range(50, height, leading):
        words = "   ".join(rng.choices(CAPTIONS, k=rng.randint(1, 8)))
        cv2.putText(window, words, (10, line), 0, 0.5, ink, 1, cv2.LINE_AA)
    return x, y


def looks_the_same(board, order, missing, pieces, rim=0):
    """Whether the board that was read differs from the true one only by tiles that look alike."""
    homes = {tile: place for place, tile in enumerate(board.goal_tiles)}
    if len(board.tiles) != len(order) or board.tiles.index(0) != order.index(missing):
        return False
    inner = np.s_[rim : -rim or None, rim : -rim or None]
    small = [resized(piece[inner], 12, 12).astype(float) for piece in pieces]
    errors = [
        small[homes[tile]] - small[true] for tile, true in zip(board.tiles, order, strict=True)
    ]
    return all(np.abs(error).mean() < 3 and np.abs(error).max() < 30 for error in errors)
