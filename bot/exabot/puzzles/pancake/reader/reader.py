"""Finds the stack of pancakes in a picture."""

from collections.abc import Iterator

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Image, Transform
from exabot.puzzles.pancake.reader.faces import are_plain, has_side
from exabot.puzzles.pancake.reader.leftovers import check_whole
from exabot.puzzles.pancake.reader.pancakes import find_pancakes
from exabot.puzzles.pancake.reader.sizes import rank_pancakes
from exabot.puzzles.pancake.reader.slabs import Survey
from exabot.puzzles.pancake.reader.stacks import ALIKE, FEWEST, DoubtError, Stack, find_stacks
from exabot.vision.choice import around, choose_board
from exabot.vision.observation import Label, Observation
from exabot_solver.pancake.rules import Pancakes

_MOST_PIXELS, _BORDER = 1_500_000, 4
_THUMBNAIL = 0.6
"""A stack with less than this share of the largest one's bulk is a preview, or a part of it."""
_REGULAR, _FLAWLESS = 0.5, 0.9
"""The regularity asked of any stack, and of one that chance could easily make."""
_DETAIL, _SPARSE, _ICON = 0.02, 3, 48
"""Chance makes stacks of this share of the picture, thicknesses to a step, and pixels of width."""


def read_pancakes(image: Image) -> Observation[Pancakes]:
    """The stack as ranks from 1, top first, with each pancake's box as a label."""
    picture, to_image = _prepared(image)
    survey, observations = Survey(picture), []
    for found in _largest_stacks(picture, survey):
        try:
            if len(stack := find_pancakes(picture, found)) >= FEWEST:
                check_whole(picture, stack, survey)
                ranks = rank_pancakes(picture, stack)
                labels = tuple(map(Label, map(str, ranks), map(to_image.box, stack)))
                observations.append(Observation(Pancakes(ranks), to_image.box(stack.area), labels))
        except DoubtError as doubt:
            area, place = to_image.box(found.area), to_image.box(doubt.place or found.area)
            message = f"the pancake stack {around(area)} is not certain: {doubt}"
            raise UnreadableError(message, place) from None
    if not observations:
        raise NotFoundError("the picture shows no stack of three or more pancakes")
    return choose_board(observations)


def _prepared(image: Image) -> tuple[Image, Transform]:
    """The picture shrunk, with a border in case the stack reaches its edge; and the way back."""
    height, width = image.shape[:2]
    shrink = max(1.0, (width * height / _MOST_PIXELS) ** 0.5)
    size = (max(1, round(width / shrink)), max(1, round(height / shrink)))
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., :3]
    framed = np.empty((size[1] + 2 * _BORDER, size[0] + 2 * _BORDER, 3), np.uint8)
    framed[:] = np.median(small[:, [0, -1]], axis=(0, 1)).round()
    framed[_BORDER:-_BORDER, _BORDER:-_BORDER] = small
    return framed, Transform.uniform(shrink, -shrink * _BORDER, -shrink * _BORDER)


def _largest_stacks(picture: Image, survey: Survey) -> Iterator[Stack]:
    """Of those seen in one place, the fullest: a silhouette can hardly invent a steady slab."""
    seen = dict.fromkeys(stack for pile in survey.piles for stack in find_stacks(pile))
    steady = {s: sum(map(survey.is_steady, s)) / len(s) for s in seen if _has_the_form(s)}
    stacks = [stack for stack in steady if _is_no_accident(picture, stack, steady[stack])]
    least = _THUMBNAIL * max((stack.bulk for stack in stacks), default=0)
    stacks = [stack for stack in stacks if stack.bulk >= least]
    while stacks:
        best = max(stacks, key=lambda stack: stack.sizes * stack.regularity * (1 + steady[stack]))
        yield best
        stacks = [stack for stack in stacks if not stack.area.overlap(best.area).area]


def _has_the_form(stack: Stack) -> bool:
    """A menu's buttons have much the same widths, and a chart's bars are flush on one side."""
    few_widths = stack.sizes < max(FEWEST, len(stack) / 2)
    is_a_menu = few_widths or sum(stack.growth) < ALIKE * stack.area.width
    flush, ragged = sorted(np.ptp([(slab.x, slab.right) for slab in stack], axis=0))
    return not is_a_menu and flush >= ragged / 2 and stack.regularity >= _REGULAR


def _is_no_accident(picture: Image, stack: Stack, steadiness: float) -> bool:
    """Small shapes line up by chance, and so does noise; but not without a flaw."""
    is_small = stack.bulk < _DETAIL * picture[..., 0].size
    is_slight, is_noisy = is_small or stack.pitch > _SPARSE * stack.thickness, steadiness <= 1 / 2
    flawless = stack.regularity > _FLAWLESS and (stack.is_graded or len(stack) > FEWEST + 1)
    if is_slight + is_noisy > flawless or (is_small and stack.area.width < _ICON):
        return False
    ends = (stack[0], stack[0].y), (stack[-1], stack[-1].bottom)
    is_a_slice = is_noisy and not all(has_side(picture, slab, y) for slab, y in ends)
    return not is_a_slice and are_plain(picture, stack)
