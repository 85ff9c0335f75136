"""The log folder: the reports of failed runs, and a line for every run. Both are bounded."""

import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import platformdirs

from exabot.reports.format import Json
from exabot_solver.atomic import write_whole

MOST_REPORTS = 10
MOST_RUNS = 200
_OWN_NAME = re.compile(r"failed-run-\d{8}-\d{6}(-\d+)?\.zip")


def log_folder() -> Path:
    chosen = os.environ.get("EXABOT_LOG_DIR")
    return Path(chosen or platformdirs.user_log_dir("exabot", appauthor=False))


def new_report_path() -> Path:
    folder = log_folder()
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"failed-run-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.zip" for number in count(1))
    return next(path for path in paths if not path.exists())


def prune_reports(newest: Path) -> None:
    """Delete the oldest of the reports that were saved unasked. A renamed one stays."""
    with suppress(OSError):
        own = [path for path in newest.parent.iterdir() if _OWN_NAME.fullmatch(path.name)]
        own.sort(key=lambda path: (path == newest, path.stat().st_mtime_ns))
        for path in own[:-MOST_REPORTS]:
            path.unlink()


def log_run(fields: Json) -> None:
    """Add a line to the log of runs. A log that cannot be written is no reason to fail."""
    path = log_folder() / "runs.jsonl"
    ended = datetime.now(UTC).astimezone().isoformat(timespec="seconds")
    line = json.dumps({"ended": ended} | fields).encode()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        earlier = path.read_bytes().splitlines() if path.exists() else []
        write_whole(path, b"\n".join([*earlier, line][-MOST_RUNS:]) + b"\n")
