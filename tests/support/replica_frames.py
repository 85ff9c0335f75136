"""The replica's frames, drawn in memory, with the board that each one truly shows."""

import importlib.util
import io
import json
import os
from functools import cache
from unittest import mock

import numpy as np

from exabot.puzzles.solitaire.layout import grip
from exabot_solver import Solitaire, solve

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
