"""The recording of the real game, shown to the live path frame by frame."""

from functools import cache
from typing import NamedTuple

import cv2

from exabot.errors import StoppedError
from exabot.geometry import Box, Point
from exabot.play.devices import Frame, Mouse, Screen
from exabot.play.listener import Listener
from exabot.play.tracker import Tracker
from exabot.puzzles.solitaire.live import SolitaireGame
from tests.support.live_tables import is_clear
from tests.support.screenshots import outcome


class Stills(Screen, Mouse):
    """A desktop that shows what it is given, and ends the run at the first press."""

    def __init__(self, image=None):
        self.image, self.time, self.pointer = image, 0, Point(5, 5)

    def areas(self):
        return [Box(0, 0, *self.image.shape[1::-1])]

    def grab(self, region):
        region = Box(*map(round, region))
        return Frame(self.image[region.slices], region)

    def position(self):
        return self.pointer

    def check(self):
        pass

    def move(self, point):
        self.pointer = point

    def press(self):
        raise StoppedError

    def release(self):
        pass

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


class Verdict(NamedTuple):
    is_recognized: bool
    """By `recognize`, if it was asked."""
    board: object
    is_accepted: bool
    """A run would press on it."""


def watch_recording(reference_data, recognize_every=1):
    video = cv2.VideoCapture(str(reference_data / "recording" / "two-games.mp4"))
    desktop, game, verdicts = Stills(), SolitaireGame(), []
    tracker, plan = Tracker(game, desktop, desktop, Listener()), game.plan
    plan_for = cache(lambda board: plan(seen, lambda _: None))
    game.plan = lambda snapshot, _: plan_for(snapshot.board)
    while (image := video.read()[1]) is not None:
        desktop.image = image
        desktop.sleep(1 / video.get(cv2.CAP_PROP_FPS))
        seen = tracker.look()
        is_recognized = len(verdicts) % recognize_every == 0 and outcome(image) != "refused"
        is_accepted = seen is not None and is_clear(game.check_first_press, seen)
        verdicts.append(Verdict(is_recognized, seen and seen.board, is_accepted))
    return verdicts
