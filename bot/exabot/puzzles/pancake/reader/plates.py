"""Tells pancakes from the plates, toppings and captions that line up with them."""

from collections.abc import Sequence

from exabot.geometry import Box, Image
from exabot.puzzles.pancake.reader import faces
from exabot.puzzles.pancake.reader.faces import BLUR_PIXELS, same_length
from exabot.puzzles.pancake.reader.slabs import GRAIN_PIXELS
from exabot.puzzles.pancake.reader.stacks import MAX_THICKNESS_RATIO, MIN_PANCAKES, Stack

THIN_PLATE_RATIO = 2 / 3
"""A wide slab under the stack that is thinner than this, against a pancake, is a plate."""
MAX_STEP_RATIO = 1.6
"""The widest pancake exceeds the next by at most this, against the largest step among the rest."""
MIN_FLATNESS_RATIO = 1.3
"""A pancake is this much wider than it is thick. A letter or a pat of butter is not."""
LONG_SERIES_PANCAKES = 6
"""So many widths do not make an even series by chance."""


def without_plate(image: Image, stack: Stack) -> Stack:
    """The stack without a table and a plate at its foot, or a topping or caption at its head."""
    for end in (-1, -1, 0):
        rest = stack.without(stack[end])
        if len(rest) >= MIN_PANCAKES and is_no_pancake(image, stack[end], rest):
            stack = rest
    return stack


def is_no_pancake(image: Image, slab: Box, stack: Stack) -> bool:
    """Whether a slab that is not in the stack is surely something else.

    Colour alone never settles it, as a pancake may be highlighted.
    """
    # Any width fits a stack whose widths are uneven, unless it juts far out.
    is_series = stack.has_even_widths or stack.lacks_a_width
    fits = stack.plus(slab).has_even_widths or not (is_series or _juts_out(slab, stack))
    if faces.has_words(image, slab, stack):
        return not (fits and stack.continues_with(slab))
    stands_out = _stands_out(image, slab, stack)
    if slab.centre.y < stack[-1].y or slab.width <= stack.box.width:
        is_on_top = 0 < stack.box.y - slab.centre.y < stack.pitch
        is_a_lump = slab.width < min(stack.narrowest.width / 2, MAX_THICKNESS_RATIO * slab.height)
        return is_on_top and is_a_lump and stands_out and not fits
    if slab.height < THIN_PLATE_RATIO * stack.thickness:
        return True
    if _has_other_form(image, slab, stack):
        is_grey_dish = _is_only_grey(image, slab, stack) and not stack.continues_with(slab)
        return not fits or stands_out or is_grey_dish
    is_china, is_table = faces.is_grey(image, slab) and not fits, faces.spans_picture(image, slab)
    return (stands_out and (is_china or is_table)) or (is_china and is_table)


def doubtful_slab(image: Image, stack: Stack) -> Box | None:
    """A slab of the stack that may be something else."""
    if stack[-1] == stack.widest and _may_be_a_plate(image, stack):
        return stack[-1]
    # A tray or a button may lie under the plate.
    upper = stack.without(stack[-1])
    could_be_two = len(upper) > MIN_PANCAKES and not stack.has_even_widths
    if could_be_two and upper[-1] == upper.widest and _may_be_a_plate(image, upper):
        return upper[-1]
    for slab in stack:
        rest = stack.without(slab)
        # An even series of widths vouches for all its slabs but the narrowest and the widest.
        is_inner = stack.has_even_widths and slab not in (stack.narrowest, stack.widest)
        # A narrow slab may be a few letters out of a longer caption.
        width = max(slab.width, 4 * slab.height)
        line = slab._replace(x=slab.centre.x - width / 2, width=width)
        if not is_inner and faces.has_words(image, line, rest):
            return slab
        if slab in (stack[0], stack[-1]) and _is_unlike_the_middle(image, slab, stack):
            return slab
        if not stack.has_even_widths and _is_odd_one_out(image, slab, rest):
            return slab
    return None


