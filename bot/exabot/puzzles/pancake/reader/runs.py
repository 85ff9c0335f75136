"""Finds the slabs in a pile that may be a stack of pancakes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from exabot.puzzles.pancake.reader.surfaces import has_ends, is_plain, lean, stands_out
from exabot.shapes import Box, Image

LEAST_DIFFERENCE = 2.5
"""Widths nearer than this many pixels cannot be told apart."""

_FEWEST = 3
_THINNEST = 3
_SMALLEST = (40, 24)
"""A stack narrower or lower than this many pixels is an icon."""
_DETAIL = 0.025
"""The share of the picture up to which a run is one of its details."""
_BOLD_STEP = 6
"""Steps of fewer pixels, all one way, are a ragged slope."""
_SLIVER = 0.4
"""A slab thinner than this share of a pancake is a shadow, a rim or a blur."""


@dataclass(frozen=True)
class Run:
    """Slabs that are equally thick, evenly spaced and centred on each other, top first."""

    slabs: tuple[Box, ...]

    def __len__(self) -> int:
        return len(self.slabs)

    @property
    def area(self) -> Box:
        left, right = min(slab.x for slab in self.slabs), max(slab.right for slab in self.slabs)
        return Box.between(left, self.slabs[0].y, right, self.slabs[-1].bottom)

    @property
    def widths(self) -> list[float]:
        return [slab.width for slab in self.slabs]

    @property
    def thickness(self) -> float:
        return median(slab.height for slab in self.slabs)

    @property
    def pitch(self) -> float:
        return (self.slabs[-1].centre.y - self.slabs[0].centre.y) / (len(self) - 1)

    @property
    def place_above(self) -> Box:
        """Where one more slab would lie."""
        return self.area._replace(height=self.thickness).moved(0, -self.pitch)

    @property
    def place_below(self) -> Box:
        return self.place_above._replace(y=self.area.bottom + self.pitch - self.thickness)

    @property
    def in_even_steps(self) -> bool:
        """Whether its widths, once sorted, grow evenly, as they do in most drawings."""
        steps = np.diff(sorted(self.widths))
        return bool(np.abs(steps - np.median(steps)).max() <= 2.5 + 0.08 * np.median(steps))

    def is_centred(self, slab: Box) -> bool:
        last = self.slabs[-1]
        return abs(slab.centre.x - last.centre.x) <= 2 + 0.025 * max(slab.width, last.width)

    def matches(self, slab: Box) -> bool:
        as_thick = abs(slab.height - self.thickness) <= 1.2 + 0.22 * self.thickness
        return as_thick and self.is_centred(slab)

    def goes_on_with(self, slab: Box) -> bool:
        step = slab.centre.y - self.slabs[-1].centre.y
        even = len(self) < 2 or abs(step - self.pitch) <= 1.5 + 0.15 * self.pitch
        return even and self.matches(slab)


def find_runs(pile: list[Box]) -> Iterator[Run]:
    slabs = [slab for slab in pile if slab.height >= _THINNEST]
    start = 0
    while start <= len(slabs) - _FEWEST:
        run = Run((slabs[start],))
        for slab in slabs[start + 1 :]:
            if run.goes_on_with(slab):
                run = Run((*run.slabs, slab))
            elif slab.height >= _SLIVER * run.thickness:
                break
        if len(run) >= _FEWEST:
            yield run
            start = slabs.index(run.slabs[-1])
        else:
            start += 1


def is_like_a_stack(image: Image, run: Run) -> bool:
    widths = sorted(run.widths)
    sizes = 1 + sum(wide - narrow > LEAST_DIFFERENCE for narrow, wide in pairwise(widths))
    centres = [slab.centre.x for slab in run.slabs]
    return (
        sizes >= max(_FEWEST, 0.6 * len(run))
        and run.area.width >= max(_SMALLEST[0], 1.8 * run.thickness)
        and run.area.height >= _SMALLEST[1]
        # The more slabs there are, the less likely that thin, distant ones line up by chance.
        and run.pitch <= run.thickness * (1 + (len(run) - 2) ** 2)
        # The bars of a chart are flush, so their centres spread by half as much as their widths.
        and max(centres) - min(centres) <= 0.15 * (widths[-1] - widths[0])
        and not _is_a_slope(image, run)
        and not _is_a_waist(image, run)
        and not _is_a_detail(image, run)
        and all(has_ends(image, slab) for slab in run.slabs)
        and is_plain(image, run.slabs)
        and _has_bare_gaps(image, run)
    )


def _has_bare_gaps(image: Image, run: Run) -> bool:
    """Whether gaps that could hold a pancake look the same inside the stack as beside it."""
    area, narrowest = run.area, min(run.slabs, key=lambda slab: slab.width)
    gaps = [
        narrowest._replace(y=upper.bottom, height=lower.y - upper.bottom)
        for upper, lower in pairwise(run.slabs)
        if lower.y - upper.bottom > 0.8 * run.thickness + 1
    ]
    return not any(stands_out(image, gap, [gap._replace(x=area.x, width=4)]) for gap in gaps)


def _is_a_detail(image: Image, run: Run) -> bool:
    """Among a picture's many small shapes some line up by chance, but not without a flaw."""
    if run.area.area > _DETAIL * image.shape[0] * image.shape[1]:
        return False
    upright = sum(lean(image, slab) < 3 + 0.2 * slab.height for slab in run.slabs)
    return not (run.in_even_steps and (len(run) > 5 or upright == len(run)))


def _is_a_slope(image: Image, run: Run) -> bool:
    """The side of any round or slanting shape is cut into a staircase too, but its steps lean."""
    steps = np.diff(run.widths)
    one_way = (steps > -LEAST_DIFFERENCE).all() or (steps < LEAST_DIFFERENCE).all()
    if not one_way or run.pitch > run.thickness + 1:
        return False
    least = np.abs(steps).min()
    if min(run.thickness, least) < _BOLD_STEP:
        return True
    upright = sum(lean(image, slab) < least / 4 for slab in run.slabs)
    return bool(upright <= len(run) / 2)


def _is_a_waist(image: Image, run: Run) -> bool:
    """The gap between two round shapes is a slope inwards and a slope outwards."""
    steps = np.diff(run.widths)
    narrows_then_widens = steps[0] < 0 < steps[-1] and (np.diff(np.sign(steps)) >= 0).all()
    if not narrows_then_widens or run.in_even_steps or run.pitch > run.thickness + 1:
        return False
    upright = sum(lean(image, slab) < np.median(np.abs(steps)) / 4 for slab in run.slabs)
    return bool(upright < len(run) / 2)
