"""Checks a stack against its picture: take away what was read, and see what is left in line.

Any bars rank as a valid stack, and so does any part of one. Only the picture can show that a
reading is whole.
"""

from collections.abc import Iterator
from itertools import chain

import cv2
import numpy as np

from exabot.errors import UnreadableError
from exabot.geometry import Box, Image, Point
from exabot.puzzles.pancake.reader import faces
from exabot.puzzles.pancake.reader.faces import BLUR_PIXELS, EDGE_PIXELS, same_length
from exabot.puzzles.pancake.reader.plates import (
    MIN_FLATNESS_RATIO,
    doubtful_slab,
    is_no_pancake,
    without_plate,
)
from exabot.puzzles.pancake.reader.slabs import Segmentation
from exabot.puzzles.pancake.reader.stacks import (
    MAX_THICKNESS_RATIO,
    MIN_THICKNESS_RATIO,
    Stack,
    in_line,
)

FILL_TOLERANCE_LEVELS = (2, 5, 12, 30)
"""The lowest finds a pancake that can hardly be seen, and the highest one that is shaded."""
LETTER_PIXELS = 24
"""A straight edge up to this long may be the stroke of a letter."""


class DoubtError(UnreadableError):
    """Slabs are like a stack, but which stack is not certain."""


def whole_stack(image: Image, found: Stack, segmentation: Segmentation) -> Stack:
    """The stack without its plate and with its faint pancakes, if nothing like one is left over."""
    stack = without_plate(image, found)
    plates = [slab for slab in found if slab not in stack]
    leftovers = _leftovers(image, stack, plates, segmentation)
    if (filled := _filled(image, stack, leftovers)) != stack:
        stack, leftovers = filled, _leftovers(image, filled, plates, segmentation)
    if leftovers := leftovers or list(_numbers_at_ends(image, stack)):
        y = leftovers[0].centre.y
        side = "above" if y < stack.box.y else "below" if y > stack.box.bottom else "within"
        raise DoubtError(f"the shape {side} it may be another pancake", leftovers[0])
    if stack.lacks_a_width:
        raise DoubtError("one size is missing, so a pancake may be hidden")
    _check_at_rest(image, stack)
    if (slab := doubtful_slab(image, stack)) and not faces.printed_sizes(image, stack):
        other = "a plate" if slab == stack[-1] == stack.widest else "something else"
        raise DoubtError(f"one slab may be a pancake or {other}", slab)
    return stack


def _leftovers(
    image: Image, stack: Stack, plates: list[Box], segmentation: Segmentation
) -> list[Box]:
    """Whatever is like a pancake, in line with the stack, and not one of its slabs."""
    outlined = chain(_outlines_at_ends(image, stack), _slabs_nearby(image, stack, segmentation))
    shapes = chain(
        _patches_on_axis(image, stack),
        (slab for slab in outlined if not _is_part_of_a_frame(image, slab, stack)),
        _partly_covered(image, stack, segmentation),
    )
    return [
        slab
        for slab in dict.fromkeys(shapes)
        if not any(_is_same_slab(slab, each) for each in stack)
        if not any(_is_same_plate(slab, plate) for plate in plates)
        if stack.continues_with(slab) or _is_flat_and_plain(image, slab, stack)
        if not (slab.width < 2 * slab.height and faces.is_within_text(image, slab))
        if not is_no_pancake(image, slab, stack)
    ]


def _slabs_nearby(image: Image, stack: Stack, segmentation: Segmentation) -> Iterator[Box]:
    """Slabs above and below the stack that a spatula may have lifted off it, or pushed aside."""
    box, pitch, headroom = stack.box, stack.pitch, _headroom(stack)
    nearby = Box.between(
        box.x - pitch, box.y - 2 * pitch, box.right + pitch, box.bottom + 2 * pitch
    )
    is_hollow = all(faces.is_hollow(image, slab) for slab in (stack.narrowest, stack.widest))
    for slab in dict.fromkeys(chain(*segmentation.piles)):
        if (
            (nearby.contains(slab.centre) or headroom.contains(slab.centre))
            and min(stack.box.bottom - slab.y, slab.bottom - stack.box.y) < slab.height / 3
            and MIN_THICKNESS_RATIO <= slab.height / stack.thickness <= MAX_THICKNESS_RATIO
            and (in_line(slab, stack.narrowest) or stack.is_as_thick(slab))
            and segmentation.is_stable(slab)
            # Any frame or gap would pass for a hollow pancake.
            and (is_hollow or not faces.is_hollow(image, slab))
        ):
            yield slab


def _partly_covered(image: Image, stack: Stack, segmentation: Segmentation) -> Iterator[Box]:
    """Thin slabs with a width of their own, which show from behind the slabs that they touch."""
    piles = (pile for pile in segmentation.piles if set(pile) & set(stack))
    gap = max(0, stack.pitch - stack.thickness) + BLUR_PIXELS
    for slab in set(chain(*piles)).difference(stack):
        touching = [each for each in stack if slab.grown(gap).overlap(each).area]
        if (
            max(2 * BLUR_PIXELS, stack.thickness / 6) < slab.height < stack.thickness
            and stack.pitch < slab.width < max((each.width for each in touching), default=0)
            and not any(each.y < slab.centre.y < each.bottom for each in touching)
            and not faces.is_hollow(image, slab)
            and all(in_line(slab, each) for each in touching)
            and not any(same_length(slab.width, each.width) for each in touching)
        ):
            yield slab


