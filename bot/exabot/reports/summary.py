"""What a report says of the machine, and of an error that nobody foresaw."""

import os
import platform
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

import cv2

from exabot.play.devices import Screen
from exabot.reports.format import Json
from exabot.reports.privacy import anonymous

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


def describe_monitors(screen: Screen) -> str:
    """A screen in memory has no monitors to describe, only areas."""
    describe = getattr(screen, "describe", None)
    return anonymous(describe() if describe else "; ".join(map(str, screen.areas())))


def describe_traceback(error: BaseException) -> list[str]:
    """Where it was raised, with only as much of each path as tells the module."""
    return [
        anonymous(f"{'/'.join(Path(call.filename).parts[-2:])}:{call.lineno} in {call.name}")
        for call in traceback.extract_tb(error.__traceback__, limit=-30)
    ]
