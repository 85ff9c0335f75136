"""The pace on Wayland against X11: the same deals on the replica, under mutter and under Xvfb.

python -m tests.benchmarks.wayland [--games N]
"""

import argparse
import os
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from tests.support.command_line import exabot_process
from tests.support.mutter import wayland_session
from tests.support.replica import replica
from tests.support.solitaires import deal
from tests.support.xvfb import virtual_display

SCREEN = (1920, 1080)


def pace(name, session, games):
    """Mean seconds from move to move and from win to win, by the replica's log."""
    data, deals = Path(os.environ["EXABOT_REFERENCE_DATA"]), map(deal, range(games))
    with (
        patch.dict(os.environ, session, SDL_VIDEODRIVER="x11"),
        tempfile.TemporaryDirectory() as folder,
        replica(data, session["DISPLAY"], Path(folder), deals=list(deals)) as referee,
    ):
        result = exabot_process("run", "--games", games, "--json")
        events = [event for event in referee.events if event["event"] in ("move", "win")]
    if result.code:
        sys.exit(f"{name}: {result.err}")
    wins = [event["t"] for event in events if event["event"] == "win"]
    move = fmean(b["t"] - a["t"] for a, b in pairwise(events) if a["event"] == b["event"] == "move")
    win = fmean(later - earlier for earlier, later in pairwise(wins))
    print(
        f"{name:8}{move * 1000:5.0f} ms a move, {win:.2f} s a win, {result.json['retries']} retries"
    )
    return move, win


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, choices=range(2, 11), metavar="2..10")
    games = parser.parse_args().games
    for variable in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        os.environ.pop(variable, None)
    with virtual_display(*SCREEN) as display:
        x11 = pace("X11", {"DISPLAY": display}, games)
    with wayland_session(*SCREEN) as session:
        wayland = pace("Wayland", session, games)
    print(f"Wayland / X11: {wayland[0] / x11[0]:.2f} a move, {wayland[1] / x11[1]:.2f} a win")


if __name__ == "__main__":
    main()
