"""The third-party stand-in for the game, whose own log is the referee."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager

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
    def __init__(self, log):
        self._log = log

    @property
    def events(self):
        text = self._log.read_text() if self._log.exists() else ""
        return [json.loads(line) for line in text.split("\n")[:-1]]

    @property
    def counts(self):
        """How often each event happened. An unfinished game given up counts as `abandoned` too."""
        events = self.events
        abandoned = ["abandoned" for event in events if event.get("abandoned")]
        return Counter([event["event"] for event in events] + abandoned)

    def await_moves(self, moves):
        wait_for(lambda: self.counts["move"] >= moves, f"move {moves}")


@contextmanager
def replica(reference_data, display, folder, *options, deals=()):
    """Run the replica, dealing those boards first. They may be in mid-game."""
    (folder / "deals.txt").write_text("\n".join(map(_as_line, deals)))
    command = [sys.executable, reference_data / "replica" / "replica.py", *options]
    command += ["--deals", folder / "deals.txt", "--log", folder / "replica.jsonl"]
    referee = Referee(folder / "replica.jsonl")
    with running(command, display):
        wait_for(lambda: referee.events, "the replica")
        yield referee


def _as_line(board):
    out_of_play = (suit for suit in SUITS if all(suit not in pile for pile in board.piles))
    piles = [(next(out_of_play),) * SUIT_SIZE if pile == LOCKED else pile for pile in board.piles]
    return " | ".join(map(" ".join, piles))
