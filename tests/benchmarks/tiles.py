"""How many boards of picture tiles are read, refused and misread, and at what cost.

    python -m tests.benchmarks.tiles [--count 500] [--seed 0] [--keep FOLDER]

The boards are cut from the photographs and drawings of Debian's gnome-taquin, mate-backgrounds and
tuxpaint-stamps-default. Each lies among other windows on a 1080p screen, and most are then
rescaled or saved as JPEG. Each is also offered a wrong goal: another picture, another part of its
own, its own mirrored, or the screenshot itself. A screenshot with a thumbnail is also read with no
goal. No tile looks like the blank. Peak memory includes drawing the screens.
"""

import argparse
import random
import resource
import time
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from PIL import Image

from exabot.errors import UnreadableError
from exabot.puzzles.sliding.reader import read_sliding
from exabot.puzzles.sliding.reader.picture_tiles import read_by_thumbnail, read_picture_tiles
from tests.support.screenshots import as_jpeg
from tests.support.styles.canvas import WHITE, colour
from tests.support.styles.picture_tiles import (
    TileStyle,
    looks_the_same,
    on_desktop,
    resized,
    shuffled,
)
from tests.support.styles.sliding import draw_board, random_board

FORMS = ["file", "picture on screen", "solved on screen"]
SHARE = Path("/usr/share")
PHOTOGRAPHS = sorted(
    [*SHARE.glob("backgrounds/mate/nature/*.jpg"), *SHARE.glob("gnome-taquin/themes/cats/*.jpg")]
)
DRAWINGS = [
    path
    for path in sorted(SHARE.glob("tuxpaint/stamps/**/*.png"))
    if path.stat().st_size > 30_000 and "symbols" not in path.parts
]


@cache
def photograph(path):
    picture = Image.open(path)
    picture.thumbnail((1200, 1200), reducing_gap=1)
    return np.array(picture.convert("RGB"))[..., ::-1]


def random_picture(rng, source):
    """A part of a photograph, or a drawing on plain paper."""
    if source in DRAWINGS:
        drawing = Image.open(source).convert("RGBA")
        paper = Image.new("RGBA", drawing.size, rng.choice([WHITE, colour(rng), colour(rng)]))
        picture = np.array(Image.alpha_composite(paper, drawing))[..., 2::-1]
        return resized(picture, 600 * np.clip(drawing.width / drawing.height, 0.7, 1.5), 600)
    whole = photograph(source)
    height = round(len(whole) * rng.uniform(0.6, 1))
    width = min(whole.shape[1], round(height * rng.choice([1, 1, 4 / 3, 3 / 2, 3 / 4])))
    x, y = rng.randint(0, whole.shape[1] - width), rng.randint(0, len(whole) - height)
    return whole[y : y + height, x : x + width].copy()


