"""A hint as shapes to lay over the board.

The move to make is a blue outline and a solid arrow. A move that loses is a red dashed arc with
a cross on it, so the two differ without their colours too.
"""

import cmath
from collections.abc import Sequence
from typing import Any, NamedTuple

from exabot.drawing.canvas import Colour
from exabot.geometry import Box, Point
from exabot.puzzles import frontend_of
from exabot.vision.observation import Observation

BEST_COLOUR = (0, 96, 255)
LOSING_COLOUR = (235, 0, 40)
_EDGE_COLOUR = (255, 255, 255)
_UNITS_ACROSS_BOARD = 250
_LEAST_UNIT_PIXELS = 3

Polygon = Sequence[complex]
"""Corners are complex numbers here, so that one product turns and scales a shape."""


class Mark(NamedTuple):
    corners: list[Point]
    colour: Colour


def marks(observation: Observation[Any], best: Any, losing: Sequence[Any] = ()) -> list[Mark]:
    """In the observed picture's pixels, and in the order of painting. `best` may be None."""
    drawing, area = frontend_of(observation.board).drawing(), observation.area
    unit = max(_LEAST_UNIT_PIXELS, max(area.width, area.height) / _UNITS_ACROSS_BOARD)

    def ends(move: Any) -> tuple[complex, complex]:
        tail, tip = drawing.arrow(observation, move)
        return complex(*tail), complex(*tip)

    warnings = [part for move in losing for part in _crossed_out_arc(*ends(move), unit=unit)]
    shapes = _with_edge(warnings, LOSING_COLOUR, unit)
    if best is not None:
        frame = _frame(drawing.outline(observation, best), unit)
        shapes += _with_edge([*frame, _arrow(*ends(best), unit=unit)], BEST_COLOUR, unit)
    return shapes


def _frame(box: Box, unit: float) -> list[Polygon]:
    left, right = box.x - unit / 2, box.right + unit / 2
    return [
        *(_bar(complex(left, y), complex(right, y), unit) for y in (box.y, box.bottom)),
        *(_bar(complex(x, box.y), complex(x, box.bottom), unit) for x in (box.x, box.right)),
    ]


def _arrow(tail: complex, tip: complex, unit: float) -> Polygon:
    length = abs(tip - tail)
    width = min(2.3 * unit, length / 7)
    neck = -3.2 * width
    side = [complex(-length, width / 2), complex(neck, width / 2), complex(neck, 1.7 * width)]
    corners = [*side, 0j, *(corner.conjugate() for corner in reversed(side))]
    return [tip + corner * (tip - tail) / length for corner in corners]


def _crossed_out_arc(tail: complex, tip: complex, unit: float) -> list[Polygon]:
    """The arc sags, since straight lines along a row of cards would hide each other."""
    way = tip - tail
    downwards = 1j * way / abs(way) * (1 if way.real > 0 else -1)
    sag = downwards * (8 * unit + abs(way) / 12)

    def place(share: float) -> complex:
        return tail + share * way + 4 * share * (1 - share) * sag

    dashes = max(3, round(abs(way) / (4 * unit)))
    starts = (dash / dashes for dash in range(dashes))
    heading = cmath.phase(tip - place(1 - 1 / dashes))
    barbs = (cmath.rect(3 * unit, heading + turn) for turn in (-cmath.pi / 6, cmath.pi / 6))
    arms = (cmath.rect(3.5 * unit, turn) for turn in (-cmath.pi / 4, cmath.pi / 4))
    return [
        _bar(tail - unit, tail + unit, 2 * unit),
        *(_bar(place(start), place(start + 0.6 / dashes), 0.7 * unit) for start in starts),
        *(_bar(tip - barb, tip, 0.7 * unit) for barb in barbs),
        *(_bar(place(0.5) - arm, place(0.5) + arm, 1.6 * unit) for arm in arms),
    ]


def _bar(start: complex, end: complex, width: float) -> Polygon:
    aside = 0.5j * width * (end - start) / abs(end - start)
    return [start + aside, end + aside, end - aside, start - aside]


def _with_edge(polygons: list[Polygon], colour: Colour, unit: float) -> list[Mark]:
    """A white edge shows on any background."""
    edges = [(_grown(polygon, unit / 3), _EDGE_COLOUR) for polygon in polygons]
    return [
        Mark([Point(corner.real, corner.imag) for corner in polygon], paint)
        for polygon, paint in [*edges, *((polygon, colour) for polygon in polygons)]
    ]


def _grown(polygon: Polygon, margin: float) -> Polygon:
    """With every side moved outwards. The corners run anticlockwise on the screen."""
    corners = []
    for index, corner in enumerate(polygon):
        sides = corner - polygon[index - 1], polygon[(index + 1) % len(polygon)] - corner
        one, other = (1j * side / abs(side) for side in sides)
        corners.append(corner + margin * (one + other) / (1 + (one / other).real))
    return corners
