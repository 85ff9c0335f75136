"""Finds the sliding board in a picture."""

import heapq

from exabot.errors import NotFoundError, UnreadableError
from exabot.geometry import Image
from exabot.puzzles.sliding.reader.board import DoubtfulBoardError, FragmentError, read_board
from exabot.puzzles.sliding.reader.grid import Grid
from exabot.puzzles.sliding.reader.lattice import Lattice, find_lattices, same_place
from exabot.puzzles.sliding.reader.words import find_words
from exabot.vision.choice import around, choose_board
from exabot.vision.observation import Observation
from exabot_solver.sliding.rules import Sliding

_MOST_LATTICES = 10
"""Of one look at the picture, only this many are read; the fullest."""
_PATIENCE = 250
"""After this many words, a picture in which some board was seen gets no further look."""


def read_sliding(image: Image) -> Observation[Sliding]:
    """The board, with the grid as its area and each tile's cell as a label."""
    observations: list[Observation[Sliding]] = []
    doubts: list[DoubtfulBoardError] = []
    fragments: list[Grid] = []
    tried: list[Lattice] = []
    for words in find_words(image):
        for lattice in heapq.nlargest(_MOST_LATTICES, find_lattices(words), key=len):
            if any(same_place(lattice, other) for other in tried):
                continue
            tried.append(lattice)
            try:
                if observation := read_board(image, lattice):
                    observations.append(observation)
            except FragmentError as fragment:
                fragments.append(fragment.grid)
            except DoubtfulBoardError as doubt:
                doubts.append(doubt)
        observations = [
            observation for observation in observations if not _is_among(observation, fragments)
        ]
        doubts = [doubt for doubt in doubts if _stands(doubt, observations)]
        # A won board may be a picture of the goal, beside one that takes another look to find.
        settled = not doubts and not all(observation.board.won for observation in observations)
        if settled or ((observations or doubts) and sum(map(len, tried)) > _PATIENCE):
            break
    if doubts:
        fullest = max(doubts, key=lambda doubt: len(doubt.grid.offsets))
        raise UnreadableError(
            f"the sliding board {around(fullest.grid.area)} is not certain: {fullest}",
            fullest.place,
        )
    if not observations:
        raise NotFoundError("the picture shows no sliding board: a grid of numbers with one blank")
    return choose_board(observations)


def _is_among(observation: Observation[Sliding], fragments: list[Grid]) -> bool:
    return any(
        len(observation.board.tiles) <= len(grid.cells)
        and grid.area.contains(observation.area.centre)
        for grid in fragments
    )


def _stands(doubt: DoubtfulBoardError, observations: list[Observation[Sliding]]) -> bool:
    """Whether nothing has been read but, elsewhere, what may be a preview of this board."""
    area, cells = doubt.grid.area, len(doubt.grid.cells)
    return all(
        len(observation.board.tiles) == cells
        and observation.area.area < 1.2 * area.area
        and not observation.area.contains(area.centre)
        for observation in observations
    )
