"""A part of a stack is another stack, so it is read from its top to its plate or not at all."""

import numpy as np

from exabot.puzzles.pancake.reader import faces
from exabot.puzzles.pancake.reader.sizes import printed_sizes
from exabot.puzzles.pancake.reader.slabs import Silhouette, slabs_across
from exabot.puzzles.pancake.reader.stacks import FEWEST, SLIVER, DoubtfulStackError, Stack, alike
from exabot.shapes import Box, Image

_NEARBY = 2
"""A slab within this many pitches of a stack may have been lifted off it."""
_PLUMB_LINES = 7
_TABLE = 0.95
"""A table spans at least this share of the picture."""


def whole_stack(image: Image, stack: Stack, silhouettes: list[Silhouette]) -> Stack:
    """All the pancakes, and nothing else."""
    while len(stack) >= FEWEST and (foreign := _foreign_end(image, stack)):
        stack = stack.without(foreign)
    for upwards in (True, False):
        while hidden := _next_pancake(image, stack, upwards):
            if "bare" in _oddities(image, hidden, stack):
                raise DoubtfulStackError("one slab lacks the number that the others have", hidden)
            stack = stack.plus(hidden)
            if hidden.width == stack.area.width and not stack.is_graded:
                raise DoubtfulStackError("what it rests on may be part of it", hidden)
    if len(stack) >= FEWEST:
        _check_plate(image, stack)
        _check_series(image, stack)
        for silhouette in silhouettes:
            _check_nearby(image, stack, silhouette)
    return stack


def _oddities(image: Image, slab: Box, rest: Stack) -> set[str]:
    """The ways in which a slab is drawn unlike every one of the rest."""
    printed = faces.kind_of_print(image, slab)
    in_step = slab.y < rest[-1].y or alike(slab.centre.y - rest[-1].centre.y, rest.pitch)
    dish = slab.width > rest.area.width and faces.is_oval(image, slab)
    ways = {
        "colour": faces.stands_out(image, slab, rest),
        "rhythm": not (in_step and any(alike(slab.height, other.height) for other in rest)),
        "shape": dish and not faces.is_oval(image, max(rest, key=lambda other: other.width)),
        printed: all(faces.kind_of_print(image, other) != printed for other in rest),
    }
    return {way for way, odd in ways.items() if odd}


def _foreign_end(image: Image, stack: Stack) -> Box | None:
    """A plate, a topping, a title or a button that lines up with the pancakes."""
    *_, above, lowest = stack
    in_its_place = lowest.moved(0, stack.pitch - stack.steps[-1])
    if faces.lies_behind(image, in_its_place) and not faces.lies_behind(image, above):
        return lowest
    return next((end for end in (lowest, stack[0]) if _is_foreign(image, stack, end)), None)


def _is_foreign(image: Image, stack: Stack, slab: Box) -> bool:
    """It takes words, or two signs. A blade can spoil a pancake's looks, but not its size."""
    rest = stack.without(slab)
    oddities, overhang = _oddities(image, slab, rest), slab.width - rest.area.width
    if "words" in oddities:
        return True
    if stack.is_graded:
        return overhang > 0 and "colour" in oddities and len(oddities) > 1
    odd_size = rest.is_graded or overhang > 2 * rest.growth[-1]
    return len(oddities) + odd_size + _spans_the_picture(image, slab) > 1


def _spans_the_picture(image: Image, slab: Box) -> bool:
    return bool(slab.width > _TABLE * image.shape[1])


def _next_pancake(image: Image, stack: Stack, upwards: bool) -> Box | None:
    """One that is faint, or in front of a plate, has no silhouette, but it still has edges."""
    level = stack[0].centre.y - stack.pitch if upwards else stack[-1].centre.y + stack.pitch
    axis, reach, half = stack.area.centre.x, stack.area.width, stack.thickness / 2
    slab = faces.slab_within(image, Box(axis - reach, level - half, 2 * reach, 2 * half))
    if not slab:
        return None
    if not faces.has_side(image, slab, slab.y if upwards else slab.bottom):
        if slab.y < SLIVER * slab.height and _is_like(image, slab, stack):
            raise DoubtfulStackError("the picture's edge may cut off its top", slab)
        return None
    is_a_plate = slab.width > reach and faces.stands_out(image, slab, stack)
    return None if is_a_plate or _is_foreign(image, stack.plus(slab), slab) else slab


def _check_plate(image: Image, stack: Stack) -> None:
    """The widest slab, when it is the lowest, is a pancake if it is drawn like the others."""
    lowest = stack[-1]
    odd = _oddities(image, lowest, stack.without(lowest)) - {"shape"}
    if odd and lowest.width == stack.area.width and not printed_sizes(image, stack):
        raise DoubtfulStackError("the lowest slab may be a pancake or a plate", lowest)


def _check_series(image: Image, stack: Stack) -> None:
    """Widths that make an even series vouch for the stack. Others call for a closer look."""
    if stack.is_graded:
        return
    *lesser, greatest = stack.growth
    if len(lesser) >= FEWEST and all(alike(each, greatest / 2) for each in lesser):
        raise DoubtfulStackError("one size is missing, so a pancake may be hidden")
    for slab in stack:
        if _oddities(image, slab, stack.without(slab)) & {"colour", "words"}:
            raise DoubtfulStackError("one slab may be a pancake or something else", slab)


def _check_nearby(image: Image, stack: Stack, silhouette: Silhouette) -> None:
    """A flip in progress parts a stack, and moves the upper part aside."""
    area, rows, reach = stack.area, silhouette[0], _NEARBY * stack.pitch
    for side, beyond in ("above", area.y - rows), ("below", rows - area.bottom):
        spans = silhouette[:, (beyond > 0) & (beyond < 2 * reach)]
        for x in np.linspace(area.x, area.right, _PLUMB_LINES):
            for slab in slabs_across(spans, x):
                if area.grown(reach).contains(slab.centre) and _is_like(image, slab, stack):
                    raise DoubtfulStackError(f"the shape {side} it may be part of it", slab)


def _is_like(image: Image, slab: Box, stack: Stack) -> bool:
    """Whether it may be a pancake, tilted or partly covered."""
    is_small = slab.height < SLIVER * stack.thickness or slab.width < stack.pitch
    is_a_plate = slab.width > stack.area.width and not alike(slab.height, stack.thickness)
    if is_small or is_a_plate or _spans_the_picture(image, slab):
        return False
    is_a_frame = faces.is_hollow(image, slab) and not faces.is_hollow(image, stack[0])
    odd = _oddities(image, slab, stack) & {"colour", "number", "words"}
    return not (is_a_frame or odd) and faces.are_plain(image, [slab])
