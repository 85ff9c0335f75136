"""Boards as pictures in a notebook: labelled boxes, written as SVG."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

MARGIN_PIXELS = 6
BACKGROUND, PAPER, GOLD = "#2b303b", "#f4f1e8", "#d6be86"
BLACK, RED = "#1c1c1c", "#c0262d"


class Box(NamedTuple):
    """In pixels. Its label is centred in the top `label_height`."""

    left: float
    top: float
    width: float
    height: float
    label: str
    label_height: float
    fill: str = PAPER
    ink: str = BLACK


def picture(width: float, height: float, boxes: Sequence[Box]) -> str:
    width, height = width + 2 * MARGIN_PIXELS, height + 2 * MARGIN_PIXELS
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" rx="6" fill="{BACKGROUND}"/>'
        f'<g transform="translate({MARGIN_PIXELS} {MARGIN_PIXELS})">'
        f"{''.join(map(_element, boxes))}</g></svg>"
    )


def _element(box: Box) -> str:
    font_size = min(0.7 * box.label_height, 20)
    label = escape("".join(filter(str.isprintable, box.label)))
    return (
        f'<rect x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}" '
        f'rx="5" fill="{box.fill}" stroke="{BACKGROUND}" stroke-width="2"/>'
        f'<text x="{box.left + box.width / 2:g}" y="{box.top + box.label_height / 2:g}" '
        f'dy="0.35em" font-size="{font_size:g}" fill="{box.ink}">{label}</text>'
    )
