"""Reads a stack of pancakes from any program's picture, if it is one stack, whole and at rest."""

from collections.abc import Iterator
from itertools import chain, combinations

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Box, Image, Transform
from exabot.puzzles.pancake.reader import stacks
from exabot.puzzles.pancake.reader.slabs import Survey
from exabot.puzzles.pancake.reader.stacks import BLUR, FEWEST, DoubtError, Stack, alike, in_line
from exabot.vision.observation import Label, Observation, around
from exabot_solver.pancake.rules import Pancakes

_MOST_PIXELS, _BORDER = 1_500_000, 4
_PART, _THUMBNAIL = 0.6, 0.2
"""Less than this share of a stack's bulk is, in its place, a part of it; elsewhere, a preview."""
_REGULAR, _FLAWLESS = 0.5, 0.9
"""The regularity asked of any stack, and of one that chance could easily make."""
_DETAIL, _SPARSE, _TINY = 0.02, 3, 64
"""Chance makes stacks of this share of the picture, thicknesses to a step, and pixels of width."""
_FEW, _OBLONG, _APART = 6, 2, 0.75
"""At most, in an icon: its strokes, its width to its height, and a stroke to a step."""
_FLAT = 4
"""The widest of a few bare pancakes is at least so many thicknesses wide."""
_NEARBY = 2
"""A slab within this many pitches of a stack may have been lifted off it."""
_NECK = 1 / 6
"""Where round pancakes meet, they make a slab of up to this share of their thickness."""
_LETTER, _TITLE, _LEVEL = 24, 1 / 7, 0.05
"""At most: a letter's stroke, in pixels or in widths of the stack, and a level edge's slope."""


def read_pancakes(image: Image) -> Observation[Pancakes]:
    """The stack as ranks from 1, top first, with each pancake's box as a label."""
    picture, to_image = _prepared(image)
    survey, boards = Survey(picture), dict[Stack, Pancakes]()
    try:
        for found in _largest_stacks(picture, survey):
            if len(stack := stacks.find_pancakes(picture, found)) >= FEWEST:
                _check_whole(picture, stack, survey)
                _check_at_rest(picture, stack)
                boards[stack] = Pancakes(_ranks(picture, stack))
        if not boards:
            raise NotFoundError("the picture shows no stack of three or more pancakes")
        found = min(boards, key=lambda stack: (boards[stack].won, -stack.bulk))
        copy_or_goal = boards[found], Pancakes(sorted(boards[found].stack))
        if other := next((stack for stack in boards if boards[stack] not in copy_or_goal), None):
            raise DoubtError("there are different boards; crop the picture to one", other.area)
        if _may_be_an_icon(picture, found) and not stacks.printed_sizes(picture, found):
            raise DoubtError("so few bars without numbers may be an icon")
    except DoubtError as doubt:
        area, place = to_image.box(found.area), to_image.box(doubt.place or found.area)
        message = f"the pancake stack {around(area)} is not certain: {doubt}"
        raise UnreadableError(message, place) from None
    labels = tuple(map(Label, map(str, boards[found].stack), map(to_image.box, found)))
    return Observation(boards[found], to_image.box(found.area), labels)


def _prepared(image: Image) -> tuple[Image, Transform]:
    """The picture shrunk, with a border in case the stack reaches its edge; and the way back."""
    height, width = image.shape[:2]
    shrink = max(1.0, (width * height / _MOST_PIXELS) ** 0.5)
    size = (max(1, round(width / shrink)), max(1, round(height / shrink)))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., :3]
    sides = np.median(small[:, [0, -1]], axis=(0, 1)).round().tolist()
    framed = cv2.copyMakeBorder(small, *(_BORDER,) * 4, cv2.BORDER_CONSTANT, value=sides)
    return np.asarray(framed), Transform.uniform(shrink, -shrink * _BORDER, -shrink * _BORDER)


