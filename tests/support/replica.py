"""The third-party stand-in for the game, whose own log is the referee."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from itertools import pairwise
from statistics import mean

from exabot_solver.solitaire.cards import SUIT_SIZE, SUITS
from exabot_solver.solitaire.rules import LOCKED


@contextmanager
def running(command, display, **options):
    """A program on a display of ours, for the length of the block."""
    environment = os.environ | {"DISPLAY": display}
    with subprocess.Popen(list(map(str, command)), env=environment, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


class Referee:
    def __init__(self, read_log):
        self._read_log = read_log

    @property
    def events(self):
        return [json.loads(line) for line in self._read_log().split("\n")[:-1]]

    @property
    def counts(self):
        """How often each event happened. An unfinished game given up counts as `abandoned` too."""
        events = self.events
        abandoned = ["abandoned" for event in events if event.get("abandoned")]
        return Counter([event["event"] for event in events] + abandoned)

    @property
    def frames_a_move(self):
        """The mean from move to move, from the second game on."""
        events = [event for event in self.events if event["event"] in ("move", "deal")]
        second = [index for index, event in enumerate(events) if event["event"] == "deal"][1]
        pairs = (pair for pair in pairwise(events[second:]) if pair[0]["event"] == pair[1]["event"])
        return mean(later["frame"] - earlier["frame"] for earlier, later in pairs)

    def await_moves(self, moves):
        wait_for(lambda: self.counts["move"] >= moves, f"move {moves}")


@contextmanager
def replica(reference_data, display, folder, *options, deals=()):
    """Run the replica, dealing those boards first. They may be in mid-game."""
    (folder / "deals.txt").write_text("\n".join(map(_as_line, deals)))
    command = [sys.executable, reference_data / "replica" / "replica.py", *options]
    command += ["--deals", folder / "deals.txt", "--log", folder / "replica.jsonl"]
    (folder / "replica.jsonl").write_text("")
    referee = Referee((folder / "replica.jsonl").read_text)
    with running(command, display):
        wait_for(lambda: referee.events, "the replica")
        yield referee


def _as_line(board):
    out_of_play = (suit for suit in SUITS if all(suit not in pile for pile in board.piles))
    piles = [(next(out_of_play),) * SUIT_SIZE if pile == LOCKED else pile for pile in board.piles]
    return " | ".join(map(" ".join, piles))
