"""Pancake stacks, as many different programs might draw them."""

import math

from exabot_solver import Pancakes
from tests.support.styles.canvas import BLACK, WHITE, Canvas, backdrop, blend, colour, standing_out

EXTRAS = (
    "shading", "specks", "shadow", "jitter", "lines", "grid", "peg", "highlight", "pointer",
    "buttons", "panel", "wall", "close sizes", "places",
)  # fmt: skip
"""What figures and games add to a plain stack."""


def random_stack(rng):
    count = rng.choice([3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 10, 12, 16, 24])
    return Pancakes(rng.sample(range(1, count + 1), count))


def draw_stack(rng, sizes, font=None, extras=()):
    """Besides `EXTRAS`, a "spatula" may be in the stack, and its top "shifted" or "turning"."""
    pitch = rng.uniform(14, max(18, min(56, 480 / len(sizes))))
    pitch = max(pitch, 26) if "close sizes" in extras else pitch
    thickness = pitch * rng.choice([1, 1, rng.uniform(0.55, 0.92)])
    widths = _widths(rng, max(sizes), thickness)
    if "close sizes" in extras:
        widths = [2 * pitch + 3 * pitch * (1 - 0.6**size) for size in range(len(widths))]
    half = widths[-1] / 2
    axis, top = half + rng.uniform(50, 220), rng.choice([12, rng.uniform(80, 200)])
    top += 2 * half * ("turning" in extras)
    bottom = top + (len(sizes) - 1) * pitch + thickness
    canvas = Canvas(axis + half + rng.uniform(50, 220), bottom + top + 60, backdrop(rng), font)
    _draw_surroundings(rng, canvas, top, bottom)
    _draw_scenery(rng, canvas, (axis - half, top, axis + half, bottom), extras)
    in_front = rng.random() < 0.1
    ground = bottom - 0.8 * thickness if in_front else bottom + rng.choice([0, pitch - thickness])
    _draw_support(rng, canvas, axis, ground, half, thickness * (1 + in_front))

    style = _PancakeStyle(rng, canvas.background, len(sizes), pitch, thickness, extras)
    cut = rng.randrange(1, len(sizes)) if "spatula" in extras else 0
    blade = rng.uniform(0.12, 0.4) * thickness if cut else 0
    lift = min(top - 2, rng.choice([0, max(0, blade - pitch + thickness)])) if cut else 0
    shift = rng.choice([-1, 1]) * rng.uniform(0.15, 0.5) * half if "shifted" in extras else 0
    turned = rng.randint(2, max(2, len(sizes) - 3)) if "turning" in extras else 0
    for index, size in reversed(list(enumerate(sizes))):
        if index == turned - 1:
            canvas.lay_sheet()
        x, y = axis + shift * (index < cut), top + index * pitch - lift * (index < cut)
        x += rng.uniform(-1.5, 1.5) if "jitter" in extras else 0
        reach = widths[size - 1] / 2
        style.draw(rng, canvas, (x - reach, y, x + reach, y + thickness), size, index + 1)
    if turned:
        degrees = rng.choice([0, 90, *(rng.uniform(5, 175) for _ in range(6))])
        canvas.turn_sheet(degrees, top + (turned - rng.uniform(0 if degrees else 1, 4)) * pitch)
    if cut:
        y = top + cut * pitch - max(blade, pitch - thickness) / 2
        _draw_spatula(rng, canvas, axis, y, half, blade)
    if "pointer" in extras:
        x, y = axis + rng.uniform(-half, half), rng.uniform(top, bottom)
        canvas.polygon((x, y, x, y + 17, x + 12, y + 12), WHITE, BLACK)
    return canvas.image()


class _PancakeStyle:
    def __init__(self, rng, background, count, pitch, thickness, extras):
        self.extras = extras
        self.shape = rng.choice(["square", "square", "rounded", "pill", "oval"])
        self.faces, self.outline = _colours(rng, background, count)
        self.line = rng.choice([1, 1, 2])
        self.labels = rng.choice([None, None, "inside", "inside", "beside"]) if pitch > 16 else None
        filled = self.faces[0] != background
        self.burnt = self.shape == "square" and filled and rng.random() < 0.2
        self.overlap = rng.choice([0, 0, rng.uniform(0, 0.25)]) * thickness
        if "close sizes" in extras or "places" in extras:
            self.labels = "inside"
        if "highlight" in extras:
            self.faces[rng.randrange(count)] = standing_out(rng, background)

    def draw(self, rng, canvas, corners, size, place):
        left, top, right, bottom = corners
        face, thickness, y = self.faces[size - 1], bottom - top, (top + bottom) / 2
        if "lines" in self.extras:
            canvas.line((left, y, right, y), self.outline or face, 1 + self.line)
            return
        if "shadow" in self.extras:
            shadow = blend(canvas.background, BLACK, 0.3)
            self._draw_shape(canvas, [edge + 2 for edge in corners], shadow, None)
        self._draw_shape(canvas, corners, face, self.outline)
        if "shading" in self.extras and self.shape == "square":
            canvas.shade(corners, blend(face, WHITE, 0.3), blend(face, BLACK, 0.3))
        if self.burnt:
            canvas.box((left, top + 0.75 * thickness, right, bottom), blend(face, BLACK, 0.5))
        if "specks" in self.extras:
            for _ in range(round((right - left) / 12)):
                x = rng.uniform(left + thickness / 2, right - thickness / 2)
                speck = y + rng.uniform(-0.25, 0.25) * thickness
                canvas.oval((x - 2, speck - 1, x + 2, speck + 1), blend(face, BLACK, 0.15))
        if self.labels:
            inside = self.labels == "inside"
            x, behind = ((left + right) / 2, face) if inside else (left - 20, canvas.background)
            number = place if "places" in self.extras else size
            canvas.text(x, y, str(number), 0.6 * thickness, standing_out(rng, behind))

    def _draw_shape(self, canvas, corners, face, outline):
        left, top, right, bottom = corners
        if self.shape == "oval":
            canvas.oval(
                (left, top - self.overlap, right, bottom + self.overlap), face, outline, self.line
            )
        else:
            radius = {"square": 0, "rounded": 0.25, "pill": 0.47}[self.shape] * (bottom - top)
            canvas.box(corners, face, outline, self.line, radius)


