"""The solitaire reader's speed and accuracy: `python -m tests.benchmarks.reader [TRIALS]`."""

import os
import random
import sys
import timeit
from collections import Counter
from pathlib import Path
from statistics import median

from exabot.puzzles.solitaire.reader import read_solitaire
from exabot.puzzles.solitaire.reader.locating import is_in_place, locate_table
from exabot.puzzles.solitaire.reader.reader import read_piles
from tests.support.screenshots import acceptable, as_on_some_screen, labelled, outcome


def milliseconds(work):
    return 1000 * median(timeit.repeat(work, number=1, repeat=200))


def time_reading(image):
    place = locate_table(image)
    print(f"find and read at 1080p: {milliseconds(lambda: read_solitaire(image)):.1f} ms")
    known = milliseconds(lambda: is_in_place(image, place) and read_piles(image, place))
    print(f"check a known place and read: {known:.1f} ms")


def count_outcomes(title, pictures, trials, **harm):
    chance, counts = random.Random(title), Counter(right=0, refused=0, wrong=0)
    for _ in range(trials):
        _, image, expect, board = chance.choice(pictures)
        seen = outcome(as_on_some_screen(image, chance, **harm))
        right = seen == acceptable(expect, board)[0]
        counts["right" if right else "refused" if seen == "refused" else "wrong"] += 1
    print(f"{title}: {dict(counts)}", flush=True)
    return counts["wrong"]


def main(trials=300):
    pictures = list(labelled(Path(os.environ["EXABOT_REFERENCE_DATA"]) / "screens" / "solitaire"))
    deals = [picture for picture in pictures if picture[0].startswith("deal-")]
    time_reading(next(image for _, image, _, _ in deals if len(image) == 1080))
    wrong = count_outcomes("screenshots, 768 to 2160 lines, JPEG 60 to 100", deals, trials)
    ruin = {"heights": (520, 1080), "qualities": (5, 40)}
    wrong += count_outcomes(
        "all pictures, 520 to 1080 lines, JPEG 5 to 40", pictures, trials, **ruin
    )
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
