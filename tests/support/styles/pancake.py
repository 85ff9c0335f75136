"""Pancake stacks, as many different programs might draw them."""

from exabot_solver import Pancakes
from tests.support.styles.canvas import BLACK, Canvas, backdrop, blend, colour, standing_out


def random_stack(rng):
    count = rng.choice([3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 10, 10, 12, 16, 24])
    return Pancakes(rng.sample(range(1, count + 1), count))


def draw_stack(rng, sizes, font=None):
    pitch = rng.uniform(14, max(18, min(56, 480 / len(sizes))))
    thickness = pitch * rng.choice([1, 1, rng.uniform(0.55, 0.92)])
    widths = _widths(rng, max(sizes), thickness)
    half = widths[-1] / 2
    axis, top = half + rng.uniform(50, 220), rng.choice([12, rng.uniform(80, 200)])
    bottom = top + (len(sizes) - 1) * pitch + thickness
    canvas = Canvas(axis + half + rng.uniform(50, 220), bottom + top + 60, backdrop(rng), font)
    _draw_surroundings(rng, canvas, top, bottom)
    in_front = rng.random() < 0.1
    ground = bottom - 0.8 * thickness if in_front else bottom + rng.choice([0, pitch - thickness])
    _draw_support(rng, canvas, axis, ground, half, thickness * (1 + in_front))

    shape = rng.choice(["square", "square", "rounded", "pill", "oval"])
    faces, outline = _colours(rng, canvas.background, len(widths))
    line = rng.choice([1, 1, 2])
    labels = rng.choice([None, None, "inside", "inside", "beside"]) if pitch > 16 else None
    burnt = shape == "square" and faces[0] != canvas.background and rng.random() < 0.2
    overlap = rng.choice([0, 0, rng.uniform(0, 0.25)]) * thickness
    for index, size in reversed(list(enumerate(sizes))):
        y, reach, face = top + index * pitch, widths[size - 1] / 2, faces[size - 1]
        corners = (axis - reach, y, axis + reach, y + thickness)
        if shape == "oval":
            canvas.oval(
                (corners[0], y - overlap, corners[2], corners[3] + overlap), face, outline, line
            )
        else:
            radius = {"square": 0, "rounded": 0.25, "pill": 0.47}[shape] * thickness
            canvas.box(corners, face, outline, line, radius)
        if burnt:
            canvas.box((corners[0], y + 0.75 * thickness, *corners[2:]), blend(face, BLACK, 0.5))
        if labels:
            x, behind = (
                (axis, face) if labels == "inside" else (axis - reach - 20, canvas.background)
            )
            canvas.text(x, y + thickness / 2, str(size), 0.6 * thickness, standing_out(rng, behind))
    return canvas.image()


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