def _patches_on_axis(image: Image, stack: Stack) -> Iterator[Box]:
    """Centred patches of one colour that are as thick as a pancake, however faint."""
    # A median filter wipes out grid lines, pegs and the noise of JPEG.
    smooth = np.asarray(cv2.medianBlur(image, min(9, int(stack.thickness / 6) * 2 + 3)), np.uint8)
    # The middle of a pancake may be under a number or a peg.
    columns = stack.box.centre.x + np.array([0, min(stack.thickness, stack.narrowest.width) / 2])
    for y in range(0, len(smooth), max(1, int(stack.thickness / 4))):
        patches = {
            patch: levels
            for x in columns.clip(0, smooth.shape[1] - 1)
            for patch, levels in _patches_at(smooth, Point(x, y), stack)
            if patch.height > 2 / 3 * stack.thickness and in_line(patch, stack.narrowest)
            if stack.thickness / 2 < patch.width < 2 * stack.box.width
        }
        for patch in sorted(patches, key=lambda patch: abs(patch.height - stack.thickness)):
            if any(_is_same_slab(patch, slab) for slab in stack):
                break
            # A pocket of the background is closed in by slabs, and has no ends of its own.
            if not faces.is_hollow(smooth, patch, patches[patch]):
                yield patch
                break


def _patches_at(smooth: Image, seed: Point, stack: Stack) -> Iterator[tuple[Box, int]]:
    """How far the colour at the seed spreads at each tolerance, without entering another slab."""
    top = max(0, int(seed.y - 2 * stack.thickness))
    band = smooth[top : int(seed.y + 2 * stack.thickness)]
    taken = np.zeros((len(band) + 2, band.shape[1] + 2), np.uint8)
    for slab in (slab.grown(1.5) for slab in stack if abs(slab.y - seed.y) < 4 * stack.thickness):
        if not slab.contains(seed):
            taken[slab.moved(1, 1 - top).slices] = 1
    flags = (
        cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY | 2 << 8
    )  # It fills the mask with 2.
    for levels in FILL_TOLERANCE_LEVELS:
        start, reach = (int(seed.x), int(seed.y) - top), (levels,) * 3
        area, _, mask, corners = cv2.floodFill(band, taken.copy(), start, 0, reach, reach, flags)
        patch = Box(*corners).moved(0, top)
        if patch.height > MAX_THICKNESS_RATIO * stack.thickness or faces.spans_picture(band, patch):
            return
        # A pancake fills most of its box, and is widest at its middle.
        middle = np.flatnonzero(mask[1 + int(patch.centre.y) - top] == 2)
        if area > 0.6 * patch.area and middle[-1] - middle[0] > 0.85 * patch.width:
            yield patch, levels


def _outlines_at_ends(image: Image, stack: Stack) -> Iterator[Box]:
    """Shapes just above and below the stack that show by their edges alone, as hollow ones do."""
    axis, half = round(stack.box.centre.x), stack.thickness / 2
    reach = min(int(stack.box.width), axis, image.shape[1] - axis)
    for end, outwards in ((stack[0], -1), (stack[-1], 1)):
        y = end.centre.y + outwards * stack.pitch
        middle = faces.crop(image, Box(axis - reach, y - half / 3, 2 * reach, half / 1.5))
        steps = cv2.morphologyEx(middle, cv2.MORPH_GRADIENT, np.ones((1, 7), np.uint8))
        is_edge = np.quantile(steps.max(axis=2), 0.3, axis=0) > faces.SAME_COLOUR_LEVELS
        # The axes of a chart may cut one end off the widest pancake.
        is_beyond = 2 * np.arange(reach) > stack.box.width + 2 * EDGE_PIXELS
        left, right = is_edge[:reach][::-1], is_edge[reach:]
        mirrored = np.where(is_beyond, left | right, left & right)
        for width in 2 * (np.flatnonzero(mirrored[:-1] & ~mirrored[1:]) - 2).astype(float):
            slab = Box(axis - width / 2, y - half, width, 2 * half)
            # Grid lines are mirrored too, but no side joins them and ends there.
            # The top of the picture may have cut that side off.
            is_closed = 0 < y < 2 * half or faces.has_side(image, slab, y + outwards * half)
            is_unfilled = faces.is_hollow(image, slab) or faces.same_colour(image, [slab, end])
            if width > half and is_closed and is_unfilled:
                yield slab
                break


def _numbers_at_ends(image: Image, stack: Stack) -> Iterator[Box]:
    """Another size just above or below a numbered stack, whose pancake may be cut off or faint."""
    if sizes := faces.printed_sizes(image, stack):
        for y in (stack[0].y - stack.pitch, stack[-1].y + stack.pitch):
            place = stack.narrowest._replace(y=y)
            # The 0 of a chart's axis lies there too.
            if {*(faces.printed_sizes(image, [place]) or ())} - {0, *sizes}:
                yield place


