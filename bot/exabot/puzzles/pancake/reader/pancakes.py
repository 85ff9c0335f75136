"""Which slabs are pancakes. A plate, a blade, a topping or a button is drawn unlike the rest."""

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader import faces
from exabot.puzzles.pancake.reader.sizes import printed_sizes
from exabot.puzzles.pancake.reader.stacks import FEWEST, DoubtError, Stack, alike, is_a_table

_RIM = 2 / 3
"""A slab under the stack, and thinner than this share of a pancake, is a plate's rim."""
_HALF_HIDDEN = "a faint or half-hidden shape may be part of it"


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
    front = faces.foremost(image, slab) or slab
    side = slab._replace(width=front.x - slab.x)
    return side.width >= 2 * faces.EDGE and not faces.alike_in_colour(image, [front, side])


def _is_foreign(image: Image, stack: Stack, slab: Box) -> bool:
    """It takes two signs, or words at an end of the stack."""
    rest, is_end = stack.without(slab), slab in (stack[0], stack[-1])
    oddities = faces.oddities(image, slab, rest) - {"number"}
    misfit = rest.is_graded or slab.width - rest.area.width > 2 * rest.growth[-1]
    china = slab == stack.base and "grey" in oddities
    odd_size = is_end and not stack.is_graded and (china or (misfit and len(rest) >= FEWEST))
    signs = len(oddities - {"grey"}) + odd_size + is_a_table(slab, image)
    return signs > 1 or (is_end and "words" in oddities)


def _is_doubtful(image: Image, stack: Stack, slab: Box) -> bool:
    """One sign is a highlight or a blade's doing, unless the slab could well be something else."""
    rest = stack.without(slab)
    oddities = faces.oddities(image, slab, rest) - {"number"}
    if slab == stack.base and not faces.alike_in_colour(image, stack):
        return bool(oddities)
    is_extra = "grey" in oddities or rest.is_graded or slab in (stack.base, stack.topping)
    return not stack.is_graded and is_extra and bool(oddities - {"shape"})


def _next_pancake(image: Image, stack: Stack, upwards: bool) -> Box | None:
    """One that is faint, or in front of its plate, shows where the spacing puts it."""
    level = stack[0].centre.y - stack.pitch if upwards else stack[-1].centre.y + stack.pitch
    axis, reach, half = stack.area.centre.x, stack.area.width, stack.thickness / 2
    slab = faces.foremost(image, Box(axis - reach, level - half, 2 * reach, 2 * half))
    cut_off = 0 < level < stack.thickness
    if not slab or not (cut_off or faces.has_side(image, slab, slab.y if upwards else slab.bottom)):
        return None
    oddities = faces.oddities(image, slab, stack) - {"number"}
    is_a_plate = is_a_table(slab, image) or (slab.width > reach and "colour" in oddities)
    if is_a_plate or _is_foreign(image, stack.plus(slab), slab):
        return None
    if oddities:
        raise DoubtError(_HALF_HIDDEN, slab)
    return slab


def _completes(stack: Stack, plain: Stack) -> bool:
    """Edges alone may give a wrong width, so it must suit the series, if there is one."""
    if plain.lacks_a_size:
        suits = stack.growth[-1] < plain.growth[-1] and not stack.lacks_a_size
    else:
        suits = stack.widest in plain and not (plain.is_graded and len(plain) > FEWEST)
    return stack.is_graded or (suits and len(stack) == len(plain) + 1)
