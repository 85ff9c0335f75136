"""Reads a report's frames again, and finds where today's reader differs from the one of then."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from exabot.errors import UnreadableError
from exabot.play.devices import Frame
from exabot.puzzles import live_game
from exabot.puzzles.recognition import recognize_image
from exabot.reports.format import Json, reading_json
from exabot.reports.reader import Moment, Report
from exabot.vision.observation import Observation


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
    """Frames that did not show the game, and so have no picture."""
    mouse_events: int = 0
    differences: list[Difference] = field(default_factory=list)


def compare(report: Report, on_frame: Callable[[Moment], None] = lambda _: None) -> Comparison:
    read, comparison = _reader_for(report.summary), Comparison()
    for moment in report.moments():
        comparison.mouse_events += moment.kind in ("move", "press", "release")
        if moment.kind != "frame":
            continue
        if moment.frame is None:
            comparison.withheld += 1
            continue
        comparison.frames += 1
        on_frame(moment)
        try:
            now = reading_json(read(moment.frame))
        except UnreadableError as refusal:
            now = reading_json(refusal)
        then, now = moment.fields["reading"], json.loads(json.dumps(now))
        if not agree(then, now):
            comparison.differences.append(Difference(moment.frame_number, moment.time, then, now))
    return comparison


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
