"""The solitaire reader's speed and accuracy: `python -m tests.benchmarks.reader [TRIALS]`.

It needs EXABOT_REFERENCE_DATA, and fails on any misread.
"""

import os
import random
import sys
import timeit
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median

from exabot.puzzles.solitaire.reader import (
    Memory,
    locate_table,
    read_piles,
    read_solitaire,
    read_win_count,
)
from tests.support import video
from tests.support.distortions import mixture
from tests.support.replica_frames import LOOKS, ReplicaFrames, moments_of_a_game
from tests.support.screenshots import acceptable, as_on_some_screen, labelled, outcome, rescaled


def time_reading(image):
    transform, memory = locate_table(image), Memory()
    for title, work in {
        "find the table, read it and its counter": lambda: read_solitaire(image),
        "read a table in a known place": lambda: read_piles(image, transform),
        "the same, with the last frame remembered": lambda: read_piles(image, transform, memory),
        "read the counter": lambda: read_win_count(image, transform),
    }.items():
        print(f"{title}: {1000 * median(timeit.repeat(work, number=1, repeat=100)):.1f} ms")


def verdict(seen, truth):
    return "right" if seen == truth else "refused" if seen in ("refused", None) else "wrong"


def spoiled(pictures, trials, spoil):
    chance = random.Random(0)
    for _ in range(trials):
        _, image, expect, board = chance.choice(pictures)
        yield verdict(outcome(spoil(image, chance)), acceptable(expect, board)[0])


def ruined(image, chance):
    return as_on_some_screen(image, chance, heights=(520, 1080), qualities=(5, 40))


def replica_games(folder, games):
    for seed in range(games):
        looks = " ".join(random.Random(seed).sample(LOOKS, 4))
        for image, truth in moments_of_a_game(ReplicaFrames(folder, f"{looks} --seed {seed}")):
            yield verdict(outcome(image), truth)


def counters(folder, trials):
    chance = random.Random(0)
    for _ in range(trials):
        wins = chance.randrange(10 ** chance.randint(1, 4))
        image = ReplicaFrames(folder, f"--wins {wins}").frame()
        image = rescaled(image, chance.choice([720, 768, 900, 1080, 1440]))
        yield verdict(read_win_count(image, locate_table(image)), wins)


def recorded(folder):
    """A board is right if legal moves lead to it from the one read before."""
    seen = [outcome(frame) for frame in video.frames(folder)]
    yield from (each for each in seen if each == "refused")
    for before, after in pairwise(each for each in seen if each != "refused"):
        yield "right" if video.follows(before, after) else "wrong"


def main(trials=200):
    folder = Path(os.environ["EXABOT_REFERENCE_DATA"])
    pictures = list(labelled(folder / "screens" / "solitaire"))
    deals = [picture for picture in pictures if picture[0].startswith("deal-")]
    time_reading(next(image for _, image, _, _ in deals if len(image) == 1080))
    wrong = 0
    for title, verdicts in {
        "screenshots, 768 to 2160 lines, JPEG 60 to 100": spoiled(deals, trials, as_on_some_screen),
        "screenshots, three distortions at once": spoiled(deals, trials, mixture),
        "all pictures, 520 to 1080 lines, JPEG 5 to 40": spoiled(pictures, trials, ruined),
        "the replica, four looks at once": replica_games(folder, trials // 20),
        "the replica's counter, 0 to 9999, 720 to 1440 lines": counters(folder, trials),
        "every frame of the recording": recorded(folder),
    }.items():
        counts = Counter(right=0, refused=0, wrong=0)
        counts.update(verdicts)
        print(f"{title}: {dict(counts)}", flush=True)
        wrong += counts["wrong"]
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