class Case:
    """A screenshot, its goal, a wrong goal, and the truth."""

    def __init__(self, seed):
        rng = random.Random(seed)
        sources = rng.choice([PHOTOGRAPHS, PHOTOGRAPHS, DRAWINGS])
        while (picture := random_picture(rng, source := rng.choice(sources))).std((0, 1)).max() < 8:
            pass
        rows = rng.randint(3, 6)
        self.columns = columns = rng.choice([rows, rows, rng.randint(3, 6)])
        count = rows * columns
        self.missing = rng.choice([count - 1] * 6 + [0, rng.randrange(count)])
        self.order = shuffled(rng, rows, columns, self.missing, rng.choice([400] * 12 + [6, 0]))
        while True:
            self.style = TileStyle.random(rng, rows, columns, picture.shape[1] / len(picture))
            self.pieces = self.style.pieces(picture, rows, columns)
            # Nobody could play where a tile looks like the blank.
            if all(np.abs(piece - np.array(self.style.blank)).mean() > 8 for piece in self.pieces):
                break

        def shot(*parts):
            return on_desktop(rng, parts, photograph(rng.choice(PHOTOGRAPHS)))[0]

        def sized(height):
            return resized(picture, height * picture.shape[1] / len(picture), height)

        board = self.style.draw(picture, self.order, columns, self.missing)[0]
        previews = [sized(rng.uniform(100, 400))] * (rng.random() < 0.3)
        self.image, self.has_thumbnail = shot(board, *previews), bool(previews)
        scale = rng.choice([1, 1, 0.67, 0.8, 1.25])
        self.image = resized(self.image, 1920 * scale, 1080 * scale)
        if rng.random() < 0.6:
            self.image = as_jpeg(self.image, rng.randint(60, 95))

        self.form = rng.choice([FORMS[0]] * 3 + FORMS)
        if self.form == "solved on screen" and self.missing in (0, count - 1):
            self.goal = shot(self.style.draw(picture, range(count), columns, self.missing)[0])
        elif self.form == "file":
            self.goal = as_jpeg(sized(rng.choice([240, 500, 800, 1200])), 90)
        else:
            self.form, self.goal = "picture on screen", shot(sized(rng.uniform(250, 700)))
        other = random_picture(rng, rng.choice([each for each in sources if each != source]))
        part = picture[len(picture) // 4 :, picture.shape[1] // 4 :]
        symmetric = cv2.absdiff(picture, cv2.flip(picture, 1)).mean() < 5
        mirrored = other if symmetric else cv2.flip(picture, 1)
        self.wrong_goal = rng.choice([other, other, part, mirrored]).copy()
        if not previews and rng.random() < 0.2:
            self.wrong_goal = self.image
        self.numbered = shot(draw_numbered(rng))

    def outcome(self, board):
        if isinstance(board, UnreadableError):
            return "refused"
        rim = max(self.style.frame + self.style.radius // 3, self.style.width // 20)
        truth = self.order, self.missing, self.pieces
        is_true = board.width == self.columns and looks_the_same(board, *truth, rim)
        return "read" if is_true else "misread"


def draw_numbered(rng):
    image = draw_board(rng, random_board(rng).rows)
    scale = min(1, 850 / max(image.shape))
    return resized(image, image.shape[1] * scale, len(image) * scale)


def timed(read, *pictures):
    """The board or the refusal, and the processor's seconds."""
    started = time.process_time()
    try:
        result = seen.board if (seen := read(*pictures)) else UnreadableError("no tiles")
    except UnreadableError as refusal:
        result = refusal.with_traceback(None)
    return result, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="the first board's seed")
    parser.add_argument("--keep", type=Path, help="a folder for the pictures that went wrong")
    options = parser.parse_args()
    if not (PHOTOGRAPHS and DRAWINGS):
        parser.error(f"install the packages that are named at the top of {__file__}")
    cv2.setNumThreads(1)

    outcomes, seconds = Counter(), {"numbered": [], "file": [], "screenshot": []}
    for seed in range(options.seed, options.seed + options.count):
        case = Case(seed)
        board, spent = timed(read_picture_tiles, case.image, case.goal)
        result = case.outcome(board)
        if case.has_thumbnail:
            unaided = case.outcome(timed(read_by_thumbnail, case.image)[0])
            outcomes.update(["thumbnail", ("thumbnail", unaided)])
        wrong = timed(read_picture_tiles, case.image, case.wrong_goal)[0]
        accepted = not isinstance(wrong, UnreadableError)
        outcomes.update([result, "accepted"] if accepted else [result])
        outcomes.update([case.form, (case.form, result)])
        outcomes["named"] += not accepted and "not cut from" in str(wrong)
        if len(case.image) == 1080:
            seconds["file" if case.form == "file" else "screenshot"].append(spent)
            seconds["numbered"].append(timed(read_sliding, case.numbered)[1])
        if options.keep and (result != "read" or accepted):
            print(seed, result, case.form, repr(str(board)), "wrong goal accepted" * accepted)
            options.keep.mkdir(parents=True, exist_ok=True)
            for name in ("image", "goal", "wrong_goal"):
                cv2.imwrite(str(options.keep / f"{seed}-{name}.png"), getattr(case, name))
    report(outcomes, seconds, options.count)


def report(outcomes, seconds, count):
    for result in ("read", "refused", "misread"):
        print(f"{result:8} {outcomes[result]:4} ({outcomes[result] / count:6.1%})")
    for form in (*FORMS, "thumbnail"):
        read, misread = outcomes[form, "read"], outcomes[form, "misread"]
        print(f"goal as {form}: {read} of {outcomes[form]} read, {misread} misread")
    print(f"wrong goal: {outcomes['accepted']} accepted, {outcomes['named']} refused by that cause")
    numbered = median(seconds.pop("numbered"))
    for form, spent in seconds.items():
        if spent:
            ratio = median(spent) / numbered
            print(f"1080p, goal as a {form}: {ratio:.1f} times a numbered board's {numbered:.3f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
