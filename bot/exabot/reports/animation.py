"""A report as a GIF in slow motion, with the pointer drawn in."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise

import cv2
import numpy as np

from exabot.drawing.canvas import INK, PAPER, SURROUND, Canvas, text_width
from exabot.drawing.gif import encode_gif
from exabot.geometry import Box, Image, Point, Transform
from exabot.reports.reader import Moment, Report
from exabot_solver.errors import InputError

_VIEW = Box(0, 0, 800, 508)
_CAPTION_HEIGHT, _CAPTION_SIZE, _LONGEST_CAPTION = 32, 13, 120
_SLOWED = 4
_SHORTEST_MS, _LONGEST_MS, _END_MS = 40, 1500, 3000
_MOST_FRAMES = 1500
_SHOWN = ("frame", "move", "press", "release", "position")
_ARROW = ((0, 0), (0, 24), (6, 18), (17, 17))
_ARROW_INSIDE = ((2, 5), (2, 19), (5.3, 16), (12.4, 15.4))
_RELEASED, _PRESSED = (255, 220, 0), (0, 200, 255)


def report_gif(report: Report) -> bytes:
    """A long report is thinned evenly. Raises `InputError` if there is nothing to show."""
    samples, last, total = [], None, 0
    for total, last in enumerate(_scenes(report), 1):
        if total.bit_count() == 1:
            samples.append(_draw(last))
    if last is None:
        raise InputError("this report has no frames to make a GIF of")
    samples.append(_draw(last))
    samples += [np.full_like(samples[0], colour[::-1]) for colour in (_RELEASED, _PRESSED)]
    return encode_gif(_frames(report, math.ceil(total / _MOST_FRAMES), last), samples)


def _scenes(report: Report) -> Iterator[tuple[Moment, str]]:
    """Each moment that changes the picture or the pointer, with what had been read by then."""
    reading = ""
    for moment in report.moments():
        if moment.kind == "frame":
            reading = str(moment.fields["reading"].get("refusal", "read"))
        if moment.kind in _SHOWN and moment.frame_number:
            yield moment, reading


def _frames(report: Report, stride: int, last: tuple[Moment, str]) -> Iterator[tuple[Image, int]]:
    for scene, (following, _) in pairwise(islice(_scenes(report), 0, None, stride)):
        milliseconds = round(1000 * _SLOWED * (following.time - scene[0].time) / stride)
        yield _draw(scene), min(max(milliseconds, _SHORTEST_MS), _LONGEST_MS)
    yield _draw(last), _END_MS


def _draw(scene: tuple[Moment, str]) -> Image:
    moment, reading = scene
    width, height = int(_VIEW.width), int(_VIEW.height)
    picture = np.full((height + _CAPTION_HEIGHT, width, 3), SURROUND[::-1], np.uint8)
    pointer = None
    if moment.frame:
        view = Transform.fitting(moment.frame.region, width, height)
        left, top, across, down = map(int, view.box(moment.frame.region))
        size = max(1, across), max(1, down)
        shrunk = cv2.resize(moment.frame.image, size, interpolation=cv2.INTER_AREA)
        picture[top : top + size[1], left : left + size[0]] = shrunk
        pointer = view.point(moment.pointer) if moment.pointer else None
    canvas = Canvas.over(picture)
    if pointer and _VIEW.contains(pointer):
        for shape, colour in (
            (_ARROW, INK),
            (_ARROW_INSIDE, _PRESSED if moment.pressed else _RELEASED),
        ):
            canvas.polygon([Point(pointer.x + x, pointer.y + y) for x, y in shape], colour)
    words = f"{moment.time:.2f} s, frame {moment.frame_number}: {reading}"
    caption = " ".join(words[:_LONGEST_CAPTION].split())
    text_size = min(_CAPTION_SIZE, 0.97 * width / text_width(caption, 1))
    canvas.text(caption, Point(10, height + _CAPTION_HEIGHT / 2), text_size, PAPER, align=0)
    return canvas.image()
