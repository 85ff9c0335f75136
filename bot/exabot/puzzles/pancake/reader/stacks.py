"""Pancakes are alike: equally thick, evenly spaced, centred, and drawn in one way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from statistics import median, median_low

import cv2
import numpy as np
from numpy.typing import NDArray

from exabot.errors import UnreadableError
from exabot.geometry import Box, Image
from exabot.vision.numbers import read_numbers

FEWEST = 3
BLUR, EDGE = 2.5, 3
"""In pixels: the most that lengths differ by unnoticed, and how far an edge is spread."""
ALIKE = 0.15
"""Lengths that are meant to be equal differ by less than this share."""
_SLIVER, _LEEWAY = 0.55, 1.6
"""A blade or a neighbour may leave a pancake, or the step to the next, so many times as long."""
_OFF_CENTRE = 0.04
"""How far a pancake may lie off the axis, as a share of its width."""
_TABLE = 0.92
"""A table or a frame spans at least this share of the picture."""
_LIFT = 8
"""A flip may lift pancakes by the width of the stack and so many steps more."""
_RIM = 2 / 3
"""A slab under the stack, and thinner than this share of a pancake, is a plate's rim."""
_GREY, _SAME_COLOUR, INK = 20, 30, 45
"""Differences in a channel: at most within a grey, at most within a colour, at least for print."""
_LONGEST_NUMBER = 1.3
"""In thicknesses of the slab that it is printed on."""
_MOST_PRINT = 0.3
"""The share of a stack's faces that print may take up."""
_CORNER = 0.04, 0.2
"""A point that a rounded slab covers and an oval does not, in shares of its width and height."""
_HALF_HIDDEN = "a faint or half-hidden shape may be part of it"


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
        room = self.area.width + _LIFT * self.pitch
        self.headroom = self.area._replace(y=self.area.y - room, height=room)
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

    def coincides(self, other: "Stack") -> bool:
        """Whether they are two views of one thing, even if one has the whole table counted in."""
        narrow, wide = sorted((self.area, other.area), key=lambda area: area.width)
        return bool(narrow.overlap(wide).area) and narrow.x <= wide.centre.x <= narrow.right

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
    solid = [slab for slab in pile if not is_a_sliver(slab, model.height)]
    runs = groupby(solid, lambda s: in_line(s, model) and s.height <= _LEEWAY * model.height)
    return next(run for run in (tuple(slabs) for _, slabs in runs) if model in run)


def find_pancakes(image: Image, stack: Stack) -> Stack:
    """Without what only lines up with them, and with those that have edges but no silhouette."""
    while len(stack) >= FEWEST and (foreign := _find_foreign(image, stack)):
        stack = stack.without(foreign)
    plain = stack
    for upwards in (True, False):
        while hidden := _next_pancake(image, stack, upwards):
            stack = stack.plus(hidden)
    if stack != plain and not _completes(stack, plain):
        raise DoubtError(_HALF_HIDDEN, next(slab for slab in stack if slab not in plain))
    for slab in stack.suspects if len(stack) >= FEWEST else ():
        if _is_doubtful(image, stack, slab) and not printed_sizes(image, stack):
            other = "a plate" if slab == stack[-1] else "something else"
            raise DoubtError(f"one slab may be a pancake or {other}", slab)
    return stack


def _find_foreign(image: Image, stack: Stack) -> Box | None:
    if base := stack.base:
        rest, raised = stack.without(base), base.moved(0, (stack.pitch - stack.steps[-1]) / 2)
        behind = _lies_behind(image, raised) and not _lies_behind(image, rest.widest)
        if behind and alike(stack.steps[-1], rest.pitch) and not _next_pancake(image, rest, False):
            raise DoubtError(_HALF_HIDDEN, base)
        if behind or base.height < _RIM * rest.thickness:
            return base
    return next((slab for slab in stack.suspects if _is_foreign(image, stack, slab)), None)


def _lies_behind(image: Image, slab: Box) -> bool:
    """Whether it shows on both sides of something of another colour, by more than an outline."""
    front = foremost(image, slab) or slab
    side = slab._replace(width=front.x - slab.x)
    return side.width >= 2 * EDGE and not alike_in_colour(image, [front, side])


