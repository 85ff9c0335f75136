"""Reads a stack of pancakes from any program's picture, if it is one stack, whole and at rest."""

from itertools import combinations

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Image, Transform
from exabot.puzzles.pancake.reader import faces
from exabot.puzzles.pancake.reader.leftovers import DoubtError, whole_stack
from exabot.puzzles.pancake.reader.slabs import Segmentation
from exabot.puzzles.pancake.reader.stacks import MIN_PANCAKES, Stack, find_stacks, shows_flush_bars
from exabot.vision.observation import Label, Observation, around
from exabot_solver.pancake.rules import Pancakes

MAX_WORKING_PIXELS = 1_500_000
BORDER_PIXELS = 4
MAX_ICON_BARS = 5
MAX_ICON_PIXELS = 256


def read_pancakes(image: Image) -> Observation[Pancakes]:
    """The stack as ranks from 1, top first, with each pancake's box as a label."""
    picture, to_image = _prepared(image)
    segmentation, boards = Segmentation(picture), dict[Stack, Pancakes]()
    try:
        for found in find_stacks(picture, segmentation):
            stack = whole_stack(picture, found, segmentation)
            boards[stack] = Pancakes(_ranks(picture, stack))
        if not boards:
            raise NotFoundError("no stack of three or more centred pancakes was found")
        found = min(boards, key=lambda stack: (boards[stack].won, -stack.area))
        copy_or_goal = boards[found], Pancakes(sorted(boards[found].stack))
        if other := next((stack for stack in boards if boards[stack] not in copy_or_goal), None):
            raise DoubtError("there are different boards; crop the picture to one", other.box)
    except DoubtError as doubt:
        area, place = to_image.box(found.box), to_image.box(doubt.place or found.box)
        message = f"the pancake stack {around(area)} is not certain: {doubt}"
        raise UnreadableError(message, place) from None
    labels = tuple(map(Label, map(str, boards[found].stack), map(to_image.box, found)))
    return Observation(boards[found], to_image.box(found.box), labels)


def refuse_icon(image: Image, seen: Observation[Pancakes]) -> None:
    """Raise `UnreadableError` for what may be the icon for a filter, a signal or centred text.

    Such an icon is a few bare bars of one ink, set apart in a square: small, or else tapering.
    """
    bars, ranks = Stack(label.box for label in seen.labels), list(seen.board.stack)
    picture = np.ascontiguousarray(image[..., :3])
    tapers = sorted(ranks) in (ranks, ranks[::-1])
    is_long_series = len(bars) == MAX_ICON_BARS and bars.has_even_widths
    is_small = bars.box.width <= MAX_ICON_PIXELS and not is_long_series
    if (
        len(bars) <= MAX_ICON_BARS
        and (tapers or len(bars) == MIN_PANCAKES or is_small)
        and bars.box.width < 2 * bars.box.height
        and bars.thickness - faces.BLUR_PIXELS < 0.75 * bars.pitch
        # One bar may be dimmed, or so curved that its middle shows the paper.
        and any(faces.same_colour(picture, bars.without(bar)) for bar in bars)
        and not faces.printed_sizes(picture, bars)
    ):
        raise UnreadableError(
            f"the few plain bars {around(seen.area)} may be an icon; "
            "if they are a stack, add --puzzle pancake",
            seen.area,
        )


def refuse_flush_bars(image: Image) -> None:
    """Raise `UnreadableError` for bars that would be a stack if they were centred."""
    picture, _ = _prepared(image)
    for turns, bars in ((0, "are flush left"), (2, "are flush right"), (3, "stand side by side")):
        if shows_flush_bars(np.ascontiguousarray(np.rot90(picture, turns))):
            raise UnreadableError(
                f"the bars in the picture {bars}, as in any bar chart, and only a centred stack "
                "is read; if they are pancakes, type their sizes instead"
            )


def _prepared(image: Image) -> tuple[Image, Transform]:
    """The picture shrunk, with a border in case the stack reaches its edge; and the way back."""
    height, width = image.shape[:2]
    shrink = max(1.0, (width * height / MAX_WORKING_PIXELS) ** 0.5)
    size = (max(1, round(width / shrink)), max(1, round(height / shrink)))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., :3]
    sides = np.median(small[:, [0, -1]], axis=(0, 1)).round().tolist()
    framed = cv2.copyMakeBorder(small, *(BORDER_PIXELS,) * 4, cv2.BORDER_CONSTANT, value=sides)
    shift = -shrink * BORDER_PIXELS
    return np.asarray(framed), Transform.uniform(shrink, shift, shift)


def _ranks(image: Image, stack: Stack) -> list[int]:
    """From 1, top first: by the sizes printed on the pancakes, or else by their widths."""
    if not (sizes := faces.printed_sizes(image, stack)):
        sizes = [slab.width for slab in stack]
        for (upper, one), (lower, other) in combinations(enumerate(stack, 1), 2):
            overhangs_both_ends = (one.x - other.x) * (one.right - other.right) < 0
            if abs(one.width - other.width) <= faces.BLUR_PIXELS or not overhangs_both_ends:
                reason = f"pancakes {upper} and {lower} from the top are too alike in width"
                raise DoubtError(reason, other)
    return [1 + sorted(set(sizes)).index(size) for size in sizes]
