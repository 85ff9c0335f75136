"""What a report says of the machine, and the report that `doctor` makes of its whole screen."""

import os
import platform
import sys
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

import cv2

from exabot.desktop import open_screen
from exabot.desktop.screen import RealScreen
from exabot.errors import NotReadyError, UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Frame
from exabot.puzzles import DEFAULT, recognize_image
from exabot.reports.format import Event, reading_json
from exabot.reports.privacy import anonymous
from exabot.reports.writer import Ending, write_report
from exabot_solver.board import Json

_PACKAGES = ("exabot", "mss", "numpy", "pillow", "pyautogui", "python-xlib")
_DESKTOP_VARIABLES = ("XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP")


def describe_machine() -> Json:
    versions = {"python": platform.python_version(), "opencv": cv2.__version__}
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    system = {
        "platform": anonymous(platform.platform()),
        "desktop": anonymous(" ".join(filter(None, map(os.environ.get, _DESKTOP_VARIABLES)))),
        "cores": os.cpu_count(),
        "frozen": getattr(sys, "frozen", False),
    }
    created = datetime.now(UTC).isoformat(timespec="seconds")
    return {"created": created, "versions": versions, "system": system}


def report_machine(
    path: Path, monitor: int | None, region: Box | None, checks: list[Json], exit_code: int
) -> bool:
    """Returns whether the screen could be captured for it."""
    summary: Json = describe_machine() | {
        "command": "doctor",
        "options": {"monitor": monitor, "region": region, "puzzle": DEFAULT},
        "outcome": {"exit_code": exit_code},
        "checks": [
            check | {name: anonymous(check[name]) for name in ("detail", "advice")}
            for check in checks
        ],
    }
    frames: list[Frame] = []
    try:
        with open_screen(monitor, region) as screen:
            summary["monitors"] = anonymous(screen.describe())
            frames = capture_screens(screen)
    except NotReadyError as error:
        summary["outcome"]["message"] = anonymous(str(error))
    write_report(path, Ending(summary, map(_as_event, frames)))
    return bool(frames)


def capture_screens(screen: RealScreen) -> list[Frame]:
    """Every area, but for one that only joins others."""
    areas = screen.areas()
    return [
        screen.grab_desktop(area)
        for area in areas
        if not any(other != area and area.holds(other) for other in areas)
    ]


def _as_event(frame: Frame) -> Event:
    try:
        reading = reading_json(recognize_image(frame.image, DEFAULT))
    except UnreadableError as refusal:
        reading = reading_json(refusal)
    fields = {"time": 0, "event": "frame", "region": frame.region, "reading": reading}
    return Event(fields).with_picture(frame.image)