def _is_unlike_the_middle(image: Image, end: Box, stack: Stack) -> bool:
    """Whether the top or bottom slab may be a button, a slider, butter or a stand.

    A highlight changes only a pancake's colour, and a spatula only its place or thickness.
    """
    middle, rest = stack[1:-1], stack.without(end)
    label, *usual = faces.label_lengths(image, [end, *middle])
    lacks_number = end == stack.narrowest and label == 0 and min(usual) > BLUR_PIXELS
    if lacks_number or label > max(usual) + 2 * BLUR_PIXELS:
        return True
    if faces.has_two_tones(image, end) and not any(faces.has_two_tones(image, s) for s in middle):
        return True
    step = stack.steps[0 if end == stack[0] else -1]
    error = max(abs(end.height - rest.thickness), abs(step - rest.pitch))
    # Nothing else matches the thickness, the step and the series of widths to the pixel.
    if stack.has_even_widths and error <= GRAIN_PIXELS:
        return False
    is_only_yellow = [slab for slab in stack if faces.is_yellow(image, slab)] == [end]
    if is_only_yellow and end == stack[0] == stack.narrowest:
        return True
    has_same_form = (
        error <= BLUR_PIXELS
        and end.width > MIN_FLATNESS_RATIO * end.height
        and faces.is_oval(image, end) in [faces.is_oval(image, slab) for slab in middle]
    )
    has_odd_colour = faces.has_odd_colour(image, end, rest) or _is_only_grey(image, end, middle)
    return has_odd_colour and not has_same_form


def _is_odd_one_out(image: Image, slab: Box, rest: Stack) -> bool:
    """Whether the other slabs belong together, by their widths, their colour or being plain."""
    # This slab may be only the number on a pancake that cannot be seen.
    is_print = slab.width < 2 * slab.height and not faces.are_plain(image, [slab])
    if is_print and faces.are_plain(image, rest):
        return True
    if rest.has_even_widths and len(rest) >= LONG_SERIES_PANCAKES:
        return True
    return (rest.has_even_widths or faces.is_grey(image, slab)) and _stands_out(image, slab, rest)


def _may_be_a_plate(image: Image, stack: Stack) -> bool:
    """Whether the lowest slab, which is the widest, juts far out or is drawn unlike the rest."""
    base, rest = stack[-1], stack.without(stack[-1])
    # Three slabs make no series to jut out of, so then one colour is enough for a pancake.
    if _juts_out(base, rest) and (len(rest) > MIN_PANCAKES or not faces.same_colour(image, stack)):
        return True
    # A colour map may end in grey, so among many colours only a dish or an odd width is suspect.
    may_be_china = faces.is_oval(image, base) or not stack.has_even_widths
    return (
        _stands_out(image, base, rest)
        or _has_other_form(image, base, rest)
        or (may_be_china and _is_only_grey(image, base, rest))
    )


def _juts_out(slab: Box, stack: Stack) -> bool:
    return slab.width - stack.box.width > MAX_STEP_RATIO * stack.width_steps[-1] + BLUR_PIXELS


def _has_other_form(image: Image, slab: Box, stack: Stack) -> bool:
    """Whether a slab differs from all those of the stack in more than colour and width."""
    return (
        not any(same_length(slab.height, each.height) for each in stack)
        or faces.is_oval(image, slab) != faces.is_oval(image, stack.widest)
        or (faces.is_backdrop(image, slab) and not faces.is_backdrop(image, stack.widest))
    )


def _stands_out(image: Image, slab: Box, stack: Stack) -> bool:
    """Whether the stack has one colour, and the slab another."""
    return faces.same_colour(image, stack) and not faces.same_colour(image, [slab, *stack])


def _is_only_grey(image: Image, slab: Box, stack: Sequence[Box]) -> bool:
    return faces.is_grey(image, slab) and not any(faces.is_grey(image, each) for each in stack)