def _is_foreign(image: Image, stack: Stack, slab: Box) -> bool:
    """It takes two signs, or words at an end of the stack."""
    rest, is_end = stack.without(slab), slab in (stack[0], stack[-1])
    odd = oddities(image, slab, rest) - {"number"}
    misfit = rest.is_graded or slab.width - rest.area.width > 2 * rest.growth[-1]
    china = slab == stack.base and "grey" in odd
    odd_size = is_end and not stack.is_graded and (china or (misfit and len(rest) >= FEWEST))
    signs = len(odd - {"grey"}) + odd_size + is_a_table(slab, image)
    return signs > 1 or (is_end and "words" in odd)


def _is_doubtful(image: Image, stack: Stack, slab: Box) -> bool:
    """One sign is a highlight or a blade's doing, unless the slab could well be something else."""
    rest = stack.without(slab)
    odd = oddities(image, slab, rest) - {"number"}
    juts_out = slab.width - rest.area.width > _LEEWAY * rest.growth[-1] + BLUR
    if slab == stack.base and not alike_in_colour(image, stack):
        return juts_out or bool(odd)
    if slab == stack.base and juts_out and len(rest) > FEWEST:
        return True
    is_extra = "grey" in odd or rest.is_graded or slab in (stack.base, stack.topping)
    return not stack.is_graded and is_extra and bool(odd - {"shape"})


def _next_pancake(image: Image, stack: Stack, upwards: bool) -> Box | None:
    """One that is faint, or in front of its plate, shows where the spacing puts it."""
    level = stack[0].centre.y - stack.pitch if upwards else stack[-1].centre.y + stack.pitch
    axis, reach, half = stack.area.centre.x, stack.area.width, stack.thickness / 2
    slab = foremost(image, Box(axis - reach, level - half, 2 * reach, 2 * half))
    cut_off = 0 < level < stack.thickness
    if not slab or not (cut_off or has_side(image, slab, slab.y if upwards else slab.bottom)):
        return None
    odd = oddities(image, slab, stack) - {"number"}
    is_a_plate = is_a_table(slab, image) or (slab.width > reach and "colour" in odd)
    if is_a_plate or _is_foreign(image, stack.plus(slab), slab):
        return None
    if odd:
        raise DoubtError(_HALF_HIDDEN, slab)
    return slab


def _completes(stack: Stack, plain: Stack) -> bool:
    """Edges alone may give a wrong width, so it must suit the series, if there is one."""
    if plain.lacks_a_size:
        suits = stack.growth[-1] < plain.growth[-1] and not stack.lacks_a_size
    else:
        suits = stack.widest in plain and not (plain.is_graded and len(plain) > FEWEST)
    return stack.is_graded or (suits and len(stack) == len(plain) + 1)


def printed_sizes(image: Image, stack: Stack) -> list[float] | None:
    """Numbers are sizes only if every pancake has one, and no wider pancake has a lower one."""
    places = [place for slab in stack if (place := _find_print(image, slab))]
    sizes: list[float] = [number.value for number in read_numbers(image, places) if number]
    if len(sizes) < len(stack):
        return None
    by_size = sorted(zip(sizes, (slab.width for slab in stack), strict=True))
    for (small, narrow), (large, wide) in combinations(by_size, 2):
        if narrow - wide > BLUR or (small == large and wide - narrow > BLUR):
            return None
    return sizes


