"""A part of a stack is another stack, so nothing like a pancake may be left over."""

from itertools import chain

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader import faces, stacks
from exabot.puzzles.pancake.reader.slabs import Survey
from exabot.puzzles.pancake.reader.stacks import BLUR, FEWEST, DoubtError, Stack, alike, in_line

_NEARBY = 2
"""A slab within this many pitches of a stack may have been lifted off it."""
_NECK = 1 / 6
"""Where round pancakes meet, they make a slab of up to this share of their thickness."""


def check_whole(image: Image, stack: Stack, survey: Survey) -> None:
    if stack.lacks_a_size:
        raise DoubtError("one size is missing, so a pancake may be hidden")
    nearby = stack.area.grown(_NEARBY * stack.pitch)
    own = set(chain(*(pile for pile in survey.piles if set(pile) & set(stack))))
    for slab in dict.fromkeys(chain(*survey.piles)):
        free = nearby.contains(slab.centre) and not any(s.contains(slab.centre) for s in stack)
        if not free or slab.width < stack.pitch or stacks.is_a_table(slab, image):
            continue
        if _is_lifted(slab, stack) and _looks_like(image, slab, stack, survey):
            side = "above" if slab.y < stack.area.y else "below"
            raise DoubtError(f"the shape {side} it may be part of it", slab)
        if slab in own and _peeps_out(slab, stack) and _looks_like(image, slab, stack, survey):
            raise DoubtError("a pancake may be partly covered", slab)
        if slab in own and _juts_out(slab, stack) and survey.is_steady(slab):
            raise DoubtError("a spatula may have parted it from the rest", slab)


def _is_lifted(slab: Box, stack: Stack) -> bool:
    bears_it = in_line(slab, stack[-1]) and 0 < slab.centre.y - stack.area.bottom < stack.pitch
    unlike = bears_it or not alike(slab.height, stack.thickness)
    is_a_plate = unlike and slab.width > stack.area.width
    return stack.ends_before(slab) and not (is_a_plate or stacks.is_a_sliver(slab, stack.thickness))


def _peeps_out(slab: Box, stack: Stack) -> bool:
    """From behind its neighbours or the plate, with a width of its own."""
    neighbours = stack.touching(slab)
    nearest = sorted(stack, key=lambda each: abs(each.centre.y - slab.centre.y))[:2]
    cover = (stack if stack.ends_before(slab) else Stack(nearest)).widest
    own = [in_line(slab, each) and not alike(slab.width, each.width) for each in neighbours]
    shows = slab.height > max(2 * BLUR, _NECK * stack.thickness)
    return bool(own) and all(own) and shows and slab.width < cover.width


def _juts_out(slab: Box, stack: Stack) -> bool:
    """A plate is centred. A blade comes in from the side, and has pancakes on both faces."""
    at_an_end = stack.ends_before(slab) and bool(stack.touching(slab))
    as_large = slab.height > BLUR and 1 / 2 < slab.width / stack.area.width < 2
    return at_an_end and as_large and not in_line(slab, stack.widest)


def _looks_like(image: Image, slab: Box, stack: Stack, survey: Survey) -> bool:
    """Any frame or gap passes for a hollow pancake, so that needs more to show for it."""
    if faces.is_hollow(image, slab):
        is_drawn = in_line(slab, stack[0]) or survey.is_steady(slab)
        has_room = not stack.is_graded or len(stack) == FEWEST or stack.plus(slab).is_graded
        if not (is_drawn and has_room and faces.is_hollow(image, stack[0])):
            return False
    odd = faces.oddities(image, slab, stack) & {"colour", "number", "words"}
    return not odd and faces.are_plain(image, [slab])
