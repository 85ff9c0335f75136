"""What happens to a screenshot between the game and the reader."""

import json

import cv2
import numpy as np

from exabot.errors import UnreadableError
from exabot.puzzles.solitaire.reader import read_solitaire
from exabot.vision.observation import WinBanner
from exabot_solver import Solitaire


def labelled(folder):
    """Each solitaire picture's name, pixels, expectation and board."""
    for name, label in json.loads((folder / "labels.json").read_text()).items():
        if label.get("puzzle", "solitaire") != "solitaire":
            continue
        board = Solitaire(label["columns"], label["cell"]) if "columns" in label else None
        image = cv2.imdecode(np.fromfile(folder / name, np.uint8), cv2.IMREAD_COLOR)
        yield name, image, label["expect"], board


def outcome(image):
    """The board read, "won" or "refused"."""
    try:
        board = read_solitaire(image).board
        return "won" if isinstance(board, WinBanner) else board
    except UnreadableError:
        return "refused"


def acceptable(expect, board):
    return {
        "read": [board],
        "read-or-refuse": [board, "refused"],
        "won": ["won"],
        "refuse": ["refused"],
    }[expect]


def pixels(box):
    return np.s_[round(box.y) : round(box.bottom), round(box.x) : round(box.right)]


def painted(image, box, rgb):
    """A copy with a plain window on it."""
    image = image.copy()
    image[pixels(box)] = rgb[::-1]
    return image


def rescaled(image, height, interpolation=cv2.INTER_AREA):
    width = round(image.shape[1] * height / len(image))
    return cv2.resize(image, (width, height), interpolation=interpolation)


def as_jpeg(image, quality):
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.imdecode(data, cv2.IMREAD_COLOR)


def tinted(image, red, green, blue):
    return (image * np.float32([blue, green, red])).clip(0, 255).astype(np.uint8)


def on_busy_desktop(image, chance, spare=(700, 400)):
    """The picture as a window among others, which are full of text and stripes."""
    height, width = image.shape[:2]
    desktop = np.zeros((height + spare[1], width + spare[0], 3), np.uint8)
    for _ in range(40):
        x, y = chance.randrange(desktop.shape[1]), chance.randrange(len(desktop))
        window = desktop[y : y + chance.randrange(600), x : x + chance.randrange(900)]
        window[:] = [chance.randrange(256) for _ in range(3)]
        window[:: chance.randrange(4, 30)] //= 2
        cv2.putText(desktop, "6 7 8 9 10", (x, y + 30), 0, 0.7, (0, 0, 200), 2)
    x, y = chance.randrange(spare[0]), chance.randrange(spare[1])
    desktop[y : y + height, x : x + width] = image
    return desktop


def as_on_some_screen(image, chance, heights=(768, 2160), qualities=(60, 100)):
    """A random size, place, night-light tint and compression."""
    smoothing = chance.choice([cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_LANCZOS4])
    image = on_busy_desktop(rescaled(image, chance.randint(*heights), smoothing), chance)
    warmth, brightness = chance.random(), chance.uniform(0.7, 1)
    image = tinted(image, *(brightness * (1 - warmth * loss) for loss in (0, 0.3, 0.6)))
    return as_jpeg(image, chance.randint(*qualities))
