"""Finds the stack of pancakes in a picture."""

from collections.abc import Iterator

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.puzzles.pancake.reader import slabs
from exabot.puzzles.pancake.reader.extent import whole_stack
from exabot.puzzles.pancake.reader.faces import are_plain
from exabot.puzzles.pancake.reader.sizes import rank_pancakes
from exabot.puzzles.pancake.reader.stacks import FEWEST, DoubtfulStackError, Stack, find_stacks
from exabot.shapes import Image, Transform
from exabot.vision.choice import around, choose_board
from exabot.vision.observation import Label, Observation
from exabot_solver.pancake.rules import Pancakes

_MOST_PIXELS = 1_500_000
_BORDER = 4
_THUMBNAIL = 0.6
"""A stack with less than this share of the largest one's bulk is a preview, or a part of it."""
_REGULAR, _FLAWLESS = 0.5, 0.9
"""The regularity asked of any stack, and of one that chance could easily make."""
_DETAIL = 0.02
"""The share of the picture up to which a stack is one of its details."""


def read_pancakes(image: Image) -> Observation[Pancakes]:
    """The stack as ranks from 1, top first, with each pancake's box as a label."""
    picture, to_image = _prepared(image)
    silhouettes = list(slabs.find_silhouettes(picture))
    observations = []
    for found in _largest_stacks(picture, silhouettes):
        try:
            if len(stack := whole_stack(picture, found, silhouettes)) >= FEWEST:
                ranks = rank_pancakes(picture, stack)
                labels = tuple(map(Label, map(str, ranks), map(to_image.box, stack)))
                observations.append(Observation(Pancakes(ranks), to_image.box(stack.area), labels))
        except DoubtfulStackError as doubt:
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
    background = np.median(small[:, [0, -1]], axis=(0, 1)).tolist()
    framed = cv2.copyMakeBorder(
        small, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_CONSTANT, value=background
    )
    return np.asarray(framed), Transform.uniform(shrink, -shrink * _BORDER, -shrink * _BORDER)


def _largest_stacks(picture: Image, silhouettes: list[slabs.Silhouette]) -> Iterator[Stack]:
    """Of those seen in one place, the fullest: a silhouette can hardly invent a pancake."""
    piles = (
        slabs.slabs_across(each, axis) for each in silhouettes for axis in slabs.find_axes(each)
    )
    seen = dict.fromkeys(stack for pile in piles for stack in find_stacks(pile))
    stacks = [stack for stack in seen if _is_no_accident(picture, stack)]
    least = _THUMBNAIL * max((stack.bulk for stack in stacks), default=0)
    stacks = [stack for stack in stacks if stack.bulk >= least]
    while stacks:
        yield (best := max(stacks, key=lambda stack: stack.sizes * stack.regularity))
        stacks = [stack for stack in stacks if not stack.area.overlap(best.area).area]


def _is_no_accident(picture: Image, stack: Stack) -> bool:
    if stack.is_an_icon or stack.is_a_menu or stack.is_a_chart or stack.regularity < _REGULAR:
        return False
    # Among a picture's many small shapes some line up by chance, but not without a flaw.
    is_a_detail = stack.bulk < _DETAIL * picture.shape[0] * picture.shape[1]
    flawless = stack.is_graded and stack.regularity > _FLAWLESS
    return (flawless or not (is_a_detail or stack.is_a_slope)) and are_plain(picture, stack)
