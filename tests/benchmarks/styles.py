"""How many pictures, in styles made up at random, are read, refused and misread.

    python -m tests.benchmarks.styles [--count 150] [--seed 0] [--kinds KIND ...] [--keep FOLDER]

The text is set in those of the families below that are found, none of which the templates were
drawn from. Debian has them as fonts-b612, fonts-cabin, fonts-cantarell, fonts-cmu,
fonts-crosextra-caladea, fonts-crosextra-carlito, fonts-dosis, fonts-firacode, fonts-go,
fonts-inter, fonts-karla, fonts-lato, fonts-league-spartan, fonts-manrope, fonts-play,
fonts-quicksand, fonts-roboto-slab, fonts-sil-charis, fonts-urw-base35 and fonts-vollkorn.
"""

import argparse
import random
import re
import time
from collections import Counter
from itertools import permutations
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from exabot_solver import Pancakes
from tests.support.readers import board_in
from tests.support.styles.canvas import stretched, worn
from tests.support.styles.charts import draw_chart
from tests.support.styles.others import OTHERS, symbol
from tests.support.styles.pancake import EXTRAS, draw_stack, random_stack
from tests.support.styles.sliding import draw_board, random_board

FAMILIES = (
    "B612", "C059", "Cabin", "Caladea", "Cantarell", "Carlito", "CharisSIL", "Dosis", "FiraCode",
    "Go", "Inter", "Karla", "Lato", "LeagueSpartan", "Manrope", "P052", "Play", "Quicksand",
    "RobotoSlab", "URWBookman", "URWGothic", "Vollkorn",
)  # fmt: skip
UNSEEN_FONT = re.compile(
    rf"(({'|'.join(FAMILIES)})-(Regular|Roman|Book|Medium|Demi|Bold|Italic)|cmun(rm|ss|tt))\.[ot]tf"
)


def sliding(rng, font):
    board = random_board(rng)
    return draw_board(rng, board.rows, font), board


def pancake(rng, font, extras=()):
    board = random_stack(rng)
    return draw_stack(rng, board.stack, font, extras), board


def chart(rng, _font):
    board = random_stack(rng)
    return draw_chart(rng, board.stack), board


def stretched_stack(rng, font):
    image, board = pancake(rng, font)
    return stretched(rng, image), board


def cut_stack(rng, font):
    return pancake(rng, font, ["spatula"])


def adorned_stack(rng, font):
    return pancake(rng, font, [rng.choice(EXTRAS)])


def stack_in_mid_flip(rng, font):
    """It need not be read, but a part of it must not pass for the whole."""
    return pancake(rng, font, ["spatula", "shifted"])


def turning_stack(rng, font):
    return pancake(rng, font, ["turning"])


def other(rng, font):
    return rng.choice(OTHERS)(rng, font), None


def scrap(rng, font):
    """A small piece of another thing, in which a letter or a corner fills the picture."""
    image, _ = rng.choice([other, other, sliding])(rng, font)
    height, width = (rng.randint(24, min(side, 160)) for side in image.shape[:2])
    y, x = rng.randint(0, len(image) - height), rng.randint(0, image.shape[1] - width)
    return image[y : y + height, x : x + width], None


def icon(rng, font):
    return symbol(rng, font), None


def several_stacks(rng, font):
    """Steps of a solution, of which nobody could tell the one that is meant."""
    _, *unsorted = permutations(range(1, rng.randint(4, 7) + 1))
    orders, style = rng.sample(unsorted, rng.randint(2, 4)), rng.random()
    extras = rng.choice([[], [], ["spatula"]])
    steps = [draw_stack(random.Random(style), order, font, extras) for order in orders]
    if rng.random() < 0.4:
        small = cv2.resize(steps[0], None, None, *[rng.uniform(0.6, 0.9)] * 2, cv2.INTER_AREA)
        below, beside = np.subtract(steps[0].shape, small.shape)[:2]
        steps[0] = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return np.concatenate(steps, axis=rng.randrange(2)), None


KINDS = {
    draw.__name__: draw
    for draw in (
        sliding,
        pancake,
        chart,
        stretched_stack,
        cut_stack,
        adorned_stack,
        stack_in_mid_flip,
        turning_stack,
        several_stacks,
        other,
        scrap,
        icon,
    )
}


def outcome(image, truth, seconds, is_icon):
    """The puzzle is not named. Any board but the true one, from either reader, is a misreading."""
    started = time.perf_counter()
    told = board_in(image)
    seconds.append(time.perf_counter() - started)
    # The pancake reader comes last, so it has had no turn if another found something. An icon
    # is a stack if the user says so.
    is_settled = isinstance(told, Pancakes) or is_icon
    boards = [told, told if is_settled else board_in(image, "pancake")]
    if any(board not in (truth, None) for board in boards):
        return "misread"
    return "read" if told else "refused"


def measure(draw, seeds, fonts, keep):
    outcomes, seconds = Counter(), []
    for seed in seeds:
        rng = random.Random(seed)
        image, truth = draw(rng, rng.choice(fonts))
        image = worn(rng, image)
        result = outcome(image, truth, seconds, draw is icon)
        outcomes[result] += 1
        if keep and result != ("read" if truth else "refused"):
            cv2.imwrite(str(keep / f"{draw.__name__}-{seed}-{result}.png"), image)
    return outcomes, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=150, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=0, help="the first picture's seed")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that went wrong")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    found = {path.name: path for path in options.fonts.rglob("*") if UNSEEN_FONT.match(path.name)}
    if not found:
        parser.error(f"none of the fonts named at the top of {__file__} is in {options.fonts}")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)

    fonts = [found[name] for name in sorted(found)]
    seeds = range(options.seed, options.seed + options.count)
    print(f"{len(seeds)} pictures of each kind, in {len(fonts)} fonts")
    for draw in map(KINDS.get, options.kinds):
        outcomes, seconds = measure(draw, seeds, fonts, options.keep)
        shares = (
            f"{result} {outcomes[result]:4} ({outcomes[result] / len(seeds):6.1%})"
            for result in ("read", "refused", "misread")
        )
        timing = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        print(f"{draw.__name__:17}", *shares, timing, sep="   ", flush=True)


if __name__ == "__main__":
    main()
