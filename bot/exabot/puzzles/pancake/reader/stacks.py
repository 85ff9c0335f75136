"""Pancakes are alike: about equally thick, evenly spaced, and centred on each other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import median, median_low

from exabot.errors import UnreadableError
from exabot.geometry import Box, Image

FEWEST = 3
BLUR = 2.5
"""Lengths that differ by no more pixels than this cannot be told apart."""
ALIKE = 0.15
"""Lengths that are meant to be equal differ by less than this share."""
_SLIVER, _LEEWAY = 0.55, 1.6
"""A blade or a neighbour may leave a pancake, or the step to the next, so many times as long."""
_OFF_CENTRE = 0.04
"""How far a pancake may lie off the axis, as a share of its width."""
_TABLE = 0.92
"""A table or a frame spans at least this share of the picture."""


class DoubtError(UnreadableError):
    """Slabs are like a stack, but which stack is not certain."""


class Stack(tuple[Box, ...]):
    """Two or more slabs that may be pancakes, top first."""

    def __init__(self, _slabs: Iterable[Box]) -> None:
        by_width = narrowest, *_, self.widest = sorted(self, key=lambda slab: slab.width)
        self.topping = narrowest if narrowest == self[0] else None
        self.base = self.widest if self.widest == self[-1] else None
        self.area = Box.between(self.widest.x, self[0].y, self.widest.right, self[-1].bottom)
        self.bulk = sum(slab.area for slab in self)
        self.thickness = median(slab.height for slab in self)
        self.steps = [lower.centre.y - upper.centre.y for upper, lower in pairwise(self)]
        self.pitch = median_low(self.steps)
        self.growth = sorted(wide.width - narrow.width for narrow, wide in pairwise(by_width))
        self.sizes = 1 + sum(each > BLUR for each in self.growth)
        self.is_graded = self.growth[-1] - self.growth[0] <= 2 * BLUR + ALIKE * median(self.growth)
        """Whether its widths make an even series, as they do in most drawings."""
        spare = [end for end in (self[-1], self[0]) if end in (narrowest, self.widest)]
        self.suspects = spare if self.is_graded else self[::-1]
        """The slabs that such a series does not vouch for."""

    def plus(self, slab: Box) -> "Stack":
        return Stack(sorted([*self, slab], key=lambda each: each.y))

    def without(self, slab: Box) -> "Stack":
        return Stack(other for other in self if other != slab)

    def touching(self, slab: Box) -> list[Box]:
        """Those that are no further from the slab than they are from each other."""
        reach = slab.grown(max(0, self.pitch - self.thickness) + BLUR)
        return [each for each in self if reach.overlap(each).area]

    def ends_before(self, slab: Box) -> bool:
        return not self.area.y < slab.centre.y < self.area.bottom

    @property
    def lacks_a_size(self) -> bool:
        """Whether it would be graded with one more."""
        *lesser, greatest = self.growth
        evenly = len(lesser) >= FEWEST and all(alike(each, greatest / 2) for each in lesser)
        return evenly and not self.is_graded

    @property
    def regularity(self) -> float:
        """1 if its thicknesses are equal to a pixel, and its steps too; less as they vary."""
        errors = [(abs(slab.height - self.thickness) - 1) / self.thickness for slab in self]
        errors += [(abs(step - self.pitch) - 1) / self.pitch for step in self.steps]
        return 1 - 2 * sum(max(0, error) for error in errors) / len(self)


def alike(length: float, usual: float) -> bool:
    return abs(length - usual) <= max(BLUR, ALIKE * usual)


def in_line(slab: Box, other: Box) -> bool:
    return abs(slab.centre.x - other.centre.x) <= BLUR + _OFF_CENTRE * max(slab.width, other.width)


def is_a_sliver(slab: Box, thickness: float) -> bool:
    return slab.height < _SLIVER * thickness


def is_a_table(slab: Box, image: Image) -> bool:
    return bool(slab.width > _TABLE * image.shape[1])


def find_stacks(pile: Sequence[Box]) -> Iterator[Stack]:
    """Each slab in turn is the model, and its like above and below it make a stack with it."""
    runs = dict.fromkeys(_run_like(model, pile) for model in pile if model.height > 1)
    for run in (Stack(run) for run in runs if len(run) >= FEWEST):
        steps = enumerate(run.steps, 1)
        gaps = [at for at, step in steps if not 1 / _LEEWAY < step / run.pitch < _LEEWAY]
        parts = (run[start:stop] for start, stop in pairwise([0, *gaps, len(run)]))
        yield from (Stack(part) for part in parts if len(part) >= FEWEST)


def _run_like(model: Box, pile: Sequence[Box]) -> tuple[Box, ...]:
    def fits(slab: Box) -> bool:
        return in_line(slab, model) and slab.height <= _LEEWAY * model.height

    solid = [slab for slab in pile if not is_a_sliver(slab, model.height)]
    at = solid.index(model)
    above = list(takewhile(fits, reversed(solid[:at])))
    return (*reversed(above), *takewhile(fits, solid[at:]))