def _find_print(image: Image, slab: Box) -> Box | None:
    """The box round what is printed on a slab, clear of its rim."""
    face = crop(image, slab).astype(np.int16)
    height, width, _ = face.shape
    bare = np.median(face[:, width // 6 : width - width // 6], axis=1, keepdims=True)
    ink = np.abs(face - bare).max(axis=2) > INK
    _, marks, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    glyphs = stats[:, cv2.CC_STAT_HEIGHT] > height / 4
    rim = np.concatenate([marks[[0, -1]], marks[:, : EDGE + 1], marks[:, -1 - EDGE :]], axis=None)
    glyphs[0] = glyphs[rim] = False
    printed = Box(*cv2.boundingRect(glyphs[marks].view(np.uint8)))
    return printed.moved(int(slab.x), int(slab.y)) if printed.area else None


def oddities(image: Image, slab: Box, rest: Stack) -> set[str]:
    """The ways in which a slab is drawn unlike all the rest."""
    grey, *other_greys = (np.ptp(_colour(image, each)) <= _GREY for each in (slab, *rest))
    uniform, differs = alike_in_colour(image, rest), not alike_in_colour(image, [slab, *rest])
    printed, is_wider = _kind_of_print(image, slab), slab.width > rest.area.width
    ways = {
        "colour": differs and (uniform or (grey and not any(other_greys))),
        "grey": differs and uniform and grey,  # As china and steel are, and a highlight is not.
        "thickness": not any(alike(slab.height, other.height) for other in rest),
        "shape": is_wider and _is_oval(image, slab) != _is_oval(image, rest.widest),
        printed: all(_kind_of_print(image, other) != printed for other in rest),
    }
    return {way for way, odd in ways.items() if odd}


def alike_in_colour(image: Image, slabs: Sequence[Box]) -> bool:
    return bool(np.ptp([_colour(image, slab) for slab in slabs], axis=0).max() <= _SAME_COLOUR)


def is_hollow(image: Image, slab: Box) -> bool:
    return alike_in_colour(image, [slab, slab._replace(x=slab.x - 3 * EDGE, width=EDGE)])


def are_plain(image: Image, slabs: Sequence[Box]) -> bool:
    """Whether they look the same all along, but for a label. Lines of text do not."""
    return bool(np.concatenate([_strokes(image, slab) for slab in slabs]).mean() < _MOST_PRINT)


def has_side(image: Image, slab: Box, y: float) -> bool:
    """Whether a level edge runs across the middle of the slab at about this height."""
    line = Box(slab.x + slab.width / 3, y, slab.width / 3, 0)
    band = crop(image, line.grown(EDGE + slab.height / 6))
    return bool(np.ptp(np.median(band, axis=1), axis=0).max() > _SAME_COLOUR)


def foremost(image: Image, place: Box) -> Box | None:
    """What lies in front in the middle of this place: its ends are the nearest mirrored edges."""
    x, y = map(round, place.centre)
    reach = min(int(place.width / 2), x, image.shape[1] - x)
    steps = np.median(_steps(crop(image, Box(x - reach, y - 1, 2 * reach, 3)), 2), axis=0)
    mirrored = np.minimum(steps, steps[::-1])[len(steps) // 2 :] > _SAME_COLOUR
    ends = np.flatnonzero(mirrored[:-1] & ~mirrored[1:]) - 1
    ends = ends[ends > place.height / 2]  # Print is no end.
    return Box(x - int(ends[0]), place.y, 2 * int(ends[0]), place.height) if len(ends) else None


def crop(image: Image, box: Box) -> Image:
    """At least one pixel: the nearest, if the box is outside the picture."""
    left, top = np.clip(box.corner, 0, (image.shape[1] - 1, len(image) - 1)).astype(int)
    return image[top : max(top + 1, int(box.bottom)), left : max(left + 1, int(box.right))]


def _is_oval(image: Image, slab: Box) -> bool:
    x, y = slab.corner + np.multiply(_CORNER, (slab.width, slab.height))
    return not alike_in_colour(image, [Box(x, y, 1, 1), Box(slab.x, y, slab.width, 1)])


def _kind_of_print(image: Image, slab: Box) -> str:
    length = _strokes(image, slab).sum()
    if length > _LONGEST_NUMBER * slab.height:
        return "words"
    return "number" if length > EDGE else "bare"


def _strokes(image: Image, slab: Box) -> NDArray[np.bool_]:
    """Which columns of its face a stroke runs through."""
    return np.asarray(_steps(_face(image, slab), 1).max(axis=0) > INK)


def _colour(image: Image, slab: Box) -> NDArray[np.float64]:
    return np.asarray(np.median(_face(image, slab), axis=(0, 1)))


def _steps(patch: Image, reach: int) -> Image:
    """How much the colour changes within so many pixels to the left and right of each."""
    window = np.ones((1, 2 * reach + 1), np.uint8)
    return np.asarray(cv2.morphologyEx(patch, cv2.MORPH_GRADIENT, window).max(axis=2))


def _face(image: Image, slab: Box) -> Image:
    """Its middle, clear of outlines and round ends."""
    across, down = slab.width // 8, slab.height // 3
    inner = Box(slab.x + across, slab.y + down, slab.width - 2 * across, slab.height - 2 * down)
    return crop(image, inner)
