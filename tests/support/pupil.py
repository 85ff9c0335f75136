"""A player who knows no rules, and only drags along the arrow that the screen shows."""

import ctypes
import json
import sys
import time
from contextlib import contextmanager

import cv2
import mss
import numpy as np

from exabot.puzzles.marks import BEST_COLOUR
from tests.support.command_line import COMMAND
from tests.support.replica import running, wait_for
from tests.support.xvfb import xdotool

_OUTLINE_SHARE = 0.33
"""Of the head's thickness. The arrow's shaft is thicker than this, and the outline thinner."""


@contextmanager
def coach(display, folder, *options):
    """Run `hint --watch`. Its `lines()` are the JSON so far, and its `notes()` the rest."""
    out, err = folder / "hints.jsonl", folder / "notes.txt"
    command = [*COMMAND, "hint", "--watch", "--json", "--wait", 60, *options]
    with (
        out.open("w") as stdout,
        err.open("w") as stderr,
        running(command, display, stdout=stdout, stderr=stderr) as process,
    ):
        process.lines = lambda: list(map(json.loads, out.read_text().split("\n")[:-1]))
        process.notes = err.read_text
        yield process


def screenshot():
    with mss.MSS() as screen:
        return np.asarray(screen.grab(screen.monitors[0]))


def pixels_of(colour, picture=None):
    picture = screenshot() if picture is None else picture
    return cv2.inRange(picture, (*colour[::-1], 0), (*colour[::-1], 255))


def arrow_in(picture=None):
    """The tail and the tip of the blue arrow, or None."""
    blue = pixels_of(BEST_COLOUR, picture)
    left, top, width, height = cv2.boundingRect(blue)
    if not width:
        return None
    part = np.pad(blue[top : top + height, left : left + width], 1)
    depth = cv2.distanceTransform(part, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    head = np.unravel_index(depth.argmax(), depth.shape)
    # The line from the head to the tail has the most blue that is thicker than the outline.
    excess = depth - _OUTLINE_SHARE * depth.max()
    ends = np.argwhere(excess > 0)
    lines = np.linspace(head, ends, 60).round().astype(int)
    lengths = np.linalg.norm(ends - head, axis=1)
    tail = ends[(excess[lines[..., 0], lines[..., 1]].mean(axis=0) * lengths).argmax()]
    step = (tail - head) / np.linalg.norm(tail - head)
    ends = _last_blue(part, tail, step), _last_blue(part, np.array(head), -step)
    return tuple((round(x) + left - 1, round(y) + top - 1) for y, x in ends)


def _last_blue(blue, place, step):
    while blue[tuple((place + step).round().astype(int))]:
        place = place + step
    return place


def await_arrow(other_than=None):
    found = []

    def shows():
        found[:] = [arrow_in()]
        return found[0] not in (None, other_than)

    wait_for(shows, "an arrow")
    return found[0]


@contextmanager
def carrying(start, end, gap_seconds=0.1):
    """The block runs with the cards held at the end, and then they are dropped."""
    for act, argument in ((_move, start), (_set_button, True), (_move, end)):
        act(argument)
        time.sleep(gap_seconds)
    try:
        yield
    finally:
        _set_button(False)


def _move(place):
    if sys.platform == "win32":
        ctypes.windll.user32.SetCursorPos(*map(round, place))
    else:
        xdotool("mousemove", *map(round, place))


def _set_button(down):
    if sys.platform == "win32":
        ctypes.windll.user32.mouse_event(2 if down else 4, 0, 0, 0, 0)
    else:
        xdotool("mousedown" if down else "mouseup", 1)