def _is_part_of_a_frame(image: Image, slab: Box, stack: Stack) -> bool:
    """Whether both ends of a wide shape run on beside the stack, as the axes of a chart do."""
    inner_half = slab.centre.y if slab.y < stack.box.y else slab.y
    for x in (slab.x, slab.right):
        ends = (Box(x - 5, y, 10, slab.height / 2) for y in (inner_half, stack.narrowest.y))
        here, beside = (np.ptp(np.median(faces.crop(image, end), axis=0), axis=0) for end in ends)
        if here.max() > max(faces.SAME_COLOUR_LEVELS, 1.4 * beside.max()):
            return False
    return slab.width > stack.box.width


def _is_flat_and_plain(image: Image, slab: Box, stack: Stack) -> bool:
    """Letters and words are neither. Beside hatched pancakes, flat is enough."""
    is_plain = faces.are_plain(image, [slab]) or not faces.are_plain(image, stack)
    return slab.width > MIN_FLATNESS_RATIO * slab.height and is_plain


def _is_same_slab(shape: Box, slab: Box) -> bool:
    return slab.contains(shape.centre) and shape.width < 1.1 * slab.width + 2 * EDGE_PIXELS


def _is_same_plate(shape: Box, plate: Box) -> bool:
    """A shape that is clearly narrower may be a pancake in front of the plate."""
    return plate.contains(shape.centre) and abs(shape.width - plate.width) < 6 * EDGE_PIXELS


def _filled(image: Image, stack: Stack, leftovers: list[Box]) -> Stack:
    """The stack with those leftovers that lie where its next pancakes would."""
    filled = stack
    for slab in sorted(leftovers, key=lambda slab: abs(slab.centre.y - stack.box.centre.y)):
        if filled.continues_with(slab):
            filled = filled.plus(slab)
    # No series vouches for its extremes: the lowest may be a plate, and an outline stray lines.
    for slab in {filled.narrowest, filled.widest}.difference(stack):
        if slab == filled[-1] == filled.widest or slab in _outlines_at_ends(image, stack):
            return stack
    # A faint shape's width is less sure, so it must suit the series, or be far from all others.
    is_distinct = filled.width_steps[0] > 2 * EDGE_PIXELS and filled.widest in stack
    is_sure = filled.has_even_widths or (is_distinct and not stack.has_even_widths)
    return filled if is_sure else stack


def _check_at_rest(image: Image, stack: Stack) -> None:
    """In a flip, what is left over is not level and centred, as plates and captions are."""
    above = stack.box._replace(y=stack.box.y - stack.pitch / 2, height=stack.pitch / 2 - 1)
    for end in (above, above._replace(y=stack.box.bottom + 1)):
        if _is_lopsided(faces.crop(image, end), max(LETTER_PIXELS, stack.pitch) * 2 / 3):
            raise DoubtError("a spatula may have parted it from the rest", end)
    if _has_tilted_slabs(faces.crop(image, _headroom(stack)), stack):
        raise DoubtError("pancakes may be turning over above it", _headroom(stack))


def _headroom(stack: Stack) -> Box:
    """The space above the stack in which a flip may turn pancakes over."""
    height = 2 * stack.box.width + 8 * stack.pitch
    return stack.box._replace(y=stack.box.y - height, height=height)


def _is_lopsided(patch: Image, length: float) -> bool:
    """Whether the patch shows something of this length that its mirror image does not."""
    mirrored, blur = patch[:, ::-1], np.ones((3, 7), np.uint8)
    nearest = np.clip(patch, cv2.erode(mirrored, blur), cv2.dilate(mirrored, blur))
    differs = cv2.absdiff(patch, nearest).max(axis=2)
    return bool(cv2.erode(differs, np.ones((1, int(length)), np.uint8)).max() > faces.INK_LEVELS)


def _has_tilted_slabs(patch: Image, stack: Stack) -> bool:
    """Whether long edges slant, or stand upright with one middle and unequal lengths."""
    drawn = np.abs(patch - np.median(patch[::4, ::4], axis=(0, 1))).max(axis=2).astype(np.uint8)
    edges = cv2.createLineSegmentDetector().detect(drawn)[0]
    x, y, end_x, end_y = np.reshape([] if edges is None else edges, (-1, 4)).T
    across, down, middle = abs(x - end_x), abs(y - end_y), (y + end_y) / 2
    least, lengths = max(LETTER_PIXELS, stack.thickness), np.hypot(across, down)
    upright = (down > least) & (across < BLUR_PIXELS)
    slanting = (lengths > max(least, stack.box.width / 7)) & (down > across / 20) & ~upright
    slack = np.maximum(least / 4, down / 10)
    piles = (upright & (abs(middle - y) < slack) for y in middle[upright & (down > 2 * least)])
    return sum(slanting) > 1 or any(np.ptp(down[pile]) > 4 * BLUR_PIXELS for pile in piles)
