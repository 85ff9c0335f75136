"""Reports made from scripted frames, and ways to spoil them."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

from exabot.errors import UnreadableError
from exabot.geometry import Box
from exabot.play.devices import Frame
from exabot.puzzles import recognize_image
from exabot.reports.reader import open_report
from exabot.reports.recorder import Recorder


class Script:
    """A clock and a mouse that do only what they are told."""

    def __init__(self):
        self.time, self.place = 0.0, None

    def now(self):
        return self.time

    def position(self):
        return self.place

    def move(self, point):
        self.place = point

    def press(self):
        pass

    def release(self):
        pass


def frame_of(image, x=0, y=0, retake=None):
    return Frame(image, Box(x, y, image.shape[1], image.shape[0]), retake=retake)


def reading_of(image):
    try:
        return recognize_image(image, "solitaire")
    except UnreadableError as refusal:
        return refusal


def recording(script, path=None, *on_fault):
    return Recorder(script, {"command": "run", "options": {"puzzle": "solitaire"}}, path, *on_fault)


def moments_in(path, kind=None):
    with open_report(path) as report:
        return [moment for moment in report.moments() if kind in (None, moment.kind)]


def summary_of(path):
    with open_report(path) as report:
        return report.summary


def files_in(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def edit_summary(path, **fields):
    files = files_in(path)
    rezip(path, files | {"report.json": json.dumps(json.loads(files["report.json"]) | fields)})


def edit_frame(path, number, **fields):
    files = files_in(path)
    events = [json.loads(line) for line in files["events.jsonl"].splitlines()]
    [event for event in events if event["event"] == "frame"][number - 1].update(fields)
    rezip(path, files | {"events.jsonl": "\n".join(map(json.dumps, events))})
