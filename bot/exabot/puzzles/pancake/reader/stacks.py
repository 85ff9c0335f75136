"""Decides where a stack of pancakes begins and ends, and ranks them."""

from itertools import pairwise

import numpy as np

from exabot.puzzles.pancake.reader.runs import LEAST_DIFFERENCE, Run, is_like_a_stack
from exabot.puzzles.pancake.reader.surfaces import (
    has_level_edge,
    is_plain,
    shape_within,
    stands_out,
)
from exabot.shapes import Box, Image


class DoubtfulStackError(Exception):
    """These slabs are like a stack, but which stack is not certain."""

    def __init__(self, run: Run, reason: str) -> None:
        super().__init__(reason)
        self.run = run


def stack_in(image: Image, run: Run, pile: list[Box]) -> Run | None:
    """The pancakes of the run, without any plate; None if it is nothing like a stack."""
    if not is_like_a_stack(image, run) or _hangs_from_something(run, pile):
        return None
    stack = _down_to_the_plate(image, run, pile)
    if not is_like_a_stack(image, stack):
        return None
    _check_top(image, stack)
    others = [slab for slab in pile if slab not in stack.slabs]
    for side in ("above", "below"):
        _check_beyond(image, stack, others, side)
        _check_for_a_faint_pancake(image, stack, others, side)
    _check_support(image, stack, others)
    _check_widths(stack)
    return stack


def _hangs_from_something(run: Run, pile: list[Box]) -> bool:
    """Then it is the ragged underside of a larger shape."""
    top = run.slabs[0]
    return any(slab.bottom == top.y and slab.width > 1.5 * run.area.width for slab in pile)


def _down_to_the_plate(image: Image, run: Run, pile: list[Box]) -> Run:
    """The lowest pancake may be drawn over the plate, and then has no silhouette of its own."""
    on_a_plate = shape_within(image, run.slabs[-1]) or _ends_in_a_plate(image, run)
    stack = Run(run.slabs[:-1]) if on_a_plate else run
    place = stack.place_below
    for plate in pile:
        if plate.contains(place.centre) and plate.width > min(stack.widths):
            # Room for one a size wider than the widest, but not for the plate's own rim.
            width = min(plate.width, 1.1 * place.width + 2.5 * np.ptp(stack.widths) / len(stack))
            sunken = shape_within(image, place._replace(x=place.centre.x - width / 2, width=width))
            if sunken:
                stack = Run((*stack.slabs, sunken))
                if not stack.in_even_steps:
                    raise DoubtfulStackError(stack, "there may be one more pancake on the plate")
    return stack


def _ends_in_a_plate(image: Image, run: Run) -> bool:
    """A plate about as thick as a pancake is the widest, and unlike the rest in two more ways."""
    rest, last = Run(run.slabs[:-1]), run.slabs[-1]
    widest = last.width > max(rest.widths)
    odd_colour = stands_out(image, last, rest.slabs)
    breaks_the_steps = not run.in_even_steps and (
        odd_colour or (len(rest) > 2 and rest.in_even_steps)
    )
    far_too_wide = last.width - max(rest.widths) > 3 * np.diff(sorted(rest.widths)).max()
    odd_thickness = all(abs(last.height - slab.height) > 2 for slab in rest.slabs)
    oddities = sum((odd_colour, breaks_the_steps, far_too_wide, odd_thickness))
    if widest and oddities >= 2 and (odd_colour or odd_thickness):
        return True
    if widest + oddities >= 2:
        raise DoubtfulStackError(run, "the lowest slab may be a pancake or a plate")
    return False


def _check_top(image: Image, stack: Run) -> None:
    if stands_out(image, stack.slabs[0], stack.slabs[1:]) and not stack.in_even_steps:
        raise DoubtfulStackError(stack, "the top slab may be a pancake or a topping")


def _check_beyond(image: Image, stack: Run, others: list[Box], side: str) -> None:
    """A spatula, a pointer or a flip in progress can part a stack, and a part is another stack."""
    area, thickness = stack.area, stack.thickness
    next_place = stack.place_above if side == "above" else stack.place_below
    vicinity = next_place.grown(2 * stack.pitch)
    suspects = [
        slab
        for slab in others
        if slab.overlap(vicinity).area
        and slab.width >= thickness
        and not (side == "below" and slab.x < area.x and slab.right > area.right)
        and not stands_out(image, slab, stack.slabs)
    ]
    adjoining = [slab for slab in suspects if slab.overlap(next_place).area]
    covered = sum(slab.overlap(next_place).height for slab in adjoining)
    twins = [slab for slab in suspects if stack.matches(slab) and is_plain(image, [slab])]
    if twins or (covered > 0.55 * thickness and is_plain(image, adjoining)):
        raise DoubtfulStackError(stack, f"the shape {side} it may be part of it")


def _check_for_a_faint_pancake(image: Image, stack: Run, others: list[Box], side: str) -> None:
    """One that was taken for background still has an edge, where no plate or button has one."""
    area = stack.area
    y = stack.place_above.y if side == "above" else stack.place_below.bottom
    reach = min(stack.widths) / 4
    edge = Box(area.centre.x - reach, y, 2 * reach, 0)
    solid = [slab for slab in others if slab.height > 0.3 * stack.thickness]
    ends = [slab.y for slab in solid]
    ends += [slab.bottom for slab in solid if side == "above" or slab.width > area.width]
    seen = any(abs(end - y) < 5 for end in ends)
    if not seen and has_level_edge(image, edge):
        raise DoubtfulStackError(stack, f"there may be a faint pancake {side} it")


def _check_support(image: Image, stack: Run, others: list[Box]) -> None:
    """What the stack rests on may be a wider pancake, badly seen, rather than a plate."""
    area, pitch = stack.area, stack.pitch
    beneath = [
        slab
        for slab in others
        if area.bottom <= slab.y < area.bottom + 4 * pitch
        and 0.6 * stack.thickness < slab.height < 2.5 * stack.thickness
        and stack.is_centred(slab)
        and slab.width > stack.thickness
        and not stands_out(image, slab, stack.slabs)
    ]
    if not beneath or beneath[0].y > area.bottom + 2 * pitch:
        return
    adjoins = beneath[0].y < area.bottom + pitch - stack.thickness / 2
    next_size = adjoins and Run((*stack.slabs, beneath[0])).in_even_steps
    if next_size or (len(beneath) > 1 and is_plain(image, beneath)):
        raise DoubtfulStackError(stack, "what it rests on may be part of it")


def _check_widths(stack: Run) -> None:
    for narrow, wide in pairwise(sorted(stack.slabs, key=lambda slab: slab.width)):
        overhangs = narrow.x - wide.x, wide.right - narrow.right
        if sum(overhangs) <= LEAST_DIFFERENCE or min(overhangs) <= 0:
            upper, lower = sorted(1 + stack.slabs.index(slab) for slab in (narrow, wide))
            reason = f"pancakes {upper} and {lower} from the top are too alike in width"
            raise DoubtfulStackError(stack, reason)
