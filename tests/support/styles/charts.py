"""Pancake stacks as matplotlib draws them, in any of its style sheets and colour maps."""

import matplotlib as mpl
import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, FancyBboxPatch, Rectangle

SHEETS = ["default"] * 12 + sorted(name for name in mpl.style.available if name[0] != "_")
COLOUR_MAPS = ["Blues", "YlOrBr", "Oranges"] * 15 + sorted(mpl.colormaps)
FORMS = ["bars", "bars", "bars", "rectangles", "rounded", "ellipses", "lines"]
EXTRAS = ["title", "axis labels", "plate", "highlight", "flip mark", "legend", "hatch", "peg"]
FAINTEST_LEVELS = 6
"""A bar nearer than this to the colour behind it gets an outline, or nobody could see it."""


def draw_chart(rng, sizes, align="centre"):
    """`align` may also be "left", "right" or "bottom", as in an ordinary bar chart."""
    with mpl.style.context(["default", rng.choice(SHEETS)]):
        inches = rng.choice([(6.4, 4.8), (6.4, 4.8), (6, 6), (8, 4), (4, 5), (5, 4)])
        figure = Figure(inches, dpi=rng.choice([72, 100, 100, 120]))
        axes = figure.add_subplot()
        if rng.random() < 0.3:
            axes.set_axis_off()
        elif rng.random() < 0.5:
            axes.grid(True, linestyle=rng.choice(["-", "-", "--", ":"]), alpha=rng.choice([1, 0.4]))
            axes.set_axisbelow(rng.random() < 0.4)
        extras = [extra for extra in EXTRAS if rng.random() < (0.5 if extra == "title" else 0.12)]
        least, unevenness = rng.choice([0, 0, 1, len(sizes) / 2]), rng.choice([0, 0, 0, 1])
        series = least + np.cumsum([1 + unevenness * rng.random() for _ in sizes])
        widths = series[np.array(sizes[::-1]) - 1] * rng.choice([1, 10, 45])
        thickness = rng.choice([0.8, 0.8, 0.9, 1, 0.6, 0.5])
        paint = _paint(rng, axes, sizes[::-1], extras)
        if align == "centre":
            _draw_pancakes(rng.choice(FORMS), axes, widths, thickness, paint)
            _adorn(rng, axes, sizes[::-1], widths.max(), extras)
        elif align == "bottom":
            axes.bar(range(len(sizes)), widths, thickness, **paint)
        else:
            axes.barh(
                range(len(sizes)), widths * (1 if align == "left" else -1), thickness, **paint
            )
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        return np.array(canvas.buffer_rgba())[..., 2::-1].copy()


def _paint(rng, axes, sizes, extras):
    """The colours, from the lowest pancake up, and their outline."""
    count, shades = len(sizes), mpl.colormaps[rng.choice(COLOUR_MAPS)]
    faces = rng.choice(
        [
            [rng.choice(["C0", "C1", "tan", "wheat", "goldenrod", "skyblue"])] * count,
            [f"C{level}" for level in range(count)],
            [shades(size / count) for size in sizes],
            [shades((size - 1) / (count - 1)) for size in sizes],
            [shades(1 - level / count) for level in range(count)],
        ]
    )
    if "highlight" in extras:
        faces[rng.randrange(count)] = "crimson"
    alpha = rng.choice([1, 1, 1, 0.8, 0.5])
    paper = to_rgb((axes if axes.axison else axes.figure).get_facecolor())
    contrast = (
        255 * alpha * np.abs([np.subtract(to_rgb(face), paper) for face in faces]).max(axis=1)
    )
    ink = "black" if sum(paper) > 1.5 else "white"
    is_faint = contrast.min() < FAINTEST_LEVELS
    edge = ink if is_faint else rng.choice(["none", "none", "none", ink, "saddlebrown"])
    hatch = rng.choice(["/", "..", "x"]) if "hatch" in extras and edge != "none" else None
    return {"color": faces, "edgecolor": edge, "linewidth": 1, "alpha": alpha, "hatch": hatch}


def _draw_pancakes(form, axes, widths, thickness, paint):
    levels = range(len(widths))
    if form == "lines" and paint["edgecolor"] == "none":
        points = 72 * axes.bbox.height / axes.figure.dpi / (len(widths) + 1) * thickness
        style = {"linewidth": points, "alpha": paint["alpha"]}
        axes.hlines(levels, -widths / 2, widths / 2, paint["color"], **style)
    elif form in ("bars", "lines"):
        axes.barh(levels, widths, thickness, -widths / 2, **paint)
        return
    else:
        for level, width, face in zip(levels, widths, paint["color"], strict=True):
            box = (-width / 2, level - thickness / 2), width, thickness
            style = {key: paint[key] for key in paint.keys() - {"color"}} | {"facecolor": face}
            if form == "ellipses":
                axes.add_patch(Ellipse((0, level), width, thickness, **style))
            elif form == "rounded":
                corner = widths.max() / 50
                shape = f"round,pad=0,rounding_size={corner}"
                aspect = thickness / 3 / corner
                axes.add_patch(FancyBboxPatch(*box, shape, mutation_aspect=aspect, **style))
            else:
                axes.add_patch(Rectangle(*box, **style))
    axes.set(xlim=(-0.65 * widths.max(), 0.65 * widths.max()), ylim=(-1, len(widths)))


def _adorn(rng, axes, sizes, widest, extras):
    if rng.random() < 0.35:
        for level, size in enumerate(sizes):
            axes.text(0, level, size, ha="center", va="center", size=min(12, 130 / len(sizes)))
    if rng.random() < 0.3:
        axes.set(xticks=[], yticks=[])
    if "title" in extras:
        axes.set_title(rng.choice(["Pancake stack", "Step 3: flip 4", "Start", str(sizes[::-1])]))
    if "axis labels" in extras:
        axes.set(xlabel="Width", ylabel="Position")
    if "plate" in extras:
        axes.barh(-0.62, 1.15 * widest, 0.2, -0.575 * widest, color="grey")
    if "flip mark" in extras:
        axes.axhline(rng.randrange(1, len(sizes)) - 0.5, color="red", linestyle="--")
    if "legend" in extras:
        axes.legend([Rectangle((0, 0), 1, 1)], ["pancake"], loc="upper left", bbox_to_anchor=(1, 1))
    if "peg" in extras:
        axes.axvline(0, color="grey", linewidth=1)