def _largest_stacks(picture: Image, survey: Survey) -> Iterator[Stack]:
    """Of those seen in one place, the fullest: a silhouette can hardly invent a steady slab."""
    seen = dict.fromkeys(stack for pile in survey.piles for stack in stacks.find_stacks(pile))
    steady = {s: sum(map(survey.is_steady, s)) / len(s) for s in seen if _has_the_form(s)}
    left = [stack for stack in steady if _is_no_accident(picture, stack, steady[stack])]
    least = _THUMBNAIL * max((stack.bulk for stack in left), default=0)
    while left and (largest := max(left, key=lambda stack: stack.bulk)).bulk >= least:
        here = [s for s in left if s.coincides(largest) and s.bulk >= _PART * largest.bulk]
        best = max(here, key=lambda stack: stack.sizes * stack.regularity * (1 + steady[stack]))
        yield best
        # Beside a stack, what is spaced like it is no accident, however flawed. Nor is what has
        # no flaw in its form, however it is drawn.
        left += [s for s in steady if steady[s] > 1 / 2 and alike(s.pitch, best.pitch)]
        left += [
            s for s in steady if steady[s] == 1 and s.regularity > _FLAWLESS and len(s) > FEWEST
        ]
        steady = {s: steady[s] for s in steady if not s.coincides(best)}
        left = [stack for stack in left if stack in steady]


def _has_the_form(stack: Stack) -> bool:
    """A menu's buttons have much the same widths, and a chart's bars are flush on one side."""
    few_widths = stack.sizes < max(FEWEST, len(stack) / 2)
    is_a_menu = few_widths or sum(stack.growth) < stacks.ALIKE * stack.area.width
    flush, ragged = sorted(np.ptp([(slab.x, slab.right) for slab in stack], axis=0))
    is_in_order = flush >= ragged / 2 and stack.regularity >= _REGULAR
    return is_in_order and not is_a_menu and stack.area.width >= _TINY


def _is_no_accident(picture: Image, stack: Stack, steadiness: float) -> bool:
    """Small shapes line up by chance, and so does noise; but not without a flaw."""
    is_small = stack.bulk < _DETAIL * picture[..., 0].size
    is_slight, is_noisy = is_small or stack.pitch > _SPARSE * stack.thickness, steadiness <= 1 / 2
    flawless = stack.regularity > _FLAWLESS and (stack.is_graded or len(stack) > FEWEST + 1)
    if is_slight + is_noisy > flawless or (len(stack) == FEWEST and steadiness < 1):
        return False
    ends = (stack[0], stack[0].y), (stack[-1], stack[-1].bottom)
    is_a_slice = is_noisy and not all(stacks.has_side(picture, slab, y) for slab, y in ends)
    return not is_a_slice and stacks.are_plain(picture, stack)


def _check_whole(image: Image, stack: Stack, survey: Survey) -> None:
    """A part of a stack is another stack, so nothing like a pancake may be left over."""
    if stack.lacks_a_size:
        raise DoubtError("one size is missing, so a pancake may be hidden")
    nearby = stack.area.grown(_NEARBY * stack.pitch)
    own = set(chain(*(pile for pile in survey.piles if set(pile) & set(stack))))
    for slab in dict.fromkeys(chain(*survey.piles)):
        hovers = stack.headroom.contains(slab.centre) and alike(slab.height, stack.thickness)
        is_near = nearby.contains(slab.centre) or (hovers and survey.is_steady(slab))
        free = is_near and not any(each.contains(slab.centre) for each in stack)
        if not free or slab.width < stack.pitch or stacks.is_a_table(slab, image):
            continue
        if _is_lifted(slab, stack) and _looks_like(image, slab, stack, survey):
            side = "above" if slab.y < stack.area.y else "below"
            raise DoubtError(f"the shape {side} it may be part of it", slab)
        if slab in own and _peeps_out(slab, stack) and _looks_like(image, slab, stack, survey):
            raise DoubtError("a pancake may be partly covered", slab)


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


def _looks_like(image: Image, slab: Box, stack: Stack, survey: Survey) -> bool:
    """Any frame or gap passes for a hollow pancake, so that needs more to show for it."""
    if stacks.is_hollow(image, slab):
        is_drawn = in_line(slab, stack[0]) or survey.is_steady(slab)
        has_room = not stack.is_graded or len(stack) == FEWEST or stack.plus(slab).is_graded
        if not (is_drawn and has_room and stacks.is_hollow(image, stack[0])):
            return False
    odd = stacks.oddities(image, slab, stack) & {"colour", "number", "words"}
    return not odd and stacks.are_plain(image, [slab])


