"""Pictures of other things, which both readers must refuse."""

import calendar

import cv2
import numpy as np

from tests.support.styles.canvas import CAPTIONS, Canvas, backdrop, colour, standing_out
from tests.support.styles.sliding import draw_board, random_board


def _table(rng, rows, font):
    side = rng.uniform(36, 80)
    canvas = Canvas(side * (len(rows[0]) + 2), side * (len(rows) + 2), backdrop(rng), font)
    ink, ruled = standing_out(rng, canvas.background), rng.random() < 0.6
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            x, y = column * side, row * side
            if ruled:
                canvas.box((x, y, x + side, y + side), None, ink)
            canvas.text(x + side / 2, y + side / 2, str(cell or ""), 0.45 * side, ink)
    return canvas.image()


def month(rng, font):
    weeks = calendar.monthcalendar(rng.randint(2000, 2030), rng.randint(1, 12))
    return _table(rng, ["MTWTFSS", *weeks], font)


def keypad(rng, font):
    last = rng.choice([["*0#"], [" 0 "], ["0. "], []])
    return _table(rng, [*rng.choice([["123", "456", "789"], ["789", "456", "123"]]), *last], font)


def calculator(rng, font):
    return _table(rng, ["C()/", "789x", "456-", "123+", rng.choice(["0 .=", " 0.="])], font)


def sudoku(rng, font):
    digits, given = rng.sample(range(1, 10), 9), rng.uniform(0.3, 1)
    rows = [
        [digits[(3 * row + row // 3 + column) % 9] * (rng.random() < given) for column in range(9)]
        for row in range(9)
    ]
    return _table(rng, rows, font)


def game_of_2048(rng, font):
    values = [0, 0, 2, 2, 4, 4, 8, 16, 32, 64, 128]
    return draw_board(rng, [rng.choices(values, k=4) for _ in range(4)], font)


def board_with_a_repeated_tile(rng, font):
    rows = [list(row) for row in random_board(rng).rows]
    places = [(row, index) for row in rows for index, tile in enumerate(row) if tile]
    (row, index), (other_row, other_index) = rng.sample(places, 2)
    row[index] = other_row[other_index]
    return draw_board(rng, rows, font)


def page(rng, font):
    size, centred = rng.uniform(8, 22), rng.random() < 0.5
    canvas = Canvas(800, 600, backdrop(rng), font)
    ink = standing_out(rng, canvas.background)
    for y in np.arange(30, 570, size * rng.uniform(1.2, 2)):
        words = " ".join(rng.choices(CAPTIONS, k=rng.randint(1, 7)))
        canvas.text(400 if centred else 30, y, words, size, ink, "mm" if centred else "lm")
    return canvas.image()


def bar_chart(rng, font):
    canvas = Canvas(600, 600, backdrop(rng), font)
    count, fill = rng.randint(3, 12), standing_out(rng, canvas.background)
    pitch, filled = 500 / count, rng.choice([1, 0.8, 0.6])
    upright, shortest = rng.random() < 0.4, rng.uniform(20, 400)
    for index in range(count):
        near, length = 50 + index * pitch, rng.uniform(shortest, 500)
        far = near + filled * pitch
        canvas.box(
            (near, 550 - length, far, 550) if upright else (50, near, 50 + length, far), fill
        )
        canvas.text(*((near + 9, 570) if upright else (30, near + 9)), str(index + 1), 14, fill)
    return canvas.image()


def menu(rng, font):
    canvas = Canvas(500, 500, backdrop(rng), font)
    fill, half = standing_out(rng, canvas.background), rng.uniform(70, 160)
    canvas.box((40, 40, 460, 80), fill)
    for y in range(100, 100 + 60 * rng.randint(2, 6), 60):
        canvas.box((250 - half, y, 250 + half, y + 40), fill, radius=6)
        canvas.text(250, y + 20, rng.choice(CAPTIONS), 18, canvas.background)
    return canvas.image()


def desktop(rng, font):
    canvas = Canvas(1280, 720, colour(rng), font)
    for _ in range(rng.randint(2, 6)):
        x, y, width = rng.uniform(0, 900), rng.uniform(0, 450), rng.uniform(200, 600)
        face, height = backdrop(rng), rng.uniform(120, 400)
        ink = standing_out(rng, face)
        canvas.box((x, y, x + width, y + height), face, ink)
        canvas.box((x, y, x + width, y + 24), colour(rng))
        for line in np.arange(y + 40, y + height - 10, 22):
            canvas.text(x + 10, line, "  ".join(rng.choices(CAPTIONS, k=2)), 13, ink, "lm")
    return canvas.image()


def noise(rng, _font):
    """From snow to the soft blotches of a photograph."""
    grain = rng.choice([1, 3, 10, 40])
    speckles = np.random.default_rng(rng.getrandbits(32)).integers(
        0, 256, (480 // grain, 640 // grain, 3), np.uint8
    )
    return cv2.resize(speckles, (640, 480), interpolation=cv2.INTER_CUBIC)


def symbol(rng, font):
    """Centred bars or arcs that mean filter, align, signal or Wi-Fi: alone, or with captions."""
    side = rng.choice([16, 24, 32, 48, 64, 96, 128, 256]) * rng.uniform(1, 1.3)
    margin = side * rng.choice([0.1, 0.3, 1, 2])
    canvas = Canvas(side + 2 * margin, side + 2 * margin, backdrop(rng), font)
    ink, axis = standing_out(rng, canvas.background), canvas.width / 2
    count = rng.randint(3, 5)
    tapering = [1 - index / count for index in range(count)]
    ragged = [rng.uniform(0.85, 1) - index % 2 * rng.uniform(0.3, 0.5) for index in range(count)]
    # Large bars of different widths, in no order, would be as good a stack as any.
    small = [ragged, rng.sample(tapering, count)][: 1 + (count < 5)] if side < 128 else []
    widths = rng.choice([tapering, tapering[::-1], [1, 0.6, 1, 0.6, 1][:count], *small])
    pitch = side * rng.uniform(0.7, 1) / count
    thickness, rounding = pitch * rng.uniform(0.3, 0.7), rng.choice([0, 0.45])
    bend = rng.choice([0, 0, 0.2]) if widths == tapering else 0
    for index, width in enumerate(widths):
        y, reach = margin + index * pitch, side * width / 2
        if bend:
            arc = [(axis + reach * x, y + bend * reach * x * x) for x in np.linspace(-1, 1, 15)]
            canvas.line(np.ravel(arc), ink, thickness)
        else:
            corners = axis - reach, y, axis + reach, y + thickness
            canvas.box(corners, ink, radius=rounding * thickness)
    if margin >= side:
        canvas.captions(rng, 1.5 * margin + side, side / 4)
    return canvas.image()


OTHERS = (
    month, keypad, calculator, sudoku, game_of_2048, board_with_a_repeated_tile,
    page, bar_chart, menu, desktop, noise,
)  # fmt: skip
