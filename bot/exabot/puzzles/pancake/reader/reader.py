"""Finds the stack of pancakes in a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from exabot.errors import NotFoundError, UnreadableError
from exabot.puzzles.pancake.reader.runs import Run, find_runs
from exabot.puzzles.pancake.reader.silhouettes import find_silhouettes
from exabot.puzzles.pancake.reader.slabs import find_piles
from exabot.puzzles.pancake.reader.stacks import DoubtfulStackError, stack_in
from exabot.shapes import Box, Image
from exabot.vision.choice import around, choose_board
from exabot.vision.observation import Label, Observation
from exabot_solver.pancake.rules import Pancakes

_MOST_PIXELS = 1_500_000
_BORDER = 3


def read_pancakes(image: Image) -> Observation[Pancakes]:
    """The stack as ranks from 1, top first, with each pancake's box as a label."""
    view = _View.of(image)
    piles = [pile for each in find_silhouettes(view.picture) for pile in find_piles(each)]
    stacks, doubts = _sightings(view.picture, (pile.slabs for pile in piles))
    if not stacks:
        # Undoing an overlap takes guesswork, so only a stack that could be no accident counts.
        guesses, more_doubts = _sightings(view.picture, (pile.untucked() for pile in piles))
        stacks = [stack for stack in guesses if len(stack) > 3 and stack.in_even_steps]
        doubts += more_doubts
    # A look at the picture can miss a pancake but hardly invent one, so the fullest is believed.
    rivals = stacks + [doubt.run for doubt in doubts]
    fullest = [stack for stack in stacks if not any(_outdoes(rival, stack) for rival in rivals)]
    if fullest:
        return choose_board([_reading(view, stack) for stack in fullest])
    if doubts:
        doubt = max(doubts, key=lambda doubt: len(doubt.run))
        place = around(view.in_original(doubt.run.area))
        raise UnreadableError(f"the pancake stack {place} is not certain: {doubt}")
    raise NotFoundError("the picture shows no stack of three or more pancakes")


@dataclass(frozen=True)
class _View:
    """The picture shrunk, and with more background round it in case the stack reaches its edge."""

    picture: Image
    shrink: float

    @classmethod
    def of(cls, image: Image) -> "_View":
        height, width = image.shape[:2]
        shrink = max(1.0, (width * height / _MOST_PIXELS) ** 0.5)
        size = (max(1, round(width / shrink)), max(1, round(height / shrink)))
        small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)[..., :3]
        background = np.median(small[:, [0, -1]], axis=(0, 1)).tolist()
        framed = cv2.copyMakeBorder(
            small, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_CONSTANT, value=background
        )
        return cls(np.asarray(framed), shrink)

    def in_original(self, box: Box) -> Box:
        return Box(*(self.shrink * part for part in box.moved(-_BORDER, -_BORDER)))


def _sightings(
    picture: Image, piles: Iterable[list[Box]]
) -> tuple[list[Run], list[DoubtfulStackError]]:
    stacks, doubts = [], []
    for pile in piles:
        for run in find_runs(pile):
            try:
                if stack := stack_in(picture, run, pile):
                    stacks.append(stack)
            except DoubtfulStackError as doubt:
                doubts.append(doubt)
    return stacks, doubts


def _outdoes(rival: Run, stack: Run) -> bool:
    fuller = len(rival) > len(stack) and rival.area.height > 0.9 * stack.area.height
    return fuller and rival.area.overlap(stack.area).area > 0


def _reading(view: _View, stack: Run) -> Observation[Pancakes]:
    ascending = sorted(stack.widths)
    ranks = [1 + ascending.index(width) for width in stack.widths]
    boxes = map(view.in_original, stack.slabs)
    labels = tuple(Label(str(rank), box) for rank, box in zip(ranks, boxes, strict=True))
    return Observation(Pancakes(ranks), view.in_original(stack.area), labels)
