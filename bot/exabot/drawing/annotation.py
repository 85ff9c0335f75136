"""What was read, what was refused, or the move to make, drawn over its picture."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from exabot.drawing.canvas import Canvas, Shape, text_width
from exabot.errors import UnreadableError
from exabot.geometry import Box, Image, Point
from exabot.terminal.files import PICTURE_SUFFIXES, write_output
from exabot.vision.observation import Label, Observation, WinBanner
from exabot.vision.pictures import encode_picture

_BLUE = (0, 84, 220)
_MAGENTA = (200, 0, 140)
_WHITE = (255, 255, 255)
_SMALLEST_TAG = 10
_FONT_SHARE = 0.85
"""The size of a tag's text, as a share of its height."""


def annotate(image: Image, observation: Observation[Any]) -> Image:
    """A copy of the picture, with the board's area and each label outlined and named."""
    canvas = Canvas.over(image)
    area = observation.area
    thickness = _line_thickness(area)
    canvas.outline(area, _BLUE, 2 * thickness)
    title = "won" if isinstance(observation.board, WinBanner) else observation.board.puzzle
    _paint_tag(canvas, title, _title_tag(title, area))
    for label in observation.labels:
        canvas.outline(label.box, _BLUE, thickness)
    for label in observation.labels:
        _paint_tag(canvas, label.text, _label_tag(label))
    return canvas.image()


def annotate_refusal(image: Image, refusal: UnreadableError) -> Image:
    """A copy of the picture with the place at fault outlined, and the reason along an edge."""
    canvas = Canvas.over(image)
    whole, place = Box.of(image), refusal.place
    at_top = place is not None and place.centre.y > whole.centre.y
    _paint_reason(canvas, f"Refused: {refusal}", whole, at_top)
    if place is not None:
        thickness = 2 * _line_thickness(whole)
        around = place.grown(2 * thickness).overlap(whole)
        canvas.outline(around, _WHITE, 2 * thickness)
        canvas.outline(around.grown(-thickness / 2), _MAGENTA, thickness)
    return canvas.image()


def annotate_move(image: Image, marks: Iterable[Shape]) -> Image:
    canvas = Canvas.over(image)
    canvas.shapes(marks)
    return canvas.image()


def save_annotated(path: Path, picture: Image) -> None:
    """In the format that the path's suffix names, or else as a PNG."""
    write_output(path, encode_picture(picture, PICTURE_SUFFIXES.get(path.suffix.lower(), "PNG")))


def _paint_reason(canvas: Canvas, reason: str, whole: Box, at_top: bool) -> None:
    size = max(_SMALLEST_TAG, whole.width / 80)
    pitch = 1.5 * size
    lines = textwrap.wrap(reason, max(1, int((whole.width - pitch) / text_width("n", size))))
    height = pitch * (len(lines) + 1)
    strip = Box(0, 0 if at_top else whole.bottom - height, whole.width, height)
    canvas.box(strip, _MAGENTA)
    for number, line in enumerate(lines, 1):
        canvas.text(line, Point(strip.centre.x, strip.y + number * pitch), size, _WHITE)


def _line_thickness(area: Box) -> int:
    return max(1, round(max(area.width, area.height) / 600))


def _label_tag(label: Label) -> Box:
    """The top right corner is clear of a card's mark and of a tile's number."""
    box = label.box
    tag = _tag(label.text, min(0.8 * box.height, 0.28 * box.width))
    return tag.moved(box.right - tag.width, box.y)


def _title_tag(title: str, area: Box) -> Box:
    """Above the area if the picture has room there."""
    tag = _tag(title, max(area.width, area.height) / 30)
    return tag.moved(max(0, area.x), max(0, area.y - tag.height))


def _tag(text: str, height: float) -> Box:
    height = max(_SMALLEST_TAG, height)
    return Box(0, 0, text_width(text, height * _FONT_SHARE) + height / 3, height)


def _paint_tag(canvas: Canvas, text: str, tag: Box) -> None:
    canvas.box(tag, _BLUE)
    canvas.text(text, tag.centre, tag.height * _FONT_SHARE, _WHITE)
