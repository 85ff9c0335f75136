"""Finds stacks among slabs: runs that are equally thick, evenly spaced and centred."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median, median_low

import numpy as np

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader.faces import (
    BLUR_PIXELS,
    SAME_LENGTH_SHARE,
    are_plain,
    has_side,
    same_length,
)
from exabot.puzzles.pancake.reader.slabs import Segmentation, mirrored_piles

MIN_PANCAKES = 3
MIN_WIDTH_PIXELS = 64
MIN_THICKNESS_RATIO = 0.55
"""A spatula or a neighbour can hide all but this much of a pancake."""
MAX_THICKNESS_RATIO = 1.6
"""A spatula can add to a pancake's thickness, or to the step to the next, up to this ratio."""
MIN_REGULARITY = 0.5
FLAWLESS_REGULARITY = 0.9
SMALL_STACK_SHARE = 0.02
"""Shapes that cover less of the picture than this often line up by chance."""
THUMBNAIL_AREA_RATIO = 0.2


class Stack(tuple[Box, ...]):
    """Two or more slabs that may be pancakes, top first."""

    def __init__(self, _slabs: Iterable[Box]) -> None:
        by_width = self.narrowest, *_, self.widest = sorted(self, key=lambda slab: slab.width)
        self.box = Box.between(self.widest.x, self[0].y, self.widest.right, self[-1].bottom)
        self.area = sum(slab.area for slab in self)
        self.thickness = median(slab.height for slab in self)
        self.steps = [lower.centre.y - upper.centre.y for upper, lower in pairwise(self)]
        self.pitch = median_low(self.steps)
        self.width_steps = sorted(wide.width - narrow.width for narrow, wide in pairwise(by_width))
        self.distinct_widths = 1 + sum(step > BLUR_PIXELS for step in self.width_steps)

    def plus(self, slab: Box) -> "Stack":
        return Stack(sorted([*self, slab], key=lambda each: each.y))

    def without(self, slab: Box) -> "Stack":
        return Stack(other for other in self if other != slab)

    def is_as_thick(self, slab: Box) -> bool:
        return abs(slab.height - self.thickness) <= 2 * BLUR_PIXELS + self.thickness / 10

    def continues_with(self, slab: Box) -> bool:
        """Whether the slab lies just where one more pancake would, above the stack or below."""
        step = max(self[0].centre.y - slab.centre.y, slab.centre.y - self[-1].centre.y)
        is_next = same_length(step, self.pitch) and in_line(slab, self.narrowest)
        return is_next and self.is_as_thick(slab)

    def coincides(self, other: "Stack") -> bool:
        """Whether both are views of one stack, even if one has the whole table counted in."""
        narrow, wide = sorted((self.box, other.box), key=lambda box: box.width)
        return bool(narrow.overlap(wide).area) and narrow.x <= wide.centre.x <= narrow.right

    @property
    def has_even_widths(self) -> bool:
        """Whether the widths grow in equal steps, as they do in most drawings."""
        steps = self.width_steps
        return steps[-1] - steps[0] <= 2 * BLUR_PIXELS + SAME_LENGTH_SHARE * median(steps)

    @property
    def lacks_a_width(self) -> bool:
        """Whether the widths would be even with one more."""
        *lesser, greatest = self.width_steps
        is_double = all(same_length(step, greatest / 2) for step in lesser)
        return len(lesser) >= MIN_PANCAKES and is_double and not self.has_even_widths

    @property
    def regularity(self) -> float:
        """1 if the thicknesses are equal to a pixel, and the steps too; less as they vary."""
        errors = [(abs(slab.height - self.thickness) - 1) / self.thickness for slab in self]
        errors += [(abs(step - self.pitch) - 1) / self.pitch for step in self.steps]
        return 1 - 2 * sum(max(0, error) for error in errors) / len(self)


def in_line(slab: Box, other: Box) -> bool:
    return abs(slab.centre.x - other.centre.x) <= BLUR_PIXELS + max(slab.width, other.width) / 25


