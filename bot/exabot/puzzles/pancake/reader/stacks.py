"""Pancakes are alike: about equally thick, evenly spaced, and centred on each other."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from statistics import median, median_low

import numpy as np

from exabot.errors import UnreadableError
from exabot.shapes import Box

FEWEST = 3
BLUR = 2.5
"""Lengths that differ by no more pixels than this cannot be told apart."""
SLIVER = 0.55
"""A slab thinner than this share of a pancake is a blade, a rim or a shadow."""
_LEEWAY = 1.6
"""A blade may make a pancake, or the step to the next, this many times longer, but not twice."""
_OFF_CENTRE = 0.04
"""How far a pancake may lie off the axis, as a share of its width."""
_ALIKE = 0.15
"""Lengths that are meant to be equal differ by less than this share."""
_ICON, _GRAIN = 24, 16
"""Sizes in pixels: of a small icon, and of the blocks that JPEG leaves."""


class DoubtfulStackError(UnreadableError):
    """Slabs are like a stack, but which stack is not certain."""


class Stack(tuple[Box, ...]):
    """Two or more slabs that may be pancakes, top first."""

    def __init__(self, _slabs: Iterable[Box]) -> None:
        widest = max(self, key=lambda slab: slab.width)
        self.area = Box.between(widest.x, self[0].y, widest.right, self[-1].bottom)
        self.bulk = sum(slab.area for slab in self)
        self.thickness = median(slab.height for slab in self)
        self.steps = [lower.centre.y - upper.centre.y for upper, lower in pairwise(self)]
        self.pitch = median_low(self.steps)
        self.growth = sorted(b - a for a, b in pairwise(sorted(slab.width for slab in self)))
        """From each width to the next larger; the least first."""
        self.sizes = 1 + sum(each > BLUR for each in self.growth)

    def plus(self, slab: Box) -> "Stack":
        return Stack(sorted([*self, slab], key=lambda each: each.y))

    def without(self, slab: Box) -> "Stack":
        return Stack(other for other in self if other != slab)

    @property
    def is_graded(self) -> bool:
        """Whether its widths make an even series, as they do in most drawings."""
        return self.growth[-1] - self.growth[0] <= 2 * BLUR + _ALIKE * median(self.growth)

    @property
    def regularity(self) -> float:
        """1 if its thicknesses are equal to a pixel, and its steps too; less as they vary."""
        errors = [(abs(slab.height - self.thickness) - 1) / self.thickness for slab in self]
        errors += [(abs(step - self.pitch) - 1) / self.pitch for step in self.steps]
        return 1 - 2 * sum(max(0, error) for error in errors) / len(self)

    @property
    def is_an_icon(self) -> bool:
        """The strokes of a letter or a symbol lie like slabs too."""
        return self.area.width < 2 * _ICON or self.area.height < _ICON

    @property
    def is_a_menu(self) -> bool:
        """Buttons and stripes come in few widths, or all in much the same."""
        return (
            self.sizes < max(FEWEST, 2 / 3 * len(self))
            or sum(self.growth) < _ALIKE * self.area.width
        )

    @property
    def is_a_slope(self) -> bool:
        """The grainy side of any large shape is cut into thin slabs with narrow shoulders."""
        shoulder = median(abs(upper.width - lower.width) / 2 for upper, lower in pairwise(self))
        return shoulder < self.thickness < _GRAIN

    @property
    def is_a_chart(self) -> bool:
        """Bars are flush on one side."""
        spreads = np.ptp([(slab.x, slab.right) for slab in self], axis=0)
        return bool(spreads.min() < spreads.max() / 2)


def alike(length: float, usual: float) -> bool:
    return abs(length - usual) <= max(BLUR, _ALIKE * usual)


def find_stacks(pile: list[Box]) -> Iterator[Stack]:
    """Each slab in turn is the model, and its like above and below it make a stack with it."""
    runs = dict.fromkeys(_run_like(model, pile) for model in pile if model.height > 1)
    for run in (Stack(run) for run in runs if len(run) >= FEWEST):
        steps = enumerate(run.steps, 1)
        gaps = [at for at, step in steps if not 1 / _LEEWAY < step / run.pitch < _LEEWAY]
        for start, stop in pairwise([0, *gaps, len(run)]):
            if stop - start >= FEWEST and _blades(stack := Stack(run[start:stop]), pile) < 2:
                yield stack


def _blades(stack: Stack, pile: list[Box]) -> int:
    """How many thick slivers lie in it. Two or more are pancakes that others overlap."""
    inside = pile[pile.index(stack[0]) : pile.index(stack[-1])]
    return sum(slab.height > stack.thickness / 3 + 1 and slab not in stack for slab in inside)


def _run_like(model: Box, pile: list[Box]) -> tuple[Box, ...]:
    def fits(slab: Box) -> bool:
        offset = abs(slab.centre.x - model.centre.x)
        centred = offset <= BLUR + _OFF_CENTRE * max(slab.width, model.width)
        return centred and slab.height <= _LEEWAY * model.height

    solid = [slab for slab in pile if slab.height >= SLIVER * model.height]
    at = solid.index(model)
    above = list(takewhile(fits, reversed(solid[:at])))
    return (*reversed(above), *takewhile(fits, solid[at:]))