def _check_at_rest(image: Image, stack: Stack) -> None:
    """A plate is centred and a caption is level. Spatulas and pancakes in flight are neither."""
    above = stack.area._replace(y=stack.area.y - stack.pitch / 2, height=stack.pitch / 2 - 1)
    for end in (above, above._replace(y=stack.area.bottom + 1)):
        if _is_lopsided(stacks.crop(image, end), max(_LETTER, stack.pitch) * 2 / 3):
            raise DoubtError("a spatula may have parted it from the rest", end)
    if _is_turning(stacks.crop(image, stack.headroom), stack):
        raise DoubtError("pancakes may be turning over above it", stack.headroom)


def _is_lopsided(patch: Image, length: float) -> bool:
    """Whether it shows something of this length that its mirror image does not."""
    mirrored, blur = patch[:, ::-1], np.ones((3, 7), np.uint8)
    nearest = np.clip(patch, cv2.erode(mirrored, blur), cv2.dilate(mirrored, blur))
    differs = cv2.absdiff(patch, nearest).max(axis=2)
    return bool(cv2.erode(differs, np.ones((1, int(length)), np.uint8)).max() > stacks.INK)


def _is_turning(patch: Image, stack: Stack) -> bool:
    """Whether long edges slant, or stand centred and unequal as a pile on edge does."""
    drawn = np.abs(patch - np.median(patch[::4, ::4], axis=(0, 1))).max(axis=2).astype(np.uint8)
    edges = cv2.createLineSegmentDetector().detect(drawn)[0]
    x, y, end_x, end_y = np.reshape([] if edges is None else edges, (-1, 4)).T
    across, down, middle = abs(x - end_x), abs(y - end_y), (y + end_y) / 2
    least, lengths = max(_LETTER, stack.thickness), np.hypot(across, down)
    upright = (down > least) & (across < BLUR)
    slanting = (lengths > max(least, _TITLE * stack.area.width)) & (down > _LEVEL * across)
    piles = (upright & (abs(middle - y) < least / 4) for y in middle[upright & (down > 2 * least)])
    return sum(slanting & ~upright) > 1 or any(np.ptp(down[pile]) > 4 * BLUR for pile in piles)


def _ranks(image: Image, stack: Stack) -> list[int]:
    """From 1, top first: by the sizes printed on the pancakes, or else by their widths."""
    if not (sizes := stacks.printed_sizes(image, stack)):
        sizes = [slab.width for slab in stack]
        for (upper, one), (lower, other) in combinations(enumerate(stack, 1), 2):
            overhangs_both_ends = (one.x - other.x) * (one.right - other.right) < 0
            if abs(one.width - other.width) <= BLUR or not overhangs_both_ends:
                reason = f"pancakes {upper} and {lower} from the top are too alike in width"
                raise DoubtError(reason, other)
    return [1 + sorted(set(sizes)).index(size) for size in sizes]


def _may_be_an_icon(image: Image, stack: Stack) -> bool:
    """Pancakes are flat and lie close. An icon is a few strokes of one ink, spaced in a square."""
    widths, area = [slab.width for slab in stack], stack.area
    tapers = sorted(widths) in (widths, widths[::-1])
    if len(stack) > (FEWEST + 1 if stack.is_graded and not tapers else _FEW):
        return False
    is_a_sign = tapers or len(stack) == FEWEST or stack.thickness - 1 < _APART * stack.pitch
    # One stroke may be dimmed, or so curved that its middle shows the paper.
    all_but_one = combinations(stack, len(stack) - 1)
    has_one_ink = any(stacks.alike_in_colour(image, strokes) for strokes in all_but_one)
    is_a_sign &= area.width < _OBLONG * area.height and has_one_ink
    return is_a_sign or area.width < _FLAT * stack.thickness