def find_stacks(image: Image, segmentation: Segmentation) -> Iterator[Stack]:
    """The best view of each stack in the picture, the largest first, and no thumbnails."""
    runs = dict.fromkeys(run for pile in segmentation.piles for run in _even_runs(pile))
    stable = {s: sum(map(segmentation.is_stable, s)) / len(s) for s in runs if _has_stack_shape(s)}
    left = [stack for stack in stable if not _may_be_chance(image, stack, stable[stack])]
    least = THUMBNAIL_AREA_RATIO * max((stack.area for stack in left), default=0)
    while left and (largest := max(left, key=lambda stack: stack.area)).area >= least:
        views = [s for s in left if s.coincides(largest) and s.area >= 0.6 * largest.area]
        best = max(views, key=lambda view: _quality(view) * (1 + stable[view]))
        yield best
        # A second stack must not be overlooked, so beside the first it takes less to count as one.
        left += [s for s in stable if stable[s] > 1 / 2 and same_length(s.pitch, best.pitch)]
        left += [s for s in stable if stable[s] == 1 and _is_flawless(s) and len(s) > MIN_PANCAKES]
        stable = {s: stable[s] for s in stable if not s.coincides(best)}
        left = [stack for stack in left if stack in stable]


def shows_flush_bars(image: Image) -> bool:
    """Whether the picture shows what would be a stack, if its bars were not flush left."""
    for run in (run for pile in mirrored_piles(image) for run in _even_runs(pile)):
        bars = Stack(slab._replace(x=slab.centre.x, width=slab.width / 2) for slab in run)
        is_large = bars.area > SMALL_STACK_SHARE * image[..., 0].size
        is_even = _has_stack_shape(run) and run.regularity > FLAWLESS_REGULARITY
        if is_large and is_even and are_plain(image, bars):
            return True
    return False


def _even_runs(pile: Sequence[Box]) -> Iterator[Stack]:
    """Each slab in turn is the model, and those like it above and below make a run with it."""
    runs = dict.fromkeys(_run_like(model, pile) for model in pile if model.height > 1)
    for run in (Stack(run) for run in runs if len(run) >= MIN_PANCAKES):
        ratios = (max(step / run.pitch, run.pitch / step) for step in run.steps)
        gaps = [at for at, ratio in enumerate(ratios, 1) if ratio >= MAX_THICKNESS_RATIO]
        parts = (run[start:stop] for start, stop in pairwise([0, *gaps, len(run)]))
        yield from (Stack(part) for part in parts if len(part) >= MIN_PANCAKES)


def _has_stack_shape(stack: Stack) -> bool:
    """A menu's buttons have much the same widths, and a chart's bars are flush on one side."""
    straighter, more_ragged = sorted(np.ptp([(slab.x, slab.right) for slab in stack], axis=0))
    return (
        stack.distinct_widths >= max(MIN_PANCAKES, len(stack) / 2)
        and not same_length(stack.narrowest.width, stack.widest.width)
        and straighter >= more_ragged / 2
        and stack.regularity >= MIN_REGULARITY
        and stack.box.width >= MIN_WIDTH_PIXELS
    )


def _quality(stack: Stack) -> float:
    """A view that repeats widths has cut pancakes in two, as a grid line through each does."""
    return stack.distinct_widths**2 / len(stack) * stack.regularity


def _run_like(model: Box, pile: Sequence[Box]) -> tuple[Box, ...]:
    thick = [slab for slab in pile if slab.height >= MIN_THICKNESS_RATIO * model.height]
    limit = MAX_THICKNESS_RATIO * model.height
    runs = groupby(thick, lambda slab: in_line(slab, model) and slab.height <= limit)
    return next(run for run in (tuple(slabs) for _, slabs in runs) if model in run)


def _may_be_chance(image: Image, stack: Stack, stable_share: float) -> bool:
    """Small or scattered shapes line up by chance, and so does noise, but not without a flaw."""
    is_small = stack.area < SMALL_STACK_SHARE * image[..., 0].size
    is_slight = is_small or stack.pitch > 3 * stack.thickness
    if len(stack) == MIN_PANCAKES and stable_share < 1:
        return True
    # Lines of text are not plain, and neither are hatched pancakes. Only these have even widths.
    if not are_plain(image, stack):
        is_series = stack.has_even_widths and len(stack) > MIN_PANCAKES + 1
        return not (is_series and stable_share == 1 and _is_flawless(stack))
    if stable_share > 1 / 2:
        return is_slight and not _is_flawless(stack)
    # Slices of one large shape are unstable too, but have no top and bottom of their own.
    ends = (stack[0], stack[0].y), (stack[-1], stack[-1].bottom)
    has_ends = all(has_side(image, slab, y) for slab, y in ends)
    return is_slight or not (_is_flawless(stack) and has_ends)


def _is_flawless(stack: Stack) -> bool:
    is_patterned = stack.has_even_widths or len(stack) > MIN_PANCAKES + 1
    return is_patterned and stack.regularity > FLAWLESS_REGULARITY
