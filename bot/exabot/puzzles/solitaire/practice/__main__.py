"""Open the practice table: `python -m exabot.puzzles.solitaire.practice`."""

import argparse
import contextlib
import math

from exabot.errors import NotReadyError
from exabot.puzzles.solitaire.practice.dealing import shuffled_deals
from exabot.puzzles.solitaire.practice.launch import READY
from exabot.puzzles.solitaire.practice.table import DEAL_SECONDS, PracticeTable
from exabot.puzzles.solitaire.practice.window import Pair, TableWindow

_SIDES = range(100, 8193)


def size(text: str) -> Pair:
    width, height = map(int, text.lower().split("x"))
    if width not in _SIDES or height not in _SIDES:
        raise argparse.ArgumentTypeError(f"each side is {_SIDES[0]} to {_SIDES[-1]} pixels")
    return width, height


def position(text: str) -> Pair:
    x, y = map(int, text.split(","))
    return x, y


def duration(text: str) -> float:
    if not 0 <= (seconds := float(text)) < math.inf:
        raise argparse.ArgumentTypeError("give 0 or more seconds")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m exabot.puzzles.solitaire.practice", description="Play the solitaire."
    )
    parser.add_argument("--size", type=size, metavar="WxH", help="default: to fit the screen")
    parser.add_argument("--at", type=position, metavar="X,Y", help="default: centred")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same deals")
    parser.add_argument(
        "--deal-seconds",
        type=duration,
        default=DEAL_SECONDS,
        metavar="S",
        help="default: %(default)s",
    )
    options = parser.parse_args()
    table = PracticeTable(shuffled_deals(options.seed), options.deal_seconds)
    try:
        window = TableWindow(table, options.size, options.at)
    except NotReadyError as error:
        raise SystemExit(error) from None
    window.run(on_shown=lambda: print(READY, flush=True))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
