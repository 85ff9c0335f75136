"""What was read, drawn over the picture that it was read from."""

from typing import Any

from exabot.drawing.canvas import Canvas, text_width
from exabot.shapes import Box, Image
from exabot.vision.observation import Label, Observation, WinBanner

_BLUE = (0, 84, 220)
_WHITE = (255, 255, 255)
_SMALLEST_TAG = 10
_FONT_SHARE = 0.85
"""The size of a tag's text, as a share of its height."""


def annotate(image: Image, observation: Observation[Any]) -> Image:
    """A copy of the picture, with the board's area and each label outlined and named."""
    canvas = Canvas.over(image)
    area = observation.area
    thickness = max(1, round(max(area.width, area.height) / 600))
    canvas.outline(area, _BLUE, 2 * thickness)
    title = "won" if isinstance(observation.board, WinBanner) else observation.board.puzzle
    _paint_tag(canvas, title, _title_tag(title, area))
    for label in observation.labels:
        canvas.outline(label.box, _BLUE, thickness)
    for label in observation.labels:
        _paint_tag(canvas, label.text, _label_tag(label))
    return canvas.image()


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
