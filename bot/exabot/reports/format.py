"""The report as a stored format: a zip, whose layout docs/reports.md describes."""

from typing import Any

from exabot.errors import UnreadableError
from exabot.vision.observation import Observation

FORMAT = "exabot-report"
VERSION = 1
"""Raised only for a change that older readers would misread. They skip what they do not know."""

SUMMARY = "report.json"
EVENTS = "events.jsonl"
PATCHES = "frames"
LAST_FRAME = "last-frame.png"
LAST_BOARD = "board.txt"

MOST_BYTES = 2_000_000_000
"""For the zip, and for its files once unpacked."""
MOST_FILES = 200_000
MOST_EVENTS = 1_000_000
MOST_JSON_BYTES = 1_000_000
"""For the summary, and for each event."""
MOST_FRAME_PIXELS = 40_000_000
"""An 8K monitor has 33 million."""

Json = dict[str, Any]


def reading_json(result: Observation[Any] | UnreadableError) -> Json:
    """What was read from a frame."""
    if isinstance(result, UnreadableError):
        return {"refusal": str(result)}
    return {"board": result.board.to_json(), "details": dict(result.details)}