def _draw_spatula(rng, canvas, axis, y, half, blade):
    """Its blade goes in from one side, and its handle rises away from the stack."""
    side, steel = rng.choice([-1, 1]), standing_out(rng, canvas.background)
    heel, tip = axis + side * half * rng.uniform(0.8, 1.2), axis - side * half * rng.uniform(0, 1)
    rise = math.radians(rng.uniform(0, 45))
    grip = heel + side * 120 * math.cos(rise), y - 120 * math.sin(rise)
    canvas.line((tip, y, heel, y, *grip), steel, blade)


def _draw_scenery(rng, canvas, corners, extras):
    left, top, right, bottom = corners
    axis, ink = (left + right) / 2, standing_out(rng, canvas.background) if extras else None
    if "wall" in extras:
        horizon = rng.uniform(top, bottom)
        canvas.box((0, horizon, canvas.width, canvas.height), blend(canvas.background, ink, 0.2))
    if "panel" in extras:
        panel = blend(canvas.background, ink, 0.1)
        canvas.box((left - 48, top - 10, right + 48, bottom + 40), panel, radius=8)
    if "grid" in extras:
        faint = blend(canvas.background, ink, 0.3)
        for at in range(0, max(canvas.width, canvas.height), rng.randint(30, 70)):
            canvas.line((at, 0, at, canvas.height), faint)
            canvas.line((0, at, canvas.width, at), faint)
    if "peg" in extras:
        canvas.line((axis, top - 30, axis, bottom), ink, rng.uniform(1, 6))
    if "buttons" in extras:
        y = bottom + rng.uniform(35, 50)
        canvas.box((axis - 45, y, axis + 45, y + 24), ink, radius=4)
        canvas.text(axis, y + 12, "New Game", 14, canvas.background)


def _widths(rng, count, thickness):
    """Ascending: in even steps, or now and then in uneven ones."""
    step = rng.uniform(9, max(14, 440 / count))
    widths = [rng.uniform(1.5, 4) * thickness]
    uneven = rng.random() < 0.15
    while len(widths) < count:
        widths.append(widths[-1] + step * (rng.uniform(0.8, 2) if uneven else 1))
    return widths


def _colours(rng, background, count):
    """Each pancake's fill, and the outline of all."""

    def fill():
        while True:
            face = colour(rng)
            if max(abs(a - b) for a, b in zip(face, background, strict=True)) > 50:
                return face

    outline = standing_out(rng, background)
    kind = rng.choice(["one", "one", "many", "many", "hollow"])
    if kind == "hollow":
        return [background] * count, outline
    faces = [fill()] * count if kind == "one" else [fill() for _ in range(count)]
    return faces, rng.choice([None, outline])


def _draw_surroundings(rng, canvas, top, bottom):
    if rng.random() < 0.15:
        faded = blend(canvas.background, colour(rng), 0.15)
        canvas.shade((0, 0, canvas.width, canvas.height), canvas.background, faded)
    if rng.random() < 0.25:
        frame = (5, 5, canvas.width - 5, canvas.height - 5)
        canvas.box(frame, None, standing_out(rng, canvas.background))
    if top > 12:
        canvas.captions(rng, top - rng.uniform(40, 60), rng.uniform(12, 24))
        canvas.captions(rng, bottom + rng.uniform(80, 110), rng.uniform(12, 24))


def _draw_support(rng, canvas, axis, y, half, thickness):
    kind = rng.choice([None, None, None, "plate", "plate", "dish", "table"])
    shade = standing_out(rng, canvas.background, 40)
    reach = half + rng.uniform(15, 45)
    if kind == "plate":
        canvas.box((axis - reach, y, axis + reach, y + thickness * rng.uniform(0.15, 0.6)), shade)
    elif kind == "dish":
        grey = (rng.randint(150, 200),) * 3
        canvas.oval((axis - reach, y, axis + reach, y + thickness * rng.uniform(0.5, 1.5)), grey)
    elif kind == "table":
        canvas.box((0, y, canvas.width, y + rng.uniform(2, 50)), shade)
