"""The replica in memory: its frames with the boards that they show, and a desktop to play on."""

import importlib.util
import io
import json
import os
import random
from collections import deque
from functools import cache
from unittest import mock

import cv2
import numpy as np

from exabot.geometry import Box, Point
from exabot.play.devices import Frame, Mouse, Screen
from exabot.puzzles.solitaire.layout import grip
from exabot_solver import Solitaire, solve
from tests.support.replica import Referee

LOOKS = [
    "--vignette 0.4",
    "--scanlines 0.12",
    "--blotches 30",
    "--grain 8",
    "--flicker 0.2",
    "--rolling-bar 0.25",
    "--hover-tint 255,220,90,70",
    "--hover-glow 5",
    "--show-targets",
    "--held-shadow 12",
    "--fps-counter 700,780",
    "--animated-scene",
]
"""Switches that change how the table looks, and hide no mark."""


@cache
def _load(reference_data):
    spec = importlib.util.spec_from_file_location("replica", reference_data / "replica/replica.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        module.open_window(module.parse_options([]))
    labels = json.loads((module.SCREENS / "labels.json").read_text())
    source = "deal-1920x1080.png"
    return module, module.Art(module.SCREENS / source, labels[source]["columns"])


class ReplicaFrames:
    def __init__(self, reference_data, switches=""):
        self._module, art = _load(reference_data)
        options = self._module.parse_options(switches.split())
        options.log, self._now = io.StringIO(), 100.0
        self._game = self._module.Replica(options, art, now=lambda: self._now)

    @property
    def board(self):
        return Solitaire.from_piles([tuple(map(str, pile)) for pile in self._game.piles])

    def mouse(self, point, down=False):
        self._game.sample_mouse(tuple(map(round, point)), down)

    def grip(self, move):
        return grip(move.source, len(self._game.piles[move.source]) - len(move.cards))

    def drop(self, move):
        target = grip(move.target, max(0, len(self._game.piles[move.target]) - 1))
        self.mouse(target, down=True)
        self.mouse(target)

    def frame(self, seconds_later=0.0):
        self._now += seconds_later
        surface = self._game.draw(self._game.scene())
        pixels = np.frombuffer(self._module.pg.image.tobytes(surface, "BGRA"), np.uint8)
        return pixels.reshape(1080, 1920, 4)


class ReplicaDesktop(Screen, Mouse):
    """The replica's own loop on a simulated clock, so that frames count the same on any machine.

    Drawing a frame, reading a new one and sending an event each take the time given, give or take
    `jitter` as a share. A frame that takes too long to draw delays the next, as it really does.
    """

    def __init__(self, reference_data, switches="", draw=0.013, read=0.006, send=0.001, jitter=0.2):
        module, art = _load(reference_data)
        options = self._options = module.parse_options(switches.split())
        options.log, self._now = io.StringIO(), 0.0
        self.referee = Referee(options.log.getvalue)
        self._game = module.Replica(options, art, now=self.now)
        self._costs, self._jitter = {"draw": draw, "read": read, "send": send}, jitter
        self._chance = random.Random(options.seed)
        self.pointer, self.down = Point(200, 50), False
        self._pipeline, self._drawn = deque(maxlen=options.lag + 1), deque()
        self._next_frame, self._captured = 0.0, (None, None)
        self.sleep(0.1)

    def now(self):
        return self._now

    def sleep(self, seconds):
        until = self._now + seconds
        while self._next_frame <= until:
            self._now = self._next_frame
            self._run_frame()
        self._now = until

    def areas(self):
        return [Box(0, 0, *self._options.size)]

    def grab(self, region):
        while len(self._drawn) > 1 and self._drawn[1][0] <= self._now:
            self._drawn.popleft()
        if (shown := self._drawn[0][1]) is not self._captured[0]:
            self._captured = shown, self._picture(*shown)
            self.sleep(self._cost("read"))
        region = Box(*map(round, region))
        return Frame(self._captured[1][region.slices], region, ())

    def position(self):
        return self.pointer

    def check(self):
        pass

    def move(self, point):
        self.pointer = Point(*map(round, point))
        self.sleep(self._cost("send"))

    def press(self):
        self.down = True
        self.sleep(self._cost("send"))

    def release(self):
        self.down = False

    clear_button = release

    def _run_frame(self):
        game, options, spent = self._game, self._options, 0
        view, scale = game.view()
        x, y = self.pointer
        game.sample_mouse((round((x - view.x) / scale), round((y - view.y) / scale)), self.down)
        self._pipeline.append((game.scene(), view))
        if not self._drawn or self._drawn[-1][1] != self._pipeline[0]:
            spent = self._cost("draw")
            self._drawn.append((self._now + spent, self._pipeline[0]))
        spent += 0.4 * (game.faults.random() < options.stalls / options.fps)
        self._next_frame = self._now + max(spent, 1 / options.fps)

    def _picture(self, scene, view):
        pixels = np.frombuffer(self._game.draw(scene).get_buffer().raw, np.uint8)
        pixels = pixels.reshape(1080, 1920, 4)
        if view.size == self._options.size == (1920, 1080):
            return pixels
        picture = np.full((*self._options.size[::-1], 4), 96, np.uint8)
        picture[Box(*view).slices] = cv2.resize(pixels, view.size, interpolation=cv2.INTER_AREA)
        return picture

    def _cost(self, work):
        return self._costs[work] * (1 + self._jitter * self._chance.uniform(-1, 1))


def moments_of_a_game(replica, every=3):
    """Frames of a shortest win, each with its outcome: a board, "won", or "refused" in mid-air."""
    for number, move in enumerate(solve(replica.board).moves):
        source = replica.grip(move)
        replica.mouse(source)
        if number % every == 0:
            yield replica.frame(seconds_later=0.37), replica.board
        replica.mouse(source, down=True)
        if number % every == 1:
            replica.mouse((source.x + 5 + number, source.y + number), down=True)
            yield replica.frame(seconds_later=0.37), "refused"
        replica.drop(move)
    for _ in range(2):
        yield replica.frame(seconds_later=0.7), "won"
