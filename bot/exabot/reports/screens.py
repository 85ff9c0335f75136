"""A report of this machine. It shows the whole screen, so it is made only when asked for."""

from collections.abc import Sequence
from pathlib import Path

from exabot.errors import UnreadableError
from exabot.play.devices import Frame, Screen
from exabot.puzzles.recognition import recognize_image
from exabot.reports.format import Json, reading_json
from exabot.reports.history import Event
from exabot.reports.patches import find_patches
from exabot.reports.summary import describe_machine
from exabot.reports.writer import ReportWriter


def capture_screens(screen: Screen) -> list[Frame]:
    """Every area, but for one that only joins others."""
    areas = screen.areas()
    return [
        screen.grab(area)
        for area in areas
        if not any(other != area and other.overlap(area) == other for other in areas)
    ]


def save_screens(path: Path, frames: Sequence[Frame], puzzle: str, summary: Json) -> None:
    """Raises `OSError` if the report cannot be written."""
    with ReportWriter(path) as writer:
        writer.finish((_event(frame, puzzle) for frame in frames), describe_machine() | summary)


def _event(frame: Frame, puzzle: str) -> Event:
    try:
        reading = reading_json(recognize_image(frame.image, puzzle))
    except UnreadableError as refusal:
        reading = reading_json(refusal)
    height, width = frame.image.shape[:2]
    fields = {"time": 0, "event": "frame", "region": frame.region, "reading": reading}
    return Event(fields | {"size": (width, height)}, find_patches(None, frame.image))
