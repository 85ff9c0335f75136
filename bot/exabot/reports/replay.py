"""Goes through a report again: to find where today's reader differs, or to make a GIF of it."""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np

from exabot.drawing.canvas import INK, PAPER, SURROUND, Canvas, text_width
from exabot.drawing.gif import encode_gif
from exabot.errors import UnreadableError
from exabot.geometry import Box, Image, Point, Transform
from exabot.play.devices import Frame
from exabot.puzzles import DEFAULT, live_game, recognize_image
from exabot.reports.format import Event, apply_patches, reading_json
from exabot.reports.reader import Moment, Report
from exabot.vision.observation import Observation
from exabot_solver import InputError, parse_board
from exabot_solver.board import Json
from exabot_solver.puzzles import with_goal

_VIEW = Box(0, 0, 800, 508)
_CAPTION_HEIGHT, _CAPTION_SIZE, _LONGEST_CAPTION = 32, 13, 120
_SLOWED = 4
_SHORTEST_MS, _LONGEST_MS, _END_MS = 40, 1500, 3000
_MOST_FRAMES = 1500
_SHOWN = ("frame", "move", "press", "release", "position")
_ARROW = ((0, 0), (0, 24), (6, 18), (17, 17))
_ARROW_INSIDE = ((2, 5), (2, 19), (5.3, 16), (12.4, 15.4))
_RELEASED, _PRESSED = (255, 220, 0), (0, 200, 255)


class Difference(NamedTuple):
    frame: int
    time: float
    then: Json
    now: Json


@dataclass
class Comparison:
    frames: int = 0
    """Those with a picture."""
    withheld: int = 0
    """Frames with no picture, since it might have shown something else than the game."""
    blacked_out: int = 0
    """Frames that are not compared, since the reader may have gone by what is now black."""
    mouse_events: int = 0
    differences: list[Difference] = field(default_factory=list)
    not_compared: str | None = None
    """Why no frame could be."""


def compare(report: Report, on_frame: Callable[[Moment], None] = lambda _: None) -> Comparison:
    comparison = Comparison(not_compared=_fault_of_goal(report))
    read = None if comparison.not_compared else _reader_for(report.summary)
    for moment in report.moments():
        comparison.mouse_events += moment.kind in ("move", "press", "release")
        if moment.kind != "frame":
            continue
        if moment.frame is None:
            comparison.withheld += 1
            continue
        comparison.frames += 1
        on_frame(moment)
        if read is None:
            continue
        then = moment.fields.get("reread") or moment.fields["reading"]
        now = _reading_of(moment.frame, read)
        if moment.fields.get("blacked_out") and ("refusal" in then) != ("refusal" in now):
            comparison.blacked_out += 1
        elif not agree(then, now):
            comparison.differences.append(Difference(moment.frame_number, moment.time, then, now))
    return comparison


class Rereader:
    """Reads each picture as a replay will, while it goes into a report.

    A run's own reading also depends on frames that are not kept, since the reader remembers
    where the table lay. So the report says what its own version reads from it, where that differs.
    """

    def __init__(self, summary: Json) -> None:
        self._summary = summary
        self._picture: Image | None = None

    @cached_property
    def _read(self) -> Callable[[Frame], Observation[Any]]:
        return _reader_for(self._summary)

    def __call__(self, event: Event) -> Event:
        if not event.has_picture:
            return event
        fields = event.fields
        self._picture = apply_patches(self._picture, fields["size"], event.patches)
        # Any other puzzle's reader remembers nothing, and takes much longer.
        if self._summary["options"].get("puzzle") == DEFAULT or fields.get("retaken"):
            with suppress(InputError):  # A goal that was a picture cannot be rebuilt.
                again = _reading_of(Frame(self._picture, Box(*fields["region"])), self._read)
                if not agree(json.loads(json.dumps(fields["reading"])), again):
                    return event._replace(fields=fields | {"reread": again})
        return event


def _reading_of(frame: Frame, read: Callable[[Frame], Observation[Any]]) -> Json:
    """As it would come back from a report."""
    try:
        return dict(json.loads(json.dumps(reading_json(read(frame)))))
    except UnreadableError as refusal:
        return reading_json(refusal)


def agree(then: Json, now: Json) -> bool:
    """A refusal in other words is no difference, and nor is a field that has been added since."""
    if "refusal" in then or "refusal" in now:
        return "refusal" in then and "refusal" in now
    return all(now["board"].get(name) == value for name, value in then["board"].items()) and all(
        now["details"].get(name, value) == value for name, value in then["details"].items()
    )


def _reader_for(summary: Json) -> Callable[[Frame], Observation[Any]]:
    """A run's frames are read as a run reads them, each in the light of the last."""
    puzzle, goal = summary["options"].get("puzzle"), summary["options"].get("goal")
    if summary.get("command") == "run":
        return live_game(puzzle, goal).read
    return lambda frame: recognize_image(frame.image, puzzle)


def _fault_of_goal(report: Report) -> str | None:
    """A goal that was a picture is only named in the report."""
    if (goal := report.summary["options"].get("goal")) is None:
        return None
    readings = (each.fields["reading"] for each in report.moments() if each.kind == "frame")
    board = next((each["board"] for each in readings if "board" in each), None)
    try:
        if board:
            with_goal(parse_board(json.dumps(board)), goal)
    except InputError:
        return f"its goal cannot be rebuilt from the report: {goal}"
    return None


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
