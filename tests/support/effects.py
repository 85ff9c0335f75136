"""What habits add to the table's picture. Each effect draws on it in place."""

from functools import lru_cache

import cv2
import numpy as np

from exabot.geometry import Box, Point
from exabot.puzzles.solitaire import layout
from exabot.puzzles.solitaire.drawing.artwork import CARD

AMBER = (40, 190, 255)


def effects_of(table, frame):
    """The effects in this frame, as (function, *arguments), so that frames can be compared."""
    habits, effects = table.habits, []
    if held := table.held:
        box = _stack_box(table.in_the_air(held).corner, len(held.cards))
        if habits.show_targets:
            rows = {pile: max(0, len(table.board.piles[pile]) - 1) for pile in table.targets(held)}
            effects += [(ring, layout.card_box(*spot), 4) for spot in rows.items()]
        if habits.held_shadow:
            size = habits.held_shadow
            effects.append((tint, Box(box.x - size, box.y + size, size, box.height), 0, 0.45))
            effects.append((tint, Box(box.x, box.bottom, box.width - size, size), 0, 0.45))
        if habits.held_scale != 1:
            effects.append((enlarge, box, habits.held_scale))
    elif (habits.hover_tint or habits.hover_glow) and (spot := table.hovered):
        corner = layout.card_box(*spot).moved(0, -habits.hover_lift).corner
        box = _stack_box(corner, len(table.board.piles[spot[0]]) - spot[1])
        effects += [(tint, box, AMBER, habits.hover_tint)] * bool(habits.hover_tint)
        effects += [(ring, box, habits.hover_glow)] * bool(habits.hover_glow)
    effects += [(cursor, table.pointer, habits.cursor)] * bool(habits.cursor)
    effects += [(blotches, habits.blotches, int(table.now * 2) % 4)] * bool(habits.blotches)
    if habits.vignette or habits.scanlines:
        effects.append((shade, habits.vignette, habits.scanlines, habits.scanlines and frame % 4))
    if habits.flicker or habits.gamma != 1:
        effects.append((grade, habits.flicker * (frame * 3 % 5) / 4, habits.gamma))
    return tuple(effects)


def _stack_box(corner, cards):
    return CARD._replace(height=CARD.height + layout.ROW_PITCH * (cards - 1)).moved(*corner)


def _part(picture, view, box):
    return picture[view.box(box).overlap(Box(0, 0, *picture.shape[1::-1])).slices]


def tint(picture, view, box, colour, strength):
    part = _part(picture, view, box)
    part[:] = part * (1 - strength) + np.multiply(colour, strength)


def ring(picture, view, box, width):
    edge = view.box(box.grown(width / 2))
    corners = np.intp([edge.corner, (edge.right, edge.bottom)])
    cv2.rectangle(picture, *corners, AMBER, max(1, round(width * view.scale)))


def enlarge(picture, view, box, scale):
    small, large = (_part(picture, view, box.grown(by)) for by in (0, box.width * (scale - 1) / 2))
    if small.size:
        large[:] = cv2.resize(small, large.shape[1::-1])


def cursor(picture, view, tip, scale):
    wedge = ((0, 0), (32, 30), (12, 30), (0, 44))
    points = np.int32([view.point(Point(tip.x + x * scale, tip.y + y * scale)) for x, y in wedge])
    cv2.fillPoly(picture, [points], (150, 150, 150))
    cv2.polylines(picture, [points], True, (10, 10, 10), 1)


def blotches(picture, view, levels, turn):
    cv2.subtract(picture, _casts(picture.shape, levels, turn), dst=picture)


def shade(picture, view, vignette, scanlines, phase):
    cv2.multiply(picture, _shading(picture.shape, vignette, scanlines, phase), picture, 1 / 255)


def grade(picture, view, darker, gamma):
    cv2.LUT(picture, np.uint8(255 * np.linspace(0, 1, 256) ** gamma * (1 - darker)), picture)


@lru_cache(maxsize=4)
def _casts(shape, levels, turn):
    coarse = np.random.default_rng(turn).integers(0, levels + 1, (7, 12, 3), np.uint8)
    return cv2.resize(coarse, shape[1::-1])


@lru_cache(maxsize=4)
def _shading(shape, vignette, scanlines, phase):
    y, x = np.ix_(np.linspace(-1, 1, shape[0]), np.linspace(-1, 1, shape[1]))
    lines = 1 - scanlines * ((np.arange(shape[0]) + phase) % 4 < 2)
    light = 255 * (1 - vignette * (x * x + y * y) / 2) * lines[:, None]
    return cv2.cvtColor(np.uint8(light), cv2.COLOR_GRAY2BGR)
